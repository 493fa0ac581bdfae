//! Says which function of the host was running when the process crashed, or when the host called `exit`.
//!
//! The host shares our memory, so nothing can be trusted after that, and the process ends.

use std::cell::Cell;

/// What a thread is doing in a host.
#[derive(Clone, Copy)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum Visit {
    Loading,
    Callback { name: &'static str, frame: u32 },
}

thread_local! {
    static VISIT: Cell<Option<Visit>> = const { Cell::new(None) };
}

/// Notes that this thread is entering the host, or has left it.
pub fn note(visit: Option<Visit>) {
    VISIT.set(visit);
}

#[cfg(not(unix))]
pub fn watch() {}

#[cfg(unix)]
pub use unix::watch;

#[cfg(unix)]
mod unix {
    use std::{
        ffi::c_int,
        io::{Cursor, Write},
        mem, ptr,
        sync::OnceLock,
    };

    use camwheel_lab::{error::Status, files::abandon_unfinished};

    use super::{VISIT, Visit};

    const CRASHES: [(c_int, &str); 6] = [
        (libc::SIGSEGV, "crashed (SIGSEGV: a bad pointer, or too deep a stack)"),
        (libc::SIGBUS, "crashed (SIGBUS: a bad address, or a library that is cut short)"),
        (libc::SIGFPE, "crashed (SIGFPE: a division by zero, or one that overflows)"),
        (libc::SIGILL, "crashed (SIGILL: a trap, or a bad function pointer)"),
        (libc::SIGTRAP, "crashed (SIGTRAP: a trap)"),
        (libc::SIGABRT, "crashed (SIGABRT: `abort`, or a failed `assert`)"),
    ];

    /// What each of those signals did before.
    static EARLIER: OnceLock<[libc::sigaction; CRASHES.len()]> = OnceLock::new();

    pub fn watch() {
        // SAFETY: zeros are a valid `sigaction`, and the handlers do only what is safe in one.
        EARLIER.get_or_init(|| unsafe {
            libc::atexit(on_exit);
            CRASHES.map(|(signal, _)| {
                let [mut ours, mut earlier] = mem::zeroed::<[libc::sigaction; 2]>();
                ours.sa_sigaction = on_signal as *const () as libc::sighandler_t;
                // On the spare stack that Rust gives each thread, since the host may have used up the usual one.
                ours.sa_flags = libc::SA_ONSTACK;
                libc::sigaction(signal, &raw const ours, &raw mut earlier);
                earlier
            })
        });
    }

    /// A host that exits with 0 must not pass for a clean run.
    extern "C" fn on_exit() {
        end_if_in_host("called `exit`");
    }

    extern "C" fn on_signal(signal: c_int) {
        let Some(at) = CRASHES.iter().position(|crash| crash.0 == signal) else { return };
        end_if_in_host(CRASHES[at].1);
        // It is not the host's doing. The instruction fails again, and meets whatever was there before us.
        // SAFETY: this puts back what `sigaction` gave.
        EARLIER.get().inspect(|earlier| unsafe {
            libc::sigaction(signal, &raw const earlier[at], ptr::null_mut());
        });
    }

    /// The message takes no lock and no heap, either of which the host may have left broken.
    fn end_if_in_host(what: &str) {
        let Some(visit) = VISIT.get() else { return };
        let mut text = Cursor::new([0; 512]);
        _ = write!(text, "error: the host {what} ");
        _ = match visit {
            Visit::Loading => write!(text, "while it was being loaded"),
            Visit::Callback { name, frame: 0 } => write!(text, "in `{name}`, before frame 1"),
            Visit::Callback { name, frame } => write!(text, "in `{name}`, in frame {frame}"),
        };
        _ = writeln!(
            text,
            "\n  to see its line, put `gdb -ex run -ex bt --args` before this command"
        );
        let status = if matches!(visit, Visit::Loading) { Status::Unable } else { Status::Wrong };
        // SAFETY: that much of the buffer has been written.
        unsafe {
            libc::write(
                libc::STDERR_FILENO,
                text.get_ref().as_ptr().cast(),
                text.position() as usize,
            );
            abandon_unfinished();
            libc::_exit(status as c_int);
        }
    }
}
