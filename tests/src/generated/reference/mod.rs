//! A plain evaluator of generated programs, written from the language's rules. Of the product it uses only the
//! trigonometry, whose last bits those rules leave to it.

mod arithmetic;
mod expressions;
mod pool;
mod statements;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use super::snapshot::{Fault, Record, Snapshot};
use super::tree::{Action, Block, Case, Home, Invariant, KIND, Program, STATE, Type, words_of};
use pool::Pool;
use statements::Mark;

pub struct Reference<'p> {
    program: &'p Program,
    pool: Pool,
    globals: Vec<i32>,
    frame: i32,
    random: u32,
    extern_calls: i32,
    records: Vec<Record>,
    outcome: Option<&'static str>,
    /// The body that is running.
    activation: Activation,
    /// The low word of each result that has not fitted its type, whether or not that was meant.
    pub wrapped: BTreeSet<i32>,
}

#[derive(Clone, Default)]
struct Activation {
    this: i32,
    locals: BTreeMap<usize, i32>,
    /// The way to a wait, innermost first: built on leaving for it, and used up on coming back.
    marks: Vec<Mark>,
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
    Goto(u8),
    Become(u8),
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
            pool: Pool::new(program.capacity.into(), words_of(&program.fields), program.schedule),
            globals,
            frame: 0,
            random: case.seed,
            extern_calls: 0,
            records: Vec::new(),
            outcome: None,
            activation: Activation::default(),
            wrapped: BTreeSet::new(),
        }
    }

    /// The word of a calculation whose left operand is of this type.
    fn calculated(&mut self, of: Type, exact: i128) -> i32 {
        let word = exact as i32;
        self.wrapped.extend((exact != i128::from(of.number(word))).then_some(word));
        word
    }

    fn binary(&mut self, operator: &str, types: [Type; 2], words: [i32; 2]) -> Result<i32, Fault> {
        let exact = arithmetic::exact(operator, types, words)?;
        let is_arithmetic = matches!(operator, "+" | "-" | "*" | "/");
        Ok(if is_arithmetic { self.calculated(types[0], exact) } else { exact as i32 })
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
            Action::Spawn(kind) => Ok(vec![self.pool.spawn(*kind)]),
            Action::Export(function, arguments) => self.function(*function, 0, arguments),
            Action::Frame => self.play().map(|()| Vec::new()),
        };
        let stored = self.program.globals.iter().filter(|global| global.home != Home::Const);
        let globals =
            stored.flat_map(|it| &self.globals[it.offset..][..it.words()]).copied().collect();
        let live = self.pool.live.clone().into_iter();
        let entities =
            live.filter_map(|it| Some((it, self.pool.living(it)?.words.clone()))).collect();
        let (records, outcome) = (take(&mut self.records), self.outcome.map(str::to_owned));
        Snapshot { result, records, entities, globals, outcome }
    }

    fn play(&mut self) -> Result<(), Fault> {
        self.frame += 1;
        self.pool.begin_pass();
        while let Some(entity) = self.pool.next_turn() {
            if let Some(controller) = self.controller_of(entity) {
                self.update(controller, entity)?;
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

    fn controller_of(&self, entity: i32) -> Option<usize> {
        let kind = self.pool.slots[pool::slot_of(entity).ok()?].words[KIND] as u16;
        self.program.controllers.iter().position(|controller| controller.kinds.contains(&kind))
    }

    /// The live entities of one controller, or else all of them.
    fn entities(&self, controller: Option<usize>) -> Vec<i32> {
        let live = self.pool.live.iter().copied();
        live.filter(|&it| controller.is_none() || self.controller_of(it) == controller).collect()
    }

    fn culprit(&mut self, invariant: &Invariant) -> Result<Option<i32>, Fault> {
        for entity in invariant.each.as_ref().map_or(vec![0], |each| self.entities(each.controller))
        {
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

    fn update(&mut self, index: usize, this: i32) -> Result<(), Fault> {
        let controller = &self.program.controllers[index];
        let (mut flow, mut state) = (self.run(&controller.before, this), None);
        let state_numbered = |number| {
            let find = |number| controller.states.iter().position(|state| state.0 == number);
            find(Some(number)).or(find(None))
        };
        if flow.is_ok() {
            let slot = self.pool.slot(this)?;
            let number = slot.words[STATE] as u8;
            // A wait means nothing to another controller.
            if let Some(wait) = slot.wait.take().filter(|wait| wait.controller == index) {
                (state, self.activation) = (Some(wait.state), wait.activation);
                flow = self.block(&controller.states[wait.state].1);
            } else if let Some(found) = state_numbered(number) {
                (state, flow) = (Some(found), self.run(&controller.states[found].1, this));
            }
        }
        while let Err(Exit::Become(number)) = flow {
            self.set_state(this, number);
            state = state_numbered(number);
            flow = state.map_or(Ok(()), |found| self.run(&controller.states[found].1, this));
        }
        if let (Err(Exit::Wait), Some(state), Some(slot)) = (&flow, state, self.pool.living(this)) {
            slot.wait =
                Some(Wait { controller: index, state, activation: take(&mut self.activation) });
        }
        self.finish(flow, this)?;
        let flow = self.run(&controller.after, this);
        self.finish(flow, this)
    }

    fn run(&mut self, body: &Block, this: i32) -> Flow {
        self.activation = Activation { this, ..Activation::default() };
        self.block(body)
    }

    fn finish(&mut self, flow: Flow, this: i32) -> Result<(), Fault> {
        if let Err(Exit::Goto(number)) = flow {
            self.set_state(this, number);
        }
        results(flow).map(drop)
    }

    fn set_state(&mut self, entity: i32, number: u8) {
        if let Some(slot) = self.pool.living(entity) {
            slot.write(STATE, number.into());
        }
    }
}
