//! The labelled blocks and loops that give a routine's jumps a structure.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::listing::{Listing, Routine};
use crate::relays::{Relay, Relays};

/// Instructions from `start` up to `end`. A jump to `end` is a `break` out of it.
#[derive(Clone, Copy)]
pub struct Block {
    pub start: usize,
    pub end: usize,
    /// A loop runs from its opening instruction to its closing one.
    pub is_loop: bool,
}

/// The most blocks that are ever open at once.
pub fn depth(blocks: &[Block]) -> usize {
    let mut open: Vec<usize> = Vec::new();
    let depths = blocks.iter().map(|block| {
        while open.pop_if(|end| *end <= block.start).is_some() {}
        open.push(block.end);
        open.len()
    });
    depths.max().unwrap_or(0)
}

/// A routine's blocks in the order in which they open, so that each is within or after those before it.
pub fn of(listing: &Listing, routine: &Routine, relays: &Relays) -> Vec<Block> {
    let mut first_jumps = BTreeMap::new();
    let mut blocks = Vec::new();
    for at in routine.span.clone() {
        let own = listing.targets(at).map(|target| relays.first_stop(at, target));
        for target in own.chain(relays.at(at).into_iter().flat_map(Relay::targets)) {
            first_jumps.entry(target).or_insert(at);
        }
        blocks.extend(listing.head(at).map(|head| Block {
            start: head - 1,
            end: at + 1,
            is_loop: true,
        }));
    }
    blocks.extend(first_jumps.into_iter().map(|(end, start)| Block { start, end, is_loop: false }));

    // A block may begin earlier than it needs to, so one that begins inside another grows to hold it. A loop never
    // grows, because no jump enters one.
    blocks.sort_by_key(|block| (block.end, !block.is_loop));
    let mut outermost: Vec<Block> = Vec::new();
    for block in &mut blocks {
        while let Some(inner) = outermost.pop_if(|earlier| earlier.end > block.start) {
            block.start = block.start.min(inner.start);
        }
        outermost.push(*block);
    }
    blocks.sort_by_key(|block| (block.start, Reverse(block.end), block.is_loop));
    blocks
}
