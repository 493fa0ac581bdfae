//! Gives each temporary a register, sharing one between temporaries that are never live together.

use super::code::{Code, Temporary, Value};
use super::liveness::{HOPELESSLY_MANY, Liveness};
use super::temporary_set::TemporarySet;
use camwheel_vm::FIRST_GLOBAL;
use camwheel_vm::instruction::Opcode;

/// A bit for each register.
#[derive(Clone, Copy, Default)]
struct RegisterSet([u64; 4]);

impl RegisterSet {
    fn insert(&mut self, register: u8) {
        self.0[usize::from(register / 64)] |= 1 << (register % 64);
    }

    fn contains(&self, register: u8) -> bool {
        self.0[usize::from(register / 64)] & 1 << (register % 64) != 0
    }
}

/// How one temporary stands to the others.
#[derive(Clone, Default)]
struct Relations {
    /// Those that are live where it is written, so that neither may share with the other.
    conflicts: TemporarySet,
    /// The earlier ones that it is copied to or from.
    copies: Vec<Temporary>,
}

/// The register of each temporary, counted from the routine's first, or `None` if there are not enough.
///
/// The parameters and then the results come first, since callers must know where they are.
pub fn allocate(code: &Code) -> Option<Vec<u8>> {
    let relations = relate(code)?;
    let fixed = (code.parameters + code.results) as usize;
    let mut registers: Vec<u8> = Vec::with_capacity(relations.len());
    let mut taken = vec![RegisterSet::default(); relations.len()];
    for (temporary, Relations { conflicts, copies }) in relations.iter().enumerate() {
        let register_of = |other: Temporary| registers.get(other.0 as usize).copied();
        conflicts
            .iter()
            .map_while(register_of)
            .for_each(|register| taken[temporary].insert(register));
        // Sharing with the other end of a copy makes the copy vanish.
        let mut candidates = copies.iter().copied().filter_map(register_of).chain(0..FIRST_GLOBAL);
        let free = candidates.find(|&register| !taken[temporary].contains(register));
        let register = if temporary < fixed { u8::try_from(temporary).ok()? } else { free? };
        conflicts.iter().for_each(|other| taken[other.0 as usize].insert(register));
        registers.push(register);
    }
    Some(registers)
}

fn relate(code: &Code) -> Option<Vec<Relations>> {
    let liveness = Liveness::of(code)?;
    let mut relations = vec![Relations::default(); code.temporaries as usize];
    let mut live = TemporarySet::default();
    for operation in code.operations.iter().rev() {
        liveness.step_to_after(operation, &mut live);
        if live.len() > HOPELESSLY_MANY {
            return None;
        }
        if let Some(written) = operation.out.and_then(Value::temporary) {
            live.remove(written);
            if operation.is(Opcode::Copy)
                && let Some(source) = operation.inputs[0].temporary()
            {
                relations[written.max(source).0 as usize].copies.push(written.min(source));
                // The step below puts it back, as the copy reads it.
                live.remove(source);
            }
            relations[written.0 as usize].conflicts.join(&live);
        }
        liveness.step_to_before(operation, &mut live);
    }
    Some(relations)
}
