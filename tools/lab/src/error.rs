//! The one error type that commands return.

use std::{fmt, path::Path};

use camwheel_compiler::Diagnostics;

/// What a command, or a step of one, gives.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// How a command failed. The number is its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The thing examined is wrong: a compile error, a fault, a broken invariant or a divergence.
    Wrong = 1,
    /// It could not be examined: bad usage, an unreadable file or a limit.
    Unable = 2,
}

/// Why a command stopped.
pub enum Error {
    /// A message, to be shown after `error:`.
    Message(Status, String),
    /// Mistakes in a program or a scenario, each with its place.
    Report(Status, Diagnostics),
}

impl Error {
    /// The thing examined is wrong: exit status 1.
    pub fn wrong(message: impl fmt::Display) -> Self {
        Self::Message(Status::Wrong, message.to_string())
    }

    /// It could not be examined: exit status 2.
    pub fn unable(message: impl fmt::Display) -> Self {
        Self::Message(Status::Unable, message.to_string())
    }

    /// How the command has failed.
    pub fn status(&self) -> Status {
        let (Self::Message(status, _) | Self::Report(status, _)) = self;
        *status
    }

    /// A file could not be used: exit status 2.
    pub fn file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::unable(format_args!("{}: {cause}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Message(_, text) => formatter.write_str(text),
            Self::Report(_, mistakes) => formatter.write_str(&mistakes.styled()),
        }
    }
}

/// As plain text, which is how a failing `#[test]` shows it.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", anstream::adapter::strip_str(&self.to_string()))
    }
}

impl std::error::Error for Error {}
