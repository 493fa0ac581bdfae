//! What becomes of each kind.

use super::Carry;
use crate::Role;
use camwheel_vm::image::SymbolClass::Controller;

/// How the game schedules a kind.
pub type Roles<'r> = &'r dyn Fn(u16) -> Role;

/// A kind that is carried.
#[derive(Clone, Copy)]
pub struct Fate<'a> {
    /// Its new number.
    pub kind: u16,
    /// Its controller before the edit.
    pub old: Option<&'a [u8]>,
    /// And after it.
    pub new: Option<&'a [u8]>,
}

impl<'a> Carry<'a> {
    /// `None` if its entities are dropped.
    pub(super) fn fate(&self, kind: u16, roles: Roles<'_>) -> Option<Fate<'a>> {
        let (old, successor) =
            (self.old.name_at(Controller, kind), self.new.name_at(Controller, kind));
        let same_number = Some(Fate { kind, old, new: successor });
        // A game that gives a kind a role knows it by its number.
        let Some(name) = old.filter(|_| old != successor && roles(kind) == Role::Optional) else {
            return same_number;
        };
        let (before, now) = (|| self.old.kinds(name), || self.new.kinds(name));
        // The numbers that a controller has lost pair up, rising, with those that it has gained.
        let lost = before().filter(|&lost| now().all(|kind| kind != lost));
        let gained = now().filter(|&gained| before().all(|kind| kind != gained));
        let pair = lost.zip(gained).find(|&(lost, _)| lost == kind);
        let renumbered = pair.map(|(_, kind)| Fate { kind, old, new: old });
        if before().count() <= now().count() {
            return renumbered;
        }
        // Several kinds are always numbered by hand, so the number says who has split from whom, or joined whom.
        let is_split_or_joined = successor.is_some_and(|successor| {
            before().count() > 1 && self.old.kinds(successor).next().is_none()
                || self.new.kinds(successor).count() > 1
        });
        if is_split_or_joined { same_number } else { renumbered }
    }

    /// Whether any controller or state that both programs have has another number.
    pub(super) fn is_renumbered(&self) -> bool {
        let is_moved = |name: &[u8]| {
            self.old
                .kinds(name)
                .next()
                .is_some_and(|first| self.new.kinds(name).all(|kind| kind != first))
        };
        self.new.symbols(Controller).any(|controller| is_moved(controller.name))
            || self.new.notes().controllers().any(|new| {
                self.old.notes().controller(Some(new.name)).is_some_and(|old| {
                    new.states().any(|state| {
                        old.state_named(state.name).is_some_and(|was| was.number != state.number)
                    })
                })
            })
    }
}
