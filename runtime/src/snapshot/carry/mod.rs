//! Taking a snapshot into an edited program, by name and with no heap.
//!
//! One walk over the state is made three times: to check that all of it can be carried, to write it, and to report what
//! was lost. Only the second changes anything, and it cannot fail once the first has passed.

mod entities;
mod globals;
mod kinds;
mod layout;
mod notes;
mod slots;
mod values;
mod waits;

pub use layout::{Layout, Work};
pub use notes::{Kept, kept_by_largest_wait};

use super::format::layout_symbols;
use super::geometry::Geometry;
use super::saved::Saved;
use super::{Change, Happening, Name, Obstacle, SnapshotError, exact};
use crate::world::Counter;
use crate::{Ref, World};
use camwheel_vm::Program;
use camwheel_vm::image::SymbolClass;
use kinds::Roles;
use slots::{Namesakes, Placed};

/// A snapshot, and the run that it is to go into.
pub struct Carry<'a> {
    program: &'a Program<'a>,
    world: &'a World<'a>,
    geometry: Geometry,
    saved: &'a Saved<'a>,
    old: &'a Layout<'a>,
    new: &'a Layout<'a>,
    /// By the number of an old pool.
    new_pools: Namesakes,
    /// By the number of a new pool.
    old_pools: Namesakes,
}

/// What the check has found.
pub struct Plan {
    /// Whether a ref that the game holds could come to mean something else.
    pub changes_refs: bool,
    /// Whether everything lies where it did. Then what no name reaches is kept too, so that the hash is the same.
    is_word_for_word: bool,
    outcome: i32,
}

/// One walk over the state.
struct Walk<'w, 'a> {
    carry: &'w Carry<'a>,
    roles: Roles<'w>,
    /// Only while it writes.
    placed: Option<&'w Placed<'w>>,
    report: &'w mut dyn FnMut(Change<'_>),
}

impl Walk<'_, '_> {
    fn all(mut self) -> Result<(), SnapshotError> {
        self.globals()?;
        Ok(self.entities()?)
    }

    fn translate(&self, entity: Ref) -> Ref {
        self.placed.map_or(entity, |placed| placed.translate(entity))
    }
}

impl<'a> Carry<'a> {
    pub fn new(
        program: &'a Program<'a>,
        world: &'a World<'a>,
        saved: &'a Saved<'a>,
        old: &'a Layout<'a>,
        new: &'a Layout<'a>,
    ) -> Self {
        let geometry = Geometry::of(program);
        let (new_pools, old_pools) =
            (Self::namesakes(old, new, &geometry), Self::namesakes(new, old, &saved.geometry));
        Self { program, world, geometry, saved, old, new, new_pools, old_pools }
    }

    /// An edit leaves a program one of its controllers or, if it had none, one of its globals.
    pub fn check_kinship(&self) -> Result<(), SnapshotError> {
        let class = [SymbolClass::Controller, SymbolClass::Global]
            .into_iter()
            .find(|&class| self.old.symbols(class).next().is_some());
        let is_kin = class.is_none_or(|class| {
            self.new.symbols(class).any(|symbol| self.old.named(class, symbol.name).is_some())
        });
        self.check_work()?;
        if is_kin { Ok(()) } else { Err(SnapshotError::OtherProgram) }
    }

    pub fn check(&self, roles: Roles<'_>) -> Result<Plan, SnapshotError> {
        let plan = self.plan(roles);
        // Without work left nothing is found, so whatever else has been concluded is wrong.
        self.check_work()?;
        self.old.work.renew();
        plan
    }

    fn check_work(&self) -> Result<(), Obstacle> {
        if self.old.work.is_exhausted() { Err(Obstacle::TooIntricate) } else { Ok(()) }
    }

    fn plan(&self, roles: Roles<'_>) -> Result<Plan, SnapshotError> {
        let (census, outcome, mut restarts) = (self.census(roles)?, self.outcome()?, false);
        let report = &mut |change: Change<'_>| restarts |= change.what == Happening::RestartedState;
        Walk { carry: self, roles, placed: None, report }.all()?;
        let symbols = |layout: &Layout<'a>| layout_symbols(layout.all.clone(), None);
        let is_word_for_word = self.saved.geometry == self.geometry
            && census.moved == 0
            && !restarts
            && symbols(self.old).eq(symbols(self.new))
            && exact::check_values(self.program, self.saved).is_ok();
        Ok(Plan {
            changes_refs: census.moved > 0 || census.shifts_stale_refs,
            is_word_for_word,
            outcome,
        })
    }

    /// The new value of the outcome's counter.
    fn outcome(&self) -> Result<i32, SnapshotError> {
        let Some(number) = self.saved.counter(Counter::Outcome).checked_sub(1) else {
            return Ok(0);
        };
        let text = u16::try_from(number)
            .ok()
            .and_then(|number| self.old.name_at(SymbolClass::Message, number));
        let text =
            text.ok_or(SnapshotError::Impossible("its outcome is not one of the program's"))?;
        // An invariant's name may be the same text, and comes first.
        let message =
            self.new.symbols(SymbolClass::Message).filter(|message| message.name == text).last();
        Ok(i32::from(message.ok_or_else(|| Obstacle::NoSuchOutcome(Name::new(text)))?.index) + 1)
    }

    /// Replaces the state. If that gives anything, the caller finishes it once the game has followed the moves.
    pub fn write(&'a self, plan: &Plan, roles: Roles<'_>) -> Option<Placed<'a>> {
        let (saved, [counters, globals, pools @ ..]) = (self.saved, self.world.state_runs());
        let placed = (!plan.is_word_for_word).then(|| self.place(roles));
        exact::copy(saved.state, &[counters]);
        self.world.counter(Counter::Outcome).set(plan.outcome);
        self.fill_globals(if plan.is_word_for_word { saved.globals } else { &[] });
        if placed.is_some() {
            // The check has passed, so this does.
            _ = Walk { carry: self, roles, placed: placed.as_ref(), report: &mut |_| {} }.all();
        } else {
            exact::copy(
                saved.state.get(counters.len() + globals.len()..).unwrap_or_default(),
                &pools,
            );
        }
        placed
    }

    pub fn report(&self, roles: Roles<'_>, report: &mut dyn FnMut(Change<'_>)) {
        _ = Walk { carry: self, roles, placed: None, report }.all();
        if let Ok(moved @ 1..) = self.census(roles).map(|census| census.moved) {
            report(Change::new(Happening::MovedEntities, b"").of(b"", moved));
        }
    }
}
