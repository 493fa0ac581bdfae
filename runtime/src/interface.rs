//! What a host knows of a program, and whether the two agree.

use crate::link::{self, Layout, Link};
use camwheel_vm::Program;
use camwheel_vm::image::{Symbol, SymbolClass};
use core::fmt;

/// The fields, globals, events and functions that a host knows, in order of class and then index.
///
/// A generated one is linked by name, so a program may lack any of it and have the rest in any order. One written by
/// hand is for a host that reaches things by position, so all but its intrinsics must be in the same places.
#[derive(Clone, Copy, Debug)]
pub struct Interface<'a>(pub &'a [Symbol<'a>]);

/// Why a host cannot run a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mismatch {
    /// The host reaches this by position, and the program does not have it there.
    Missing(&'static Symbol<'static>),
    /// They give one name two types, or only the program packs a field that every entity has.
    Different {
        /// The host's.
        host: &'static Symbol<'static>,
        /// The program's.
        program: Declaration,
    },
    /// The program declares this intrinsic, and the host has none of that name.
    Unprovided(Declaration),
}

impl<'a> Interface<'a> {
    /// Ends the symbols of a host that reaches everything through a [`Link`].
    #[doc(hidden)]
    pub const BY_NAME: Symbol<'static> = Symbol::item(SymbolClass::Module, 0, "", "");

    /// What the host has and a program lacks, for a host that would rather refuse it or warn.
    pub fn lacking(self, program: &Program<'a>) -> impl Iterator<Item = Symbol<'a>> + use<'a> {
        let program = *program;
        let is_lacking =
            move |host: &Symbol<'_>| !program.symbols().any(|found| are_namesakes(host, &found));
        self.symbols().iter().copied().filter(is_lacking)
    }

    /// Words to add to a program's [`state_words`](crate::state_words), in case its idle registers cannot hold its links.
    pub const fn link_words(self) -> usize {
        link::most_words(self.0.len())
    }

    fn is_by_name(self) -> bool {
        self.0.last().is_some_and(|last| last.class == Self::BY_NAME.class)
    }

    pub(crate) fn symbols(self) -> &'a [Symbol<'a>] {
        self.0.get(..self.0.len() - usize::from(self.is_by_name())).unwrap_or_default()
    }

    /// The host's symbols that have the name of one of a program's. Only a controller has several.
    pub(crate) fn namesakes(
        self,
        found: &Symbol<'_>,
    ) -> impl Iterator<Item = (Link, &'a Symbol<'a>)> {
        link::numbered(self.symbols()).filter(move |(_, host)| are_namesakes(host, found))
    }

    /// The first of those.
    pub(crate) fn namesake(self, found: &Symbol<'_>) -> Option<(Link, &'a Symbol<'a>)> {
        self.namesakes(found).next()
    }

    /// The first of the host's symbols that the program does not have just as it is. Intrinsics do not count.
    fn first_displaced(self, program: &Program<'_>) -> Option<&'a Symbol<'a>> {
        let mut unread = program.symbols();
        let mut hosts = self.symbols().iter().filter(|host| host.class != SymbolClass::Intrinsic);
        hosts.find(|host| !unread.any(|found| found == **host))
    }

    /// Whether the host's own positions and numbers are right for a program, so that it needs no links.
    fn is_in_place(self, program: &Program<'_>) -> bool {
        let mut provided = self.0.iter().filter(|host| host.class == SymbolClass::Intrinsic);
        let mut needed = program.symbols().filter(|found| found.class == SymbolClass::Intrinsic);
        needed.all(|found| provided.next().is_some_and(|host| *host == found))
            && self.first_displaced(program).is_none()
    }
}

