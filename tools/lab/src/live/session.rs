//! One game, and the tabs that watch and drive it.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use anstream::adapter::strip_str;

use super::{
    Controls, Memory,
    game::Game,
    messages::{
        Advance, AutopilotStatus, MAX_FRAMES_A_REQUEST, Notice, NoticeKind, Request, Status, Update,
    },
};
use crate::{
    console::Console,
    error::{Error, Result},
    files::{Kind, OutputFile},
    run::Plan,
    target::Target,
};

/// One of the pages that are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabId(pub u64);

/// A game that is played live.
pub struct Session {
    title: String,
    memory: Memory,
    /// Where replays go.
    folder: PathBuf,
    game: Game,
    controls: Controls,
    /// The last program that compiled. It is the one that plays, unless the state could not be carried over to it.
    latest: Rc<Plan>,
    watched: Vec<String>,
    compile_error: Option<String>,
    carrying_error: Option<String>,
    driver: Option<TabId>,
    has_been_driven: bool,
    notice: Option<Notice>,
}

fn plain(text: impl ToString) -> String {
    strip_str(text.to_string().trim_end()).to_string()
}

fn names(files: &[PathBuf]) -> Vec<String> {
    files.iter().map(|file| file.display().to_string()).collect()
}

impl Session {
    /// Plays the target's `start`.
    pub fn new(title: &str, target: Target, folder: &Path, memory: Memory) -> Result<Self> {
        let latest = Rc::new(target.plan);
        Ok(Self {
            title: title.to_owned(),
            memory,
            folder: folder.to_owned(),
            game: Game::begin(title, Rc::clone(&latest), memory, None)?,
            controls: Controls::of(&latest)?,
            latest,
            watched: names(&target.files),
            compile_error: None,
            carrying_error: None,
            driver: None,
            has_been_driven: false,
            notice: None,
        })
    }

    /// Obeys a tab's request, and gives its update. Both are JSON. The console hears of edits and saves too.
    pub fn answer(
        &mut self,
        tab: TabId,
        request: &str,
        console: &mut dyn Console,
    ) -> Result<String> {
        let request = serde_json::from_str(request)
            .map_err(|error| Error::unable(format_args!("not a request: {error}")));
        if let Err(refusal) = request.and_then(|request| self.obey(tab, request, console)) {
            self.announce(NoticeKind::Refused, plain(refusal), Vec::new());
        }
        let status = Status {
            is_driver: self.driver == Some(tab),
            has_driver: self.driver.is_some(),
            taken: self.game.taken().iter().cloned().collect(),
            is_fresh: !self.has_been_driven,
            ending: self.game.outcome(),
            autopilot: match self.game.target().autopilot {
                false => AutopilotStatus::None,
                true if self.game.is_on_autopilot() => AutopilotStatus::On,
                true => AutopilotStatus::Off,
            },
            watched: &self.watched,
            controls: &self.controls,
            error: self.compile_error.as_deref().or(self.carrying_error.as_deref()),
            notice: self.notice.as_ref(),
        };
        let kept = self.game.reels().map(|reel| reel.id).collect();
        let reels = self.game.reels().filter_map(|reel| reel.news_for(tab)).collect();
        serde_json::to_string(&Update { reels, kept, status }).map_err(Error::unable)
    }

    /// The game stays where it is, for the next tab.
    pub fn close(&mut self, tab: TabId) {
        self.driver.take_if(|driver| *driver == tab);
        self.game.reels().for_each(|reel| reel.forget(tab));
    }

    /// Takes the target as its files now are, with the compiler's warnings. After an error the old program plays on.
    pub fn reload(&mut self, target: Result<Target>, warnings: &str, console: &mut dyn Console) {
        let Target { plan, files } = match target {
            Ok(target) => target,
            Err(error) => {
                if self.compile_error.replace(plain(&error)) != self.compile_error {
                    console.report(&error);
                }
                return;
            }
        };
        let was_broken = self.compile_error.take().is_some();
        self.watched = names(&files);
        if plan != *self.latest {
            self.latest = Rc::new(plan);
            self.take_up_latest(warnings, console);
        } else if was_broken {
            console.note("the program is as it was before the error");
        }
    }

