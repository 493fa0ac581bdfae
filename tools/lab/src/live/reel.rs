//! A stretch of a session as the page shows it, and what each tab has yet to be sent of it.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;

use super::{TabId, stage::Playing};
use crate::{
    run::{Ending, Finding, Plan},
    view::{self, Camera, Film, Frame, Row, Scripts},
};

/// Tells one reel of a session from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ReelId(pub u64);

pub struct Reel {
    pub id: ReelId,
    pub film: Film,
    header: Value,
    findings: Vec<Finding>,
    tables: Value,
    scripts: Scripts,
    /// How many rows of threads `scripts` was made for.
    rows_listed: usize,
    outcome: Option<String>,
    result: Option<String>,
    sent: HashMap<TabId, Sent>,
}

/// How much of each list a tab has.
#[derive(Clone, Copy, Default)]
struct Sent {
    frames: usize,
    texts: usize,
    threads: usize,
    is_current: bool,
}

/// What a tab lacks of a reel.
#[derive(Serialize)]
pub struct News<'a> {
    id: ReelId,
    #[serde(skip_serializing_if = "Option::is_none")]
    header: Option<&'a Value>,
    /// The index of the first of `frames`.
    at: usize,
    frames: &'a [Frame],
    texts: Vec<&'a String>,
    threads: Vec<&'a Row>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scripts: Option<&'a Scripts>,
    words: usize,
    tables: &'a Value,
    findings: Vec<Value>,
    outcome: Option<&'a str>,
    result: Option<&'a str>,
}

impl Playing<'_> {
    /// Plays a frame, or `start`, onto a film.
    fn play_onto(&mut self, film: &mut Film) {
        let mut camera = Camera::new(self.legend, film);
        self.run.advance(&mut (&mut camera, &mut self.checker));
        self.checker.end_frame(&self.run);
        camera.end_frame(&self.run);
    }
}

impl Reel {
    /// Plays the beginning of a run.
    pub fn begin(
        id: ReelId,
        title: &str,
        plan: &Plan,
        playing: &mut Playing<'_>,
        earlier: Option<&Self>,
    ) -> Self {
        let mut film = match earlier {
            Some(earlier) => Film::after(&earlier.film, playing.legend),
            None => Film::new(playing.legend),
        };
        playing.play_onto(&mut film);
        let header = view::header(title, plan, &playing.run, playing.legend, &film);
        Self::of(id, film, header, playing)
    }

    /// The next reel of the same run. Its first frame is this one's last, without the events.
    pub fn next(&self, id: ReelId, playing: &Playing<'_>) -> Self {
        let mut film = Film::after(&self.film, playing.legend);
        Camera::new(playing.legend, &mut film).end_frame(&playing.run);
        let mut header = self.header.clone();
        header["firstFrame"] = film.first_frame.into();
        Self::of(id, film, header, playing)
    }

    fn of(id: ReelId, film: Film, header: Value, playing: &Playing<'_>) -> Self {
        let mut reel = Self {
            id,
            film,
            header,
            findings: Vec::new(),
            tables: Value::Null,
            scripts: Scripts::new(),
            rows_listed: 0,
            outcome: None,
            result: None,
            sent: HashMap::new(),
        };
        reel.sum_up(playing);
        reel
    }

    /// Plays the next frame. [`sum_up`](Self::sum_up) follows the last of several.
    pub fn play(&mut self, playing: &mut Playing<'_>) {
        playing.play_onto(&mut self.film);
    }

    /// Takes what the run has come to by now.
    pub fn sum_up(&mut self, Playing { legend, run, checker }: &Playing<'_>) {
        for found in checker.findings() {
            let is_new = found.incident.frame >= self.film.first_frame
                && self.findings.iter().all(|known| known.signature != found.signature);
            if is_new && found.signature.class.is_error() {
                self.findings.push(found.clone());
            }
        }
        if self.rows_listed != self.film.threads.rows.len() {
            self.rows_listed = self.film.threads.rows.len();
            self.scripts = self.film.threads.scripts(legend);
        }
        self.tables = view::tables(run, legend);
        self.result = run.result();
        self.outcome = run.ending().map(Ending::outcome).map(str::to_owned);
        self.sent.values_mut().for_each(|sent| sent.is_current = false);
    }

    /// Forgets the frames after the one that the run has gone back to.
    pub fn cut_back_to(&mut self, playing: &Playing<'_>) {
        let last = playing.run.world().frame();
        self.film.cut_after(last);
        self.findings.retain(|finding| finding.incident.frame <= last);
        let frames = self.film.frames.len();
        self.sent.values_mut().for_each(|sent| sent.frames = sent.frames.min(frames));
        self.sum_up(playing);
    }

    /// What the tab lacks, which from now on it is taken to have.
    pub fn news_for(&mut self, tab: TabId) -> Option<News<'_>> {
        let Film { frames, texts, threads, .. } = &self.film;
        let all = Sent {
            frames: frames.len(),
            texts: texts.len(),
            threads: threads.rows.len(),
            is_current: true,
        };
        let earlier = self.sent.insert(tab, all);
        let had = earlier.unwrap_or_default();
        (!had.is_current).then(|| News {
            id: self.id,
            header: earlier.is_none().then_some(&self.header),
            at: had.frames,
            frames: &frames[had.frames..],
            texts: texts[had.texts..].iter().collect(),
            threads: threads.rows[had.threads..].iter().collect(),
            scripts: (earlier.is_none() || had.threads < all.threads).then_some(&self.scripts),
            words: self.film.words(),
            tables: &self.tables,
            findings: self.findings.iter().map(view::describe).collect(),
            outcome: self.outcome.as_deref(),
            result: self.result.as_deref(),
        })
    }

    pub fn forget(&mut self, tab: TabId) {
        self.sent.remove(&tab);
    }
}
