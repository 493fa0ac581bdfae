//! Where a bound comes from: the costliest way through a routine, line by line.

use std::collections::{BTreeMap, HashMap};

use camwheel_compiler::debug::DebugData;
use camwheel_vm::{
    CodeIndex,
    image::{Image, Label, Reach, Routine},
    instruction::{Instruction, Opcode, Operand},
    verifier::{KnownCosts, measure},
};
use serde::Serialize;

use crate::run::{Line, targets};

/// The costliest way through one routine.
#[derive(Clone, Debug, Serialize)]
pub struct Path {
    /// The function, or what the host enters. In a stripped image, its first instruction.
    pub routine: String,
    /// How often the bound counts it.
    pub times: u64,
    /// The bound of one run, which is the sum of the stretches.
    pub instructions: u64,
    /// In the order that they run.
    pub stretches: Vec<Stretch>,
}

/// Instructions of a path that follow each other on one line.
#[derive(Clone, Debug, Serialize)]
pub struct Stretch {
    /// What it adds to one run of its routine, with every turn and with what it calls.
    pub instructions: u64,
    /// The turns of the loops around it, multiplied.
    pub times: u64,
    /// The position of its first instruction.
    pub instruction: u16,
    /// Its line, unless the image is stripped.
    #[serde(flatten)]
    pub line: Option<Line>,
    /// The function with whose call it ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calls: Option<String>,
    /// Whether it looks through the pool.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub walks_pool: bool,
}

/// The path of the routine at `start`, and then that of each function on it, after all that call it.
pub(super) fn paths(image: &Image<'_>, debug: &DebugData, start: CodeIndex) -> Vec<Path> {
    let routines: Vec<Routine> = image.routines().collect();
    let number_of = |start| routines.partition_point(|routine| routine.start < start);
    let name_of = |start: CodeIndex| {
        let name = debug.routines.get(number_of(start)).cloned();
        name.unwrap_or_else(|| format!("instruction {}", start.0))
    };
    let (mut paths, mut due) = (Vec::new(), BTreeMap::from([(start, 1_u64)]));
    // A function lies before its callers, so the last one that is due has been counted in full.
    while let Some((start, times)) = due.pop_last() {
        let number = number_of(start);
        let end = routines.get(number + 1).map_or(image.code.len(), |next| next.start.0.into());
        let mut stretches: Vec<Stretch> = Vec::new();
        for step in Costs::of(image, routines[number], end).walk() {
            let instruction = Instruction(image.code[step.at]);
            let is_call = instruction.opcode() == Some(Opcode::Call);
            let callee = is_call.then(|| CodeIndex(instruction.get(Operand::Routine) as u16));
            if let Some(callee) = callee.filter(|&callee| callee < start) {
                let counted = due.entry(callee).or_default();
                *counted = counted.saturating_add(times.saturating_mul(step.times));
            }
            let stretch = Stretch {
                instructions: step.instructions,
                times: step.times,
                instruction: step.at as u16,
                line: debug.line(CodeIndex(step.at as u16)).map(Line::from),
                calls: callee.map(name_of),
                walks_pool: instruction.opcode().is_some_and(Opcode::walks_the_pool),
            };
            match stretches.last_mut() {
                Some(last) if last.goes_on_in(&stretch) => {
                    last.instructions += stretch.instructions;
                    last.walks_pool |= stretch.walks_pool;
                    last.calls = stretch.calls;
                }
                _ => stretches.push(stretch),
            }
        }
        let instructions = stretches.iter().map(|stretch| stretch.instructions).sum();
        paths.push(Path { routine: name_of(start), times, instructions, stretches });
    }
    paths
}

impl Stretch {
    fn goes_on_in(&self, next: &Self) -> bool {
        self.calls.is_none() && self.times == next.times && self.line == next.line
    }
}

/// One instruction of a path.
struct Step {
    at: usize,
    instructions: u64,
    times: u64,
}

/// A loop that a path is in.
struct OpenLoop {
    first_step: usize,
    closing: usize,
    turns: u64,
    /// What the bound charges for each turn but the last.
    turn_cost: u64,
}

