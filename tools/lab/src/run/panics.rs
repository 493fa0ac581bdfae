//! A panic in a host's own code, as a fault: so the fuzzer keeps it as a finding, and the viewer can show it.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    panic::{self, AssertUnwindSafe},
    sync::{Mutex, Once, PoisonError},
};

/// How the message of such a fault begins.
pub(super) const PREFIX: &str = "the host panicked";

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LATEST: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Does the work, or says where and why it panicked, without printing that.
pub(super) fn caught<T>(work: impl FnOnce() -> T) -> Result<T, &'static str> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CATCHING.get() {
                return usual(panic);
            }
            let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
            LATEST.set(format!("{PREFIX}{place}: {}", panic.payload_as_str().unwrap_or("?")));
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.map_err(|_| kept(LATEST.take()))
}

/// A fault's text lives for ever, so each distinct one is kept just once.
fn kept(message: String) -> &'static str {
    static MESSAGES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut messages = MESSAGES.lock().unwrap_or_else(PoisonError::into_inner);
    let known = messages.get(&*message).copied();
    let message = known.unwrap_or_else(|| message.leak());
    messages.insert(message);
    message
}
