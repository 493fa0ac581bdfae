//! The way back to where a routine left off, for a wait or for a recursive call.
//!
//! No jump may enter a loop, so the way goes in through each loop's opening, and the loop's head passes it on.

use super::code::{Code, Kind, Label, Operation, Value};
use super::liveness::Liveness;
use super::lower::TURNS_TOUCHED;
use camwheel_vm::instruction::Operand;
use std::collections::{HashMap, HashSet};

/// A place at which a routine leaves off.
pub struct Stop {
    /// That of its `Suspend` among the routine's operations.
    pub position: usize,
    /// Where it goes on.
    pub resume: Label,
    /// What it needs there.
    pub kept: Vec<Value>,
    /// The positions of the openings of the loops around it, outermost first.
    loops: Vec<usize>,
}

/// A routine's stops, in order. Each is worked out when it is asked for, so that too many are soon refused.
pub fn stops<'c>(code: &'c Code, liveness: &'c Liveness) -> impl Iterator<Item = Stop> + 'c {
    let mut loops = Vec::new();
    code.operations.iter().enumerate().filter_map(move |(position, operation)| {
        if operation.opens_loop() {
            loops.push(position);
        } else if operation.closes_loop() {
            loops.pop();
        }
        let Kind::Suspend { array_words, .. } = operation.kind else { return None };
        let resume = operation.targets[0];
        let live = liveness.at(resume).iter().map(Value::Temporary);
        let kept = live.chain((0..array_words).map(Value::Array)).collect();
        Some(Stop { position, resume, kept, loops: loops.clone() })
    })
}

/// The ways to all the stops of one routine.
pub struct Reentry {
    pub stops: Vec<Stop>,
    /// One more than the index of the stop that is being sought, or 0.
    sought: Value,
    /// A label before each loop that holds a stop.
    entrances: HashMap<usize, Label>,
    /// The indices of the stops that each such loop holds.
    inside: HashMap<usize, Vec<usize>>,
}

impl Reentry {
    pub fn new(code: &mut Code, stops: Vec<Stop>) -> Self {
        let (mut entrances, mut inside) = (HashMap::new(), HashMap::<usize, Vec<usize>>::new());
        for (index, stop) in stops.iter().enumerate() {
            for &opening in &stop.loops {
                entrances.entry(opening).or_insert_with(|| code.label());
                inside.entry(opening).or_default().push(index);
            }
        }
        entrances.keys().for_each(|&opening| tighten_bound(code, opening));
        Self { stops, sought: code.temporary(), entrances, inside }
    }

    /// Opens the ways. `expand` adds what a `Resume` stands for, or a `Suspend`, whose stop's index it is also given.
    pub fn rewrite(
        &self,
        code: &mut Code,
        mut expand: impl FnMut(&mut Code, &Operation, Option<usize>),
    ) {
        let operations = std::mem::take(&mut code.operations);
        let in_loops = self.stops.iter().filter(|stop| !stop.loops.is_empty());
        let in_loops: HashSet<Label> = in_loops.map(|stop| stop.resume).collect();
        code.origin = operations[0].origin;
        code.copy(self.sought, Value::Constant(0));
        let mut stops = 0..;
        for (position, operation) in operations.into_iter().enumerate() {
            code.origin = operation.origin;
            if let Some(&entrance) = self.entrances.get(&position) {
                code.mark(entrance);
            }
            let is_found = operation.label().is_some_and(|label| in_loops.contains(&label));
            match operation.kind {
                Kind::Resume => expand(code, &operation, None),
                Kind::Suspend { .. } => expand(code, &operation, stops.next()),
                _ => _ = code.push(operation),
            }
            if let Some(opening) =
                position.checked_sub(1).filter(|opening| self.entrances.contains_key(opening))
            {
                self.pass_on(code, opening);
            }
            if is_found {
                code.copy(self.sought, Value::Constant(0));
            }
        }
    }

    /// Takes what a stop kept from `places`, and goes there. It must come before the stop, and be in no loop.
    pub fn go_back(&self, code: &mut Code, index: usize, places: impl Iterator<Item = Value>) {
        let stop = &self.stops[index];
        stop.kept.iter().zip(places).for_each(|(&value, place)| code.copy(value, place));
        if !stop.loops.is_empty() {
            code.copy(self.sought, Value::Constant(index as i32 + 1));
        }
        code.jump(self.toward(stop, 0));
    }

    /// The next label on the way to a stop, from inside this many of its loops.
    fn toward(&self, stop: &Stop, depth: usize) -> Label {
        stop.loops.get(depth).map_or(stop.resume, |opening| self.entrances[opening])
    }

    /// At a loop's head, sends a run that seeks a stop on its way.
    fn pass_on(&self, code: &mut Code, opening: usize) {
        let routes = self.inside[&opening].iter().filter_map(|&index| {
            let (stop, number) = (&self.stops[index], index as i32 + 1);
            let depth = stop.loops.iter().position(|&found| found == opening)?;
            Some((number, number, self.toward(stop, depth + 1)))
        });
        let own_turn = code.label();
        code.route(self.sought, routes.collect(), own_turn);
        code.mark(own_turn);
    }
}

/// Lowers the bound of a loop in which every turn stops.
fn tighten_bound(code: &mut Code, opening: usize) {
    let head = code.operations[opening + 1].label();
    let (mut is_reached, mut reached_labels) = (true, HashSet::<Label>::new());
    for operation in &code.operations[opening + 1..] {
        is_reached |= operation.label().is_some_and(|label| reached_labels.contains(&label));
        if operation.closes_loop() && Some(operation.targets[0]) == head {
            break;
        }
        if is_reached && operation.opcode().is_some() {
            reached_labels.extend(&operation.targets);
        }
        is_reached &= operation.continues();
    }
    if let (false, [(Operand::Turns, turns)]) =
        (is_reached, code.operations[opening].settings.as_mut_slice())
    {
        *turns = (TURNS_TOUCHED as i32).min(*turns);
    }
}
