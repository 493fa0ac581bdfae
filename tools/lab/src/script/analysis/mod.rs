//! Follows every path of every script, with the depths of its stacks, and finds what can go wrong.

mod finding;
mod loops;
mod paths;
mod walk;

pub use finding::{Finding, Problem};

use super::{Decoder, Listing, Map, flow};
use paths::Paths;

/// What is known of a format's scripts without running them.
///
/// A test on an instruction's operands or a stack's depth is worked out. Any other may go both ways.
#[derive(Debug)]
pub struct Analysis<'a> {
    /// Of only what scripts reach.
    listing: Listing<'a>,
    paths: Paths,
    deepest: Vec<u32>,
    findings: Vec<Finding>,
}

impl<'a> Analysis<'a> {
    /// From the declared entries, and `more`.
    pub fn new(decoder: Decoder<'a>, more: &[u32]) -> Self {
        walk::analyse(Listing::of_reachable(Map::new(decoder, more)), more)
    }

    /// What [`Listing::new`] gives for the same entries, without following the scripts again.
    pub fn into_listing(self) -> Listing<'a> {
        self.listing.swept()
    }

    /// In order of address.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The most values that a stack holds on any path. Stacks go by their place in the format's.
    pub fn deepest(&self, stack: usize) -> u32 {
        self.deepest.get(stack).copied().unwrap_or(0)
    }

    /// How many values a stack holds after an instruction, by whichever of its ways leaves the most. In a subroutine,
    /// that is for the first caller.
    ///
    /// `None` if no path leads there, or paths disagree.
    pub fn depth_after(&self, address: u32, stack: usize) -> Option<u32> {
        let before = self.paths.first_depths(self.listing.decoder.offset(address)?)?.clone();
        let instruction = self.listing.decoder.decode(address).ok()?;
        let passages = flow::passages(&instruction.record, Some(&instruction.op.effects), before);
        passages.ends.iter().filter_map(|(_, depths)| *depths.get(stack)?).max()
    }
}
