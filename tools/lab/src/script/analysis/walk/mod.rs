//! The walk along every path. A subroutine is walked once for each set of depths that it is called with.

mod checks;

use std::collections::{BTreeMap, HashMap, VecDeque};

use camwheel_compiler::script_format::{Destination, Target, Way};

use super::loops::{Edge, NONE, Node, Routine};
use super::{Analysis, Finding, Paths, Problem};
use crate::script::flow::{self, Depths, leads_to};
use crate::script::listing::Piece;
use crate::script::map::Allowance;
use crate::script::record::Record;
use crate::script::{Decoder, Listing, Reference};

/// What tells one routine from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    /// The scripts themselves. Each is apart only if an instruction can go back to its script's start.
    Scripts(Option<u32>),
    /// Code that an instruction only points to, such as a handler, whose stacks are unknown.
    Handlers,
    /// A subroutine's address, its depths, and the start that it would go back to.
    Called(u32, u32, Option<u32>),
}

/// What is kept of a routine while its callers and its returns are being found, in any order.
#[derive(Default)]
struct Calls {
    entry: Option<u32>,
    /// The calling node, and the address after it.
    sites: Vec<(u32, u32)>,
    /// The depths with which it returns.
    returns: Vec<u32>,
}

struct Walk<'w, 'a> {
    listing: &'w Listing<'a>,
    decoder: Decoder<'a>,
    restarts: bool,
    /// For each stack, whether a script may begin with something on it.
    is_handed_on: Vec<bool>,
    paths: Paths,
    edges: Vec<Edge>,
    keys: HashMap<Key, u32>,
    routines: Vec<Routine>,
    calls: Vec<Calls>,
    waiting: VecDeque<u32>,
    allowance: Allowance,
    deepest: Vec<u32>,
    findings: BTreeMap<(u32, Problem), Finding>,
}

pub fn analyse<'a>(listing: Listing<'a>, more: &[u32]) -> Analysis<'a> {
    let (decoder, format) = (listing.decoder, listing.decoder.format());
    let bodies = format.ops.iter().map(|op| &op.effects).chain([&format.before]);
    let mut walk = Walk {
        listing: &listing,
        decoder,
        restarts: bodies.into_iter().any(|body| leads_to(body, Destination::Entry)),
        is_handed_on: (0..format.stacks.len())
            .map(|stack| flow::is_handed_on(format, stack))
            .collect(),
        paths: Paths::new(decoder.bytes().len()),
        edges: Vec::new(),
        keys: HashMap::new(),
        routines: Vec::new(),
        calls: Vec::new(),
        waiting: VecDeque::new(),
        allowance: Allowance::of(&decoder),
        deepest: vec![0; format.stacks.len()],
        findings: BTreeMap::new(),
    };
    walk.begin(more);
    while let Some(node) = walk.waiting.pop_front() {
        if !walk.allowance.spend(1) {
            let Node { address, script, .. } = walk.paths.nodes[node as usize];
            let explanation = "There are too many paths to follow, so checking stopped here.";
            walk.report(Problem::TooTangled, address, Some(script), || explanation.to_owned());
            break;
        }
        walk.visit(node);
    }
    if walk.waiting.is_empty() {
        walk.report_loops();
    }
    let Walk { paths, deepest, findings, .. } = walk;
    Analysis { listing, paths, deepest, findings: findings.into_values().collect() }
}

/// Whether a way leads to a target.
fn takes(way: Way, target: Reference) -> bool {
    let (destination, sort) = match way {
        Way::Jump(destination) | Way::YieldAt(destination) => (destination, Target::Jump),
        Way::Call(destination) => (destination, Target::Call),
        _ => return false,
    };
    match destination {
        Destination::Operand(operand) => operand == target.operand && target.sort != Target::Table,
        Destination::Computed => sort == target.sort,
        Destination::Entry => false,
    }
}

