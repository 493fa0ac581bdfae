//! The key `map`: a JSON file, a TOML file or an inline table.

use std::path::Path;

use super::{
    MAX_SCENARIO_BYTES,
    mistakes::Span,
    reader::{self, Item, Reader},
};
use crate::{
    error::{Error, Result},
    run::Level,
    ssa::{self, AuthoredMap},
};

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
        reader::elements(reader::get(map, key)).get(pair[1].parse::<usize>().ok()?)
    })
}

impl Reader<'_, '_> {
    /// A level that has only its map.
    pub fn map(&mut self, item: Option<&Item<'_>>) -> Option<Level> {
        let Some(item) = item else { return self.built(stand_in_room(), |_| Span::default()) };
        if item.get_ref().is_table() {
            return self.toml_map(item);
        }
        let name = item.get_ref().as_str().or_else(|| self.mismatch(item, "a path or a table"))?;
        let file = self.open(item, MAX_SCENARIO_BYTES)?;
        let mut reader = Reader { file: &file, shelf: self.shelf, findings: self.findings };
        if Path::new(name).extension().is_some_and(|end| end.eq_ignore_ascii_case("json")) {
            let map = reader.json_map()?;
            return self.built(build(&map), |_| item.span());
        }
        let root = reader.parse()?;
        reader.toml_map(&root)
    }

    fn built(&mut self, level: Result<Level>, locate: impl Fn(&str) -> Span) -> Option<Level> {
        let report = |error: Error| {
            self.report(locate(&error.to_string()), format_args!("in the map: {error}"), "");
        };
        level.map_err(report).ok()
    }

    fn toml_map(&mut self, table: &Item<'_>) -> Option<Level> {
        let map = self.shaped(table)?;
        self.built(build(&map), |message| culprit(table, message).unwrap_or(table).span())
    }

    fn json_map(&mut self) -> Option<AuthoredMap> {
        let text = &self.file.text;
        let locate = |error: serde_json::Error| {
            let earlier = text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let at = earlier.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let message = error.to_string();
            self.misshapen(at..at, message.rsplit_once(" at line ").map_or(&message, |cut| cut.0));
        };
        serde_json::from_str(text).map_err(locate).ok()
    }
}
