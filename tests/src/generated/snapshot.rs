//! What the two sides must agree on after each action of the host.

/// A ref is a word: its generation, then 16 bits of its slot plus one.
#[derive(Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// The export's results, if one was called.
    pub result: Result<Vec<i32>, Fault>,
    /// Since the last snapshot.
    pub records: Vec<Record>,
    /// In live order: the ref, then the kind, the state and the declared fields that the entity has.
    pub entities: Vec<(i32, Vec<i32>)>,
    pub globals: Vec<i32>,
    pub outcome: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Record {
    Event(usize, Vec<i32>),
    Extern(usize, Vec<i32>),
    /// The quirk invariant is broken, by this ref.
    Quirk(i32),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    DivisionByZero,
    BadIndex(i32),
    NoEntity,
    AlreadyReleased,
    EmptyRandomRange(i32),
    LoopLimit,
    Assertion(String),
    Invariant(i32),
    KindOfOtherPool,
    KindAtItsMax,
    NoFunction,
    NoMember,
    TooManyCalls,
    OutsideData(i32),
    /// The reference evaluator has met something whose outcome the language leaves open, and cannot go on.
    Unspecified,
    /// One that the language does not have.
    Other(String),
}
