//! Which errands are failing, so that the player tries the others first and comes back to them.

use super::{
    SECOND,
    goals::{Errand, Goal},
};

/// An errand that gets no nearer for this long has failed.
const ERRAND_PATIENCE: i32 = 8 * SECOND;

/// The errands that have been tried. Its clocks are in ticks.
#[derive(Debug, Default)]
pub struct Attempts {
    /// Since the level last got anywhere.
    efforts: Vec<Effort>,
    /// A goal is here once for each time.
    failures: Vec<Goal>,
}

#[derive(Debug)]
struct Effort {
    goal: Goal,
    /// The fewest nodes that its route has had left.
    shortest: usize,
    since_getting_nearer: i32,
}

impl Attempts {
    /// Gives every errand its full time again.
    pub fn take_heart(&mut self) {
        self.efforts.clear();
    }

    /// Notes a frame spent on a goal with so many nodes left, and tells whether there is still hope of it.
    pub fn pursue(&mut self, goal: Goal, length: usize, ticks: i32) -> bool {
        match self.efforts.iter_mut().find(|effort| effort.goal == goal) {
            Some(effort) if length >= effort.shortest => effort.since_getting_nearer += ticks,
            Some(effort) => (effort.shortest, effort.since_getting_nearer) = (length, 0),
            None => self.efforts.push(Effort { goal, shortest: length, since_getting_nearer: 0 }),
        }
        let has_failed = self.since_getting_nearer(goal) > ERRAND_PATIENCE;
        if has_failed {
            self.failures.push(goal);
            self.start_over(goal);
        }
        !has_failed
    }

    pub fn start_over(&mut self, goal: Goal) {
        self.efforts.retain(|effort| effort.goal != goal);
    }

    pub fn since_getting_nearer(&self, goal: Goal) -> i32 {
        let effort = self.efforts.iter().find(|effort| effort.goal == goal);
        effort.map_or(0, |effort| effort.since_getting_nearer)
    }

    /// The errand, put off for each of its failures.
    pub fn demoted(&self, errand: Errand) -> Errand {
        errand.after_failures(self.failures.iter().filter(|&&goal| goal == errand.goal).count())
    }
}
