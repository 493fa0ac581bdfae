//! The hooks of an [`Observer`](crate::Observer), listed once. The trait, and whatever passes its hooks on, expand from
//! this list.

use crate::{Fault, World};

/// Calls the macro in the brackets with the tokens after them, and then with every hook. A hook takes `&mut self` and
/// the world before the parameters that are listed here.
///
/// `charge` is not among them, since it gives a result and only a meter should pay for it.
#[doc(hidden)]
#[macro_export]
macro_rules! observer_hooks {
    ([$($define:tt)*] $($context:tt)*) => {
        $($define)*! {
            $($context)*
            /// A stage is about to run.
            fn beginning(stage: $crate::Stage<'_>);
            /// The latest stage to begin is over. `hash` reads the whole state, so call it only if you need it.
            fn ended(has_failed: bool, hash: &dyn Fn() -> $crate::StateHash);
            /// The program or the game has emitted an event.
            fn event(event: $crate::Event<'_>);
            /// An entity has just taken its slot, and has only its kind.
            fn spawned(entity: $crate::Entity<'_>);
            /// An entity is about to lose its slot.
            fn releasing(entity: $crate::Entity<'_>);
            /// The scheduler has reached an entity, which may have no controller.
            fn updating(entity: $crate::Entity<'_>);
            /// The scheduler is done with an entity. `position` counts the turns before it in this pass.
            fn updated(entity: $crate::Entity<'_>, position: u16);
            /// A known quirk has shown.
            fn quirk(quirk: $crate::Quirk);
            /// An instruction is about to run.
            fn instruction(at: $crate::CodeIndex);
            /// That instruction reaches a slot through a ref whose entity has been released.
            fn stale_access(at: $crate::CodeIndex, stale: $crate::Ref);
            /// An instruction with a jump probe has jumped, called or returned.
            #[doc(hidden)]
            fn jumped(from: $crate::CodeIndex, to: $crate::CodeIndex);
        }
    };
}

/// Implements every hook by calling it on each observer that the pattern binds in `self`, as in
/// `forward_hooks!((first, second) => first, second)`.
#[doc(hidden)]
#[macro_export]
macro_rules! forward_hooks {
    (@each ($parts:pat) $names:tt $($(#[$doc:meta])* fn $hook:ident($($parameter:ident: $type:ty),*);)*) => {$(
        #[inline(always)]
        fn $hook(&mut self, world: &$crate::World<'_>, $($parameter: $type),*) {
            #[allow(irrefutable_let_patterns)]
            if let $parts = self {
                $crate::forward_hooks!(@call $names $hook (world, $($parameter),*));
            }
        }
    )*};
    (@call [$($part:ident),*] $hook:ident $arguments:tt) => { $($part.$hook $arguments;)* };
    ($parts:pat => $($part:ident),*) => {
        $crate::observer_hooks!([$crate::forward_hooks] @each ($parts) [$($part),*]);
    };
}

macro_rules! define_any_observer {
    ($($(#[$doc:meta])* fn $hook:ident($($parameter:ident: $type:ty),*);)*) => {
        /// [`Observer`](crate::Observer) without its constants, which `dyn` does not allow. Its methods have the same
        /// names, so name it by its path instead of importing it.
        pub trait AnyObserver {
            $($(#[$doc])* fn $hook(&mut self, world: &World<'_>, $($parameter: $type),*);)*
            /// Work is about to be done.
            fn charge(&mut self, instructions: u32) -> Result<(), Fault>;
        }

        impl<O: crate::Observer> AnyObserver for O {
            $(fn $hook(&mut self, world: &World<'_>, $($parameter: $type),*) {
                crate::Observer::$hook(self, world, $($parameter),*);
            })*

            fn charge(&mut self, instructions: u32) -> Result<(), Fault> {
                crate::Observer::charge(self, instructions)
            }
        }
    };
}

observer_hooks!([define_any_observer]);