/// What the verifier's own pass finds for every instruction of a routine.
struct Costs<'a> {
    image: &'a Image<'a>,
    start: usize,
    labels: HashMap<usize, Label>,
    /// The instruction that closes each loop, by the loop's head.
    closings: HashMap<usize, usize>,
}

impl KnownCosts for Costs<'_> {
    fn label(&self, at: CodeIndex) -> Option<Label> {
        self.labels.get(&at.0.into()).copied()
    }

    fn routine(&self, start: CodeIndex) -> Option<Routine> {
        self.image.routine(start)
    }

    fn settle(&mut self, found: Label) -> bool {
        let at = found.at.0.into();
        let instruction = Instruction(self.image.code[at]);
        if instruction.opcode().is_some_and(|opcode| opcode.has(Operand::Head)) {
            self.closings.insert(at - instruction.get(Operand::Head) as usize, at);
        }
        self.labels.insert(at, found);
        true
    }
}

impl<'a> Costs<'a> {
    fn of(image: &'a Image<'a>, routine: Routine, end: usize) -> Self {
        let start = routine.start.0.into();
        let mut costs = Self { image, start, labels: HashMap::new(), closings: HashMap::new() };
        measure(&image.code[..end], image.tables, routine, image.shape, &mut costs)
            .expect("the image has been verified");
        costs
    }

    fn from(&self, at: usize) -> u64 {
        self.labels[&at].cost.instructions.into()
    }

    fn walk(&self) -> Vec<Step> {
        let (mut steps, mut loops) = (Vec::new(), Vec::<OpenLoop>::new());
        let mut place = Some(self.start);
        while let Some(at) = place {
            place = self.successors(at).into_iter().max_by_key(|&next| self.from(next));
            let mut instructions = self.from(at) - place.map_or(0, |next| self.from(next));
            if let Some(opened) = self.loop_opened_by(at, steps.len() + 1) {
                instructions -= opened.turn_cost * (opened.turns - 1);
                loops.push(opened);
            }
            steps.push(Step { at, instructions, times: 1 });
            while let Some(left) = loops.pop_if(|open| place.is_none_or(|next| next > open.closing))
            {
                // A path that leaves the loop early is longer than what the other turns are charged.
                let mut unspent = left.turn_cost;
                for step in &mut steps[left.first_step..] {
                    let repeated = step.instructions.min(unspent);
                    unspent -= repeated;
                    step.instructions += repeated * (left.turns - 1);
                    step.times *= if repeated > 0 { left.turns } else { 1 };
                }
            }
        }
        steps
    }

    fn loop_opened_by(&self, at: usize, first_step: usize) -> Option<OpenLoop> {
        let closing = *self.closings.get(&(at + 1))?;
        let turn_cost = self.from(at + 1).saturating_sub(self.from(closing) - 1);
        let opening = Instruction(self.image.code[at]);
        let turns = match opening.opcode()? {
            opcode if opcode.has(Operand::Turns) => opening.get(Operand::Turns) as u32,
            Opcode::EachWithin => {
                let table = self.image.tables.get(opening.get(Operand::Table) as usize..);
                Reach::split(table.unwrap_or_default()).0.most.into()
            }
            _ => self.image.shape.capacity.into(),
        };
        Some(OpenLoop { first_step, closing, turns: turns.max(1).into(), turn_cost })
    }

    /// Where the routine can go on. The end of a loop leads to wherever any jump out of it does.
    fn successors(&self, at: usize) -> Vec<usize> {
        let (code, instruction) = (self.image.code, Instruction(self.image.code[at]));
        let Some(opcode) = instruction.opcode() else { return Vec::new() };
        let first = if opcode.has(Operand::Head) {
            at - instruction.get(Operand::Head) as usize
        } else {
            at
        };
        let jumps = (first..=at).flat_map(|from| targets(code, from)).filter(|&to| to > at);
        jumps.chain(opcode.continues().then_some(at + 1)).collect()
    }
}
