//! Where the interpreter begins each entity's update.

use crate::Role;
use camwheel_vm::image::Occasion;
use camwheel_vm::{EntryPoint, Program};

/// How many kinds are remembered at once.
pub(super) const ROUTES: usize = 16;

/// The controller of a kind that was met lately in this pass, so that few updates search the image.
#[derive(Clone, Copy)]
pub(super) struct Route<'a> {
    pub kind: u16,
    pub entry: EntryPoint<'a>,
}

impl<'a> Route<'a> {
    /// A cache that holds nothing. A kind is looked for at its number modulo [`ROUTES`], so kind 0 matches nothing in
    /// any entry but the first, and kind 1 nothing there.
    pub const UNKNOWN: [Self; ROUTES] = {
        let mut routes = [Self { kind: 0, entry: EntryPoint::NOWHERE }; ROUTES];
        routes[0].kind = 1;
        routes
    };

    /// `None` if the game needs a controller that the program lacks.
    #[inline(always)]
    pub fn of(program: &Program<'a>, role: Role, kind: u16) -> Option<Self> {
        Some(Self { kind, entry: look_up(program, role, kind)? })
    }
}

/// Where a route leads, past its choice of a state, for the state of the entity that found it.
#[derive(Clone, Copy)]
pub(super) struct Shortcut<'a> {
    pub state_word: i32,
    pub entry: EntryPoint<'a>,
}

impl Shortcut<'_> {
    pub const UNKNOWN: [Self; ROUTES] =
        [Self { state_word: 0, entry: EntryPoint::NOWHERE }; ROUTES];
}

#[cold]
fn look_up<'a>(program: &Program<'a>, role: Role, kind: u16) -> Option<EntryPoint<'a>> {
    match (role, program.entry(Occasion::Controller, kind)) {
        (Role::Passive, _) => Some(EntryPoint::NOWHERE),
        (Role::Required, entry) => entry,
        (_, entry) => Some(entry.unwrap_or(EntryPoint::NOWHERE)),
    }
}
