//! The values worth giving a knob: its boundaries, the program's own constants, and now and then anything.

use std::{collections::BTreeSet, ops::RangeInclusive};

use camwheel_runtime::{Fixed, Program, SymbolClass, ValueType};
use camwheel_vm::instruction::{Instruction, Operand};
use fastrand::Rng;

use super::case::Knob;
use crate::kit::Profile;

/// Where a value is drawn from.
#[derive(Clone, Copy)]
pub enum Source {
    /// What the program compares with.
    Compared,
    /// Any other constant of the program, or a neighbour of one.
    Constant,
    Boundary,
    Any,
}

impl Source {
    pub const ALL: [Self; 4] = [Self::Compared, Self::Constant, Self::Boundary, Self::Any];
}

/// A knob, and what it can be set to.
pub struct Dial {
    pub knob: Knob,
    /// As signed words. That of a `u32` is the whole.
    range: RangeInclusive<i32>,
    compared: Vec<i32>,
    constants: Vec<i32>,
    boundaries: Vec<i32>,
}

impl Dial {
    /// One for each word of each input that can vary, then the quota's.
    pub fn all(program: &Program<'_>, game: &Profile) -> Vec<Self> {
        let (compared, constants) = constants_of(program);
        let dial = |knob: Knob, range: RangeInclusive<i32>, unit: i32| {
            let within = |values: &BTreeSet<i32>| values.range(range.clone()).copied().collect();
            let (least, most) = (*range.start(), *range.end());
            let boundaries = [
                least,
                least.saturating_add(1),
                -unit,
                -1,
                0,
                1,
                2,
                unit,
                most.saturating_sub(1),
                most,
            ]
            .into();
            Self {
                knob,
                compared: within(&compared),
                constants: within(&constants),
                boundaries: within(&boundaries),
                range,
            }
        };
        let inputs = program.image().symbols().filter(|symbol| {
            symbol.class == SymbolClass::Input && symbol.value_type != ValueType::Ref
        });
        let words = inputs.flat_map(|input| {
            (input.index..input.index + input.words).map(move |word| (input, word))
        });
        let dials = words.map(|(input, word)| {
            let clock = game.clock.as_ref().filter(|clock| clock.input == input.name());
            let range =
                clock.map_or_else(|| range_of(input.value_type), |clock| clock.range.clone());
            dial(
                Knob::Input(word),
                range,
                if input.value_type == ValueType::Fixed { Fixed::ONE.to_bits() } else { 1 },
            )
        });
        dials.chain([dial(Knob::Quota, 0..=program.image().shape.capacity.into(), 1)]).collect()
    }

    pub fn draw(&self, source: Source, random: &mut Rng) -> i32 {
        let values: &[i32] = match source {
            Source::Compared => &self.compared,
            Source::Constant => &self.constants,
            Source::Boundary => &self.boundaries,
            Source::Any => &[],
        };
        if !values.is_empty() {
            // Drawn as a `u32`, so that a seed means the same on every platform.
            return values[random.u32(..values.len() as u32) as usize];
        }
        // Small magnitudes as often as large.
        let scaled = random.i32(self.range.clone())
            >> if random.bool() { 0 } else { random.u32(..=self.range.end().max(&1).ilog2()) };
        scaled.max(*self.range.start())
    }
}

fn range_of(value_type: ValueType) -> RangeInclusive<i32> {
    match value_type {
        ValueType::Bool => 0..=1,
        ValueType::I8 => i8::MIN.into()..=i8::MAX.into(),
        ValueType::U8 => 0..=u8::MAX.into(),
        ValueType::I16 => i16::MIN.into()..=i16::MAX.into(),
        ValueType::U16 => 0..=u16::MAX.into(),
        ValueType::I32 | ValueType::U32 | ValueType::Fixed | ValueType::Ref => i32::MIN..=i32::MAX,
    }
}

/// The constants that the program tests for or looks up, and then all that it has, with their neighbours.
fn constants_of(program: &Program<'_>) -> (BTreeSet<i32>, BTreeSet<i32>) {
    use camwheel_vm::instruction::Opcode::{AddConstant, Constant, Switch};
    let image = program.image();
    let stored =
        image.tables.iter().chain(image.initial_globals).map(|&word| i32::from_le_bytes(word));
    let (mut compared, mut others): (BTreeSet<i32>, BTreeSet<i32>) =
        (stored.collect(), BTreeSet::new());
    // A jump table's cases count from what the instruction before it has subtracted.
    let mut first_case: i32 = 0;
    for instruction in image.code.iter().copied().map(Instruction) {
        let word = instruction.get(Operand::Word);
        match instruction.opcode() {
            Some(Switch) => compared.extend(
                (0..instruction.get(Operand::Cases)).map(|case| first_case.wrapping_add(case)),
            ),
            Some(Constant) => _ = compared.insert(word),
            Some(opcode) if opcode.has(Operand::Short) => {
                _ = compared.insert(instruction.get(Operand::Short))
            }
            Some(opcode) if opcode.has(Operand::Word) => others.extend([word, word.wrapping_neg()]),
            _ => {}
        }
        first_case =
            if instruction.opcode() == Some(AddConstant) { word.wrapping_neg() } else { 0 };
    }
    let all = compared
        .union(&others)
        .flat_map(|&value| [value.wrapping_sub(1), value, value.wrapping_add(1)])
        .collect();
    (compared, all)
}
