//! The ways through one instruction's body, and what each does to the stacks.

use camwheel_compiler::script_format::{
    CALL_STACK, Destination, Effect, Format, Formula, Variable, Way,
};

use super::record::{Record, has_target};

/// Past this many different depths inside one body, they count as unknown.
const MOST_STATES: usize = 64;

/// How many values each stack holds. `None` where that cannot be told.
pub type Depths = Vec<Option<u32>>;

/// What can come of running an instruction.
#[derive(Debug, Default)]
pub struct Passages {
    /// How it can end, and with what on the stacks.
    pub ends: Vec<(Way, Depths)>,
    /// The stacks that it can find empty.
    pub emptied: Vec<usize>,
    /// The stacks that it can find full.
    pub filled: Vec<usize>,
    /// The greatest depth of each stack on the way.
    pub deepest: Vec<u32>,
    /// Whether the op's own body can be reached, past `before`.
    pub reaches_op: bool,
}

/// The states that leave a loop's turn early.
#[derive(Default)]
struct Exits {
    broken: Vec<Depths>,
    continued: Vec<Depths>,
}

struct Walk<'w, 'a> {
    format: &'a Format,
    record: &'w Record<'a>,
    passages: Passages,
}

/// Follows `before` and then `body`, if there is one. A `call` and a `return` are counted on `calls`.
pub fn passages(record: &Record<'_>, body: Option<&[Effect]>, depths: Depths) -> Passages {
    let format = record.decoder.format();
    let deepest = depths.iter().map(|depth| depth.unwrap_or(0)).collect();
    let mut walk = Walk { format, record, passages: Passages { deepest, ..Passages::default() } };
    let states = walk.block(&format.before, vec![depths], &mut Exits::default());
    walk.passages.reaches_op = !states.is_empty();
    if let Some(body) = body {
        let states = walk.block(body, states, &mut Exits::default());
        walk.leave(Way::Next, states);
    }
    walk.passages
}

/// Whether an op can fill this stack and then go to an address that is worked out, as a call by a subroutine's number does.
/// Any script may then begin with something on it.
pub fn is_handed_on(format: &Format, stack: usize) -> bool {
    let fills = |effect: &Effect| match effect {
        Effect::Leave(Way::Call(_)) => format.stacks[stack].name == CALL_STACK,
        _ => *effect == Effect::Push(stack),
    };
    let mut ops = format.ops.iter().filter(|op| !op.operands.iter().any(has_target));
    ops.any(|op| leads_to(&op.effects, Destination::Computed) && holds(&op.effects, &fills))
}

/// Whether any way through a body has this destination.
pub fn leads_to(effects: &[Effect], destination: Destination) -> bool {
    holds(
        effects,
        &|effect| matches!(effect, Effect::Leave(Way::Jump(to) | Way::Call(to) | Way::YieldAt(to)) if *to == destination),
    )
}

fn holds(effects: &[Effect], is_wanted: &dyn Fn(&Effect) -> bool) -> bool {
    effects.iter().any(|effect| match effect {
        Effect::Branch(arms, last) => {
            arms.iter().map(|(_, arm)| arm).chain([last]).any(|arm| holds(arm, is_wanted))
        }
        Effect::Repeat(_, body) => holds(body, is_wanted),
        _ => is_wanted(effect),
    })
}

impl Passages {
    /// Whether the following instruction can come after it, at once or later.
    pub fn goes_on(&self) -> bool {
        self.ends.iter().any(|(way, _)| matches!(way, Way::Next | Way::Yield | Way::Call(_)))
    }
}

