//! The keys of the game `ssa`.

mod map;
mod spawn_types;

pub use map::stand_in_room;
pub use spawn_types::{enemy_names, named_spawn_types, stand_ins as stand_in_spawn_types};

use crate::ssa::level_text::{self, Layout, MAX_TEXT_BYTES};
use camwheel_compiler::Source;
use camwheel_runtime::ValueType;
use camwheel_vm::level_script::{Address, Machine, ScriptId, SpawnType};

use crate::ssa::{Level, LevelScripts};
use camwheel_lab::scenario::{self, Item, Kinds, Reader};

/// Where a cartridge's scripts begin. The hash covers addresses, so a level keeps its hash when laid out as a cartridge.
const SCRIPT_BASE: Address = Address(0x0844_DDF8);

pub fn level(reader: &mut Reader<'_, '_>, root: &Item<'_>, kinds: Option<&Kinds>) -> Level {
    let mut level = map::map(reader, scenario::get(root, "map")).unwrap_or_default();
    let passive = scenario::elements(scenario::get(root, "passive"));
    level.passive = passive.iter().filter_map(|item| reader.kind(item, kinds?)).collect();

    level.places_things = reader.truth(root, "place_things").unwrap_or(false);

    let spawn_types = spawn_types::spawn_types(reader, root, kinds);
    let Some(script) = scenario::get(root, "script") else {
        reader.forbid(root, &["start_scripts"], "it needs a `script`");
        if level.places_things {
            level.scripts.spawn_types = spawn_types.iter().map(|row| row.to_bytes()).collect();
        } else {
            reader.forbid(root, &["spawn_types"], "it needs a `script` or `place_things`");
        }
        return level;
    };
    let Some(layout) = lay_out(reader, script, &spawn_types) else { return level };
    let starting = scenario::elements(scenario::get(root, "start_scripts"));
    if let Some(excess) = starting.get(Machine::THREADS) {
        reader.report(excess.span(), format!("only {} scripts run at once", Machine::THREADS), "");
    }
    level.start_scripts = starting.iter().filter_map(|id| script_id(reader, id, &layout)).collect();
    let Layout { base, bytes, starts_offset, spawn_types, .. } = layout;
    let starts = bytes[starts_offset..].as_chunks().0.to_vec();
    level.scripts = LevelScripts { base: base.0, bytes, starts, spawn_types };
    level
}

fn lay_out(
    reader: &mut Reader<'_, '_>,
    item: &Item<'_>,
    spawn_types: &[SpawnType],
) -> Option<Layout> {
    let text = reader.text(item)?;
    let source = if scenario::is_inline(text) {
        Source::new(&reader.file.name, "\n".repeat(reader.lines_before(item)) + text)
    } else {
        reader.open(item, MAX_TEXT_BYTES)?
    };
    let layout = level_text::lay_out(source, SCRIPT_BASE, spawn_types)
        .map_err(|errors| reader.absorb(errors))
        .ok()?;
    reader.warn(&layout.warnings);
    Some(layout)
}

fn script_id(reader: &mut Reader<'_, '_>, item: &Item<'_>, layout: &Layout) -> Option<u8> {
    let id = match item.get_ref().as_str() {
        Some(name) => {
            let choices = layout.names.iter().map(|(name, id)| (name.as_str(), *id));
            reader.choose_in_any_case(item, "script", name, choices)?
        }
        None => ScriptId(reader.word(item, ValueType::U16)? as u16),
    };
    if layout.scripts().address(id).is_none() {
        return reader.refuse(item.span(), format_args!("there is no script {}", id.0), "");
    }
    let too_high = "only scripts 1 to 255 can be started here";
    u8::try_from(id.0).ok().or_else(|| reader.refuse(item.span(), too_high, ""))
}
