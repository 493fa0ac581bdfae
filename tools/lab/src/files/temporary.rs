//! Files that are removed unless they are finished, even if the process is interrupted.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Locked while a file is made, renamed or removed, so that an interrupt sees each step whole.
static UNFINISHED: Mutex<Unfinished> =
    Mutex::new(Unfinished { paths: Vec::new(), is_watched: false });

struct Unfinished {
    paths: Vec<PathBuf>,
    is_watched: bool,
}

fn unfinished() -> MutexGuard<'static, Unfinished> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes them for a process that is crashing, and so waits for no lock.
pub fn abandon_unfinished() {
    if let Ok(unfinished) = UNFINISHED.try_lock() {
        unfinished.paths.iter().for_each(|path| _ = fs::remove_file(path));
    }
}

/// A file that is to take another's place.
pub struct Temporary {
    path: PathBuf,
    target: PathBuf,
}

impl Temporary {
    /// Makes it beside `target`, since a rename is atomic only within one file system.
    pub fn beside(target: PathBuf) -> io::Result<(File, Self)> {
        let mut unfinished = unfinished();
        if !unfinished.is_watched {
            #[cfg(unix)]
            interrupts::watch()?;
            unfinished.is_watched = true;
        }
        let folder = target.parent().unwrap_or(Path::new("."));
        let made = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let (file, path) = made.keep()?;
        unfinished.paths.push(path.clone());
        Ok((file, Self { path, target }))
    }

    pub fn persist(self) -> io::Result<()> {
        let _unfinished = unfinished();
        fs::rename(&self.path, &self.target)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut unfinished = unfinished();
        unfinished.paths.retain(|path| *path != self.path);
        // After `persist` there is nothing to remove.
        _ = fs::remove_file(&self.path);
    }
}

#[cfg(unix)]
mod interrupts {
    use std::{
        fs,
        io::{self, IsTerminal},
        thread,
    };

    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    /// From now on, an interrupt removes the unfinished files, and then ends the process as it would have.
    pub fn watch() -> io::Result<()> {
        let fatal =
            [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
        let mut signals = Signals::new(fatal)?;
        thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                let unfinished = super::unfinished();
                unfinished.paths.iter().for_each(|path| _ = fs::remove_file(path));
                _ = emulate_default_handler(signal);
            }
        })?;
        Ok(())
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
