//! Observers behind `dyn`, so that each tool does not compile an interpreter of its own for every game.

use camwheel_runtime::{CodeIndex, Entity, Event, Observer, Quirk, Ref, World};

macro_rules! erase {
    ($($method:ident($($parameter:ident: $type:ty),*))*) => {
        pub trait Watcher {
            $(fn $method(&mut self, world: &World<'_>, $($parameter: $type),*);)*
        }

        impl<O: Observer> Watcher for O {
            $(fn $method(&mut self, world: &World<'_>, $($parameter: $type),*) {
                Observer::$method(self, world, $($parameter),*);
            })*
        }

        impl<const CLOSELY: bool> Observer for Erased<'_, CLOSELY> {
            const WATCHES_INSTRUCTIONS: bool = CLOSELY;
            const WATCHES_PROBES: bool = CLOSELY;
            $(fn $method(&mut self, world: &World<'_>, $($parameter: $type),*) {
                self.0.$method(world, $($parameter),*);
            })*
        }
    };
}

/// Any observer. `CLOSELY` is whether it watches instructions.
pub struct Erased<'a, const CLOSELY: bool>(pub &'a mut dyn Watcher);

erase! {
    event(event: Event<'_>)
    spawned(entity: Entity<'_>)
    releasing(entity: Entity<'_>)
    updating(entity: Entity<'_>)
    updated(entity: Entity<'_>, position: u16)
    quirk(quirk: Quirk)
    instruction(at: CodeIndex)
    stale_access(at: CodeIndex, stale: Ref)
    jumped(from: CodeIndex, to: CodeIndex)
}
