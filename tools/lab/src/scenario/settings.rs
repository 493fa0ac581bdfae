//! The keys that the command line can also set.

use std::path::Path;

use camwheel_compiler::tree::{GlobalRole, Program};
use camwheel_runtime::ValueType;

use super::{
    reader::{self, Entry, Item, Reader},
    values::Scope,
};
use crate::{
    error::Error,
    live::controls::KeyTable,
    run::{DataFile, Plan, TimedInput},
};

/// The key of an `inputs` table that is not an input.
const FRAME: &str = "frame";

impl Reader<'_, '_> {
    pub(super) fn settings(&mut self, root: &Item<'_>, program: Option<&Program>, plan: &mut Plan) {
        plan.frames = self.number(root, "frames", ValueType::U32).unwrap_or(plan.frames);
        plan.seed = self.number(root, "seed", ValueType::U32).unwrap_or(plan.seed);
        plan.autopilot = self.truth(root, "autopilot").unwrap_or(plan.autopilot);
        let Some(program) = program else { return };
        let scope = Scope { program, bodies: 0 };

        let name = self
            .findings
            .lab
            .kit_of_modules(program.modules.iter().map(String::as_str))
            .profile()
            .clock_input();
        if let Some(item) = reader::get(root, "ticks") {
            let given =
                self.assignment(&Entry { name, span: item.span(), item }, "input", scope, plan);
            given.into_iter().for_each(|(_, words)| plan.hold_ticks(words));
        }
        let options = program.globals.iter().filter(|global| global.role == GlobalRole::Option);
        let options = options.map(|option| (option.variable.name.as_str(), ()));
        for item in reader::elements(reader::get(root, "options")) {
            if let Some(name) = self.text(item)
                && self.choose(item.span(), "option", name, options.clone()).is_some()
            {
                plan.options.insert(name.to_owned());
            }
        }
        let params = reader::get(root, "params").and_then(|params| self.entries(params));
        for entry in params.unwrap_or_default() {
            let given = self.assignment(&entry, "param", scope, plan);
            plan.params.extend(given);
        }
        // A game that has a key of this name reads it itself.
        let data = reader::get(root, "data").filter(|_| !plan.kit.profile().keys.contains(&"data"));
        for entry in data.and_then(|data| self.entries(data)).unwrap_or_default() {
            self.supply(&entry, plan);
        }
        if let Some(keys) = reader::get(root, "keys") {
            KeyTable::read(keys, plan, &mut |span, message, help| {
                let misplaced = self.if_misplaced(&span);
                self.report(span, message, misplaced.as_deref().unwrap_or(help));
            });
        }
        for table in reader::elements(reader::get(root, "inputs")) {
            let frame = self.number(table, FRAME, ValueType::U32).unwrap_or(1);
            let entries = self.entries(table).unwrap_or_default();
            for entry in entries.iter().filter(|entry| entry.name != FRAME) {
                let given = self.assignment(entry, "input", scope, plan).into_iter();
                plan.inputs.extend(given.map(|(name, words)| TimedInput { frame, name, words }));
            }
        }
    }

    /// Reads the file that one key of `data` names.
    fn supply(&mut self, entry: &Entry<'_, '_>, plan: &mut Plan) -> Option<()> {
        if let Some(help) = self.if_misplaced(&entry.span)
            && plan.program().is_ok_and(|it| it.data().all(|data| data.name != entry.name))
        {
            let message = format_args!("unknown data `{}`", entry.name);
            return self.refuse(entry.span.clone(), message, &help);
        }
        let file = self.text(entry.item)?.parse::<DataFile>();
        let DataFile { path, range } = self.blame(entry.item, file.map_err(Error::unable))?;
        let path = Path::new(&self.file.name).with_file_name(path);
        let supplied = plan.supply_data(entry.name, &path, range);
        if supplied.is_err() && !path.is_file() {
            self.findings.mistakes.mark_unreadable();
        }
        self.findings.files.push(path);
        self.blame(entry.item, supplied)
    }

    /// The name and the words of each variable that a key sets. What it leaves out of a param stays as `plan` has it.
    fn assignment(
        &mut self,
        entry: &Entry<'_, '_>,
        class: &str,
        scope: Scope<'_>,
        plan: &Plan,
    ) -> Vec<(String, Vec<i32>)> {
        let globals = scope.program.globals.iter().filter(|global| keyword(&global.role) == class);
        let declared = Vec::from_iter(globals.map(|global| match &global.role {
            GlobalRole::Param(usual) => {
                let so_far = plan.params.get(&global.variable.name);
                (&global.variable, so_far.map_or(&usual[..], Vec::as_slice))
            }
            _ => (&global.variable, &[][..]),
        }));
        let given = self.assigned(entry, class, &declared, scope).into_iter();
        given.map(|(variable, words)| (variable.name.clone(), words)).collect()
    }
}

fn keyword(role: &GlobalRole) -> &'static str {
    match role {
        GlobalRole::Global => "global",
        GlobalRole::Input => "input",
        GlobalRole::Option => "option",
        GlobalRole::Param(_) => "param",
    }
}
