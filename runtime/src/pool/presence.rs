//! Lets a linker see that firmware has no use for directories, and drop the tests for them too.
//!
//! The one store to the flag is in code that only some [`Scheduler`](crate::Scheduler)s name. Without that code, link-time
//! optimisation finds that the flag is always false. A world cannot leave its thread, so no ordering is needed.

#[cfg(all(target_os = "none", target_has_atomic = "8"))]
mod flag {
    use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

    static HAS_MADE_A_DIRECTORY: AtomicBool = AtomicBool::new(false);

    pub fn note_directory() {
        HAS_MADE_A_DIRECTORY.store(true, Relaxed);
    }

    #[inline(always)]
    pub fn may_have_directory() -> bool {
        HAS_MADE_A_DIRECTORY.load(Relaxed)
    }
}

#[cfg(not(all(target_os = "none", target_has_atomic = "8")))]
mod flag {
    pub fn note_directory() {}

    #[inline(always)]
    pub fn may_have_directory() -> bool {
        true
    }
}

pub(super) use flag::{may_have_directory, note_directory};
