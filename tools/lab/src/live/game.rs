//! A game in play, with its past: it plays on, goes back, and takes up an edited program.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use super::{
    reel::{Reel, ReelId},
    stage::{Stage, input_and_element},
    take::Take,
};
use crate::{
    error::{Error, Result},
    kit::Drawing,
    replay::Replay,
    run::{Carried, Ending, Plan, SavedState},
};

/// How much of its past a session keeps. The oldest goes first.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    /// The numbers in one reel, which take four bytes each here and eight in a browser.
    pub reel_numbers: usize,
    /// The numbers in all reels.
    pub numbers: usize,
    /// The reels. Each edit begins one.
    pub reels: usize,
    /// The bytes of all programs and snapshots.
    pub saved_bytes: usize,
    /// The frames and the changed words of input in one replay.
    pub replay_entries: usize,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            reel_numbers: 2_000_000,
            numbers: 8_000_000,
            reels: 32,
            saved_bytes: 64 << 20,
            replay_entries: 1_000_000,
        }
    }
}

/// There is always a take and a reel, and each take begins with a reel of its own.
pub struct Game {
    title: String,
    memory: Memory,
    stage: Stage,
    take: Take,
    earlier_takes: Vec<Take>,
    reel: Reel,
    earlier_reels: Vec<Reel>,
    reels_begun: u64,
    /// The inputs that a person has taken over.
    taken: BTreeSet<String>,
    /// Whether the person has handed even the target's own inputs to the autopilot.
    is_handed_back: bool,
}

impl Game {
    /// Plays `start`. Its reels' ids follow those of the game that it replaces.
    pub fn begin(
        title: &str,
        target: Rc<Plan>,
        memory: Memory,
        replaced: Option<&Self>,
    ) -> Result<Self> {
        let reels_begun = replaced.map_or(0, |game| game.reels_begun) + 1;
        Drawing::new(&target.view, target.kit.profile(), &target.program()?).check()?;
        let (mut take, mut stage) = Take::open(target, None)?;
        let reel = stage.act(|playing| {
            let reel = Reel::begin(ReelId(reels_begun), title, &take.target, playing, None);
            take.end_frame(&playing.run);
            reel
        });
        let mut game = Self {
            title: title.to_owned(),
            memory,
            stage,
            take,
            earlier_takes: Vec::new(),
            reel,
            earlier_reels: Vec::new(),
            reels_begun,
            taken: BTreeSet::new(),
            is_handed_back: false,
        };
        game.share_out_inputs().map(|()| game)
    }

    /// The program that is playing, as its files gave it.
    pub fn target(&self) -> &Rc<Plan> {
        &self.take.target
    }

    /// The earliest frame that it can go back to.
    fn first_frame(&self) -> u32 {
        self.earlier_reels.first().unwrap_or(&self.reel).film.first_frame
    }

    pub fn last_frame(&self) -> u32 {
        self.take.last_frame()
    }

    /// Whether it has played nothing but the target's own beginning.
    pub fn is_fresh(&self) -> bool {
        self.last_frame() == self.target().first_frame()
    }

    pub fn outcome(&self) -> Option<String> {
        self.stage.look(|playing| playing.run.ending().map(|ending| ending.outcome().to_owned()))
    }

    pub fn taken(&self) -> &BTreeSet<String> {
        &self.taken
    }

    pub fn is_on_autopilot(&self) -> bool {
        self.taken.is_empty() && self.stage.look(|playing| playing.run.session().has_autopilot())
    }

    /// The frames since the last edit.
    pub fn replay(&self) -> &Replay {
        self.take.recorder.replay()
    }

    pub fn reels(&mut self) -> impl Iterator<Item = &mut Reel> {
        self.earlier_reels.iter_mut().chain([&mut self.reel])
    }

    /// Tells a new stage who sets each input: the person, else the target, else the autopilot.
    fn share_out_inputs(&mut self) -> Result {
        let target = &self.take.target;
        let planned = BTreeSet::from_iter(target.steered_inputs());
        self.stage.act(|playing| {
            let run = &mut playing.run;
            if target.autopilot {
                run.engage_autopilot()?;
            }
            for input in planned {
                if self.is_handed_back {
                    run.hold_input(input);
                } else {
                    run.take_from_autopilot(input);
                }
            }
            for input in &self.taken {
                run.hold_input(input);
                run.take_from_autopilot(input);
            }
            if target.autopilot && !self.taken.is_empty() {
                playing.release_inputs(target, &self.taken);
            }
            Ok(())
        })
    }

    pub fn hand_back(&mut self) -> Result {
        if !self.target().autopilot {
            return Err(Error::unable("this game has no autopilot"));
        }
        (self.taken, self.is_handed_back) = (BTreeSet::new(), true);
        self.share_out_inputs()
    }

    /// Sets inputs, which from now on are the person's. It passes over those that an edit has removed.
    pub fn steer(&mut self, words: &BTreeMap<String, i32>) -> Result {
        let target = &self.take.target;
        self.stage.act(|playing| {
            for (control, &word) in words {
                let (input, _) = input_and_element(control);
                if !playing.has_input(input) {
                    continue;
                }
                if !self.taken.contains(input) {
                    if target.autopilot {
                        playing.release_inputs(target, &self.taken);
                    }
                    self.taken.insert(input.to_owned());
                    playing.run.hold_input(input);
                    playing.run.take_from_autopilot(input);
                }
                playing.set(control, word)?;
            }
            Ok(())
        })
    }

