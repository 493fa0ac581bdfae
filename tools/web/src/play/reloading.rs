//! Opening the target again whenever one of its files is saved.

use std::{path::PathBuf, sync::mpsc::Sender, time::Duration};

use camwheel_lab::{console::Transcript, files::Watch};

use super::{Event, Reopen};

/// What mends an error may be a file that no program has used yet, so a broken target is tried again this often.
const RETRY: Duration = Duration::from_millis(250);

pub fn watch(files: Vec<PathBuf>, reopen: Reopen<'_>, events: &Sender<Event>) {
    let (mut watch, mut is_broken) = (Watch::default(), false);
    watch.follow(&files);
    loop {
        watch.wait(is_broken.then_some(RETRY));
        let mut transcript = Transcript::default();
        let target = reopen(&mut transcript);
        is_broken = target.as_ref().map(|target| watch.follow(&target.files)).is_err();
        if events.send(Event::Reopened(Box::new(target), transcript.messages)).is_err() {
            return;
        }
    }
}
