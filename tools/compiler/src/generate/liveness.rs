//! Which temporaries may still be read at each point of a routine.

use super::code::{Code, Label, Operation, Temporary, Value};
use super::temporary_set::TemporarySet;
use camwheel_vm::FIRST_GLOBAL;
use camwheel_vm::instruction::Opcode;
use camwheel_vm::verifier::MAX_INSTRUCTIONS;

/// Waits make some temporaries look live that are not, so this is well above the number of registers.
pub const HOPELESSLY_MANY: usize = 1024;
/// As many as every register being live at every instruction of a full image.
const MOST_AT_ALL_LABELS: usize = FIRST_GLOBAL as usize * MAX_INSTRUCTIONS;

/// What is live at each label, from which a backward walk finds the rest.
pub struct Liveness {
    at_labels: Vec<TemporarySet>,
    results: Vec<Temporary>,
}

impl Liveness {
    /// `None` if far more is live than the registers could hold. Giving up then keeps the work linear.
    pub fn of(code: &Code) -> Option<Self> {
        let at_labels = vec![TemporarySet::default(); code.labels as usize];
        let mut liveness = Self { at_labels, results: code.result_temporaries().collect() };
        // Only a label that is read before it is passed can call for another round.
        let mut is_read_early = vec![false; code.labels as usize];
        // Each round carries what is live round one more level of loops.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            let (mut live, mut total) = (TemporarySet::default(), 0);
            is_read_early.fill(false);
            for operation in code.operations.iter().rev() {
                operation.targets.iter().for_each(|target| is_read_early[target.0 as usize] = true);
                liveness.step_to_after(operation, &mut live);
                liveness.step_to_before(operation, &mut live);
                if let Some(Label(label)) = operation.label() {
                    total += live.len();
                    if liveness.at_labels[label as usize] != live {
                        liveness.at_labels[label as usize] = live.clone();
                        has_grown |= is_read_early[label as usize];
                    }
                }
                let is_junction = operation.label().is_some() || !operation.targets.is_empty();
                if is_junction && (live.len() > HOPELESSLY_MANY || total > MOST_AT_ALL_LABELS) {
                    return None;
                }
            }
        }
        Some(liveness)
    }

    pub fn at(&self, label: Label) -> &TemporarySet {
        &self.at_labels[label.0 as usize]
    }

    /// Turns what is live before the next operation into what is live after this one, on any path.
    pub fn step_to_after(&self, operation: &Operation, live: &mut TemporarySet) {
        if !operation.continues() {
            live.clear();
        }
        operation.targets.iter().for_each(|&target| live.join(self.at(target)));
    }

    /// Turns what is live after an operation into what is live before it.
    pub fn step_to_before(&self, operation: &Operation, live: &mut TemporarySet) {
        if let Some(written) = operation.out.and_then(Value::temporary) {
            live.remove(written);
        }
        operation.read_temporaries().for_each(|read| live.insert(read));
        if operation.is(Opcode::Return) {
            self.results.iter().for_each(|&result| live.insert(result));
        }
    }
}
