//! The records, spawn lists and spawn types as they lie in a cartridge. All are little-endian.

use core::fmt;

/// A bus address, as the pointers in a cartridge hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(pub u32);

impl Address {
    /// The address `bytes` further on, wrapping.
    #[must_use]
    pub const fn plus(self, bytes: usize) -> Self {
        Self(self.0.wrapping_add(bytes as u32))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "0x{:08X}", self.0)
    }
}

/// A script of one level, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScriptId(pub u16);

impl fmt::Display for ScriptId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A door or lift of one level, counted from 0. The machine passes it on unchecked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoverId(pub u32);

impl fmt::Display for MoverId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// One of the counters, numbered 1 to 256, that a script can wait on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group(u16);

impl Group {
    /// The highest number. No tag names this group, so it is always empty.
    pub const LAST: u16 = 256;

    /// The group with this number, if there is one.
    pub const fn new(number: u32) -> Option<Self> {
        if number >= 1 && number <= Self::LAST as u32 { Some(Self(number as u16)) } else { None }
    }

    /// 1 to 256.
    pub const fn number(self) -> u16 {
        self.0
    }
}

impl fmt::Display for Group {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// What ties an entity to the scripts: its low byte is a group, or a script to start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(pub u16);

impl Tag {
    /// The bit that makes the low byte a script. Sector flags use it in the same way.
    pub const TRIGGER: u16 = 0x100;

    /// The script that the tag starts, if it is a trigger.
    pub const fn script(self) -> Option<ScriptId> {
        if self.0 & Self::TRIGGER == 0 { None } else { Some(ScriptId(self.low_byte() as u16)) }
    }

    /// The group that a spawn with this tag is counted in. A trigger has none, nor has a low byte of 0.
    pub const fn group(self) -> Option<Group> {
        if self.script().is_some() { None } else { Group::new(self.low_byte() as u32) }
    }

    pub(super) const fn low_byte(self) -> u8 {
        self.0 as u8
    }
}

/// What a script can tell a door or lift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoverCommand {
    /// Open a door or raise a lift.
    Open,
    /// Close a door or lower a lift.
    Close,
    /// Let the player use it.
    Unlock,
    /// Stop the player from using it.
    Lock,
}

impl MoverCommand {
    /// How the command is written in text.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Close => "close",
            Self::Unlock => "unlock",
            Self::Lock => "lock",
        }
    }
}

/// The first word of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opcode {
    /// 1: spawn the list at `pointer` with the tag `argument`, an entry every `interval` ticks.
    Spawn,
    /// 2: wait until group `argument` is empty.
    Wait,
    /// 3: only takes its frame.
    Nothing,
    /// 4 to 7: command mover `argument`, without waiting for it.
    Mover(MoverCommand),
    /// 8: wait `argument` seconds.
    Delay,
    /// 9: request the level's exit. The thread stays here and asks again every frame.
    Exit,
    /// 10: free the thread.
    End,
    /// Any other word. The thread stays here for ever.
    Unknown(u32),
}

impl Opcode {
    /// The meaning of a word. All 32 bits count.
    pub const fn from_word(word: u32) -> Self {
        match word {
            1 => Self::Spawn,
            2 => Self::Wait,
            3 => Self::Nothing,
            4 => Self::Mover(MoverCommand::Open),
            5 => Self::Mover(MoverCommand::Close),
            6 => Self::Mover(MoverCommand::Unlock),
            7 => Self::Mover(MoverCommand::Lock),
            8 => Self::Delay,
            9 => Self::Exit,
            10 => Self::End,
            _ => Self::Unknown(word),
        }
    }

    /// The word that is stored.
    pub const fn word(self) -> u32 {
        match self {
            Self::Spawn => 1,
            Self::Wait => 2,
            Self::Nothing => 3,
            Self::Mover(MoverCommand::Open) => 4,
            Self::Mover(MoverCommand::Close) => 5,
            Self::Mover(MoverCommand::Unlock) => 6,
            Self::Mover(MoverCommand::Lock) => 7,
            Self::Delay => 8,
            Self::Exit => 9,
            Self::End => 10,
            Self::Unknown(word) => word,
        }
    }

    /// Whether a script's last record has this opcode. No length is stored.
    pub const fn ends_script(self) -> bool {
        matches!(self, Self::Exit | Self::End)
    }
}

