//! What an instruction may do besides what its operands say, and what follows from that.

use super::{Instruction, Opcode, Operand, Place};
use crate::{KIND_FIELD, STATE_FIELD};

macro_rules! effects {
    ($(#[doc = $meaning:literal] $variant:ident = $name:literal;)*) => {
        /// Something that an instruction may do besides reading `a`, `b` and `c`, writing `out`, and jumping.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Effect { $(#[doc = $meaning] $variant,)* }

        impl Effect {
            /// Every effect.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in the reference.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// A sentence on what it means.
            pub const fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning.trim_ascii(),)* }
            }
        }
    };
}

effects! {
    /// Reads `out` before it writes it.
    ReadsOut = "reads out";
    /// Reads the word at `address`, or an element of the array there.
    ReadsAddress = "reads address";
    /// Writes the word at `address`, or an element of the array there.
    WritesAddress = "writes address";
    /// Reads `field` of entity `b`, or an element of it.
    ReadsField = "reads field";
    /// Writes `field` of entity `b`, or an element of it. With no `field`, it writes the kind and what depends on that.
    WritesField = "writes field";
    /// Writes the state word of `self`.
    WritesState = "writes state";
    /// Makes another entity `self`.
    ChangesSelf = "changes self";
    /// Depends on which entities are alive, or on the frame's number.
    ReadsWorld = "reads world";
    /// Looks at every live entity, and so takes longer as the pool fills.
    WalksPool = "walks pool";
    /// Takes a free slot, and writes its words.
    Spawns = "spawns";
    /// Frees the slot of entity `a`, and writes its words.
    Releases = "releases";
    /// Advances the random generator.
    Draws = "draws";
    /// Begins a loop, which an instruction with a `head` closes.
    OpensLoop = "opens loop";
    /// Runs a routine, which may have any effect but leaves `self` as it was.
    CallsRoutine = "calls routine";
    /// Runs native code, which may use the argument registers, write any field or global, spawn, release and emit.
    CallsHost = "calls host";
    /// Reads the argument registers, and hands them to the observer.
    Emits = "emits";
    /// Sets the run's outcome.
    Stops = "stops";
    /// May end in a fault.
    Faults = "faults";
}

impl Effect {
    #[inline(always)]
    pub(super) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

impl Opcode {
    /// Whether all it does is compute `out` from its operands, with no fault.
    pub const fn is_pure(self) -> bool {
        let steers = self.has(Operand::Target) || self.has(Operand::Control);
        self.has(Operand::Out) && self.effect_bits() == 0 && !steers
    }

    /// Whether other code runs before the next instruction does.
    pub const fn calls(self) -> bool {
        self.may(Effect::CallsRoutine) || self.may(Effect::CallsHost)
    }

    /// Whether an entity may lose its slot before any other instruction runs.
    #[inline(always)]
    pub const fn may_release(self) -> bool {
        self.may(Effect::Releases) || self.may(Effect::CallsHost)
    }

    /// Whether the fields of `self` may hold something else afterwards, other than through `out`.
    pub const fn may_change_own_fields(self) -> bool {
        // Any ref may name the slot of `self`, and a spawn may take that slot once `self` has been released.
        self.calls()
            || self.may(Effect::WritesField)
            || self.may(Effect::WritesState)
            || self.may(Effect::ChangesSelf)
            || self.may(Effect::Spawns)
            || self.may(Effect::Releases)
    }

    /// The operand that picks an element, if it reaches into an array.
    pub const fn index(self) -> Option<Operand> {
        match (self.has(Operand::Length), self.has(Operand::Width)) {
            (true, _) => Some(Operand::B),
            (_, true) => Some(Operand::C),
            _ => None,
        }
    }
}

/// The word to which an instruction assigns. An `index` is a place whose value is added to the word's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Destination {
    /// A register, one of the first globals, or a field of `self`.
    Place(Place),
    /// A register, or from [`FIRST_GLOBAL`](crate::FIRST_GLOBAL) a word of the globals.
    Address { address: u16, index: Option<Place> },
    /// A field of the entity whose ref is in a place.
    Field { entity: Place, field: u16, index: Option<Place> },
}

impl Instruction {
    /// The place that holds the ref of the entity whose slot it reads, writes or frees. Its own places reach `self`
    /// besides, if it has [field bits](Self::field_bits).
    #[inline(always)]
    pub const fn entity(self) -> Option<Place> {
        match self.opcode() {
            Some(opcode) if opcode.may(Effect::ReadsField) || opcode.may(Effect::WritesField) => {
                Some(self.place(Operand::B))
            }
            Some(opcode) if opcode.may(Effect::Releases) => Some(self.place(Operand::A)),
            _ => None,
        }
    }

    /// The word to which it assigns, if it has one.
    pub fn destination(self) -> Option<Destination> {
        let opcode = self.opcode()?;
        let index = opcode.index().map(|operand| self.place(operand));
        Some(if opcode.may(Effect::WritesField) {
            let named = opcode.has(Operand::Field).then(|| self.get(Operand::Field) as u16);
            let field = named.unwrap_or(KIND_FIELD.into());
            Destination::Field { entity: self.entity()?, field, index }
        } else if opcode.may(Effect::WritesAddress) {
            Destination::Address { address: self.get(Operand::Address) as u16, index }
        } else if opcode.may(Effect::WritesState) {
            Destination::Place(Place::Field(STATE_FIELD))
        } else if opcode.has(Operand::Out) {
            Destination::Place(self.place(Operand::Out))
        } else {
            return None;
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn effects_and_operands_agree() {
        for &opcode in Opcode::ALL.iter().filter(|&&opcode| opcode != Opcode::SetKind) {
            let either = |one, other| opcode.may(one) || opcode.may(other);
            let agreements = [
                (Operand::Address, either(Effect::ReadsAddress, Effect::WritesAddress)),
                (Operand::Field, either(Effect::ReadsField, Effect::WritesField)),
                (Operand::Routine, opcode.may(Effect::CallsRoutine)),
                (Operand::Intrinsic, opcode.may(Effect::CallsHost)),
                (Operand::Arguments, opcode.may(Effect::Emits)),
            ];
            for (operand, has_effect) in agreements {
                assert_eq!(opcode.has(operand), has_effect, "{opcode:?} {operand:?}");
            }
            if let Some(index) = opcode.index() {
                assert!(opcode.has(index) && opcode.may(Effect::Faults), "{opcode:?}");
            }
        }
    }

    #[test]
    fn a_calculation_is_pure_unless_it_faults() {
        for &opcode in Opcode::ALL {
            match opcode.calculate(0, 0) {
                Ok(None) => {}
                Ok(Some(_)) => assert!(opcode.is_pure(), "{opcode:?}"),
                Err(_) => assert!(opcode.may(Effect::Faults), "{opcode:?}"),
            }
        }
    }

    #[test]
    fn a_store_names_its_entity_its_field_and_its_index() {
        let (entity, index) = (Place::Field(7), Place::Register(12));
        let store = Instruction::new(Opcode::SetElement).with(Operand::Field, 9).unwrap();
        let store = store.with_place(Operand::B, entity).with_place(Operand::C, index);
        let expected = Destination::Field { entity, field: 9, index: Some(index) };
        assert_eq!(store.destination(), Some(expected));
        assert_eq!(Instruction::new(Opcode::Release).destination(), None);
    }
}
