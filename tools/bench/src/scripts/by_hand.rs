//! Beneath a Steel Sky's interpreter as a port would write it in Rust, with every check that the declared one makes.

use super::{FIELDS, THREADS, VARIABLES, opcode::*};

const STACK_DEPTH: usize = 19;
const MOST_INSTRUCTIONS: u32 = 1000;
const MOST_CASES: usize = 64;

/// What went wrong, and the address of the instruction that met it.
#[derive(Debug, PartialEq, Eq)]
pub struct Fault(pub Problem, pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    OutsideData,
    UnknownOpcode,
    JumpOutsideData,
    StackFull,
    StackEmpty,
    NoSuchElement,
    TooManyArguments,
    TooManyCases,
    Overrun,
}

pub struct Machine<'a> {
    module: &'a [u8],
    pub shared: Shared,
    pub actors: Vec<Actor>,
}

pub struct Shared {
    pub variables: [u32; VARIABLES],
    pub instructions: u32,
    pub hash: u32,
}

pub struct Actor {
    pub compact: [u16; FIELDS],
    entry: usize,
    position: usize,
    stack: [u32; STACK_DEPTH],
    depth: usize,
}

/// A thread while it runs. Its place and depth are copied here so that they can stay in registers.
struct Running<'a> {
    module: &'a [u8],
    stack: &'a mut [u32; STACK_DEPTH],
    position: usize,
    depth: usize,
}

enum Step {
    Next,
    Suspend,
    Exit,
}

impl<'a> Machine<'a> {
    /// With a thread at the start of each of the module's first scripts.
    pub fn new(module: &'a [u8]) -> Result<Self, Fault> {
        let actor = |script: usize| {
            let start = word(module, 2 * script).map_err(|problem| Fault(problem, 0))?;
            let entry = 2 * usize::from(start);
            let (compact, stack) = ([0; FIELDS], [0; STACK_DEPTH]);
            Ok(Actor { compact, entry, position: entry, stack, depth: 0 })
        };
        let shared = Shared { variables: [0; VARIABLES], instructions: 0, hash: 0 };
        Ok(Self { module, shared, actors: (1..=THREADS).map(actor).collect::<Result<_, _>>()? })
    }

    #[inline(never)]
    pub fn frame(&mut self) -> Result<(), Fault> {
        self.actors.iter_mut().try_for_each(|actor| actor.run(self.module, &mut self.shared))
    }
}

impl Actor {
    fn run(&mut self, module: &[u8], shared: &mut Shared) -> Result<(), Fault> {
        let Self { compact, entry, position, stack, depth } = self;
        let mut thread = Running { module, stack, position: *position, depth: *depth };
        for _ in 0..MOST_INSTRUCTIONS {
            let here = thread.position;
            let step = thread.step(shared, compact, *entry);
            (*position, *depth) = match step.map_err(|problem| Fault(problem, here))? {
                Step::Next => continue,
                Step::Suspend => (thread.position, thread.depth),
                Step::Exit => (*entry, 0),
            };
            return Ok(());
        }
        Err(Fault(Problem::Overrun, thread.position))
    }
}

