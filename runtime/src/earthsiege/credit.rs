//! What a mission counts when a HERC, or its whole group, is put out of action (0xd77c).

/// A change to one of a mission's counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    /// Which. Negative for none.
    pub counter: i16,
    /// 1 zeroes it, 2 adds 1, and 13 to 16 store 1 to 4. Any other does nothing.
    pub operation: i16,
}

impl Action {
    /// It changes nothing.
    pub const NONE: Self = Self { counter: -1, operation: 0 };

    /// What it makes of its counter's value.
    pub fn applied_to(self, value: i16) -> i16 {
        match self.operation {
            1 => 0,
            2 => value.wrapping_add(1),
            13..=16 => self.operation - 12,
            _ => value,
        }
    }
}

/// What is counted for one HERC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Credit {
    /// Its group's number, or 0 for none.
    pub group: u8,
    /// Run if it is the last of that group.
    pub group_action: Action,
    /// Run after that, in any case.
    pub own_action: Action,
}

impl Credit {
    /// Nothing is counted.
    pub const NONE: Self = Self { group: 0, group_action: Action::NONE, own_action: Action::NONE };
}
