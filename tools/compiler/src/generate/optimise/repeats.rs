//! Sends each outcome of a test past the later tests that it decides, copying the few calculations that lie between.

use crate::generate::code::{Code, Label, Operation, Value, opposite};
use camwheel_vm::instruction::Opcode;
use std::collections::HashMap;

/// How many operations a path is followed for, which keeps the pass linear.
const REACH: usize = 32;
/// How many operations are worth copying to run one instruction fewer.
const COPIES_FOR_A_SAVING: usize = 4;
/// Copies may add one part in this many to a routine.
const GROWTH: usize = 16;

/// A shorter way on from one outcome of a test.
struct Detour {
    copies: Vec<Operation>,
    /// The position at which it rejoins the routine.
    end: usize,
}

pub fn skip_repeated_tests(code: &mut Code) {
    let mut room = code.instruction_count() / GROWTH;
    let operations = std::mem::take(&mut code.operations);
    let map = Map::of(&operations);
    let mut landings: HashMap<usize, Label> = HashMap::new();
    for (position, operation) in operations.iter().enumerate() {
        code.origin = operation.origin;
        landings.remove(&position).into_iter().for_each(|label| code.mark(label));
        let [taken, passed] = [true, false].map(|jumps| {
            let detour = map.detour(position, jumps, room)?;
            room -= detour.copies.len();
            Some(detour)
        });
        if taken.is_none() && passed.is_none() {
            code.push(operation.clone());
            continue;
        }
        // Tidying drops whichever of these jumps turn out to be needless.
        let aside = code.label();
        code.push(Operation { targets: vec![aside], ..operation.clone() });
        let mut follow = |code: &mut Code, detour: Option<Detour>, usual_end: usize| {
            let Detour { copies, end } =
                detour.unwrap_or(Detour { copies: Vec::new(), end: usual_end });
            code.operations.extend(copies);
            let landing = *landings.entry(end).or_insert_with(|| code.label());
            code.jump(landing);
        };
        follow(code, passed, position + 1);
        code.mark(aside);
        follow(code, taken, map.labels[&operation.targets[0]]);
    }
}

/// A routine, with the position of each label and the number of loops around each operation.
struct Map<'c> {
    operations: &'c [Operation],
    labels: HashMap<Label, usize>,
    depths: Vec<usize>,
}

impl<'c> Map<'c> {
    fn of(operations: &'c [Operation]) -> Self {
        let (mut labels, mut depths, mut depth) = (HashMap::new(), Vec::new(), 0);
        for (position, operation) in operations.iter().enumerate() {
            labels.extend(operation.label().map(|label| (label, position)));
            depths.push(depth);
            depth += usize::from(operation.opens_loop());
            depth -= usize::from(operation.closes_loop());
        }
        Self { operations, labels, depths }
    }

    /// Where the operation at a position jumps to, if that is later and in the same loop.
    fn target_of(&self, position: usize) -> Option<usize> {
        let target = self.labels[self.operations[position].targets.first()?];
        (target > position && self.depths[target] == self.depths[position]).then_some(target)
    }

    /// The longest detour that is worth its copies, from one outcome of the test at `start`.
    fn detour(&self, start: usize, jumps: bool, room: usize) -> Option<Detour> {
        let mut knowledge = Knowledge::of(&self.operations[start], jumps)?;
        let target = self.target_of(start)?;
        let mut position = if jumps { target } else { start + 1 };
        let (mut between, mut skipped, mut best) = (Vec::new(), 0, None);
        for _ in 0..REACH {
            let Some(operation) = self.operations.get(position) else { break };
            let verdict = knowledge.verdict(operation);
            if verdict == Some(true) || operation.is(Opcode::Jump) {
                let Some(target) = self.target_of(position) else { break };
                (position, skipped) = (target, skipped + 1);
            } else if verdict == Some(false) {
                (position, skipped) = (position + 1, skipped + 1);
            } else if operation.is_pure() && between.len() < room {
                knowledge.pass(operation);
                between.push(operation);
                position += 1;
            } else if operation.label().is_some() {
                position += 1;
            } else {
                break;
            }
            // A detour ends in a jump of its own, unless the test's will do.
            let own_jumps = usize::from(!(jumps && between.is_empty()));
            if verdict.is_some()
                && skipped > own_jumps
                && between.len() <= (skipped - own_jumps) * COPIES_FOR_A_SAVING
            {
                best = Some((between.len(), position));
            }
        }
        let (copied, end) = best?;
        Some(Detour { copies: between.into_iter().take(copied).cloned().collect(), end })
    }
}

/// What holds on one path.
struct Knowledge {
    /// A test that would jump.
    jumping: Option<(Opcode, [Value; 2])>,
    constants: Vec<(Value, i32)>,
}

impl Knowledge {
    /// `None` unless the operation is a test.
    fn of(test: &Operation, jumps: bool) -> Option<Self> {
        let (opcode, inputs) = (test.opcode()?, *test.inputs.as_array::<2>()?);
        let contrary = opposite(opcode)?;
        let jumping = (if jumps { opcode } else { contrary }, inputs);
        let constants = match jumping {
            (Opcode::IfEqual, [value, Value::Constant(constant)]) => vec![(value, constant)],
            _ => Vec::new(),
        };
        Some(Self { jumping: Some(jumping), constants })
    }

    fn pass(&mut self, calculation: &Operation) {
        let Some(out) = calculation.out else { return };
        self.jumping.take_if(|(_, inputs)| inputs.contains(&out));
        self.constants.retain(|&(value, _)| value != out);
        if calculation.is(Opcode::Copy) {
            self.constants.extend(calculation.inputs[0].constant().map(|constant| (out, constant)));
        }
    }

    /// Whether an operation jumps, if it is a test and that is known.
    fn verdict(&self, test: &Operation) -> Option<bool> {
        let (opcode, &[left, right]) = (test.opcode()?, test.inputs.as_slice()) else {
            return None;
        };
        if self.jumping == Some((opcode, [left, right])) {
            return Some(true);
        }
        if self.jumping == Some((opposite(opcode)?, [left, right])) {
            return Some(false);
        }
        opcode.test(self.constant(left)?, self.constant(right)?)
    }

    fn constant(&self, value: Value) -> Option<i32> {
        let known = self.constants.iter().find(|known| known.0 == value);
        value.constant().or(known.map(|known| known.1))
    }
}
