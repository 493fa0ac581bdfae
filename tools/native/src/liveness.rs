//! Which registers can be variables, and which of those cross each call.
//!
//! Bytecode has one set of registers and no calling convention, so this follows the values. It trusts nothing about how
//! the compiler uses them, and holds for an image that was assembled by hand too.

use camwheel_vm::FIRST_FREE_REGISTER;
use camwheel_vm::instruction::{Effect, Opcode, Operand, Place};

use crate::listing::{Listing, Routine};
use crate::registers::{Registers, THIS};

/// Where each register lives.
pub struct Homes {
    /// Those that stay in the state: `self`, the host's arguments, arrays, and any that one run leaves for the next.
    pub stored: Registers,
    /// One for each routine.
    pub signatures: Vec<Signature>,
}

/// The variables of a routine's function.
#[derive(Clone, Copy)]
pub struct Signature {
    pub parameters: Registers,
    pub results: Registers,
    /// All the others.
    pub locals: Registers,
}

/// What a run of a routine does to the registers, its calls included.
struct Summary {
    /// Those that it may read before writing them.
    reads: Registers,
    writes: Registers,
    /// Those whose values may come back out of it unchanged, or be read.
    keeps: Registers,
}

impl Summary {
    fn live_before(&self, live_after: Registers) -> Registers {
        self.reads | (live_after & self.keeps)
    }
}

impl Homes {
    pub fn of(listing: &Listing) -> Self {
        let mut summaries: Vec<Summary> = Vec::new();
        let mut stored: Registers = (0..FIRST_FREE_REGISTER.into()).collect();
        for routine in &listing.routines {
            let live_at_start = |afterwards| live(listing, routine, &summaries, afterwards)[0];
            let (reads, keeps) = (live_at_start(Registers::NONE), live_at_start(Registers::ALL));
            let mut writes = Registers::NONE;
            for at in routine.span.clone() {
                writes |= listing
                    .callee(at)
                    .map_or(Access::of(listing, at).writes, |callee| summaries[callee].writes);
                stored |= array(listing, at);
            }
            if !routine.is_function {
                stored |= reads;
            }
            summaries.push(Summary { reads, writes, keeps });
        }
        let variables = (Registers::ALL - stored) | Registers::from_iter([THIS.into()]);
        Self { stored, signatures: signatures(listing, &summaries, variables) }
    }
}

fn signatures(listing: &Listing, summaries: &[Summary], variables: Registers) -> Vec<Signature> {
    // Callers first, so that a function knows all that is wanted of it.
    let mut results = vec![Registers::NONE; summaries.len()];
    for (index, routine) in listing.routines.iter().enumerate().rev() {
        let live = live(listing, routine, summaries, results[index]);
        for (at, &live_after) in routine.span.clone().zip(&live[1..]) {
            if let Some(callee) = listing.callee(at) {
                results[callee] |= live_after & summaries[callee].writes & variables;
            }
        }
    }
    let mut signatures: Vec<Signature> = Vec::new();
    for ((routine, summary), results) in listing.routines.iter().zip(summaries).zip(results) {
        let mut named = results;
        for at in routine.span.clone() {
            let Access { reads, writes } = Access::of(listing, at);
            let callee = listing.callee(at).map(|callee| signatures[callee]);
            named |= callee.map_or(reads | writes, |callee| callee.parameters | callee.results);
        }
        let mut parameters = summary.live_before(results) & variables;
        // Every function takes `self`, since there is no other value for a variable of that type to start with.
        parameters.insert(THIS.into());
        signatures.push(Signature {
            parameters,
            results,
            locals: (named & variables) - parameters,
        });
    }
    signatures
}

/// For each instruction of a routine, the registers whose values may yet be read, when these are read after it returns.
fn live(
    listing: &Listing,
    routine: &Routine,
    summaries: &[Summary],
    afterwards: Registers,
) -> Vec<Registers> {
    let start = routine.span.start;
    let mut live = vec![Registers::NONE; routine.span.len()];
    // Each sweep carries values round one more level of loop.
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for at in routine.span.clone().rev() {
            let returned =
                if listing.at(at).0 == Opcode::Return { afterwards } else { Registers::NONE };
            let after = listing.successors(at).fold(returned, |all, next| all | live[next - start]);
            let Access { reads, writes } = Access::of(listing, at);
            let callee = listing.callee(at).map(|callee| &summaries[callee]);
            let before =
                callee.map_or(reads | (after - writes), |callee| callee.live_before(after));
            has_changed |= std::mem::replace(&mut live[at - start], before) != before;
        }
    }
    live
}

/// The registers of the array that an instruction indexes.
fn array(listing: &Listing, at: usize) -> Registers {
    let span = listing.operand(at, Operand::Address).zip(listing.operand(at, Operand::Length));
    let registers = |(first, length): (usize, usize)| first..(first + length).min(u8::MAX.into());
    span.into_iter().flat_map(registers).collect()
}

/// The registers that one instruction reads, and those that it is sure to write.
struct Access {
    reads: Registers,
    writes: Registers,
}

impl Access {
    fn of(listing: &Listing, at: usize) -> Self {
        let (opcode, instruction) = listing.at(at);
        let (mut reads, mut writes) = (Registers::NONE, Registers::NONE);
        // A write to the stored register with the number of `THIS` must not count as a new `self`.
        let mut write = |address: usize| {
            if address != THIS.into() {
                writes.insert(address);
            }
        };
        for &operand in opcode.operands().iter().filter(|operand| operand.field_bit() != 0) {
            let Place::Register(register) = instruction.place(operand) else { continue };
            if operand == Operand::Out {
                write(register.into());
            }
            if operand != Operand::Out || opcode.may(Effect::ReadsOut) {
                reads.insert(register.into());
            }
        }
        match listing.operand(at, Operand::Address).filter(|_| opcode.index().is_none()) {
            Some(address) if opcode.may(Effect::WritesAddress) => write(address),
            Some(address) => reads.insert(address),
            None => {}
        }
        if opcode.may(Effect::ChangesSelf) {
            writes.insert(THIS.into());
        }
        // Taken as always wanted, which spares a list of the instructions that use it.
        reads.insert(THIS.into());
        Self { reads, writes }
    }
}
