//! The extern functions that every generated program declares. Each side applies their effects to its own pool.

use super::types::Type::{self, Bool, Fixed, I8, I16, I32, Ref, U8, U16, U32};

pub struct Extern {
    pub parameters: &'static [Type],
    pub results: &'static [Type],
    pub effect: Effect,
}

/// What a call does, with its [`digest`]. A target is the first argument, and is left alone unless it is alive.
#[derive(Clone, Copy)]
pub enum Effect {
    Nothing,
    WriteFirstGlobal,
    WriteFirstField,
    /// Sets the target's state to one of the first [`STATES`].
    WriteState,
    Release,
    /// Spawns the kind in the first argument. A `ref` result is the new entity.
    Spawn,
}

pub const STATES: i32 = 4;

const fn declare(parameters: &'static [Type], results: &'static [Type], effect: Effect) -> Extern {
    Extern { parameters, results, effect }
}

pub const EXTERNS: [Extern; 14] = [
    declare(&[], &[], Effect::WriteFirstGlobal),
    declare(&[], &[I32], Effect::Nothing),
    declare(&[I32], &[Fixed, Fixed], Effect::Nothing),
    declare(&[Ref], &[I32], Effect::WriteFirstField),
    declare(&[Ref, U8], &[Bool], Effect::WriteState),
    declare(&[Ref, I32], &[I16], Effect::Release),
    declare(&[U16], &[Ref], Effect::Spawn),
    declare(&[I32, I32], &[I32], Effect::WriteFirstGlobal),
    declare(&[Ref, Fixed, I8], &[U32], Effect::WriteFirstField),
    declare(&[I32, U32, Bool, I16], &[U8, I32, Bool], Effect::Nothing),
    declare(&[Ref, I32, I32, U16, Fixed], &[], Effect::WriteState),
    declare(&[I32, I32, I32, I32, I32, I32], &[Fixed], Effect::Nothing),
    declare(&[Ref, I8, U8, I16, U16, I32, U32], &[I32, U32], Effect::WriteFirstField),
    declare(&[I32, Fixed, I32, Bool, I32, Ref, I32, I32], &[I32], Effect::WriteFirstGlobal),
];

/// A word that depends on every argument, and on how many calls came before.
pub fn digest(earlier_calls: i32, arguments: &[i32]) -> i32 {
    arguments.iter().fold(earlier_calls, |sum, &word| sum.wrapping_mul(31).wrapping_add(word))
}

impl Extern {
    pub fn results(&self, digest: i32, spawned: i32) -> Vec<i32> {
        let result = |(position, &of): (u32, &Type)| match of {
            Ref => spawned,
            _ => of.wrap(digest.rotate_right(position * 5)),
        };
        (0..).zip(self.results).map(result).collect()
    }
}