/// One instruction. It keeps every word, so bytes survive a round trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    /// What to do.
    pub opcode: Opcode,
    /// A spawn's list.
    pub pointer: Address,
    /// A tag, group, mover or number of seconds.
    pub argument: u32,
    /// Never read.
    pub unused: u32,
    /// Ticks between a spawn's entries.
    pub interval: u32,
}

impl Record {
    /// Bytes in a record.
    pub const SIZE: usize = 20;
    /// A record's address is a multiple of this.
    pub const ALIGNMENT: u32 = 4;

    /// A record whose other words are zero.
    pub const fn new(opcode: Opcode) -> Self {
        Self { opcode, pointer: Address(0), argument: 0, unused: 0, interval: 0 }
    }

    /// Reads the stored form.
    pub fn from_bytes(bytes: &[u8; Self::SIZE]) -> Self {
        let [opcode, pointer, argument, unused, interval] = split(bytes).map(u32::from_le_bytes);
        let (opcode, pointer) = (Opcode::from_word(opcode), Address(pointer));
        Self { opcode, pointer, argument, unused, interval }
    }

    /// The stored form.
    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        let words = [self.opcode.word(), self.pointer.0, self.argument, self.unused, self.interval];
        join(words.map(u32::to_le_bytes))
    }

    /// The tag that a spawn record gives its entities.
    pub const fn tag(self) -> Tag {
        Tag(self.argument as u16)
    }
}

/// One entry of a spawn list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SpawnEntry {
    /// In whole units.
    pub x: i16,
    /// In whole units.
    pub y: i16,
    /// Index into the spawn type table.
    pub type_index: u16,
    /// 65536 to the turn.
    pub heading: u16,
}

impl SpawnEntry {
    /// Bytes in an entry.
    pub const SIZE: usize = 8;
    /// An entry's address is a multiple of this.
    pub const ALIGNMENT: u32 = 2;

    /// Reads the stored form.
    pub fn from_bytes(bytes: &[u8; Self::SIZE]) -> Self {
        let [x, y, type_index, heading] = split(bytes).map(u16::from_le_bytes);
        Self { x: x.cast_signed(), y: y.cast_signed(), type_index, heading }
    }

    /// The stored form.
    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        let halves =
            [self.x.cast_unsigned(), self.y.cast_unsigned(), self.type_index, self.heading];
        join(halves.map(u16::to_le_bytes))
    }

    /// Whether this is the end marker, which is why nothing can be spawned at the origin.
    pub const fn ends_list(self) -> bool {
        self.x == 0 && self.y == 0
    }

    /// The entity's facing, 256 to the turn: half a turn from the heading.
    pub const fn facing(self) -> u8 {
        const HALF_TURN: u8 = 128;
        let [_, coarse] = self.heading.to_le_bytes();
        coarse.wrapping_add(HALF_TURN)
    }
}

/// One entry of the spawn type table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SpawnType {
    /// The entity's type.
    pub kind: u16,
    /// Its first state. Only the low byte is used.
    pub state: u16,
    /// The animation that it starts. For a pickup this is also the item.
    pub animation: u16,
    /// That animation's period.
    pub period: u16,
}

impl SpawnType {
    /// Bytes in an entry.
    pub const SIZE: usize = 8;
    /// Entries in the table.
    pub const COUNT: usize = 64;

    /// Reads the stored form.
    pub fn from_bytes(bytes: &[u8; Self::SIZE]) -> Self {
        let [kind, state, animation, period] = split(bytes).map(u16::from_le_bytes);
        Self { kind, state, animation, period }
    }

    /// The stored form.
    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        join([self.kind, self.state, self.animation, self.period].map(u16::to_le_bytes))
    }
}

/// Cuts bytes into fields of one width.
fn split<const BYTES: usize, const WIDTH: usize, const FIELDS: usize>(
    bytes: &[u8; BYTES],
) -> [[u8; WIDTH]; FIELDS] {
    const { assert!(BYTES == WIDTH * FIELDS) };
    let mut fields = [[0; WIDTH]; FIELDS];
    fields.as_flattened_mut().copy_from_slice(bytes);
    fields
}

/// Undoes [`split`].
fn join<const BYTES: usize, const WIDTH: usize, const FIELDS: usize>(
    fields: [[u8; WIDTH]; FIELDS],
) -> [u8; BYTES] {
    const { assert!(BYTES == WIDTH * FIELDS) };
    let mut bytes = [0; BYTES];
    bytes.copy_from_slice(fields.as_flattened());
    bytes
}
