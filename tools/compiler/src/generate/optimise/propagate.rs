//! Goes forward knowing what each temporary holds, to read through copies, fold constants and reuse results.

use crate::generate::code::{Code, Kind, Label, Operation, Value};
use crate::generate::guards::Guard;
use camwheel_vm::instruction::{Opcode, Operand};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// How many facts are remembered, which keeps the pass linear. The oldest go first.
const MOST_FACTS: usize = 64;

/// A temporary holds the result of a pure instruction, whose inputs have not changed since.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Fact {
    holder: Value,
    opcode: Opcode,
    inputs: [Option<Value>; 2],
}

impl Fact {
    fn of(operation: &Operation) -> Option<Self> {
        let inputs = [operation.inputs.first().copied(), operation.inputs.get(1).copied()];
        Some(Self { holder: operation.out?, opcode: operation.opcode()?, inputs })
            .filter(|_| operation.is_pure())
    }

    fn survives(&self, operation: &Operation) -> bool {
        let mut values = self.inputs.into_iter().flatten().chain([self.holder]);
        values.all(|value| operation.out != Some(value) && !operation.disturbs(value))
    }
}

/// Shared, since all the cases of a switch begin with the same.
type Facts = Rc<Vec<Fact>>;

pub fn propagate(code: &mut Code) {
    // Nothing is known where a loop comes round or a wait goes on.
    let comes_back = |operation: &&Operation| {
        operation.closes_loop() || matches!(operation.kind, Kind::Suspend { .. })
    };
    let reentered: HashSet<Label> =
        code.operations.iter().filter(comes_back).map(|operation| operation.targets[0]).collect();
    let mut arriving: HashMap<Label, Facts> = HashMap::new();
    // `None` where no path leads.
    let mut known: Option<Facts> = Some(Facts::default());
    let mut is_seen = vec![false; code.temporaries as usize];
    code.operations.retain_mut(|operation| {
        if let Some(label) = operation.label() {
            let joined = known
                .take()
                .into_iter()
                .chain(arriving.remove(&label))
                .reduce(|one, other| common(one, &other));
            known = if reentered.contains(&label) { Some(Facts::default()) } else { joined };
            return true;
        }
        let facts = known.get_or_insert_default();
        if !simplify(operation, facts) {
            return false;
        }
        // Most operations only write a new temporary, of which no fact can speak.
        operation.read_temporaries().for_each(|read| is_seen[read.0 as usize] = true);
        let written = operation.out.and_then(Value::temporary);
        let is_new =
            written.is_some_and(|it| !std::mem::replace(&mut is_seen[it.0 as usize], true));
        if !(is_new && operation.is_pure()) {
            Rc::make_mut(facts).retain(|fact| fact.survives(operation));
        }
        learn(operation, Rc::make_mut(facts));
        for &target in &operation.targets {
            let joined = arriving
                .remove(&target)
                .map_or_else(|| facts.clone(), |earlier| common(earlier, facts));
            arriving.insert(target, joined);
        }
        if !operation.continues() {
            known = None;
        }
        true
    });
}

fn common(mut one: Facts, other: &Facts) -> Facts {
    if !Rc::ptr_eq(&one, other) {
        // Both are nearly always in the same order, so each search begins where the last one ended.
        let mut next = 0;
        Rc::make_mut(&mut one).retain(|fact| {
            let found = (next..other.len()).chain(0..next).find(|&at| other[at] == *fact);
            found.inspect(|at| next = at + 1).is_some()
        });
    }
    one
}

fn learn(operation: &Operation, facts: &mut Vec<Fact>) {
    let is_lasting = |fact: &Fact| {
        fact.holder.temporary().is_some() && !fact.inputs.contains(&Some(fact.holder))
    };
    facts.extend(Fact::of(operation).filter(is_lasting));
    if facts.len() > MOST_FACTS {
        facts.remove(0);
    }
}

/// Rewrites an operation in the light of the facts. False if it does nothing.
fn simplify(operation: &mut Operation, facts: &[Fact]) -> bool {
    let guarded = operation.guards.iter_mut().flat_map(Guard::values);
    for input in operation.inputs.iter_mut().chain(guarded) {
        let copied = facts.iter().find(|fact| fact.holder == *input && fact.opcode == Opcode::Copy);
        *input = copied.and_then(|fact| fact.inputs[0]).unwrap_or(*input);
    }
    let (Some(opcode), origin) = (operation.opcode(), operation.origin) else { return true };
    let own_field =
        || Value::Field(operation.setting(Operand::Field).expect("a field operand") as u8);
    match (opcode, operation.out, operation.inputs.as_slice()) {
        (Opcode::Get, Some(out), [Value::THIS]) => {
            operation.replace(Operation::copy(out, own_field(), origin))
        }
        (Opcode::Set, _, &[value, Value::THIS]) => {
            operation.replace(Operation::copy(own_field(), value, origin))
        }
        (Opcode::Switch, _, &[Value::Constant(case)]) => {
            *operation = Operation::jump(
                operation.targets[(case as usize).min(operation.targets.len() - 1)],
                origin,
            );
        }
        (_, None, &[Value::Constant(left), Value::Constant(right)]) => {
            match opcode.test(left, right) {
                Some(true) => operation.replace(Operation::jump(operation.targets[0], origin)),
                Some(false) => return false,
                None => {}
            }
        }
        (_, Some(out), inputs) => {
            let wanted = Fact::of(operation).filter(|_| opcode != Opcode::Copy);
            let earlier = facts.iter().find(|fact| Some(Fact { holder: out, ..**fact }) == wanted);
            if let Some(value) = fold(opcode, inputs).or(earlier.map(|fact| fact.holder)) {
                operation.replace(Operation::copy(out, value, origin));
            }
        }
        _ => {}
    }
    !(operation.is(Opcode::Copy) && operation.out == Some(operation.inputs[0]))
}

/// The result of a calculation, if it is a constant or one of the inputs.
fn fold(opcode: Opcode, inputs: &[Value]) -> Option<Value> {
    use Opcode::*;
    use Value::Constant as Known;
    match (opcode, inputs) {
        (_, &[Known(left), Known(right)]) => {
            opcode.calculate(left, right).ok().flatten().map(Known)
        }
        (Absolute, &[Known(value)]) => Some(Known(value.wrapping_abs())),
        (WrapByte, &[Known(value)]) => Some(Known((value as i8).into())),
        (WrapHalf, &[Known(value)]) => Some(Known((value as i16).into())),
        (
            Add | Subtract | Or | Xor | ShiftLeft | ShiftRight | ShiftRightUnsigned,
            &[value, Known(0)],
        )
        | (Add | Or | Xor, &[Known(0), value])
        | (Multiply | Divide | DivideUnsigned, &[value, Known(1)])
        | (Multiply, &[Known(1), value]) => Some(value),
        _ => None,
    }
}
