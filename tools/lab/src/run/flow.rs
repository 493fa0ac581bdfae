//! Where control can go in a program's code, and which refs are sure to be alive when it gets there.

use camwheel_runtime::Program;
use camwheel_vm::{
    SELF_REGISTER,
    instruction::{Destination, Effect, Encoded, Instruction, Opcode, Operand, Place},
};

/// Where the instruction at `at` can jump or call to. A return has no fixed targets, so it gives none.
pub(crate) fn targets(code: &[Encoded], at: usize) -> Vec<usize> {
    let instruction = Instruction(code[at]);
    let size = |operand: Operand| instruction.get(operand) as usize;
    match instruction.opcode() {
        Some(Opcode::Switch) => (at + 1..=at + 1 + size(Operand::Cases))
            .map(|case| case + Instruction(code[case]).get(Operand::Target) as usize)
            .collect(),
        Some(opcode) if opcode.has(Operand::Target) => vec![at + size(Operand::Target)],
        Some(opcode) if opcode.has(Operand::Head) => vec![at - size(Operand::Head)],
        Some(opcode) if opcode.has(Operand::Routine) => vec![size(Operand::Routine)],
        _ => Vec::new(),
    }
}

/// For each instruction, whether it might reach a slot through a stale ref.
pub(super) fn may_be_stale(program: &Program<'_>) -> Vec<bool> {
    let code = program.image().code;
    let mut before: Vec<Option<Sound>> = vec![None; code.len()];
    let entries = program.image().entries();
    let mut arrivals = Vec::from_iter(entries.map(|entry| (entry.start.0.into(), Sound::SELF)));
    while let Some((at, arriving)) = arrivals.pop() {
        let known: &mut Option<Sound> = &mut before[at];
        let sound = known.map_or(arriving, |known| Sound(known.0 & arriving.0));
        if known.replace(sound) == Some(sound) {
            continue;
        }
        let instruction = Instruction(code[at]);
        let Some(opcode) = instruction.opcode() else { continue };
        let (jumping, going_on) = sound.after(instruction, opcode);
        arrivals.extend(targets(code, at).into_iter().map(|target| (target, jumping)));
        arrivals.extend(opcode.continues().then_some((at + 1, going_on)));
    }
    let doubts = code.iter().zip(before).map(|(&encoded, sound)| {
        let (instruction, sound) = (Instruction(encoded), sound.unwrap_or(Sound::NOTHING));
        let own = (instruction.field_bits() != 0).then_some(SELF);
        own.into_iter().chain(instruction.entity()).any(|place| !sound.has(place))
    });
    doubts.collect()
}

const SELF: Place = Place::Register(SELF_REGISTER);

/// The registers that are sure to hold a living entity or none, a bit each. Nothing is known of the higher ones.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Sound(u128);

impl Sound {
    const NOTHING: Self = Self(0);
    const SELF: Self = Self(1 << SELF_REGISTER);

    fn bit(place: Place) -> u128 {
        match place {
            Place::Register(index) => 1_u128.unbounded_shl(index.into()),
            Place::Field(_) => 0,
        }
    }

    fn has(self, place: Place) -> bool {
        self.0 & Self::bit(place) != 0
    }

    fn with(self, place: Place, is_sound: bool) -> Self {
        Self(if is_sound { self.0 | Self::bit(place) } else { self.0 & !Self::bit(place) })
    }

    /// What holds once an instruction has jumped, and once it has gone on to the next.
    fn after(self, instruction: Instruction, opcode: Opcode) -> (Self, Self) {
        let place = |operand: Operand| instruction.place(operand);
        let mut left = match instruction.destination() {
            _ if opcode.may_release() => Self::NOTHING,
            Some(Destination::Place(written)) => self.with(written, false),
            // An address may be a register's.
            Some(Destination::Address { address, .. }) if u32::from(address) < u128::BITS => {
                Self::NOTHING
            }
            _ => self,
        };
        if opcode.has(Operand::Control) {
            left = left.with(Place::Register(instruction.get(Operand::Control) as u8), false);
        }
        let going_on = match opcode {
            Opcode::Spawn | Opcode::Visit => left.with(place(Operand::Out), true),
            Opcode::Copy => left.with(place(Operand::Out), self.has(place(Operand::B))),
            _ if opcode.may(Effect::ChangesSelf) => left.with(SELF, self.has(place(Operand::A))),
            _ if opcode.calls() => Self::NOTHING,
            _ => left,
        };
        (left, going_on)
    }
}
