//! Follows every way through one update or one call of an export.

mod instructions;
mod memory;

use std::collections::BTreeMap;

use camwheel_vm::{
    FIRST_ARGUMENT, FIRST_FREE_REGISTER, KIND_FIELD, SELF_REGISTER, STATE_FIELD,
    instruction::Encoded,
};

use super::{
    TooHard,
    actor::{Actor, Hindrance},
    future::Future,
    range::Range,
    value::{ActorId, Cast, Casts, Value},
};

pub struct Walk<'f, 'a> {
    future: &'f mut Future<'a>,
    code: &'a [Encoded],
    /// Whose update it is.
    actor: Option<ActorId>,
}

/// What holds on the ways that lead to one instruction.
#[derive(Clone, PartialEq)]
struct Path {
    registers: Vec<Value>,
    /// Those of the entity that is being updated, if one is.
    words: Vec<Value>,
    lists: Vec<Cast>,
    /// The last test that could only go one way, since the state word was written.
    hindrance: Option<Hindrance>,
}

/// An instruction, and the entity's kind and state word there. Ways that differ in those are kept apart, since a range of
/// states would take in states that it never has.
type Point = (usize, Option<[Range; 2]>);

/// Paths that are yet to be followed. Jumps go forward, so taking the first each time joins all that meet.
#[derive(Default)]
struct Paths(BTreeMap<Point, Path>);

impl Path {
    fn point(&self, at: usize) -> Point {
        let word = |field: u8| self.words[usize::from(field)].range;
        (at, (!self.words.is_empty()).then(|| [word(KIND_FIELD), word(STATE_FIELD)]))
    }

    fn join(&mut self, other: &Self, casts: &mut Casts, widens: bool) {
        let ours = self.registers.iter_mut().chain(&mut self.words);
        for (ours, &theirs) in ours.zip(other.registers.iter().chain(&other.words)) {
            if *ours != theirs {
                let joined = casts.join(*ours, theirs);
                *ours = Value {
                    range: if widens { ours.range.widen(joined.range) } else { joined.range },
                    ..joined
                };
            }
        }
        for (ours, &theirs) in self.lists.iter_mut().zip(&other.lists) {
            *ours = casts.union(*ours, theirs);
        }
        self.hindrance = self.hindrance.or(other.hindrance);
    }
}

impl Paths {
    fn add(&mut self, at: usize, path: Path, casts: &mut Casts) {
        let joined =
            self.0.entry(path.point(at)).and_modify(|known| known.join(&path, casts, false));
        joined.or_insert(path);
    }
}

impl<'f, 'a> Walk<'f, 'a> {
    pub fn update(
        future: &'f mut Future<'a>,
        id: ActorId,
        words: Vec<Value>,
        start: usize,
    ) -> Result<(), TooHard> {
        let (mut walk, mut path) = Self::new(future, Some(id), words);
        let actor = &mut walk.future.actors[id.0];
        (actor.wait, actor.poll) = (None, None);
        path.registers[usize::from(SELF_REGISTER)] = Value { is_self: true, ..actor.name };
        walk.routine(start, path).map(drop)
    }

    pub fn export(future: &'f mut Future<'a>, start: usize) -> Result<(), TooHard> {
        let (mut walk, mut path) = Self::new(future, None, Vec::new());
        path.forget_arguments();
        walk.routine(start, path).map(drop)
    }

    fn new(future: &'f mut Future<'a>, actor: Option<ActorId>, words: Vec<Value>) -> (Self, Path) {
        let program = &future.legend.program;
        let (code, shape) = (program.image().code, program.shape());
        let registers = vec![Value::ZERO; shape.registers.max(FIRST_FREE_REGISTER).into()];
        let lists = vec![Cast::NOBODY; shape.lists.into()];
        (Self { future, code, actor }, Path { registers, words, lists, hindrance: None })
    }

    /// Gives the paths on which it returns to its caller.
    fn routine(&mut self, start: usize, path: Path) -> Result<Paths, TooHard> {
        let (mut pending, mut returned) = (Paths::default(), Paths::default());
        let mut loop_heads: BTreeMap<Point, Path> = BTreeMap::new();
        pending.add(start, path, &mut self.future.casts);
        while let Some(((at, _), mut path)) = pending.0.pop_first() {
            self.future.spend(1)?;
            let (jumps, goes_on) = match self.execute(at, &mut path)? {
                Flow::Branch { jumps, goes_on } => (jumps, goes_on),
                Flow::End => {
                    self.actor.map(|id| self.future.settle(id, path.words)).transpose()?;
                    continue;
                }
                Flow::Return => {
                    returned.add(0, path, &mut self.future.casts);
                    continue;
                }
                Flow::Call(callee) => {
                    for path in self.routine(callee, path)?.0.into_values() {
                        pending.add(at + 1, path, &mut self.future.casts);
                    }
                    continue;
                }
            };
            self.future.spend(jumps.len() * (path.registers.len() + path.words.len()) / 16)?;
            let casts = &mut self.future.casts;
            for target in jumps {
                let mut arriving = path.clone();
                // A loop is followed round until that shows nothing new.
                if target <= at {
                    if let Some(known) = loop_heads.get(&path.point(target)) {
                        arriving = known.clone();
                        arriving.join(&path, casts, true);
                        if arriving == *known {
                            continue;
                        }
                    }
                    loop_heads.insert(path.point(target), arriving.clone());
                }
                pending.add(target, arriving, casts);
            }
            if goes_on {
                pending.add(at + 1, path, casts);
            }
        }
        Ok(returned)
    }

    /// Notes something of the entity that is being updated, if one is.
    fn note(&mut self, change: impl FnOnce(&mut Actor)) {
        if let Some(id) = self.actor {
            change(&mut self.future.actors[id.0]);
        }
    }
}

impl Path {
    fn forget_arguments(&mut self) {
        self.registers[FIRST_ARGUMENT.into()..FIRST_FREE_REGISTER.into()].fill(Value::ANY);
    }
}

/// Where an instruction can lead.
enum Flow {
    Branch { jumps: Vec<usize>, goes_on: bool },
    Call(usize),
    Return,
    End,
}
