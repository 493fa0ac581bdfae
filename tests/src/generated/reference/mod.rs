//! A plain evaluator of generated programs, written from the language's rules. Of the product it uses only the
//! trigonometry, whose last bits those rules leave to it.

mod arithmetic;
mod calls;
mod controllers;
mod expressions;
mod places;
mod pool;
mod schedule;
mod statements;
mod structs;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use super::constructs::Construct;
use super::snapshot::{Fault, Record, Snapshot};
use super::tree::{Action, Case, Home, Invariant, Program, StateName, words_of};
use super::types::{Group, Type};
use pool::Pools;
use statements::Mark;

pub struct Reference<'p> {
    program: &'p Program,
    pools: Pools<'p>,
    globals: Vec<i32>,
    frame: i32,
    random: u32,
    extern_calls: i32,
    records: Vec<Record>,
    outcome: Option<&'static str>,
    /// The body that is running.
    activation: Activation,
    /// For each running function that has a `max`, the calls of it since it was called from outside.
    recursions: BTreeMap<usize, usize>,
    pub constructs: BTreeSet<Construct>,
    /// The low word of each result that has not fitted its type, whether or not that was meant.
    pub wrapped: BTreeSet<i32>,
}

#[derive(Clone, Default)]
pub struct Activation {
    this: i32,
    locals: BTreeMap<usize, i32>,
    /// The way to a wait, innermost first: built on leaving for it, and used up on coming back.
    marks: Vec<Mark>,
}

impl Activation {
    fn waits_in_task(&self) -> bool {
        matches!(self.marks.first(), Some(Mark::Task(..)))
    }
}

/// A state's body that has stopped at a wait.
#[derive(Clone)]
struct Wait {
    controller: usize,
    state: usize,
    activation: Activation,
}

/// Why a statement or an expression did not reach its end.
enum Exit {
    Break,
    Continue,
    Return(Vec<i32>),
    Goto(StateName),
    Become(StateName),
    Wait,
    Fault(Fault),
}

impl From<Fault> for Exit {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

type Flow<T = ()> = Result<T, Exit>;

/// The results of a body that can only return or fault.
fn results(flow: Flow) -> Result<Vec<i32>, Fault> {
    match flow {
        Err(Exit::Fault(fault)) => Err(fault),
        Err(Exit::Return(words)) => Ok(words),
        _ => Ok(Vec::new()),
    }
}

impl<'p> Reference<'p> {
    pub fn new(case: &'p Case) -> Self {
        let program = &case.program;
        let mut globals = vec![0; words_of(&program.globals)];
        for global in &program.globals {
            globals[global.offset..][..global.initial.len()].copy_from_slice(&global.initial);
        }
        for (option, word) in &case.options {
            globals[option.offset] = *word;
        }
        Self {
            program,
            pools: Pools::new(program),
            globals,
            frame: 0,
            random: case.seed,
            extern_calls: 0,
            records: Vec::new(),
            outcome: None,
            activation: Activation::default(),
            recursions: BTreeMap::new(),
            constructs: BTreeSet::new(),
            wrapped: BTreeSet::new(),
        }
    }

    fn note(&mut self, construct: Construct, has_run: bool) {
        self.constructs.extend(has_run.then_some(construct));
    }

    /// The word of a calculation whose result is of this type.
    fn calculated(&mut self, of: Type, exact: i128) -> i32 {
        let word = exact as i32;
        self.wrapped.extend((exact != i128::from(of.number(word))).then_some(word));
        word
    }

    fn binary(&mut self, operator: &str, types: [Type; 2], words: [i32; 2]) -> Result<i32, Fault> {
        let exact = arithmetic::exact(operator, types, words)?;
        let is_arithmetic = matches!(operator, "+" | "-" | "*" | "/");
        let scales_integer = types[0] != Type::Fixed && types[1] == Type::Fixed;
        self.note(Construct::IntegerTimesFixed, scales_integer);
        let of = types[usize::from(scales_integer)];
        Ok(if is_arithmetic { self.calculated(of, exact) } else { exact as i32 })
    }

    /// What a place of type `of` keeps of a word. One with its top bit set may have been a large `u32`.
    fn narrowed(&mut self, of: Type, word: i32) -> i32 {
        let may_be_unsigned = word < 0 && matches!(of, Type::I8 | Type::I16);
        self.wrapped.extend((of.wrap(word) != word || may_be_unsigned).then_some(word));
        of.wrap(word)
    }

    pub fn perform(&mut self, action: &Action) -> Snapshot {
        self.activation = Activation::default();
        let result = match action {
            Action::Start => results(self.block(&self.program.start)),
            Action::Input(input, word) => {
                self.globals[input.offset] = *word;
                Ok(Vec::new())
            }
            Action::Spawn(kind) => Ok(vec![self.spawn(*kind)]),
            Action::Export(function, arguments) => {
                self.function(*function, 0, arguments).or_else(|exit| results(Err(exit)))
            }
            Action::Frame => self.play().map(|()| Vec::new()),
        };
        let stored = self.program.globals.iter().filter(|global| global.home != Home::Const);
        let globals =
            stored.flat_map(|it| &self.globals[it.offset..][..it.words()]).copied().collect();
        let entities = self
            .pools
            .entities(Group::Everyone)
            .into_iter()
            .map(|it| (it, self.fields(it)))
            .collect();
        let (records, outcome) = (take(&mut self.records), self.outcome.map(str::to_owned));
        Snapshot { result, records, entities, globals, outcome }
    }

    fn play(&mut self) -> Result<(), Fault> {
        self.frame += 1;
        for pool in 0..self.program.pools.len() {
            self.pools.begin_pass(pool);
            while let Some(entity) = self.pools.next_turn(pool) {
                if let Group::Controller(controller) = self.pools.group_of(entity) {
                    self.update(controller, entity)?;
                }
            }
        }
        for invariant in &self.program.invariants {
            match self.culprit(invariant)? {
                Some(culprit) if invariant.is_quirk => self.records.push(Record::Quirk(culprit)),
                Some(culprit) => return Err(Fault::Invariant(culprit)),
                None => {}
            }
        }
        Ok(())
    }

    /// The words of the fields that an entity has.
    fn fields(&self, entity: i32) -> Vec<i32> {
        let (fields, words) =
            (self.program.fields_of(self.pools.group_of(entity)), self.pools.words(entity));
        fields.flat_map(|field| &words[field.offset..][..field.words()]).copied().collect()
    }

    fn entities(&mut self, group: Group) -> Vec<i32> {
        let entities = self.pools.entities(group);
        self.note(Construct::PoolAsGroup, matches!(group, Group::Pool(_)) && !entities.is_empty());
        entities
    }

    fn spawn(&mut self, kind: u16) -> i32 {
        self.note(Construct::SpawnPastMax, self.pools.is_at_max(self.program.group_of(kind)));
        self.pools.spawn(kind)
    }

    fn culprit(&mut self, invariant: &Invariant) -> Result<Option<i32>, Fault> {
        for entity in invariant.each.as_ref().map_or(vec![0], |each| self.entities(each.group)) {
            if let Some(each) = &invariant.each {
                self.bind(&each.variable, &[entity]);
            }
            match self.word(&invariant.condition) {
                Ok(0) => return Ok(Some(entity)),
                other => results(other.map(drop))?,
            };
        }
        Ok(None)
    }
}
