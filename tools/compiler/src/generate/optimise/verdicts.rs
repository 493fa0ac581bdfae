//! Sends a path that has just set a constant past the test of it. Inlined functions that give a `bool` end that way.

use crate::generate::code::{Code, Label, Operation, Value};
use camwheel_vm::instruction::Opcode;
use std::collections::HashMap;

/// True if it changed anything.
pub fn skip_known_tests(code: &mut Code) -> bool {
    let mut operations = std::mem::take(&mut code.operations);
    // The position of the instruction that each label leads to.
    let (mut arrivals, mut next) = (HashMap::new(), operations.len());
    for (position, operation) in operations.iter().enumerate().rev() {
        match operation.label() {
            Some(label) => _ = arrivals.insert(label, next),
            None => next = position,
        }
    }
    // What to add after each position: a jump after a copy, or a label after a test.
    let (mut jumps, mut labels) = (HashMap::new(), HashMap::<usize, Label>::new());
    for (position, pair) in operations.windows(2).enumerate() {
        let way_on =
            if pair[1].is(Opcode::Jump) { Some(pair[1].targets[0]) } else { pair[1].label() };
        let Some(&test) =
            way_on.and_then(|label| arrivals.get(&label)).filter(|&&test| test > position)
        else {
            continue;
        };
        match operations.get(test).and_then(|test| verdict(&pair[0], test)) {
            Some(true) => _ = jumps.insert(position, operations[test].targets[0]),
            Some(false) => {
                _ = jumps.insert(position, *labels.entry(test).or_insert_with(|| code.label()))
            }
            None => {}
        }
    }
    for (position, operation) in operations.drain(..).enumerate() {
        code.origin = operation.origin;
        code.push(operation);
        jumps.get(&position).into_iter().for_each(|&target| code.jump(target));
        labels.get(&position).into_iter().for_each(|&label| code.mark(label));
    }
    !jumps.is_empty()
}

/// Whether `test` jumps, if `copy` decides that.
fn verdict(copy: &Operation, test: &Operation) -> Option<bool> {
    let set = copy.out.filter(|out| copy.is(Opcode::Copy) && out.temporary().is_some())?;
    let known =
        |input: Value| if input == set { copy.inputs[0].constant() } else { input.constant() };
    let &[left, right] = test.inputs.as_slice() else { return None };
    test.opcode()?.test(known(left)?, known(right)?)
}