    fn obey(&mut self, tab: TabId, request: Request, console: &mut dyn Console) -> Result {
        match request {
            Request::Look => Ok(()),
            Request::Advance(advance) => self.advance(tab, advance, console),
            Request::Restart => {
                let latest = Rc::clone(&self.latest);
                self.game = Game::begin(&self.title, latest, self.memory, Some(&self.game))?;
                (self.driver, self.carrying_error) = (Some(tab), None);
                self.controls = Controls::of(&self.latest)?;
                Ok(())
            }
            Request::Autopilot => self.game.hand_back(),
            Request::Save => self.save(console),
        }
    }

    fn advance(&mut self, tab: TabId, advance: Advance, console: &mut dyn Console) -> Result {
        if advance.claims {
            (self.driver, self.has_been_driven) = (Some(tab), true);
        }
        if self.driver != Some(tab) {
            return Ok(());
        }
        // A later frame is no mistake: an edit after a fault goes back one, before the tab has heard.
        if advance.from < self.game.last_frame() {
            self.game.go_back(advance.from)?;
            self.take_up_latest("", console);
        }
        self.game.steer(&advance.inputs)?;
        self.game.play(advance.frames.min(MAX_FRAMES_A_REQUEST))
    }

    fn take_up_latest(&mut self, warnings: &str, console: &mut dyn Console) {
        self.carrying_error = None;
        if !Rc::ptr_eq(self.game.target(), &self.latest) {
            match self.game.take_up(Rc::clone(&self.latest)) {
                Ok(carried) => {
                    let frame = self.game.last_frame();
                    let text = match carried.len() {
                        _ if self.game.is_fresh() => "reloaded, and begun again".to_owned(),
                        0 => format!("reloaded in frame {frame}; nothing was dropped or restarted"),
                        _ => format!("reloaded in frame {frame}, with these changes to the state"),
                    };
                    let warnings = Some(plain(warnings)).filter(|text| !text.is_empty());
                    let lines = carried.iter().map(plain).chain(warnings).collect();
                    self.announce(NoticeKind::Reloaded, text, lines).tell(console);
                }
                Err(cause) => {
                    let error = format!(
                        "the game cannot go on with the edited program: {}\n  the old one plays on until you restart",
                        plain(cause)
                    );
                    console.error(&error);
                    self.carrying_error = Some(error);
                }
            }
        }
        match Controls::of(self.game.target()) {
            Ok(controls) => self.controls = controls,
            Err(error) => self.carrying_error = Some(plain(error)),
        }
    }

    /// Each replay gets a name that no file has.
    fn save(&mut self, console: &mut dyn Console) -> Result {
        let stem = Path::new(&self.title).file_stem().unwrap_or_default().to_string_lossy();
        let mut paths = (1_u64..).map(|number| self.folder.join(format!("{stem}-{number}.replay")));
        let path = paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        let replay = self.game.replay();
        let no_inputs: &[&Path] = &[];
        OutputFile::create(&path, Kind::Replay, no_inputs)?.commit_with(&replay.to_bytes()?)?;
        let (first, last) = (replay.plan.first_frame(), replay.plan.frames);
        let text = format!("saved frames {first} to {last} as {}", path.display());
        let why = (first > self.game.target().first_frame()).then(|| {
            format!("a replay holds one program, so it begins with the state in which this one took over, in frame {first}")
        });
        self.announce(NoticeKind::Saved, text, Vec::from_iter(why)).tell(console);
        Ok(())
    }

    fn announce(&mut self, kind: NoticeKind, text: String, lines: Vec<String>) -> &Notice {
        let serial = self.notice.as_ref().map_or(0, |last| last.serial) + 1;
        self.notice.insert(Notice { serial, kind, text, lines })
    }
}

impl Notice {
    fn tell(&self, console: &mut dyn Console) {
        console.note(self.lines.iter().fold(self.text.clone(), |all, line| all + "\n  " + line));
    }
}
