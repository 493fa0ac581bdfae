//! What an interrupt does: it removes the unfinished files, and then ends the process as it would have.

use std::{
    io,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

static IS_WATCHED: Mutex<bool> = Mutex::new(false);
static DEFERS: AtomicBool = AtomicBool::new(false);
/// When a deferred Ctrl-C came.
static INTERRUPTED: OnceLock<Instant> = OnceLock::new();

/// From now on, the first Ctrl-C only makes [`is_interrupted`] true. That needs Unix.
pub fn defer_interrupt() -> io::Result<()> {
    DEFERS.store(true, Ordering::Relaxed);
    watch()
}

/// Whether the user has asked for the work to be wound up.
pub fn is_interrupted() -> bool {
    INTERRUPTED.get().is_some()
}

pub(super) fn watch() -> io::Result<()> {
    let mut is_watched = IS_WATCHED.lock().unwrap_or_else(PoisonError::into_inner);
    if !*is_watched {
        #[cfg(unix)]
        unix::watch()?;
        *is_watched = true;
    }
    Ok(())
}

#[cfg(unix)]
mod unix {
    use std::{
        fs,
        io::{self, IsTerminal},
        sync::atomic::Ordering,
        thread,
        time::{Duration, Instant},
    };

    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    use super::{DEFERS, INTERRUPTED};
    use crate::files::temporary;

    /// `timeout` sends its signal twice, to the process and to its group. Two as close as this are one.
    const ECHO: Duration = Duration::from_millis(250);

    pub fn watch() -> io::Result<()> {
        let fatal =
            [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
        let mut signals = Signals::new(fatal)?;
        thread::Builder::new().spawn(move || {
            for signal in signals.forever().filter(|&signal| !is_deferred(signal)) {
                let unfinished = temporary::unfinished();
                unfinished.iter().for_each(|path| _ = fs::remove_file(path));
                _ = emulate_default_handler(signal);
            }
        })?;
        Ok(())
    }

    fn is_deferred(signal: i32) -> bool {
        signal == SIGINT
            && DEFERS.load(Ordering::Relaxed)
            && INTERRUPTED.get_or_init(Instant::now).elapsed() < ECHO
    }

    /// A run under `nohup` must outlive its terminal. Where there is no `/proc`, `nohup` shows in a redirected stderr.
    fn is_ignored(signal: i32) -> bool {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
            Some(mask) => mask & (1 << (signal - 1)) != 0,
            None => signal == SIGHUP && !io::stderr().is_terminal(),
        }
    }
}
