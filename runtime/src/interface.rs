//! Whether a program and a host were built from the same declarations.

use camwheel_vm::Program;
use camwheel_vm::image::{Symbol, SymbolClass};
use core::fmt;

/// The fields, globals, events and functions that a host knows, in order of class and then index.
///
/// A program may declare more of each after them, except `extern fn`s.
#[derive(Clone, Copy, Debug)]
pub struct Interface<'a>(pub &'a [Symbol<'a>]);

/// The first difference between a host's interface and a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mismatch<'a> {
    /// The host has this, and the program has nothing in its place.
    Missing(Symbol<'a>),
    /// They have different things in one place.
    Different {
        /// The host's.
        host: Symbol<'a>,
        /// The program's.
        program: Symbol<'a>,
    },
    /// The program calls this intrinsic, and the host has none in its place.
    Unprovided(Symbol<'a>),
}

impl<'a> Interface<'a> {
    /// Compares it with what a program was built against.
    pub fn check(self, program: &Program<'a>) -> Result<(), Mismatch<'a>> {
        let mut expected = self.0;
        for found in program.image().symbols() {
            match expected.split_first() {
                Some((&host, rest)) if host == found => expected = rest,
                Some((&host, _)) if (host.class, host.index) == (found.class, found.index) => {
                    return Err(Mismatch::Different { host, program: found });
                }
                Some((&host, _)) if (host.class, host.index) < (found.class, found.index) => break,
                _ if found.class == SymbolClass::Intrinsic => {
                    return Err(Mismatch::Unprovided(found));
                }
                _ => {}
            }
        }
        expected.first().map_or(Ok(()), |&host| Err(Mismatch::Missing(host)))
    }
}

impl fmt::Display for Mismatch<'_> {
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

impl core::error::Error for Mismatch<'_> {}
