//! Turns waits into ordinary instructions.
//!
//! A wait stores the live variables and a countdown in hidden fields, and its own number in the state word. A later
//! update counts down, loads the variables and jumps to the wait. No jump may enter a loop, so it goes in through each
//! loop's opening, and the loop's head passes it on.

use super::Excess;
use super::code::{Code, Kind, Label, Operation, Temporary, Value};
use super::liveness::Liveness;
use super::lower::{RESUME_SHIFT, STATE_BITS, TURNS_TOUCHED};
use camwheel_vm::instruction::{Effect, Opcode, Operand};
use camwheel_vm::verifier::MAX_INSTRUCTIONS;
use camwheel_vm::{KIND_FIELD, STATE_FIELD, WINDOW_WORDS};
use std::collections::{HashMap, HashSet};

const KIND_WORD: Value = Value::Field(KIND_FIELD);
const STATE_WORD: Value = Value::Field(STATE_FIELD);

/// What a wait costs at the least, apart from its variables and the test of its kind.
const INSTRUCTIONS_PER_WAIT: usize = 4;
/// No image has room for more.
pub const MOST_WAITS: usize = MAX_INSTRUCTIONS / INSTRUCTIONS_PER_WAIT;

/// A wait that can be reached. They are numbered from 1, in order.
pub struct Kept {
    pub site: u32,
    /// What it keeps before its arrays.
    pub temporaries: Vec<Temporary>,
}

struct Wait {
    site: u32,
    /// True if it may last 2³¹ updates or more.
    unsigned: bool,
    /// Where it goes on.
    resume: Label,
    kept: Vec<Value>,
    /// The positions of the openings of the loops around it, outermost first.
    loops: Vec<usize>,
}

struct Expansion<'k> {
    /// The controller's kinds, if an update could give `self` another.
    kinds_to_check: Option<&'k [u16]>,
    /// The hidden field that counts updates down. The variables follow it.
    countdown: u32,
    waits: Vec<Wait>,
    /// The number of the wait that is being sought, or 0.
    sought: Value,
    /// A label before each loop that holds a wait.
    entrances: HashMap<usize, Label>,
    /// The numbers of the waits that each such loop holds.
    inside: HashMap<usize, Vec<i32>>,
}

/// Expands a controller's waits, with hidden fields from `first_hidden`. Gives the words that a slot then needs, and
/// what each wait keeps.
pub fn expand(
    code: &mut Code,
    kinds: &[u16],
    first_hidden: u32,
) -> Result<(u32, Vec<Kept>), Excess> {
    let kinds_to_check = code.operations.iter().any(may_change_kind).then_some(kinds);
    let waits = find_waits(code, first_hidden, kinds_to_check.map_or(0, <[u16]>::len))?;
    let hidden = waits.iter().map(|wait| 1 + wait.kept.len() as u32).max().unwrap_or(0);
    let (mut entrances, mut inside) = (HashMap::new(), HashMap::<usize, Vec<i32>>::new());
    for (number, wait) in (1..).zip(&waits) {
        for &opening in &wait.loops {
            entrances.entry(opening).or_insert_with(|| code.label());
            inside.entry(opening).or_default().push(number);
        }
    }
    entrances.keys().for_each(|&opening| tighten_bound(code, opening));
    let kept = Vec::from_iter(waits.iter().map(|wait| Kept {
        site: wait.site,
        temporaries: wait.kept.iter().filter_map(|value| value.temporary()).collect(),
    }));
    let sought = code.temporary();
    Expansion { kinds_to_check, countdown: first_hidden, waits, sought, entrances, inside }
        .rewrite(code);
    Ok((first_hidden + hidden, kept))
}

fn may_change_kind(operation: &Operation) -> bool {
    operation.opcode().is_some_and(Opcode::calls)
        || operation.out == Some(KIND_WORD)
        || (operation.may(Effect::WritesField)
            && operation.setting(Operand::Field).is_none_or(|field| field == i32::from(KIND_FIELD)))
}

/// Refuses as soon as the waits cannot fit, since their expansion can be far larger than their source.
fn find_waits(code: &Code, first_hidden: u32, kinds_to_check: usize) -> Result<Vec<Wait>, Excess> {
    let liveness = Liveness::of(code).ok_or(Excess::Registers)?;
    let (mut waits, mut loops, mut instructions) = (Vec::new(), Vec::new(), 0);
    for (position, operation) in code.operations.iter().enumerate() {
        if operation.opens_loop() {
            loops.push(position);
        } else if operation.closes_loop() {
            loops.pop();
        } else if let Kind::Suspend { array_words, unsigned, site } = operation.kind {
            let resume = operation.targets[0];
            let kept = liveness
                .at(resume)
                .iter()
                .map(Value::Temporary)
                .chain((0..array_words).map(Value::Array));
            let kept: Vec<Value> = kept.collect();
            if first_hidden as usize + 1 + kept.len() > WINDOW_WORDS {
                return Err(Excess::SlotWords);
            }
            instructions += INSTRUCTIONS_PER_WAIT + kept.len() + kinds_to_check;
            if instructions > MAX_INSTRUCTIONS {
                return Err(Excess::Instructions);
            }
            waits.push(Wait { site, unsigned, resume, kept, loops: loops.clone() });
        }
    }
    Ok(waits)
}