impl Running<'_> {
    #[inline(always)]
    fn step(
        &mut self,
        shared: &mut Shared,
        compact: &mut [u16; FIELDS],
        entry: usize,
    ) -> Result<Step, Problem> {
        let opcode = self.operand()?;
        shared.instructions += 1;
        match opcode {
            PUSH_NUMBER => {
                let number = self.operand()?;
                self.push(number.into())?;
            }
            PUSH_VARIABLE => {
                let value = *element(&mut shared.variables, self.operand()? / 4)?;
                self.push(value)?;
            }
            POP_VARIABLE => {
                let variable = self.operand()? / 4;
                *element(&mut shared.variables, variable)? = self.pop()?;
            }
            PUSH_FIELD => {
                let value = *element(compact, self.operand()? / 2)?;
                self.push(value.into())?;
            }
            POP_FIELD => {
                let field = self.operand()? / 2;
                *element(compact, field)? = self.pop()? as u16;
            }
            PLUS => self.combine(u32::wrapping_add)?,
            MINUS => self.combine(u32::wrapping_sub)?,
            LESS => self.combine(|left, right| (left < right).into())?,
            MORE => self.combine(|left, right| (left > right).into())?,
            EQUAL => self.combine(|left, right| (left == right).into())?,
            NOT_EQUAL => self.combine(|left, right| (left != right).into())?,
            AND => self.combine(|left, right| (left != 0 && right != 0).into())?,
            OR => self.combine(|left, right| (left != 0 || right != 0).into())?,
            SKIP => {
                let distance = usize::from(self.operand()?);
                self.jump(self.position + distance)?;
            }
            SKIP_ZERO => {
                let distance = usize::from(self.operand()?);
                if self.pop()? == 0 {
                    self.jump(self.position + distance)?;
                }
            }
            SKIP_NOT_ZERO => {
                let distance = self.operand()?.cast_signed();
                if self.pop()? != 0 {
                    self.jump(self.position.wrapping_add_signed(distance.into()))?;
                }
            }
            SWITCH => self.switch()?,
            CALL => {
                let (count, native) = (self.operand()?, self.operand()? / 4);
                if count > 3 {
                    return Err(Problem::TooManyArguments);
                }
                let third = if count > 2 { self.pop()? } else { 0 };
                let second = if count > 1 { self.pop()? } else { 0 };
                let first = if count > 0 { self.pop()? } else { 0 };
                if !shared.call_native(native, count, [first, second, third]) {
                    return Ok(Step::Suspend);
                }
            }
            RESTART => self.jump(entry)?,
            EXIT | EXIT_EARLY => return Ok(Step::Exit),
            _ => return Err(Problem::UnknownOpcode),
        }
        Ok(Step::Next)
    }

    #[inline(always)]
    fn switch(&mut self) -> Result<(), Problem> {
        let (count, value) = (usize::from(self.operand()?), self.pop()?);
        for case in 0..count {
            if case == MOST_CASES {
                return Err(Problem::TooManyCases);
            }
            if u32::from(self.operand()?) == value {
                break;
            }
            self.position += 2;
        }
        self.jump(self.position + usize::from(word(self.module, self.position)?))
    }

    #[inline(always)]
    fn operand(&mut self) -> Result<u16, Problem> {
        let operand = word(self.module, self.position)?;
        self.position += 2;
        Ok(operand)
    }

    #[inline(always)]
    fn jump(&mut self, address: usize) -> Result<(), Problem> {
        self.position = address;
        if address < self.module.len() { Ok(()) } else { Err(Problem::JumpOutsideData) }
    }

    #[inline(always)]
    fn push(&mut self, value: u32) -> Result<(), Problem> {
        *self.stack.get_mut(self.depth).ok_or(Problem::StackFull)? = value;
        self.depth += 1;
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Result<u32, Problem> {
        self.depth = self.depth.wrapping_sub(1);
        self.stack.get(self.depth).copied().ok_or(Problem::StackEmpty)
    }

    #[inline(always)]
    fn combine(&mut self, operation: impl Fn(u32, u32) -> u32) -> Result<(), Problem> {
        let (right, left) = (self.pop()?, self.pop()?);
        self.push(operation(left, right))
    }
}

impl Shared {
    #[inline(always)]
    fn call_native(&mut self, native: u16, count: u16, [first, second, third]: [u32; 3]) -> bool {
        let terms = [native.into(), count.into(), first, second << 8, third << 16];
        let sum = terms.into_iter().fold(self.hash, u32::wrapping_add);
        self.hash = sum.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.variables[0] = self.hash >> 30;
        self.hash & 0x3000_0000 != 0
    }
}

#[inline(always)]
fn word(module: &[u8], address: usize) -> Result<u16, Problem> {
    let bytes = module.get(address..address + 2).and_then(<[u8]>::first_chunk);
    bytes.copied().map(u16::from_le_bytes).ok_or(Problem::OutsideData)
}

#[inline(always)]
fn element<T>(array: &mut [T], index: u16) -> Result<&mut T, Problem> {
    array.get_mut(usize::from(index)).ok_or(Problem::NoSuchElement)
}
