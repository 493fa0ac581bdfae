//! Joining the uses of names to the lists and scripts that have them.

use std::collections::{BTreeMap, BTreeSet};

use camwheel_compiler::{Report, Span, suggest};
use camwheel_vm::level_script::{ScriptId, SpawnEntry};

use super::{
    Script,
    parser::Destination,
    tokens::{Kind, Token},
};

#[derive(Default)]
pub struct Links<'a> {
    lists: Vec<Vec<SpawnEntry>>,
    labels: Names<'a, usize>,
    script_names: Names<'a, ScriptId>,
    references: Vec<Reference<'a>>,
}

struct Reference<'a> {
    script: ScriptId,
    step: usize,
    label: Option<Token<'a>>,
    trigger: Option<Token<'a>>,
}

type Names<'a, T> = BTreeMap<&'a str, (T, Span)>;

impl<'a> Links<'a> {
    pub fn add_list(&mut self, entries: Vec<SpawnEntry>) -> usize {
        self.lists.push(entries);
        self.lists.len() - 1
    }

    pub fn label_next_list(&mut self, label: Token<'a>, report: &mut Report) {
        define(&mut self.labels, "list", label, self.lists.len(), report);
    }

    pub fn name_script(&mut self, name: Token<'a>, id: ScriptId, report: &mut Report) {
        define(&mut self.script_names, "script", name, id, report);
    }

    pub fn refer(
        &mut self,
        script: ScriptId,
        step: usize,
        label: Option<Token<'a>>,
        trigger: Option<Token<'a>>,
    ) {
        if label.is_some() || trigger.is_some() {
            self.references.push(Reference { script, step, label, trigger });
        }
    }

    /// Fills in what the scripts refer to by name, and gives the lists.
    pub fn resolve(
        self,
        scripts: &mut BTreeMap<ScriptId, (Script, Span)>,
        destination: Destination<'_>,
        report: &mut Report,
    ) -> Vec<Vec<SpawnEntry>> {
        let count = scripts.len();
        let stands_alone = destination == Destination::Alone;
        let gap = (1..).zip(scripts.iter()).find(|(expected, (id, _))| id.0 != *expected);
        if let Some((missing, (_, (_, span)))) = gap.filter(|_| stands_alone) {
            report.error(
                *span,
                format!("script {missing} is missing"),
                "number the scripts from 1, without gaps",
            );
        }
        let mut used = BTreeSet::new();
        for Reference { script, step, label, trigger } in self.references {
            if report.is_halted() {
                break;
            }
            let step = scripts.get_mut(&script).and_then(|(script, _)| script.steps.get_mut(step));
            let Some(step) = step else { continue };
            if let Some(label) = label {
                step.list = find(&self.labels, "list", label, report);
                used.insert(label.text);
            }
            let Some(trigger) = trigger else { continue };
            if trigger.kind == Kind::Word {
                let id = find(&self.script_names, "script", trigger, report);
                step.record.argument |= id.map_or(0, |id| u32::from(id.0));
            } else if let Some(id) = step.record.tag().script()
                && stands_alone
                && !(1..=count).contains(&usize::from(id.0))
            {
                report.error(
                    trigger.span,
                    format!("there is no script {id}"),
                    format!("scripts are 1 to {count}"),
                );
            }
        }
        for (label, (_, span)) in self.labels.iter().filter(|(label, _)| !used.contains(*label)) {
            let help = format!("remove it, or use it like `spawn group 1 list {label}`");
            report.warning(
                *span,
                format!("nothing spawns the list `{label}`, so it is left out"),
                help,
            );
        }
        self.lists
    }
}

fn define<'a, T>(
    names: &mut Names<'a, T>,
    what: &str,
    name: Token<'a>,
    value: T,
    report: &mut Report,
) {
    let &mut (_, first) = names.entry(name.text).or_insert((value, name.span));
    if first != name.span {
        let message = format!("two {what}s are named `{}`", name.text);
        report.conflict(name.span, message, (first, "first here"), "rename or remove one");
    }
}

fn find<T: Copy>(
    names: &Names<'_, T>,
    what: &str,
    name: Token<'_>,
    report: &mut Report,
) -> Option<T> {
    names.get(name.text).map(|&(value, _)| value).or_else(|| {
        let help = suggest(
            name.text,
            names.keys().copied(),
            &format!("give a {what} that name, before its `{{`"),
        );
        report.fail(name.span, format!("no {what} is named `{}`", name.text), help)
    })
}
