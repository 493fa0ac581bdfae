//! Files that are removed unless they are finished, even if the process is interrupted.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Locked while a file is made, renamed or removed, so that an interrupt sees each step whole.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(super) fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes them for a process that is crashing, and so waits for no lock.
pub fn abandon_unfinished() {
    if let Ok(unfinished) = UNFINISHED.try_lock() {
        unfinished.iter().for_each(|path| _ = fs::remove_file(path));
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
        super::interrupts::watch()?;
        let folder = target.parent().unwrap_or(Path::new("."));
        let made = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let (file, path) = made.keep()?;
        unfinished.push(path.clone());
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
        unfinished.retain(|path| *path != self.path);
        // After `persist` there is nothing to remove.
        _ = fs::remove_file(&self.path);
    }
}
