//! Snapshots, and taking one into an edited program.

use core::ffi::{c_char, c_void};

use camwheel_abi::{Host, store, text};
use camwheel_runtime::{Change, Engine, Extras, Ref, SnapshotError};

use crate::run::{Run, attempt};

/// The longest sentence of a report, with its zero.
const SENTENCE_BYTES: usize = 192;
/// The same for the name of what happened.
const HAPPENING_BYTES: usize = 24;

type Reporter = unsafe extern "C" fn(*const c_char, *const c_char, *mut c_void);
type Follower = unsafe extern "C" fn(*const Moves<'_>, *mut c_void);

/// What a `camwheel_moves *` points to.
pub struct Moves<'m>(&'m dyn Fn(Ref) -> Ref);

impl Run {
    fn restore(
        &self,
        restore: impl FnOnce(&mut Engine<'static, Host>) -> Result<(), SnapshotError>,
    ) -> Option<()> {
        let restored = restore(&mut *self.idle_engine()?);
        self.handle.accept(restored)?;
        self.has_played.set(true);
        Some(())
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_snapshot(
    run: Option<&Run>,
    buffer: *mut c_void,
    buffer_bytes: usize,
    bytes: *mut usize,
) -> bool {
    attempt(run, |run| {
        let engine = run.idle_engine()?;
        let needed = engine.snapshot_bytes();
        // Rust can be lent the buffer only once it is zeroed. It may hold the last good save, so the engine is asked first.
        let will_fit = needed <= buffer_bytes
            && engine.snapshot(&mut []) == Err(SnapshotError::BufferTooSmall(needed));
        // SAFETY: the caller's promise.
        unsafe {
            store(bytes, needed);
            let buffer = text::buffer(buffer, if will_fit { needed } else { 0 });
            run.handle.accept(engine.snapshot(buffer).map(drop))
        }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_restore(
    run: Option<&Run>,
    snapshot: *const c_void,
    bytes: usize,
) -> bool {
    // SAFETY: the caller's promise.
    unsafe { camwheel_restore_reporting(run, snapshot, bytes, None, None, core::ptr::null_mut()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_restore_exact(
    run: Option<&Run>,
    snapshot: *const c_void,
    bytes: usize,
) -> bool {
    // SAFETY: the caller's promise.
    attempt(run, |run| {
        run.restore(|engine| engine.restore_exact(unsafe { text::bytes(snapshot, bytes) }))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_restore_reporting(
    run: Option<&Run>,
    snapshot: *const c_void,
    bytes: usize,
    reporter: Option<Reporter>,
    follower: Option<Follower>,
    user: *mut c_void,
) -> bool {
    let report = &mut |change: Change<'_>| {
        let Some(reporter) = reporter else { return };
        let (mut what, mut sentence) = ([0; HAPPENING_BYTES], [0; SENTENCE_BYTES]);
        text::write(&mut what, change.what.name());
        text::write(&mut sentence, change);
        // SAFETY: C gave this function for these arguments.
        unsafe { reporter(what.as_ptr().cast(), sentence.as_ptr().cast(), user) }
    };
    // SAFETY: the same.
    let mut follow = follower
        .map(|follower| move |moved: &dyn Fn(Ref) -> Ref| unsafe { follower(&Moves(moved), user) });
    let extras = Extras { saved_by: None, follower: follow.as_mut().map(|follow| follow as _) };
    // SAFETY: the caller's promise.
    let snapshot = unsafe { text::bytes(snapshot, bytes) };
    attempt(run, |run| run.restore(|engine| engine.restore_with(snapshot, extras, report)))
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_moved(moves: Option<&Moves<'_>>, entity: i32) -> i32 {
    moves.map_or(entity, |Moves(moved)| moved(Ref::from_word(entity)).to_word())
}
