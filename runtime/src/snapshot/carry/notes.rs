//! Reading the notes that the compiler leaves in an image's `layout` symbols. `docs/saves.md` gives their form.
//!
//! Nothing verifies them, so a line that makes no sense is passed over.

use super::layout::{Layout, Work};
use crate::ValueType;
use camwheel_vm::image::{Image, Symbols};
use core::cmp::Reverse;
use core::str::FromStr;

/// How many bytes of notes are read in one step of work.
const BYTES_IN_A_STEP: usize = 4;

pub fn number<T: FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.parse().ok()
}

/// Takes all up to the next `separator` off the front of `text`.
pub fn take<'a>(text: &mut &'a [u8], separator: u8) -> &'a [u8] {
    let mut parts = text.splitn(2, |&byte| byte == separator);
    let first = parts.next().unwrap_or_default();
    *text = parts.next().unwrap_or_default();
    first
}

/// A line's tag, and an iterator over the words that follow it.
#[derive(Clone)]
pub struct Line<'a> {
    pub tag: u8,
    unread: &'a [u8],
}

impl<'a> Iterator for Line<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        (!self.unread.is_empty()).then(|| take(&mut self.unread, b' '))
    }
}

impl Line<'_> {
    fn number<T: FromStr>(&mut self) -> Option<T> {
        number(self.next()?)
    }
}

/// An iterator over the lines from some point on.
#[derive(Clone)]
pub struct Notes<'a> {
    symbols: Symbols<'a>,
    text: &'a [u8],
    work: &'a Work,
}

impl<'a> Iterator for Notes<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.text.is_empty() {
            self.text = self.symbols.next()?.signature;
        }
        let mut unread = take(&mut self.text, b'\n');
        self.work.spend(1 + unread.len() / BYTES_IN_A_STEP).then_some(())?;
        let tag = take(&mut unread, b' ').first().copied().unwrap_or(0);
        Some(Line { tag, unread })
    }
}

impl<'a> Notes<'a> {
    pub fn new(symbols: Symbols<'a>, work: &'a Work) -> Self {
        Self { symbols, text: &[], work }
    }

    pub fn before_controllers(self) -> impl Iterator<Item = Line<'a>> {
        self.take_while(|line| line.tag != b'c')
    }

    /// Each line with one of these tags and the notes after it, up to a line with one of the tags that end them.
    fn headings(
        mut self,
        tags: &'static [u8],
        ends: &'static [u8],
    ) -> impl Iterator<Item = (Line<'a>, Self)> {
        core::iter::from_fn(move || {
            let line = self.find(|line| tags.contains(&line.tag) || ends.contains(&line.tag))?;
            tags.contains(&line.tag).then(|| (line, self.clone()))
        })
    }

    pub fn groups(self) -> impl Iterator<Item = Group<'a>> {
        self.headings(b"ef", b"c").map(|(line, below)| Group { is_flags: line.tag == b'f', below })
    }

    pub fn goals(self) -> impl Iterator<Item = Goal> {
        self.before_controllers().filter(|line| line.tag == b'g').filter_map(|mut line| {
            let (message, is_for_each) = (line.number()?, line.next()? == b"e");
            Some(Goal {
                message,
                is_for_each,
                word: line.number::<u16>()?.into(),
                frames: line.number()?,
            })
        })
    }

    pub fn controllers(self) -> impl Iterator<Item = Controller<'a>> {
        self.headings(b"c", b"").filter_map(|(mut line, below)| {
            Some(Controller { name: line.next()?, countdown: line.number::<u16>()?.into(), below })
        })
    }

    pub fn controller(self, name: Option<&[u8]>) -> Option<Controller<'a>> {
        self.controllers().find(|controller| Some(controller.name) == name)
    }
}

/// An enum or a flag set.
#[derive(Clone)]
pub struct Group<'a> {
    pub is_flags: bool,
    below: Notes<'a>,
}

impl<'a> Group<'a> {
    fn words(&self, tag: u8) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let own = self.below.clone().take_while(|line| matches!(line.tag, b'm' | b'v'));
        own.filter(move |line| line.tag == tag).flatten()
    }

    /// The globals that are of it, and after a dot the fields.
    pub fn users(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        self.words(b'v')
    }

    pub fn members(&self) -> impl Iterator<Item = (&'a [u8], i32)> + use<'a> {
        let is_flags = self.is_flags;
        self.words(b'm').scan(i32::from(is_flags), move |next, mut text| {
            let (name, value) = (take(&mut text, b'='), number(text).unwrap_or(*next));
            *next = if is_flags { value << 1 } else { value.wrapping_add(1) };
            Some((name, value))
        })
    }

    pub fn value_of(&self, member: &[u8]) -> Option<i32> {
        self.members().find(|&(name, _)| name == member).map(|(_, value)| value)
    }
}

