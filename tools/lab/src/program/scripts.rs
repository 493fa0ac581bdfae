//! Where a program's declared script formats show in its code and its globals.

use std::cmp::Reverse;

use camwheel_compiler::script_format::Format;
use camwheel_runtime::{CodeIndex, Global, Program, World};
use camwheel_vm::{
    Data, FIRST_GLOBAL,
    instruction::{Destination, Instruction, Place},
};

use super::{Legend, Variable};

/// A format's place among the debug data's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FormatId(pub u16);

/// An instruction of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScriptAddress {
    /// Its format.
    pub format: FormatId,
    /// Where it lies in that format's data.
    pub address: u32,
}

/// The words of the globals in which a format says what it is doing.
#[derive(Clone, Copy, Debug)]
struct Words {
    format: FormatId,
    here: u16,
    is_busy: u16,
}

/// What an instruction of the program means to its scripts.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// A script's instruction is about to run.
    fetches: Option<Words>,
    /// A thread's run begins or ends.
    turns: bool,
}

/// Empty for a program with no format, and for a stripped one.
#[derive(Clone, Debug, Default)]
pub(super) struct ScriptIndex<'a> {
    /// Finding it in the program each time would walk every symbol.
    pub data: Vec<Data<'a>>,
    formats: Vec<Words>,
    /// The same, each before those whose natives can run it.
    innermost_first: Vec<Words>,
    /// For each instruction.
    marks: Vec<Mark>,
}

impl<'a> ScriptIndex<'a> {
    pub fn new(formats: &[Format], program: &Program<'a>) -> Self {
        let (code, mut index) = (program.image().code, Self::default());
        index.data.extend(program.data());
        for (number, format) in (0..=u16::MAX).zip(formats) {
            let Some((here, is_busy)) = format.here(program).zip(format.is_busy(program)) else {
                continue;
            };
            let words =
                Words { format: FormatId(number), here: here as u16, is_busy: is_busy as u16 };
            index.formats.push(words);
            index.marks.resize(code.len(), Mark::default());
            for at in format.fetches(program) {
                if let Some(mark) = index.marks.get_mut(usize::from(at.0)) {
                    mark.fetches = Some(words);
                }
            }
            for (mark, &encoded) in index.marks.iter_mut().zip(code) {
                mark.turns |= written_global(Instruction(encoded)) == Some(words.is_busy);
            }
        }
        // A routine can call only earlier ones. What is inlined into a format comes after its fetch.
        index.innermost_first = index.formats.clone();
        index.innermost_first.sort_by_cached_key(|words| {
            let fetch = formats[usize::from(words.format.0)].fetches(program).first().copied();
            let routines = program.image().routines().take_while(|it| Some(it.start) <= fetch);
            (routines.count(), Reverse(fetch))
        });
        index
    }
}

/// The word of the globals that an instruction writes, or the first of the array that it writes in.
pub(crate) fn written_global(instruction: Instruction) -> Option<u16> {
    let address = match instruction.destination()? {
        Destination::Place(Place::Register(register)) => register.into(),
        Destination::Address { address, .. } => address,
        _ => return None,
    };
    address.checked_sub(FIRST_GLOBAL.into())
}

impl Words {
    fn running(self, world: &World<'_>) -> Option<ScriptAddress> {
        let address = world.get(Global::at(self.here));
        let is_busy = world.get(Global::<i32>::at(self.is_busy)) != 0;
        is_busy.then_some(ScriptAddress { format: self.format, address })
    }
}

impl Legend<'_> {
    /// The declared script formats, in order.
    pub fn formats(&self) -> impl Iterator<Item = (FormatId, &Format)> {
        self.scripts.formats.iter().map(|words| (words.format, self.format(words.format)))
    }

    /// One of those.
    pub fn format(&self, id: FormatId) -> &Format {
        &self.debug.formats[usize::from(id.0)]
    }

    /// The script's instruction that is about to run, if the program is about to run one at `at`.
    #[inline(always)]
    pub fn fetched(&self, world: &World<'_>, at: CodeIndex) -> Option<ScriptAddress> {
        self.scripts.marks.get(usize::from(at.0))?.fetches?.running(world)
    }

    /// Whether a thread's run begins or ends at an instruction.
    #[inline(always)]
    pub(crate) fn is_script_turn(&self, at: CodeIndex) -> bool {
        self.scripts.marks.get(usize::from(at.0)).is_some_and(|mark| mark.turns)
    }

    /// Whether whoever follows scripts must hear of an instruction.
    pub(crate) fn concerns_scripts(&self, at: CodeIndex) -> bool {
        let mark = self.scripts.marks.get(usize::from(at.0));
        mark.is_some_and(|mark| mark.turns || mark.fetches.is_some())
    }

    /// The instruction that each format is in the middle of, innermost first. A native may run another format.
    pub fn running_scripts(&self, world: &World<'_>) -> Vec<ScriptAddress> {
        self.scripts.innermost_first.iter().filter_map(|words| words.running(world)).collect()
    }

    /// Whether a global is a format's `here` or `is_busy`, which say nothing between frames.
    pub fn is_bookkeeping(&self, global: &Variable<'_>) -> bool {
        let word = global.symbol.index;
        self.scripts.formats.iter().any(|words| [words.here, words.is_busy].contains(&word))
    }
}
