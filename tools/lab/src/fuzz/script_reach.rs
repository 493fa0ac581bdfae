//! Which instructions of a program's scripts a campaign's runs have come to.

use std::collections::{BTreeSet, HashSet};

use serde::Serialize;

use super::Share;
use crate::{
    program::{FormatId, Legend},
    run::Feature,
};

/// How much of one format's scripts has run.
#[derive(Clone, Debug, Serialize)]
pub struct ScriptReach {
    /// The format's name.
    pub format: String,
    /// Of the instructions that can be reached from its entries, or from any that ran.
    #[serde(flatten)]
    pub instructions: Share,
    /// In order.
    pub unreached: Vec<Stretch>,
}

/// Instructions that lie one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Stretch {
    /// The address of the first.
    pub first: u32,
    /// That of the last.
    pub last: u32,
    /// How many there are.
    pub instructions: usize,
}

impl ScriptReach {
    /// One for each format.
    pub(super) fn all(legend: &Legend<'_>, seen: &HashSet<Feature>) -> Vec<Self> {
        legend.formats().map(|(id, _)| Self::of(id, legend, seen)).collect()
    }

    fn of(format: FormatId, legend: &Legend<'_>, seen: &HashSet<Feature>) -> Self {
        let ran = BTreeSet::from_iter(seen.iter().filter_map(|feature| match *feature {
            Feature::Script(at, ..) if at.format == format => Some(at.address),
            _ => None,
        }));
        let map = legend.script_map(format, ran.iter().copied());
        let missed = Vec::from_iter(map.instructions().filter(|it| !ran.contains(&it.start)));
        let stretches = missed.chunk_by(|one, next| one.end == next.start).map(|all| Stretch {
            first: all[0].start,
            last: all[all.len() - 1].start,
            instructions: all.len(),
        });
        Self {
            format: legend.format(format).name.clone(),
            instructions: map.instructions().map(|it| ran.contains(&it.start)).collect(),
            unreached: stretches.collect(),
        }
    }
}