impl Walk<'_, '_> {
    fn begin(&mut self, more: &[u32]) {
        let (decoder, format) = (self.decoder, self.decoder.format());
        for (address, table) in decoder.entry_tables() {
            match table {
                Ok(table) => {
                    self.check_tables(&table, None);
                    table.references().for_each(|target| self.point(address, None, target));
                }
                Err(why) => self.report(Problem::Truncated, address, None, || {
                    format!("The table of entries cannot be read: {why}.")
                }),
            }
        }
        let first = if format.entries.is_empty() { decoder.entries() } else { Vec::new() };
        for address in decoder.fixed_entries().chain(first).chain(more.iter().copied()) {
            self.point(address, None, Reference { sort: Target::Entry, address, operand: 0 });
        }
    }

    /// Checks a target that this thread does not go to, and walks from it if it is code.
    fn point(&mut self, from: u32, script: Option<u32>, target: Reference) {
        if !self.check_target(from, script, target) || target.sort == Target::Table {
            return;
        }
        let Reference { address, sort, .. } = target;
        let (key, entry, depth) = match sort {
            Target::Entry => {
                let entry = self.restarts.then_some(address);
                (Key::Scripts(entry), entry, Some(0))
            }
            _ => (Key::Handlers, None, None),
        };
        let routine = self.routine(key, entry);
        let depths = vec![depth; self.deepest.len()];
        self.arrive(
            routine,
            address,
            script.filter(|_| depth.is_none()).unwrap_or(address),
            &depths,
        );
    }

    fn routine(&mut self, key: Key, entry: Option<u32>) -> u32 {
        *self.keys.entry(key).or_insert_with(|| {
            self.routines.push(Routine { start: NONE, callers: Vec::new() });
            self.calls.push(Calls { entry, ..Calls::default() });
            self.routines.len() as u32 - 1
        })
    }

    /// Gives the node that a path has come to. Where depths disagree, they are unknown from there on.
    fn arrive(&mut self, routine: u32, address: u32, script: u32, depths: &Depths) -> Option<u32> {
        let offset = self.decoder.offset(address)?;
        let number = self.paths.number(depths);
        let Some(node) = self.paths.find(offset, routine) else {
            let (may_yield, may_return, may_escape) = (false, false, false);
            let node = Node {
                address,
                routine,
                script,
                depths: number,
                may_yield,
                may_return,
                may_escape,
            };
            let node = self.paths.add(offset, node);
            self.waiting.push_back(node);
            return Some(node);
        };
        let known = self.paths.nodes[node as usize].depths;
        if known != number {
            let before = self.paths.depths(known).clone();
            let differing =
                (before.iter().zip(depths).enumerate()).find_map(|(stack, (one, other))| {
                    Some((stack, one.zip(*other).filter(|(a, b)| a != b)?))
                });
            if let Some((stack, (one, other))) = differing {
                let (name, least, most) = (self.stack(stack), one.min(other), one.max(other));
                self.report(Problem::StackImbalance, address, Some(script), || {
                    format!("Paths join here with {least} and with {most} on {name}.")
                });
            }
            let merged = self.paths.number(&flow::merged(&[before, depths.clone()]));
            if merged != known {
                self.paths.nodes[node as usize].depths = merged;
                self.waiting.push_front(node);
            }
        }
        Some(node)
    }

    fn visit(&mut self, node: u32) {
        let Node { address, script, depths, .. } = self.paths.nodes[node as usize];
        let decoded = self.decoder.decode(address);
        self.allowance.spend(self.decoder.cost(&decoded));
        let (record, body) = match &decoded {
            Ok(instruction) => (Ok(instruction.record.clone()), Some(&instruction.op.effects[..])),
            Err(_) => (self.decoder.header(address), None),
        };
        let before = self.paths.depths(depths).clone();
        let passages = record.as_ref().ok().map(|record| flow::passages(record, body, before));
        let reaches_op = passages.as_ref().is_none_or(|passages| passages.reaches_op);
        if let (&Err(why), true) = (&decoded, reaches_op) {
            self.paths.nodes[node as usize].may_escape = true;
            self.report_undecodable(why, address, script);
        }
        let (Ok(record), Some(passages)) = (record, passages) else { return };
        self.check_stacks(&passages, address, script);
        for (way, depths) in &passages.ends {
            self.follow(node, &record, *way, depths);
        }
        if let (Some(body), true) = (body, reaches_op) {
            self.check_tables(&record, Some(script));
            for target in record.references() {
                let is_taken = passages.ends.iter().any(|&(way, _)| takes(way, target));
                let is_passed_over = || {
                    let own = Destination::Operand(target.operand);
                    target.sort != Target::Table && leads_to(body, own)
                };
                if !is_taken && !is_passed_over() {
                    self.point(address, Some(script), target);
                }
            }
        }
    }

