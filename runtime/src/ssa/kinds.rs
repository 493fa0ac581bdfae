//! The entity types that the original tells apart.

/// Whether the original's scheduler has a handler for a type (recovered). It passes over every other.
pub const fn has_handler(kind: u16) -> bool {
    // Shots; particles; players and enemies; pickups, the conversion marker and the falling object.
    matches!(kind, 0x64..=0x6B | 0x96 | 0xC9..=0xD8 | 0xE1..=0xE3)
}

/// Whether a type is one of the twelve enemies, the only things whose death a script group hears of.
pub const fn is_enemy(kind: u16) -> bool {
    matches!(kind, 0xCD..=0xD8)
}
