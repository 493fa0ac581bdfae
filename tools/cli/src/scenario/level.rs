//! The keys of the game `ssa`.

use camwheel_compiler::{
    Source,
    level_text::{self, Layout, MAX_TEXT_BYTES},
};
use camwheel_runtime::ValueType;
use camwheel_vm::level_script::{Address, Machine, ScriptId, SpawnType};

use super::{
    bodies::Kinds,
    reader::{self, Item, Reader},
};
use crate::run::{Level, LevelScripts};

/// Where a cartridge's scripts begin. The hash covers addresses, so a level keeps its hash when laid out as a cartridge.
const SCRIPT_BASE: Address = Address(0x0844_DDF8);

impl Reader<'_, '_> {
    pub fn level(&mut self, root: &Item<'_>, kinds: Option<&Kinds>) -> Level {
        let mut level = self.map(reader::get(root, "map")).unwrap_or_default();
        let passive = reader::elements(reader::get(root, "passive"));
        level.passive = passive.iter().filter_map(|item| self.kind(item, kinds?)).collect();

        level.places_things = self.truth(root, "place_things").unwrap_or(false);

        let spawn_types = self.spawn_types(root, kinds);
        let Some(script) = reader::get(root, "script") else {
            self.forbid(root, &["start_scripts"], "it needs a `script`");
            if level.places_things {
                level.scripts.spawn_types = spawn_types.iter().map(|row| row.to_bytes()).collect();
            } else {
                self.forbid(root, &["spawn_types"], "it needs a `script` or `place_things`");
            }
            return level;
        };
        let Some(layout) = self.lay_out(script, &spawn_types) else { return level };
        let starting = reader::elements(reader::get(root, "start_scripts"));
        if let Some(excess) = starting.get(Machine::THREADS) {
            self.report(
                excess.span(),
                format!("only {} scripts run at once", Machine::THREADS),
                "",
            );
        }
        level.start_scripts =
            starting.iter().filter_map(|id| self.script_id(id, &layout)).collect();
        let Layout { base, bytes, starts_offset, spawn_types, .. } = layout;
        let starts = bytes[starts_offset..].as_chunks().0.to_vec();
        level.scripts = LevelScripts { base: base.0, bytes, starts, spawn_types };
        level
    }

    fn lay_out(&mut self, item: &Item<'_>, spawn_types: &[SpawnType]) -> Option<Layout> {
        let text = self.text(item)?;
        let source = if reader::is_inline(text) {
            Source::new(&self.file.name, "\n".repeat(self.lines_before(item)) + text)
        } else {
            self.open(item, MAX_TEXT_BYTES)?
        };
        let layout = level_text::lay_out(source, SCRIPT_BASE, spawn_types)
            .map_err(|errors| self.findings.mistakes.absorb(errors.into()))
            .ok()?;
        self.warn(&layout.warnings);
        Some(layout)
    }

    fn script_id(&mut self, item: &Item<'_>, layout: &Layout) -> Option<u8> {
        let id = match item.get_ref().as_str() {
            Some(name) => {
                let choices = layout.names.iter().map(|(name, id)| (name.as_str(), *id));
                self.choose_in_any_case(item, "script", name, choices)?
            }
            None => ScriptId(self.word(item, ValueType::U16)? as u16),
        };
        if layout.scripts().address(id).is_none() {
            return self.refuse(item.span(), format_args!("there is no script {}", id.0), "");
        }
        let too_high = "only scripts 1 to 255 can be started here";
        u8::try_from(id.0).ok().or_else(|| self.refuse(item.span(), too_high, ""))
    }
}