    fn follow(&mut self, node: u32, record: &Record<'_>, way: Way, depths: &Depths) {
        let Node { address, routine, script, .. } = self.paths.nodes[node as usize];
        let next = record.length.map(|length| address.wrapping_add(length));
        let own = &mut self.paths.nodes[node as usize];
        own.may_yield |= matches!(way, Way::Yield | Way::YieldAt(_) | Way::Retry);
        own.may_return |= way == Way::Return;
        let is_followed = match way {
            Way::Exit => false,
            Way::Next | Way::Yield => next.is_some_and(|next| self.go_on(node, next, depths, NONE)),
            Way::Retry => self.step(node, address, depths, NONE),
            Way::Return => {
                self.give_back(routine, depths);
                true
            }
            Way::Jump(destination) | Way::YieldAt(destination) | Way::Call(destination) => {
                let targets = Vec::from_iter(record.references().filter(|&it| takes(way, it)));
                let count = targets.len();
                let sound =
                    targets.into_iter().filter(|&it| self.check_target(address, Some(script), it));
                let mut sound = Vec::from_iter(sound.map(|target| target.address));
                let mut is_known =
                    count > 0 && sound.len() == count && destination != Destination::Computed;
                if destination == Destination::Entry {
                    sound.extend(self.calls[routine as usize].entry);
                    is_known = !sound.is_empty();
                }
                match (way, next) {
                    (Way::Call(_), Some(next)) => self.call(node, &sound, next, depths),
                    _ => sound.into_iter().for_each(|to| _ = self.step(node, to, depths, NONE)),
                }
                is_known
            }
        };
        self.paths.nodes[node as usize].may_escape |= !is_followed;
    }

    /// False if there is nowhere to go.
    fn step(&mut self, from: u32, address: u32, depths: &Depths, through: u32) -> bool {
        let Node { routine, script, .. } = self.paths.nodes[from as usize];
        let to = self.arrive(routine, address, script, depths);
        self.edges.extend(to.map(|to| Edge { from, to, through }));
        to.is_some()
    }

    fn go_on(&mut self, from: u32, next: u32, depths: &Depths, through: u32) -> bool {
        let Node { address, script, .. } = self.paths.nodes[from as usize];
        let explanation = match self.listing.piece(next) {
            None => "The script goes on past the end of the data.",
            Some(Piece::Entries | Piece::Table) => "The script goes on into a table.",
            Some(_) => return self.step(from, next, depths, through),
        };
        self.report(Problem::RunsOffEnd, address, Some(script), || explanation.to_owned());
        false
    }

    fn call(&mut self, from: u32, subroutines: &[u32], next: u32, depths: &Depths) {
        let Node { routine, script, .. } = self.paths.nodes[from as usize];
        let (entry, number) = (self.calls[routine as usize].entry, self.paths.number(depths));
        if subroutines.is_empty() {
            // Nothing is known of what it calls, so it is taken to return, perhaps after a yield.
            self.paths.nodes[from as usize].may_yield = true;
            self.go_on(from, next, &vec![None; depths.len()], NONE);
        }
        for &address in subroutines {
            let called = self.routine(Key::Called(address, number, entry), entry);
            let start = self.arrive(called, address, script, depths).unwrap_or(NONE);
            self.routines[called as usize].start = start;
            self.routines[called as usize].callers.push(from);
            self.calls[called as usize].sites.push((from, next));
            for number in self.calls[called as usize].returns.clone() {
                self.allowance.spend(1);
                self.go_on(from, next, &self.paths.depths(number).clone(), called);
            }
        }
    }

    fn give_back(&mut self, routine: u32, depths: &Depths) {
        let (number, calls) = (self.paths.number(depths), &mut self.calls[routine as usize]);
        if !calls.returns.contains(&number) {
            calls.returns.push(number);
            for (from, next) in calls.sites.clone() {
                self.allowance.spend(1);
                self.go_on(from, next, depths, routine);
            }
        }
    }
}
