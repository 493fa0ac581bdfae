//! The script threads of a run: those that a game's kit describes, and those of declared formats.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use serde::Serialize;

use crate::{
    program::{FormatId, Legend, ScriptAddress},
    run::{Ending, Run},
};

/// How many instructions the page shows on each side of a thread's.
const NEIGHBOURS: usize = 3;
/// What a browser spends on a row, as numbers.
const ROW_COST: usize = 16;

/// A thread at one place, in as many frames as it is there.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Row {
    /// Its name, or all that a kit says of it.
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    slot: Option<u16>,
    /// A format's number, and an address.
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<(u16, u32)>,
    #[serde(rename = "hasFailed", skip_serializing_if = "std::ops::Not::not")]
    has_failed: bool,
}

/// Every row so far. A frame has their indices.
#[derive(Default)]
pub struct Threads {
    pub rows: IndexSet<Row>,
    /// Where threads were started, which is how the instructions before theirs are found.
    entries: BTreeSet<ScriptAddress>,
}

/// For each format, the instructions that its rows are at or near, in order.
pub type Scripts = BTreeMap<u16, Vec<(u32, String)>>;

impl Threads {
    /// The rows of the frame that has just been played.
    pub fn take(&mut self, run: &Run<'_>, legend: &Legend<'_>) -> Vec<i32> {
        let described = run.session().threads().into_iter();
        let mut rows = Vec::from_iter(described.map(|text| Row {
            text,
            slot: None,
            at: None,
            has_failed: false,
        }));
        let row = |text, slot, at: ScriptAddress, has_failed| Row {
            text,
            slot,
            at: Some((at.format.0, at.address)),
            has_failed,
        };
        let mut threads = legend.script_threads(run.world());
        let entries = threads.iter().map(|it| ScriptAddress { address: it.entry, ..it.at });
        self.entries.extend(entries);
        if let Some(Ending::Failed(failure)) = run.ending() {
            for at in legend.running_scripts(run.world()) {
                let format = legend.format(at.format);
                let slot = failure.slot.filter(|_| format.thread.is_field);
                // The state does not say which of an array of threads was running.
                threads.retain(|it| {
                    (it.at.format, it.slot) != (at.format, slot) || !it.indices.is_empty()
                });
                rows.push(row(format.thread.name.clone(), slot.map(|slot| slot.0), at, true));
            }
        }
        rows.extend(
            threads.into_iter().map(|it| row(it.name, it.slot.map(|slot| slot.0), it.at, false)),
        );
        rows.into_iter().map(|row| self.rows.insert_full(row).0 as i32).collect()
    }

    /// What the rows so far cost a browser.
    pub fn numbers(&self) -> usize {
        self.rows.len() * ROW_COST
    }

    pub fn scripts(&self, legend: &Legend<'_>) -> Scripts {
        let listing = |format: FormatId| {
            let places = self.rows.iter().filter_map(|row| row.at).filter(|at| at.0 == format.0);
            let places = BTreeSet::from_iter(places.map(|(_, address)| address));
            let entries = self.entries.iter().filter(|at| at.format == format).map(|at| at.address);
            let map = legend.script_map(format, entries.chain(places.iter().copied()));
            let near =
                BTreeSet::from_iter(places.iter().flat_map(|&at| map.around(at, NEIGHBOURS)));
            let text = |address| legend.script_line(ScriptAddress { format, address }).instruction;
            near.into_iter().map(|address| (address, text(address))).collect()
        };
        legend.formats().map(|(id, _)| (id.0, listing(id))).collect()
    }
}
