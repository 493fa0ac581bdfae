//! Which temporaries may still be read at each point of a routine.

use super::code::{Code, Label, Operation, Temporary, Value};
use camwheel_vm::instruction::Opcode;
use std::collections::BTreeSet;

pub type LiveSet = BTreeSet<Temporary>;

/// What is live at each label, from which a backward walk finds the rest.
pub struct Liveness {
    at_labels: Vec<LiveSet>,
    results: Vec<Temporary>,
}

impl Liveness {
    pub fn of(code: &Code) -> Self {
        let at_labels = vec![LiveSet::new(); code.labels as usize];
        let mut liveness = Self { at_labels, results: code.result_temporaries().collect() };
        // Each round carries what is live round one more level of loops.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            let mut live = LiveSet::new();
            for operation in code.operations.iter().rev() {
                liveness.step_to_after(operation, &mut live);
                liveness.step_to_before(operation, &mut live);
                if let Some(Label(label)) = operation.label()
                    && liveness.at_labels[label as usize].len() < live.len()
                {
                    liveness.at_labels[label as usize] = live.clone();
                    has_grown = true;
                }
            }
        }
        liveness
    }

    pub fn at(&self, label: Label) -> &LiveSet {
        &self.at_labels[label.0 as usize]
    }

    /// Turns what is live before the next operation into what is live after this one, on any path.
    pub fn step_to_after(&self, operation: &Operation, live: &mut LiveSet) {
        if !operation.continues() {
            live.clear();
        }
        operation.targets.iter().for_each(|&target| live.extend(self.at(target)));
    }

    /// Turns what is live after an operation into what is live before it.
    pub fn step_to_before(&self, operation: &Operation, live: &mut LiveSet) {
        if let Some(written) = operation.out.and_then(Value::temporary) {
            live.remove(&written);
        }
        live.extend(operation.read_temporaries());
        if operation.is(Opcode::Return) {
            live.extend(&self.results);
        }
    }
}
