//! Levels that are played in order, each beginning with what the last one left.

use serde_json::Value;

use crate::{
    error::Result,
    run::{Plan, Run},
};

/// What `run --campaign` plays.
pub struct Campaign {
    /// In order, each level's number and its run as if it were played alone.
    pub levels: Vec<(u32, Plan)>,
    /// What passes between them.
    pub rules: Box<dyn CampaignRules>,
}

/// A game's memory from one level to the next.
pub trait CampaignRules {
    /// Gives the next attempt at a level what is carried into it, as params, a seed or further inputs. The user's flags
    /// are already in the plan.
    fn enter(&mut self, level: u32, plan: &mut Plan) -> Result;

    /// Takes note of how that attempt ended.
    fn leave(&mut self, run: &Run<'_>) -> Result<Verdict>;
}

/// What follows an attempt at a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Another attempt.
    Again,
    /// The next level.
    Next {
        /// Whether this one was won.
        is_won: bool,
        /// The game's own columns of this one's row. Every level has the same.
        cells: Vec<(&'static str, Value)>,
    },
}