#[derive(Clone, Copy)]
pub struct Goal {
    /// Its name.
    pub message: u16,
    pub is_for_each: bool,
    /// Its countdown, in an entity or in the globals.
    pub word: usize,
    pub frames: u32,
}

pub struct Controller<'a> {
    pub name: &'a [u8],
    /// The word in which its waits count down. What they keep follows it.
    pub countdown: usize,
    below: Notes<'a>,
}

impl<'a> Controller<'a> {
    pub fn states(&self) -> impl Iterator<Item = State<'a>> + use<'a> {
        self.below.clone().headings(b"s", b"c").filter_map(|(mut line, below)| {
            let (name, number) = (line.next()?, line.number());
            Some(State { name, number, digest: line.next().unwrap_or_default(), below })
        })
    }

    pub fn state_named(&self, name: &[u8]) -> Option<State<'a>> {
        self.states().find(|state| state.name == name)
    }

    pub fn state_numbered(&self, number: u8) -> Option<State<'a>> {
        self.states().find(|state| state.number == Some(number))
    }
}

pub struct State<'a> {
    pub name: &'a [u8],
    /// `None` for the catch-all.
    pub number: Option<u8>,
    /// Of its waits.
    pub digest: &'a [u8],
    below: Notes<'a>,
}

impl<'a> State<'a> {
    pub fn waits(&self) -> impl Iterator<Item = Wait<'a>> + use<'a> {
        self.below.clone().take_while(|line| line.tag == b'w').filter_map(|mut line| {
            Some(Wait { number: line.number()?, place: line.number()?, kept: line })
        })
    }
}

pub struct Wait<'a> {
    /// As in a state word.
    pub number: u16,
    /// Which of its state's waits it is.
    pub place: u32,
    /// A word of text for each variable.
    kept: Line<'a>,
}

impl<'a> Wait<'a> {
    /// The work of reading its variables.
    pub fn steps(&self) -> usize {
        1 + self.kept.unread.len() / BYTES_IN_A_STEP
    }

    /// The variables that it keeps, which lie after its controller's countdown.
    pub fn kept(&self, countdown: usize) -> impl Iterator<Item = Kept<'a>> + use<'a> {
        self.kept.clone().scan(countdown + 1, |next_word, mut text| {
            let [name, type_name, lengths] = [(); 3].map(|()| take(&mut text, b':'));
            let (value_type, first_word) = (ValueType::named(type_name)?, *next_word);
            let count = lengths_in(lengths).fold(1, u16::saturating_mul);
            *next_word = first_word.checked_add(count.into())?;
            Some(Kept { name, value_type, lengths, count, rule: text, first_word })
        })
    }
}

/// A variable that a wait keeps.
#[derive(Clone, Copy, Debug)]
pub struct Kept<'a> {
    /// As declared. It is `i..` for the bound of the loop over `i`, `<` for a loop's turns, and `?` for a part of an
    /// expression.
    pub name: &'a [u8],
    /// Its type, or that of its elements.
    pub value_type: ValueType,
    lengths: &'a [u8],
    pub(super) count: u16,
    /// `@` and the number of a group, `=` and the range of a loop, or `<` and a loop's `max`.
    pub(super) rule: &'a [u8],
    pub(super) first_word: usize,
}

impl Kept<'_> {
    /// An array's lengths, innermost first.
    pub fn lengths(&self) -> impl Iterator<Item = u16> {
        lengths_in(self.lengths)
    }
}

fn lengths_in(text: &[u8]) -> impl Iterator<Item = u16> {
    text.rsplit(|&byte| byte == b'x').filter_map(number)
}

/// Hands `visit` the variables of the first of a controller's waits that keeps the most words.
pub fn kept_by_largest_wait(image: &Image<'_>, controller: &str, visit: impl FnMut(Kept<'_>)) {
    let work = Work::new();
    let Some(layout) = Layout::new(image.symbols, &work) else { return };
    let Some(controller) = layout.notes().controller(Some(controller.as_bytes())) else { return };
    let kept = |wait: &Wait<'_>| wait.kept(0).map(|kept| usize::from(kept.count)).sum::<usize>();
    let waits = controller.states().flat_map(|state| state.waits());
    if let Some(largest) = waits.min_by_key(|wait| Reverse(kept(wait))) {
        largest.kept(controller.countdown).for_each(visit);
    }
}
