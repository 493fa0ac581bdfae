//! Draws a valid program from arbitrary bytes. When they run out, every choice is the first and simplest.
//!
//! Most operations that could fault are guarded, so that a program runs for many frames. The language leaves open when
//! in a statement a bad index or a `none` is noticed, so a statement that risks one does nothing else that shows.

mod control;
mod declarations;
mod expressions;
mod places;
mod statements;

use std::rc::Rc;

use arbitrary::{Arbitrary, Unstructured};

use super::tree::{Case, FLAGS, Home, Program, Promise, Type, Variable};

const TYPES: [Type; 14] = {
    use Type::{Bool, Fixed, Flags, I8, I16, I32, Ref, U8, U16, U32};
    [I32, I32, I32, I8, U8, I16, U16, U32, Fixed, Fixed, Bool, Ref, Ref, Flags]
};

/// Roughly the most statements that one body may run, its loops and calls included.
const MAX_COST: usize = 200;

/// The most bytes that make a small program. It is libFuzzer's own limit on an input, unless it is given another.
const SMALL_BYTES: usize = 4096;

/// The most that a program has of each thing.
#[derive(Clone, Copy)]
struct Size {
    controllers: usize,
    /// In a controller, apart from `else`.
    states: usize,
    functions: usize,
    /// In a block.
    statements: usize,
    /// Of blocks within blocks.
    depth: usize,
    frames: usize,
}

impl Size {
    const FULL: Self =
        Self { controllers: 3, states: 5, functions: 6, statements: 7, depth: 3, frames: 24 };
    /// A fuzzer changes one place at a time, and pays for compiling all the rest again.
    const SMALL: Self =
        Self { controllers: 1, states: 2, functions: 1, statements: 2, depth: 2, frames: 10 };
}

impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let (program, scope) = (Program::default(), Scope::default());
        let size = if bytes.len() > SMALL_BYTES { Size::FULL } else { Size::SMALL };
        let mut generator =
            Generator { bytes, size, program, scope, mix: Vec::new(), risk: 0, operators_left: 0 };
        generator.mix = generator.several(61, 61, |it| it.pick(&[1, 1, 1, 2, 4, 0]));
        generator.risk = generator.pick(&[0, 0, 2, 5, 20]);
        Ok(generator.case())
    }
}

struct Generator<'b, 'a> {
    bytes: &'b mut Unstructured<'a>,
    size: Size,
    program: Program,
    scope: Scope,
    /// Factors on the weights of choices, which give each program a character of its own.
    mix: Vec<usize>,
    /// The percentage of guards that are left out.
    risk: usize,
    /// What the current statement may still have.
    operators_left: usize,
}

/// What the code being generated may see and do.
#[derive(Clone, Default)]
struct Scope {
    locals: Vec<Rc<Variable>>,
    has_self: bool,
    /// It may write only locals, and may not fault.
    is_pure: bool,
    /// One index or ref may still go unguarded.
    has_hazard: bool,
    /// It is inside a block that is used as a value.
    is_value: bool,
    can_wait: bool,
    can_break: bool,
    /// What `return` takes, if it is allowed.
    results: Option<Vec<Type>>,
    goto_states: Vec<u8>,
    become_states: Vec<u8>,
    /// How many loops are around it, and the product of their turns.
    loops: usize,
    turns: usize,
    /// What the body has used so far. These two outlast a block.
    cost: usize,
    local_words: usize,
}

/// A weight, and a way to make something that fails where it does not apply.
type Choice<'c, G, T> = (usize, &'c dyn Fn(&mut G) -> Option<T>);

impl Generator<'_, '_> {
    fn between(&mut self, least: usize, most: usize) -> usize {
        self.bytes.int_in_range(least..=most).unwrap_or(least)
    }

    fn chance(&mut self, percent: usize) -> bool {
        self.between(0, 99) + percent >= 100
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.between(0, options.len() - 1)].clone()
    }

    fn pick_any<T>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        let mut options: Vec<T> = options.into_iter().collect();
        let last = options.len().checked_sub(1)?;
        Some(options.swap_remove(self.between(0, last)))
    }

    fn several<T>(&mut self, least: usize, most: usize, make: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.between(least, most)).map(|_| make(self)).collect()
    }

    /// Tries a few of the choices, by their weights and the program's mix.
    fn choose<T>(&mut self, choices: &[Choice<'_, Self, T>]) -> Option<T> {
        let factors = self.mix.iter().cycle().skip(choices.len() * choices.len());
        let mut total = 0;
        let add = |((weight, _), factor): (&Choice<'_, Self, T>, _)| {
            total += weight * factor;
            total
        };
        let ends: Vec<usize> = choices.iter().zip(factors).map(add).collect();
        (0..4).find_map(|_| {
            let drawn = self.between(0, total);
            choices.get(ends.partition_point(|&end| end <= drawn))?.1(self)
        })
    }

    /// Whether to leave out a guard against a fault whose moment the language fixes.
    fn dares(&mut self) -> bool {
        !self.scope.is_pure && self.chance(self.risk)
    }

    /// Makes something in a scope of its own.
    fn scoped<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        let made = make(self);
        let Scope { cost, local_words, has_hazard, .. } = self.scope;
        self.scope =
            Scope { cost, local_words, has_hazard: has_hazard && outer.has_hazard, ..outer };
        made
    }

    fn declare(&mut self, of: Type, dimensions: Vec<usize>, promise: Promise) -> Rc<Variable> {
        let (offset, home, initial) = (self.scope.local_words, Home::Local, Vec::new());
        let name = format!("local{offset}");
        let variable = Rc::new(Variable { name, of, dimensions, home, offset, initial, promise });
        self.scope.local_words += variable.words();
        self.scope.locals.push(variable.clone());
        variable
    }

    fn dimensions(&mut self, percent: usize) -> Vec<usize> {
        const SHAPES: [&[usize]; 7] = [&[2], &[3], &[3], &[4], &[1], &[2, 3], &[2, 2]];
        if self.chance(percent) { self.pick(&SHAPES).to_vec() } else { Vec::new() }
    }

    /// A value of a type, most often a small one or one near an edge of some type or operand.
    fn word(&mut self, of: Type) -> i32 {
        const EDGE_BITS: [u32; 9] = [5, 7, 8, 15, 16, 23, 24, 30, 31];
        let word = match (of, self.between(0, 9)) {
            (Type::Ref, _) => 0,
            (Type::Flags, _) => self.pick(&FLAGS).1,
            (Type::Fixed, 0..=3) => (self.between(0, 24) as i32 - 8) << 14,
            (_, 0..=3) => self.pick(&[0, 1, 2, 3, 4, 7, -1, -2, -3]),
            (_, 4..=7) => {
                let edge = (1_i32 << self.pick(&EDGE_BITS)).wrapping_mul(self.pick(&[1, -1]));
                edge.wrapping_add(self.pick(&[0, -1, 1]))
            }
            _ => self.bytes.arbitrary().unwrap_or(0),
        };
        of.wrap(word)
    }

    /// A controller's kind, or now and then one that has none.
    fn kind(&mut self) -> u16 {
        const UNCONTROLLED: u16 = 77;
        let kinds = self.program.controllers.iter().flat_map(|controller| &controller.kinds);
        let kinds: Vec<u16> = kinds.copied().collect();
        if self.chance(5) { UNCONTROLLED } else { self.pick(&kinds) }
    }
}