    /// Plays so many frames, unless the run ends first.
    pub fn play(&mut self, frames: u32) -> Result {
        for _ in 0..frames {
            if self.outcome().is_some() {
                break;
            }
            self.make_room()?;
            self.stage.act(|playing| {
                self.reel.play(playing);
                self.take.end_frame(&playing.run);
            });
        }
        self.stage.look(|playing| self.reel.sum_up(playing));
        Ok(())
    }

    /// Begins another take or another reel, if this one is full.
    fn make_room(&mut self) -> Result {
        let is_take_full = self.take.recorder.entries() > self.memory.replay_entries;
        if !is_take_full && !self.is_reel_full() {
            return Ok(());
        }
        self.stage.look(|playing| self.reel.sum_up(playing));
        if is_take_full {
            self.carry_over(Rc::clone(self.target()))?;
        } else {
            self.reels_begun += 1;
            let next = self.stage.look(|playing| self.reel.next(ReelId(self.reels_begun), playing));
            self.earlier_reels.push(std::mem::replace(&mut self.reel, next));
        }
        self.forget_the_oldest();
        Ok(())
    }

    /// Snapshots go only with their reel, so they fill it too.
    fn is_reel_full(&self) -> bool {
        self.reel.film.numbers() > self.memory.reel_numbers
            || self.take.snapshot_bytes_after(self.reel.film.first_frame)
                > self.memory.saved_bytes / 4
    }

    fn forget_the_oldest(&mut self) {
        // A reel of one frame would outlast its take.
        while self
            .earlier_reels
            .first()
            .is_some_and(|oldest| oldest.film.frames.len() == 1 || self.is_over_budget())
        {
            self.earlier_reels.remove(0);
            let first = self.first_frame();
            self.earlier_takes.retain(|take| take.last_frame() > first);
            self.earlier_takes.first_mut().unwrap_or(&mut self.take).forget_before(first);
        }
    }

    fn is_over_budget(&self) -> bool {
        let reels = self.earlier_reels.iter().chain([&self.reel]);
        let takes = self.earlier_takes.iter().chain([&self.take]);
        let earlier_entries = self.earlier_takes.iter().map(|take| take.recorder.entries());
        reels.clone().count() > self.memory.reels
            || reels.map(|reel| reel.film.numbers()).sum::<usize>() > self.memory.numbers
            || takes.map(Take::bytes).sum::<usize>() > self.memory.saved_bytes
            || earlier_entries.sum::<usize>() > 2 * self.memory.replay_entries
    }

    /// Forgets the frames after this one, and the edits that came in or after it.
    pub fn go_back(&mut self, frame: u32) -> Result {
        if !(self.first_frame()..=self.last_frame()).contains(&frame) {
            return Err(Error::unable(format_args!("the session does not hold frame {frame}")));
        }
        let earlier = self.earlier_takes.iter().position(|take| take.last_frame() >= frame);
        self.stage = earlier.map_or(&self.take, |at| &self.earlier_takes[at]).stage_at(frame)?;
        if let Some(take) = earlier.and_then(|at| self.earlier_takes.drain(at..).next()) {
            self.take = take;
        }
        self.take.cut_after(frame);
        while self.reel.film.first_frame >= frame
            && let Some(earlier) = self.earlier_reels.pop()
        {
            self.reel = earlier;
        }
        self.stage.look(|playing| self.reel.cut_back_to(playing));
        self.share_out_inputs()
    }

    /// Goes on with another program, and gives what that dropped or restarted. After a fault it goes on from the frame
    /// before. If the state cannot be carried over, the old program stays.
    pub fn take_up(&mut self, target: Rc<Plan>) -> Result<Vec<Carried>> {
        let has_failed = self.stage.look(|it| matches!(it.run.ending(), Some(Ending::Failed(_))));
        let frame = self.last_frame().saturating_sub(has_failed.into()).max(self.first_frame());
        if frame == target.first_frame() {
            *self = Self::begin(&self.title, target, self.memory, Some(self))?;
            return Ok(Vec::new());
        }
        // An edit that nothing has been played with costs the state nothing.
        if has_failed || frame == self.take.first_frame() {
            self.go_back(frame)?;
        }
        let carried = self.carry_over(target)?;
        self.forget_the_oldest();
        Ok(carried)
    }

    fn carry_over(&mut self, target: Rc<Plan>) -> Result<Vec<Carried>> {
        let snapshot = self.stage.look(|playing| playing.run.snapshot())?;
        let from = SavedState { frame: self.last_frame(), snapshot };
        let (mut take, mut stage) = Take::open(target, Some(from))?;
        self.reels_begun += 1;
        let (id, earlier) = (ReelId(self.reels_begun), Some(&self.reel));
        let (reel, carried) = stage.act(|playing| {
            let reel = Reel::begin(id, &self.title, &take.target, playing, earlier);
            take.end_frame(&playing.run);
            (reel, playing.run.carried().to_vec())
        });
        self.stage = stage;
        self.earlier_takes.push(std::mem::replace(&mut self.take, take));
        self.earlier_reels.push(std::mem::replace(&mut self.reel, reel));
        self.share_out_inputs().map(|()| carried)
    }
}