impl Interface<'static> {
    /// Checks that the host can run a program.
    pub fn check(self, program: &Program<'_>) -> Result<(), Mismatch> {
        self.link(program).map(drop)
    }

    /// Checks the program, and plans its table of links if it needs one.
    // Inlined, so that a host with no interface links none of the rest.
    #[inline(always)]
    pub(crate) fn link(self, program: &Program<'_>) -> Result<Option<Layout>, Mismatch> {
        if self.0.is_empty() {
            let needed = program.symbols().find(|found| found.class == SymbolClass::Intrinsic);
            needed.map_or(Ok(None), |found| Err(Mismatch::Unprovided(Declaration::of(&found))))
        } else if self.is_in_place(program) {
            Ok(None)
        } else {
            self.check_by_name(program).map(|()| Some(Layout::new(self, program)))
        }
    }

    fn check_by_name(self, program: &Program<'_>) -> Result<(), Mismatch> {
        for found in program.symbols() {
            match self.namesake(&found) {
                Some((_, host)) if !admits(host, &found) => {
                    return Err(Mismatch::Different { host, program: Declaration::of(&found) });
                }
                None if found.class == SymbolClass::Intrinsic => {
                    return Err(Mismatch::Unprovided(Declaration::of(&found)));
                }
                _ => {}
            }
        }
        match self.first_displaced(program) {
            Some(host) if !self.is_by_name() => Err(Mismatch::Missing(host)),
            _ => Ok(()),
        }
    }
}

/// Globals, inputs, options and params share their names, so that one which has become another is noticed.
fn are_namesakes(host: &Symbol<'_>, found: &Symbol<'_>) -> bool {
    (host.class == found.class || host.class.is_global() && found.class.is_global())
        && host.name == found.name
}

/// Whether two symbols have one type, but for rows that the host's array has gained at its end. A whole variable
/// may have become the first of those rows.
fn admits(host: &Symbol<'_>, found: &Symbol<'_>) -> bool {
    // The accessors of a common field that the host has not packed know nothing of bits, which keeps them quick.
    let is_reachable = found.first_bit.is_none()
        || host.first_bit.is_some()
        || host.class == SymbolClass::OwnField;
    found.class == host.class
        && found.has_rows_of(host)
        && found.words <= host.words
        && is_reachable
}

/// The text of one of a program's declarations. It is a copy, cut short if need be, so that an error can outlive the
/// image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Declaration {
    class: SymbolClass,
    is_packed: bool,
    length: u8,
    text: [u8; Self::MOST_BYTES],
}

impl Declaration {
    const MOST_BYTES: usize = 104;

    #[inline]
    fn of(symbol: &Symbol<'_>) -> Self {
        let separator: &[u8] = if symbol.words > 0 { b": " } else { b"" };
        let (name, signature) = (symbol.name, symbol.signature);
        let head = name.len() + separator.len();
        // By index, since the optimiser leaves a chain's loop in a firmware that never reads the error.
        let text = core::array::from_fn(|index| {
            let byte = name.get(index).or(separator.get(index.wrapping_sub(name.len())));
            byte.or(signature.get(index.wrapping_sub(head))).copied().unwrap_or(0)
        });
        let length = Self::MOST_BYTES.min(head + signature.len()) as u8;
        Self { class: symbol.class, is_packed: symbol.first_bit.is_some(), length, text }
    }
}

impl fmt::Display for Declaration {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.text.get(..self.length.into()).unwrap_or_default();
        let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let ending = if bytes.len() == Self::MOST_BYTES { "..." } else { "" };
        let packed = if self.is_packed { "packed " } else { "" };
        write!(out, "{packed}{} {text}{ending}", self.class.name())
    }
}

impl fmt::Debug for Declaration {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "`{self}`")
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ANOTHER: &str = "the program was built against another interface";
        match self {
            Self::Missing(host) => {
                write!(out, "{ANOTHER}: it lacks the host's `{host}`, or has it in another place")
            }
            Self::Different { host, program } => {
                write!(out, "{ANOTHER}: it has `{program}` where the host has `{host}`")
            }
            Self::Unprovided(program) => {
                write!(out, "the program needs `{program}`, which the host does not provide")
            }
        }
    }
}

impl core::error::Error for Mismatch {}
