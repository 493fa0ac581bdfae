//! Lets a linker see that firmware has no use for directories or for data, and drop the tests for them too.
//!
//! The one store to each flag is in code that only some [`Scheduler`](crate::Scheduler)s name. Without that code, link-time
//! optimisation finds that the flag is always false. A world cannot leave its thread, so no ordering is needed.

/// Noted once a directory has been made.
pub(crate) static DIRECTORY: Flag = Flag::new();
/// Noted once a program's data has been checked.
pub(crate) static DATA: Flag = Flag::new();

#[cfg(all(target_os = "none", target_has_atomic = "8"))]
mod flag {
    use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

    pub struct Flag(AtomicBool);

    impl Flag {
        pub const fn new() -> Self {
            Self(AtomicBool::new(false))
        }

        #[inline(always)]
        pub fn note(&self) {
            self.0.store(true, Relaxed);
        }

        #[inline(always)]
        pub fn may_be_present(&self) -> bool {
            self.0.load(Relaxed)
        }
    }
}

#[cfg(not(all(target_os = "none", target_has_atomic = "8")))]
mod flag {
    pub struct Flag;

    impl Flag {
        pub const fn new() -> Self {
            Self
        }

        pub fn note(&self) {}

        #[inline(always)]
        pub fn may_be_present(&self) -> bool {
            true
        }
    }
}

use flag::Flag;
