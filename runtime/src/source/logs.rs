//! The program's `log` statements. They are no instructions: the debug data says where each stands, and where its values are.

use super::json::{Json, Printable, Text};
use super::values::write_value;
use crate::{Observer, World};
use camwheel_vm::{CodeIndex, Program, Slot, word};
use core::fmt;

/// An observer that hands the message of each `log` statement to a closure. It watches every instruction, at some cost.
#[derive(Clone, Debug)]
pub struct Logs<'a, F> {
    points: LogPoints<'a>,
    hear: F,
}

/// Where a program's `log` statements stand, for an observer that watches instructions already.
#[derive(Clone, Debug)]
pub struct LogPoints<'a> {
    debug: Json<'a>,
    logs: Option<Json<'a>>,
    /// A bit for each position in the code, wrapping round, which is set if a `log` may stand there.
    filter: [u32; FILTER_WORDS],
}

const FILTER_WORDS: usize = 64;

fn filter_bit(at: u16) -> (usize, u32) {
    (usize::from(at / 32) % FILTER_WORDS, 1 << (at % 32))
}

/// They come first in the debug data, so that finding that there are none takes no search.
pub(crate) fn logs_of<'a>(program: &Program<'a>) -> Option<Json<'a>> {
    Json::new(program.image().debug).first_member("logs")
}

/// Each place where a statement stands, in code order: the instruction, and the point's other elements.
fn points(logs: Option<Json<'_>>) -> impl Iterator<Item = (u16, impl Iterator<Item = Json<'_>>)> {
    let points = logs.and_then(|logs| logs.member("points")).into_iter().flat_map(Json::elements);
    points.map(Json::elements).map_while(|mut point| Some((point.next()?.number()?, point)))
}

impl<'a> LogPoints<'a> {
    /// Those of `program`.
    pub fn new(program: &Program<'a>) -> Self {
        let (logs, mut filter) = (logs_of(program), [0; FILTER_WORDS]);
        for (index, bit) in points(logs).map(|(at, _)| filter_bit(at)) {
            filter.get_mut(index).into_iter().for_each(|bits| *bits |= bit);
        }
        Self { debug: Json::new(program.image().debug), logs, filter }
    }

    /// Hands `hear` the message of each statement that stands before an instruction that is about to run.
    #[inline]
    pub fn reach(&self, world: &World<'_>, at: CodeIndex, mut hear: impl FnMut(LogMessage<'_>)) {
        let (index, bit) = filter_bit(at.0);
        if self.filter.get(index).is_some_and(|bits| bits & bit != 0) {
            self.tell(world, at.0, &mut hear);
        }
    }

    #[cold]
    fn tell(
        &self,
        world: &World<'_>,
        here: u16,
        hear: &mut dyn FnMut(LogMessage<'_>),
    ) -> Option<()> {
        let logs = self.logs?;
        let so_far = points(self.logs).take_while(|&(at, _)| at <= here);
        for (_, mut point) in so_far.filter(|&(at, _)| at == here) {
            let statement = logs.member("statements")?.elements().nth(point.next()?.number()?)?;
            hear(LogMessage {
                frame: world.frame(),
                slot: world.pool().slot_of(world.this()),
                file: statement.member("file")?.text()?,
                line: statement.member("line")?.number()?,
                debug: self.debug,
                types: statement.member("types")?,
                texts: statement.member("texts")?,
                words: point.next()?,
                world,
            });
        }
        Some(())
    }
}

impl<'a, F: FnMut(LogMessage<'_>)> Logs<'a, F> {
    /// For runs of `program`. A stripped one has no `log` statements.
    pub fn new(program: &Program<'a>, hear: F) -> Self {
        Self { points: LogPoints::new(program), hear }
    }

    /// Whether the program has no `log` statement, so that there is no need to watch it.
    pub fn is_empty(&self) -> bool {
        self.points.logs.is_none()
    }
}

impl<F: FnMut(LogMessage<'_>)> Observer for Logs<'_, F> {
    const WATCHES_INSTRUCTIONS: bool = true;

    #[inline]
    fn instruction(&mut self, world: &World<'_>, at: CodeIndex) {
        self.points.reach(world, at, &mut self.hear);
    }
}

/// What a `log` statement says. It shows as `frame 3, slot 0, game.ctl:7: hp 5`.
#[derive(Clone, Copy, Debug)]
pub struct LogMessage<'a> {
    /// 0 for `start`.
    pub frame: u32,
    /// That of `self`, if there is one.
    pub slot: Option<Slot>,
    /// The name of the statement's file.
    pub file: Text<'a>,
    /// Its line, counted from 1.
    pub line: u32,
    debug: Json<'a>,
    types: Json<'a>,
    texts: Json<'a>,
    words: Json<'a>,
    world: &'a World<'a>,
}

impl LogMessage<'_> {
    /// The statement's text with its values, alone. A control character, other than a new line or a tab, is escaped.
    pub fn text(&self) -> impl fmt::Display {
        fmt::from_fn(|out| {
            let mut values = self.types.elements().zip(self.words.elements());
            for text in self.texts.elements().map_while(Json::text) {
                write!(out, "{}", Printable(text))?;
                let Some((value_type, place)) = values.next() else { continue };
                match self.read(place) {
                    Some(word) => write_value(self.debug, self.world, value_type, word, out)?,
                    None => out.write_str("?")?,
                }
            }
            Ok(())
        })
    }

    fn read(&self, place: Json<'_>) -> Option<i32> {
        let world = self.world;
        let field = || {
            let this = world.pool().entity(world.this());
            let words = this.map_or(world.spare_slot, |entity| entity.words);
            Some(word(words, place.first_member("field")?.number()?).get())
        };
        let register = || Some(world.register(place.first_member("register")?.number()?));
        field().or_else(register).or_else(|| place.first_member("constant")?.number())
    }
}

impl fmt::Display for LogMessage<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "frame {}, ", self.frame)?;
        self.slot.map_or(Ok(()), |slot| write!(out, "slot {}, ", slot.0))?;
        write!(out, "{}:{}: {}", Printable(self.file), self.line, self.text())
    }
}
