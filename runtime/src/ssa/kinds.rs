//! The families of entity types that the original tells apart (recovered).

use super::bindings::Type;

pub(super) const MAX_PLAYERS: u8 = 4;

/// Whether the original's scheduler has a handler for a type. It passes over every other.
pub const fn has_handler(kind: u16) -> bool {
    is_shot(kind)
        || is_player(kind)
        || is_enemy(kind)
        || matches!(kind, Type::PARTICLE | Type::PICKUP..=Type::FALLING_OBJECT)
}

/// Whether a type is one of the twelve enemies, the only things whose death a script group hears of.
pub const fn is_enemy(kind: u16) -> bool {
    is_ordinary_enemy(kind) || is_boss(kind)
}

pub(super) const fn is_ordinary_enemy(kind: u16) -> bool {
    matches!(kind, Type::KAMIKAZE..=Type::GUNRILLA)
}

pub(super) const fn is_boss(kind: u16) -> bool {
    matches!(kind, Type::SIRIAN_SPHINX | Type::WOLFIATOR)
}

pub(super) const fn is_player(kind: u16) -> bool {
    matches!(kind, Type::PLAYER_1..=Type::PLAYER_4)
}

pub(super) const fn is_shot(kind: u16) -> bool {
    matches!(kind, Type::DRIFTER..=Type::HEAVY_BOLT)
}

/// An enemy type's place in the tables that have an entry for each.
pub(super) fn enemy_index(kind: u16) -> Option<usize> {
    is_enemy(kind).then(|| usize::from(kind - Type::KAMIKAZE))
}
