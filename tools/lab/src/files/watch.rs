//! Noticing that files have been saved.
//!
//! It asks for their times and sizes, which is right however an editor replaces a file, and on any file system.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant, SystemTime},
};

const INTERVAL: Duration = Duration::from_millis(40);
/// A file's time comes from a coarser clock.
const FILE_CLOCK_LAG: Duration = Duration::from_millis(10);
const RETRY: Duration = Duration::from_millis(250);

/// `None` while there is no such file.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Calls `attempt` whenever one of the files has been saved, until it breaks. It gives the files that it has used, or
/// `None` if it has failed. `used` is that of a first attempt, which began at `read_at`.
///
/// What mends a failure may be a file that nothing has used yet, so until then it is also called several times a second.
pub fn whenever_saved<B>(
    mut used: Option<Vec<PathBuf>>,
    mut read_at: SystemTime,
    mut attempt: impl FnMut() -> ControlFlow<B, Option<Vec<PathBuf>>>,
) -> B {
    let mut watch = Watch::default();
    loop {
        used.iter().for_each(|files| watch.follow(files, read_at));
        watch.wait(used.is_none().then_some(RETRY));
        read_at = SystemTime::now();
        match attempt() {
            ControlFlow::Continue(files) => used = files,
            ControlFlow::Break(reason) => return reason,
        }
    }
}

/// Some files, as they were when last looked at.
#[derive(Debug, Default)]
struct Watch(Vec<(PathBuf, Stamp)>);

impl Watch {
    /// Watches these from now on. A save since they were read still counts.
    fn follow(&mut self, paths: &[PathBuf], read_at: SystemTime) {
        let lately = read_at - FILE_CLOCK_LAG..SystemTime::now();
        let stamp_when_read = |path: &PathBuf| match self.0.iter().find(|(known, _)| known == path)
        {
            Some(&(_, known)) => known,
            None => stamp(path).filter(|(saved, _)| !lately.contains(saved)),
        };
        self.0 = paths.iter().map(|path| (path.clone(), stamp_when_read(path))).collect();
    }

    fn has_changed(&mut self) -> bool {
        let changes =
            self.0.iter_mut().map(|(path, old)| std::mem::replace(old, stamp(path)) != *old);
        changes.filter(|&has_changed| has_changed).count() > 0
    }

    /// Returns once a file has changed and then been left alone, so that none is half written; or when patience ends.
    fn wait(&mut self, patience: Option<Duration>) {
        let (began, mut was_changing) = (Instant::now(), false);
        loop {
            thread::sleep(INTERVAL);
            let is_changing = self.has_changed();
            let is_due = was_changing || patience.is_some_and(|most| began.elapsed() >= most);
            if is_due && !is_changing {
                return;
            }
            was_changing = is_changing;
        }
    }
}