/// Lowers the bound of a loop in which every turn waits.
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

impl Expansion<'_> {
    fn rewrite(&self, code: &mut Code) {
        let operations = std::mem::take(&mut code.operations);
        let in_loops: HashSet<Label> = self
            .waits
            .iter()
            .filter(|wait| !wait.loops.is_empty())
            .map(|wait| wait.resume)
            .collect();
        code.origin = operations[0].origin;
        code.copy(self.sought, Value::Constant(0));
        let mut waits = self.numbered();
        for (position, operation) in operations.into_iter().enumerate() {
            code.origin = operation.origin;
            if let Some(&entrance) = self.entrances.get(&position) {
                code.mark(entrance);
            }
            let is_found = operation.label().is_some_and(|label| in_loops.contains(&label));
            match operation.kind {
                Kind::Resume => self.resume(code, operation.targets[0]),
                Kind::Suspend { .. } => {
                    self.suspend(code, &operation, waits.next().expect("found in this order"))
                }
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

    fn numbered(&self) -> impl Iterator<Item = (i32, &Wait)> {
        (1..).zip(&self.waits)
    }

    /// The hidden fields, countdown first.
    fn hidden(&self) -> impl Iterator<Item = Value> {
        (self.countdown..).map(|field| Value::Field(field as u8))
    }

    /// The next stop on the way to a wait, from inside this many of its loops.
    fn toward(&self, wait: &Wait, depth: usize) -> Label {
        wait.loops.get(depth).map_or(wait.resume, |opening| self.entrances[opening])
    }

    fn suspend(&self, code: &mut Code, suspend: &Operation, (number, wait): (i32, &Wait)) {
        let exit = suspend.targets[1];
        code.add(Opcode::IfReleased, &[]).to(exit);
        // Another controller would take this wait's number and variables for those of its own.
        if let Some(kinds) = self.kinds_to_check {
            let still_ours = code.label();
            let routes = kinds.iter().map(|&kind| (kind.into(), kind.into(), still_ours));
            code.route(KIND_WORD, routes.collect(), exit);
            code.mark(still_ours);
        }
        self.hidden()
            .zip(suspend.inputs.iter().chain(&wait.kept))
            .for_each(|(field, &value)| code.copy(field, value));
        code.add(Opcode::Or, &[STATE_WORD, Value::Constant(number << RESUME_SHIFT)])
            .writing(STATE_WORD);
        code.jump(exit);
    }

    fn resume(&self, code: &mut Code, exit: Label) {
        if self.waits.is_empty() {
            return code.jump(exit);
        }
        let countdown = Value::Field(self.countdown as u8);
        code.add(Opcode::Subtract, &[countdown, Value::Constant(1)]).writing(countdown);
        let is_unsigned = self.waits.iter().any(|wait| wait.unsigned);
        let has_time_left = if is_unsigned { Opcode::IfNotEqual } else { Opcode::IfLess };
        code.add(has_time_left, &[Value::Constant(0), countdown]).to(exit);
        let number =
            code.compute(Opcode::ShiftRight, &[STATE_WORD, Value::Constant(RESUME_SHIFT)], &[]);
        code.add(Opcode::And, &[STATE_WORD, Value::Constant(STATE_BITS)]).writing(STATE_WORD);
        let routes: Vec<_> =
            self.numbered().map(|(number, _)| (number, number, code.label())).collect();
        code.route(number, routes.clone(), exit);
        for ((number, _, label), wait) in routes.into_iter().zip(&self.waits) {
            code.mark(label);
            wait.kept
                .iter()
                .zip(self.hidden().skip(1))
                .for_each(|(&value, field)| code.copy(value, field));
            if !wait.loops.is_empty() {
                code.copy(self.sought, Value::Constant(number));
            }
            code.jump(self.toward(wait, 0));
        }
    }

    /// At a loop's head, sends an update that seeks a wait on its way.
    fn pass_on(&self, code: &mut Code, opening: usize) {
        let routes = self.inside[&opening].iter().filter_map(|&number| {
            let wait = &self.waits[number as usize - 1];
            let depth = wait.loops.iter().position(|&found| found == opening)?;
            Some((number, number, self.toward(wait, depth + 1)))
        });
        let own_turn = code.label();
        code.route(self.sought, routes.collect(), own_turn);
        code.mark(own_turn);
    }
}