impl Walk<'_, '_> {
    fn block(
        &mut self,
        effects: &[Effect],
        mut states: Vec<Depths>,
        exits: &mut Exits,
    ) -> Vec<Depths> {
        for effect in effects {
            if states.is_empty() {
                break;
            }
            match effect {
                Effect::Push(stack) => self.change(&mut states, *stack, 0, 1),
                Effect::Pop(stack) => self.change(&mut states, *stack, 1, 0),
                Effect::Peek(stack) => self.change(&mut states, *stack, 1, 1),
                Effect::Branch(arms, otherwise) => {
                    let mut after = Vec::new();
                    for (condition, arm) in arms {
                        let mut taken = Vec::new();
                        states.retain(|state| {
                            let truth = self.evaluate(condition.as_ref(), state);
                            taken.extend((truth != Some(0)).then(|| state.clone()));
                            truth.is_none_or(|truth| truth == 0)
                        });
                        after.extend(self.block(arm, taken, exits));
                    }
                    after.extend(self.block(otherwise, states, exits));
                    states = distinct(after);
                }
                Effect::Repeat(turns, body) => {
                    let repeated = states.into_iter().flat_map(|state| {
                        let turns = self.evaluate(turns.as_ref(), &state);
                        self.repeat(turns, body, state)
                    });
                    states = distinct(repeated.collect());
                }
                Effect::Break => exits.broken.append(&mut states),
                Effect::NextTurn => exits.continued.append(&mut states),
                Effect::Leave(way) => self.leave(*way, std::mem::take(&mut states)),
            }
        }
        states
    }

    fn evaluate(&self, formula: Option<&Formula>, depths: &Depths) -> Option<i64> {
        formula?.evaluate(&|variable| match variable {
            Variable::Depth(stack) => depths.get(stack).copied()?.map(i64::from),
            _ => self.record.variable(variable, None, usize::MAX),
        })
    }

    fn repeat(&mut self, turns: Option<i64>, body: &[Effect], state: Depths) -> Vec<Depths> {
        let (mut states, mut after) = (vec![state], Vec::new());
        // A depth that keeps changing has met an end of its stack by this turn.
        let enough = self.format.stacks.iter().map(|stack| i64::from(stack.depth)).sum::<i64>() + 2;
        let faults = (self.passages.emptied.len(), self.passages.filled.len());
        for _ in 0..turns.unwrap_or(enough).min(enough) {
            let mut exits = Exits::default();
            let mut turned = self.block(body, states.clone(), &mut exits);
            turned.append(&mut exits.continued);
            after = distinct([after, exits.broken].concat());
            if turns.is_none() {
                turned = vec![merged(&[&states[..], &turned[..]].concat())];
            }
            let turned = distinct(turned);
            if turned == states {
                break;
            }
            states = turned;
        }
        // Its own condition may be what keeps it within the stack.
        if turns.is_none() {
            self.passages.emptied.truncate(faults.0);
            self.passages.filled.truncate(faults.1);
        }
        after.extend(states);
        after
    }

    /// A state that faults goes on with the depth unknown, so that one mistake is reported once.
    fn change(&mut self, states: &mut [Depths], stack: usize, taken: u32, added: u32) {
        let Some(room) = self.format.stacks.get(stack).map(|stack| stack.depth) else { return };
        for state in states {
            let Some(depth) = state[stack] else { continue };
            state[stack] = match depth.checked_sub(taken).map(|left| left + added) {
                Some(depth) if depth <= room => {
                    self.passages.deepest[stack] = self.passages.deepest[stack].max(depth);
                    Some(depth)
                }
                Some(_) => {
                    self.passages.filled.push(stack);
                    None
                }
                None => {
                    self.passages.emptied.push(stack);
                    None
                }
            };
        }
    }

    fn leave(&mut self, way: Way, mut states: Vec<Depths>) {
        let calls = || self.format.stacks.iter().position(|stack| stack.name == CALL_STACK);
        if matches!(way, Way::Call(_) | Way::Return)
            && let Some(calls) = calls()
        {
            let is_return = way == Way::Return;
            self.change(&mut states, calls, is_return.into(), (!is_return).into());
        }
        for end in states.into_iter().map(|state| (way, state)) {
            if !self.passages.ends.contains(&end) {
                self.passages.ends.push(end);
            }
        }
    }
}

fn distinct(mut states: Vec<Depths>) -> Vec<Depths> {
    states.sort_unstable();
    states.dedup();
    if states.len() > MOST_STATES { vec![merged(&states)] } else { states }
}

/// The depths on which all these agree.
pub fn merged(states: &[Depths]) -> Depths {
    let Some(first) = states.first() else { return Vec::new() };
    let agreed = |(stack, &depth): (usize, &Option<u32>)| {
        depth.filter(|_| states.iter().all(|state| state[stack] == depth))
    };
    first.iter().enumerate().map(agreed).collect()
}
