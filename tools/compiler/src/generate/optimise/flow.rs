//! Tidies control flow: shortens chains of jumps, and drops what cannot be reached and labels that nothing uses.

use crate::generate::code::{Code, Kind, Label, Operation, opposite};
use camwheel_vm::instruction::Opcode;
use std::collections::{HashMap, HashSet};

pub fn tidy(code: &mut Code) {
    thread_jumps(code);
    drop_unreachable(code);
    drop_unused_labels(code);
    drop_short_jumps(code);
    drop_unused_labels(code);
}

/// A jump to a jump goes to its target, and a jump to the routine's end is that end.
fn thread_jumps(code: &mut Code) {
    let mut shortcuts: HashMap<Label, Label> = HashMap::new();
    let mut endings: HashMap<Label, Opcode> = HashMap::new();
    let mut next: Option<(Opcode, Option<Label>)> = None;
    for operation in code.operations.iter_mut().rev() {
        match (operation.kind, next) {
            (Kind::Label(label), Some((Opcode::Jump, Some(target)))) => {
                _ = shortcuts.insert(label, target)
            }
            (Kind::Label(label), Some((ending @ (Opcode::End | Opcode::Return), _))) => {
                _ = endings.insert(label, ending)
            }
            (Kind::Label(_), _) => {}
            // Later labels are the only ones known, so a loop's head is left alone.
            (Kind::Instruction(_), _) => {
                operation
                    .targets
                    .iter_mut()
                    .for_each(|target| *target = *shortcuts.get(target).unwrap_or(target));
                if operation.is(Opcode::Jump)
                    && let Some(&ending) = endings.get(&operation.targets[0])
                {
                    *operation = Operation::new(ending, operation.origin);
                }
                next =
                    operation.opcode().map(|opcode| (opcode, operation.targets.first().copied()));
            }
            (Kind::Suspend { .. } | Kind::Resume | Kind::Log(_), _) => next = None,
        }
    }
}

/// Follows every edge, since the head of a `wait until` may be reached only from the wait below it.
fn drop_unreachable(code: &mut Code) {
    let (mut labels, mut closings, mut open_loops) = (HashMap::new(), HashMap::new(), Vec::new());
    for (position, operation) in code.operations.iter().enumerate() {
        labels.extend(operation.label().map(|label| (label, position)));
        if operation.opens_loop() {
            open_loops.push(position);
        } else if operation.closes_loop() {
            closings.insert(open_loops.pop().expect("loops nest"), position);
        }
    }
    let (mut is_reached, mut pending) = (vec![false; code.operations.len()], vec![0]);
    while let Some(position) = pending.pop() {
        let Some(operation) = code.operations.get(position) else { continue };
        if !std::mem::replace(&mut is_reached[position], true) {
            pending.extend(operation.targets.iter().map(|target| labels[target]));
            pending.extend(operation.continues().then_some(position + 1));
            // The verifier needs a loop's closing, even if no turn gets that far.
            pending.extend(closings.get(&position));
        }
    }
    let mut is_reached = is_reached.into_iter();
    code.operations.retain(|_| is_reached.next() == Some(true));
}

fn drop_unused_labels(code: &mut Code) {
    let used: HashSet<Label> =
        code.operations.iter().flat_map(|operation| &operation.targets).copied().collect();
    code.operations.retain(|operation| operation.label().is_none_or(|label| used.contains(&label)));
}

/// Drops a jump to the next instruction, and turns a branch over a jump into one branch.
fn drop_short_jumps(code: &mut Code) {
    let operations = &mut code.operations;
    let mut is_kept = vec![true; operations.len()];
    // The instructions that are kept so far: each one's position, and how many labels precede it.
    let (mut kept, mut labels) = (Vec::<(usize, usize)>::new(), 0);
    for position in 0..operations.len() {
        let Some(label) = operations[position].label() else {
            kept.push((position, labels));
            continue;
        };
        labels += 1;
        while let [earlier @ .., (last, stretch)] = kept.as_slice() {
            let (last, adjacent) =
                (*last, earlier.last().filter(|it| it.1 == *stretch).map(|it| it.0));
            let is_jump = operations[last].is(Opcode::Jump);
            let is_test = operations[last].opcode().and_then(opposite).is_some();
            match adjacent {
                _ if (is_test || is_jump) && operations[last].targets == [label] => {}
                Some(branch) if is_jump && operations[branch].targets == [label] => {
                    let Some(inverted) = operations[branch].opcode().and_then(opposite) else {
                        break;
                    };
                    operations[branch].kind = Kind::Instruction(inverted);
                    operations[branch].targets = operations[last].targets.clone();
                }
                _ => break,
            }
            is_kept[last] = false;
            kept.pop();
            if adjacent.is_none() {
                break;
            }
        }
    }
    let mut is_kept = is_kept.into_iter();
    operations.retain(|_| is_kept.next() == Some(true));
}
