//! The key `map`: a JSON file, a TOML file or an inline table.

use std::path::Path;

use camwheel_lab::{
    error::{Error, Result},
    scenario::{self, Item, MAX_SCENARIO_BYTES, Reader, Span},
};

use crate::ssa::{self, AuthoredMap, Level};

/// A level of one empty room, for a program that is given no map.
pub fn stand_in_room() -> Result<Level> {
    build(&toml::from_str(camwheel_corpus::ROOM).map_err(Error::unable)?)
}

fn build(map: &AuthoredMap) -> Result<Level> {
    let built = ssa::build(map).map_err(Error::wrong)?;
    Ok(Level { map: built.decoded, movers: built.movers, ..Level::default() })
}

/// The first element of a map that a message of the builder names, as in "line 2" or "sector 0".
fn culprit<'i, 't>(map: &'i Item<'t>, message: &str) -> Option<&'i Item<'t>> {
    let words: Vec<&str> = message.split([' ', ',', '\'', ':']).collect();
    words.windows(2).find_map(|pair| {
        let key = match pair[0] {
            "line" => "lines",
            "sector" | "sectors" => "sectors",
            "switch" => "switches",
            _ => return None,
        };
        scenario::elements(scenario::get(map, key)).get(pair[1].parse::<usize>().ok()?)
    })
}

/// A level that has only its map.
pub fn map(reader: &mut Reader<'_, '_>, item: Option<&Item<'_>>) -> Option<Level> {
    let Some(item) = item else { return built(reader, stand_in_room(), |_| Span::default()) };
    if item.get_ref().is_table() {
        return toml_map(reader, item);
    }
    let name = item.get_ref().as_str().or_else(|| reader.mismatch(item, "a path or a table"))?;
    let file = reader.open(item, MAX_SCENARIO_BYTES)?;
    let mut inner = reader.within(&file);
    if Path::new(name).extension().is_some_and(|end| end.eq_ignore_ascii_case("json")) {
        let map = json_map(&mut inner)?;
        return built(reader, build(&map), |_| item.span());
    }
    let root = inner.parse()?;
    toml_map(&mut inner, &root)
}

fn built(
    reader: &mut Reader<'_, '_>,
    level: Result<Level>,
    locate: impl Fn(&str) -> Span,
) -> Option<Level> {
    let report = |error: Error| {
        reader.report(locate(&error.to_string()), format_args!("in the map: {error}"), "");
    };
    level.map_err(report).ok()
}

fn toml_map(reader: &mut Reader<'_, '_>, table: &Item<'_>) -> Option<Level> {
    let map = reader.shaped(table)?;
    built(reader, build(&map), |message| culprit(table, message).unwrap_or(table).span())
}

fn json_map(reader: &mut Reader<'_, '_>) -> Option<AuthoredMap> {
    let text = &reader.file.text;
    let locate = |error: serde_json::Error| {
        let earlier = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = earlier.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        reader.misshapen(at..at, message.rsplit_once(" at line ").map_or(&message, |cut| cut.0));
    };
    serde_json::from_str(text).map_err(locate).ok()
}
