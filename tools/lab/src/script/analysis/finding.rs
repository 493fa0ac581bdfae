//! What lint reports.

/// A sort of mistake in a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Problem {
    /// A target is outside the data, or in the middle of an instruction or a table.
    BadTarget,
    /// No `op` fits.
    UnknownOpcode,
    /// An instruction or a table is not wholly in the data, or has a length that cannot be.
    Truncated,
    /// The instruction after this one would be outside the data.
    RunsOffEnd,
    /// It can find a stack empty.
    StackUnderflow,
    /// It can find a stack full.
    StackOverflow,
    /// Paths join here with different depths.
    StackImbalance,
    /// A loop has no yield, and no way out.
    NeverYields,
    /// A loop can go round without yielding, but has a way out. A counted loop is one, so this is only a doubt.
    MayNotYield,
    /// The scripts have too many paths, so not all were checked.
    TooTangled,
}

/// A mistake, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Its sort.
    pub problem: Problem,
    /// That of the instruction, or of the table of entries.
    pub address: u32,
    /// The start of a script that leads there, if one does.
    pub script: Option<u32>,
    /// What is wrong, as a sentence.
    pub explanation: String,
}

impl Problem {
    /// As the command line prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::BadTarget => "bad-target",
            Self::UnknownOpcode => "unknown-opcode",
            Self::Truncated => "truncated",
            Self::RunsOffEnd => "runs-off-end",
            Self::StackUnderflow => "stack-underflow",
            Self::StackOverflow => "stack-overflow",
            Self::StackImbalance => "stack-imbalance",
            Self::NeverYields => "never-yields",
            Self::MayNotYield => "may-not-yield",
            Self::TooTangled => "too-tangled",
        }
    }

    /// Whether sound scripts may have it too.
    pub fn is_doubt(self) -> bool {
        self == Self::MayNotYield
    }
}
