//! Draws a valid program from arbitrary bytes. When they run out, every choice is the first and simplest.
//!
//! Most operations that could fault are guarded, so that a program runs for many frames. The language leaves open when
//! in a statement a bad index or a `none` is noticed, so a statement that risks one does nothing else that shows.

mod calls;
mod control;
mod controllers;
mod declarations;
mod expressions;
mod functions;
mod places;
mod refs;
mod statements;
mod structs;

use std::rc::Rc;

use arbitrary::{Arbitrary, Unstructured};

use super::tree::{Case, Home, Program, Promise, StateName, Variable};
use super::types::{FLAGS, Group, Shape, Type};

const TYPES: [Type; 14] = {
    use Type::{Bool, Fixed, Flags, I8, I16, I32, Ref, U8, U16, U32};
    [I32, I32, I32, I8, U8, I16, U16, U32, Fixed, Fixed, Bool, Ref, Ref, Flags]
};

/// Roughly the most statements that one body may run, its loops and calls included.
const MAX_COST: usize = 200;

/// A body declares nothing more past this, so that the longest chain of calls fits the registers.
const MAX_LOCAL_WORDS: usize = 12;

/// The most bytes that make a small program. It is libFuzzer's own limit on an input, unless it is given another.
const SMALL_BYTES: usize = 4096;

/// The most that a program has of each thing.
#[derive(Clone, Copy)]
struct Size {
    /// Of fields, of globals and of the rest, apart from those that every program has.
    variables: usize,
    controllers: usize,
    behaviours: usize,
    /// In a controller, apart from `state _`.
    states: usize,
    functions: usize,
    tasks: usize,
    /// In a block.
    statements: usize,
    /// Of blocks within blocks.
    depth: usize,
    frames: usize,
    /// The percentage of programs that may have behaviours, and likewise tasks, or structs.
    breadth: usize,
}

impl Size {
    const FULL: Self = Self {
        variables: 7,
        controllers: 3,
        behaviours: 2,
        states: 4,
        functions: 4,
        tasks: 4,
        statements: 7,
        depth: 3,
        frames: 24,
        breadth: 80,
    };
    /// A fuzzer changes one place at a time, and pays for compiling all the rest again.
    const SMALL: Self = Self {
        variables: 3,
        controllers: 1,
        behaviours: 1,
        states: 2,
        functions: 1,
        tasks: 1,
        statements: 2,
        depth: 2,
        frames: 10,
        breadth: 40,
    };
}

impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let size = if bytes.len() > SMALL_BYTES { Size::FULL } else { Size::SMALL };
        let mut generator = Generator {
            bytes,
            size,
            program: Program::default(),
            scope: Scope::default(),
            mix: Vec::new(),
            risk: 0,
            operators_left: 0,
            own_types: Vec::new(),
            shares_field_names: false,
            finished_functions: 0,
            head: None,
        };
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
    /// What the program uses beside [`TYPES`]. A function type joins them once its functions are finished.
    own_types: Vec<Type>,
    /// Controllers give their own fields the same names, so a function must say whose it means.
    shares_field_names: bool,
    /// How many functions have their bodies.
    finished_functions: usize,
    /// The function with a `max` that those being written may call.
    head: Option<usize>,
}

/// What the code being generated may see and do.
#[derive(Clone, Default)]
struct Scope {
    locals: Vec<Rc<Variable>>,
    /// What `self` is known to be, if there is one.
    this: Option<Group>,
    /// It may write only locals, and may not fault.
    is_pure: bool,
    /// One index or ref may still go unguarded.
    has_hazard: bool,
    /// It is inside a block that is used as a value.
    is_value: bool,
    can_wait: bool,
    can_break: bool,
    can_continue: bool,
    /// What `return` takes, if it is allowed.
    results: Option<Vec<Type>>,
    goto_states: Vec<StateName>,
    become_states: Vec<StateName>,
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

    /// How many a program has of something that many lack.
    fn extras(&mut self, most: usize) -> usize {
        if self.chance(self.size.breadth) { self.between(0, most) } else { 0 }
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, last - self.between(0, last));
        }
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
        let offset = self.scope.local_words;
        let variable = Variable::new(format!("local{offset}"), Home::Local, offset, of, dimensions);
        let variable = Rc::new(Variable { promise, ..variable });
        self.scope.local_words += variable.words();
        self.scope.locals.push(variable.clone());
        variable
    }

    fn has_room(&self) -> bool {
        self.scope.local_words < MAX_LOCAL_WORDS
    }

    fn own_type(&mut self, fits: impl Fn(Type) -> bool) -> Option<Type> {
        self.pick_any(self.own_types.clone().into_iter().filter(|&of| fits(of)))
    }

    /// Some type that fits, as `i32` must.
    fn type_that(&mut self, fits: impl Fn(Type) -> bool) -> Type {
        let own = if self.chance(35) { self.own_type(&fits) } else { None };
        own.or_else(|| Some(self.pick(&TYPES)).filter(|&of| fits(of))).unwrap_or(Type::I32)
    }

    fn any_type(&mut self) -> Type {
        self.type_that(|_| true)
    }

    /// Now and then those of an array of up to `most_words`.
    fn dimensions(&mut self, of: Type, percent: usize, most_words: usize) -> Vec<usize> {
        const SHAPES: [&[usize]; 10] =
            [&[2], &[3], &[3], &[4], &[1], &[2, 3], &[2, 2], &[9], &[3, 5], &[37]];
        let fitting =
            SHAPES.iter().filter(|dimensions| Shape { of, dimensions }.words() <= most_words);
        let chosen = if self.chance(percent) { self.pick_any(fitting) } else { None };
        chosen.map(|dimensions| dimensions.to_vec()).unwrap_or_default()
    }

    /// A value of a type, most often a small one or one near an edge of some type or operand.
    fn word(&mut self, of: Type) -> i32 {
        const EDGE_BITS: [u32; 9] = [5, 7, 8, 15, 16, 23, 24, 30, 31];
        let word = match (of, self.between(0, 9)) {
            (Type::Ref | Type::RefTo(_), _) => 0,
            (Type::Enum(declared), _) => self.pick(declared.members).1,
            (Type::Function(_), _) if self.dares() => 0,
            (Type::Function(_), _) => {
                let values = (1..).zip(&self.program.functions);
                let values = values.filter(|(_, it)| it.as_value == Some(of)).map(|it| it.0);
                self.pick(&Vec::from_iter(values))
            }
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
