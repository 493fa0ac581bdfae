//! Gives each temporary a register, sharing one between temporaries that are never live together.

use super::code::{Code, Temporary, Value};
use super::liveness::{LiveSet, Liveness};
use camwheel_vm::FIRST_GLOBAL;
use camwheel_vm::instruction::Opcode;
use std::collections::HashSet;

/// The register of each temporary, counted from the routine's first, or `None` if there are not enough.
///
/// The parameters and then the results come first, since callers must know where they are.
pub fn allocate(code: &Code) -> Option<Vec<u8>> {
    let (conflicts, copies) = relate(code)?;
    let fixed = code.parameters + code.results;
    let mut registers: Vec<Option<u8>> = vec![None; code.temporaries as usize];
    for temporary in 0..code.temporaries as usize {
        let register_of = |other: &Temporary| registers[other.0 as usize];
        let taken: HashSet<u8> = conflicts[temporary].iter().filter_map(register_of).collect();
        // Sharing with the other end of a copy makes the copy vanish.
        let mut candidates =
            copies[temporary].iter().filter_map(register_of).chain(0..FIRST_GLOBAL);
        let free = candidates.find(|register| !taken.contains(register));
        registers[temporary] =
            Some(if temporary < fixed as usize { u8::try_from(temporary).ok()? } else { free? });
    }
    registers.into_iter().collect()
}

type Neighbours = Vec<Vec<Temporary>>;

/// For each temporary, those that it may not share with and those that it is copied to or from.
fn relate(code: &Code) -> Option<(Neighbours, Neighbours)> {
    /// Waits make some temporaries look live that are not, so this is well above the number of registers.
    const HOPELESSLY_MANY: usize = 1024;
    let liveness = Liveness::of(code);
    let mut conflicts: Neighbours = vec![Vec::new(); code.temporaries as usize];
    let mut copies = conflicts.clone();
    let join = |relation: &mut Neighbours, one: Temporary, other: Temporary| {
        relation[one.max(other).0 as usize].push(one.min(other));
    };
    let mut live = LiveSet::new();
    for operation in code.operations.iter().rev() {
        liveness.step_to_after(operation, &mut live);
        if live.len() > HOPELESSLY_MANY {
            return None;
        }
        if let Some(written) = operation.out.and_then(Value::temporary) {
            let source = operation
                .inputs
                .first()
                .and_then(|input| input.temporary())
                .filter(|_| operation.is(Opcode::Copy));
            source.into_iter().for_each(|source| join(&mut copies, written, source));
            live.iter()
                .filter(|&&other| other != written && Some(other) != source)
                .for_each(|&other| join(&mut conflicts, written, other));
        }
        liveness.step_to_before(operation, &mut live);
    }
    Some((conflicts, copies))
}
