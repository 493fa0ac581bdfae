//! The recorder, in memory that the caller gives it.

use core::{cell::RefCell, ffi::c_void, iter, ptr};

use camwheel_abi::{Memory, store, text};
use camwheel_runtime::{
    Observer, Stage, StateHash, World,
    recording::{Buffer, Recorder, Sink, Status, memory_words},
};

use crate::run::{Run, attempt};

type Write = unsafe extern "C" fn(*const c_void, usize, *mut c_void) -> bool;

enum Destination {
    Buffer(Buffer<'static>),
    Function(Write, *mut c_void),
}

impl Sink for Destination {
    fn write(&mut self, bytes: &[u8]) -> bool {
        match self {
            Self::Buffer(buffer) => buffer.write(bytes),
            // SAFETY: C gave this function for these arguments.
            Self::Function(write, user) => unsafe {
                write(bytes.as_ptr().cast(), bytes.len(), *user)
            },
        }
    }
}

type Placed = RefCell<Recorder<'static, Destination>>;

/// A recorder behind `dyn`, so that a game that never records links none of it.
pub trait Tape {
    fn beginning(&self, world: &World<'_>, stage: Stage<'_>);
    fn ended(&self, world: &World<'_>, has_failed: bool, hash: &dyn Fn() -> StateHash);
    /// Its status, and the bytes in its buffer. `None` inside its sink.
    fn progress(&self) -> Option<(Status, *const [u8])>;
}

impl Tape for Placed {
    fn beginning(&self, world: &World<'_>, stage: Stage<'_>) {
        _ = self.try_borrow_mut().map(|mut recorder| recorder.beginning(world, stage));
    }

    fn ended(&self, world: &World<'_>, has_failed: bool, hash: &dyn Fn() -> StateHash) {
        _ = self.try_borrow_mut().map(|mut recorder| recorder.ended(world, has_failed, hash));
    }

    fn progress(&self) -> Option<(Status, *const [u8])> {
        let recorder = self.try_borrow().ok()?;
        let bytes = match recorder.sink() {
            Destination::Buffer(buffer) => buffer.bytes(),
            Destination::Function(..) => &[],
        };
        Some((recorder.status(), bytes))
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_recorder_bytes(run: Option<&Run>) -> usize {
    let words = |run: &Run| memory_words(run.handle.program.shape());
    run.map_or(0, |run| {
        align_of::<Placed>() - 1 + size_of::<Placed>() + words(run) * size_of::<i32>()
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_record(
    run: Option<&Run>,
    memory: *mut c_void,
    memory_bytes: usize,
    frames_per_hash: u32,
    sink: Option<Write>,
    user: *mut c_void,
) -> bool {
    attempt(run, |run| {
        let (engine, needed) = (run.idle_engine()?, camwheel_recorder_bytes(Some(run)));
        if run.has_played.get() {
            return run.handle.refuse("a recording must begin before the run does");
        }
        let Some(spare) = memory_bytes.checked_sub(needed).filter(|_| !memory.is_null()) else {
            return run.handle.refuse(format_args!("the recorder needs {needed} bytes of memory"));
        };
        run.tape.set(None);
        let words = iter::repeat_n(0, memory_words(run.handle.program.shape()));
        // SAFETY: these are the parts that `camwheel_recorder_bytes` counts, then the rest of the caller's memory.
        unsafe {
            let destination = match sink {
                Some(write) => Destination::Function(write, user),
                None => {
                    Destination::Buffer(Buffer::new(text::buffer(memory.byte_add(needed), spare)))
                }
            };
            let memory = &mut Memory(memory.cast());
            let place =
                memory.take(iter::once(core::mem::MaybeUninit::<Placed>::uninit())).first_mut()?;
            let recorder =
                run.handle.accept(Recorder::new(&engine, memory.take(words), destination))?;
            run.tape.set(Some(place.write(RefCell::new(recorder.hashing_every(frames_per_hash)))));
        }
        camwheel_is_recording(Some(run)).then_some(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_is_recording(run: Option<&Run>) -> bool {
    attempt(run, |run| match run.tape.get().map(Tape::progress) {
        None => run.handle.refuse("`camwheel_record` has not been called"),
        Some(None | Some((Status::Recording, _))) => Some(()),
        Some(Some((Status::Full, _))) => run.handle.refuse("the recording has no more room"),
        Some(Some(_)) => {
            run.handle.refuse("the recording ended when the run was restored or started again")
        }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_recording(run: Option<&Run>, bytes: *mut usize) -> *const c_void {
    let recorded = run.and_then(|run| run.tape.get()?.progress()).map(|(_, recorded)| recorded);
    let recorded = recorded.filter(|recorded| !recorded.is_empty());
    // SAFETY: the caller's promise.
    unsafe { store(bytes, recorded.map_or(0, |recorded| recorded.len())) };
    recorded.map_or(ptr::null(), |recorded| recorded.cast())
}
