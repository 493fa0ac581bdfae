//! Runs statements. To wait, each one around the wait leaves a [`Mark`] of where it was; to go on, each takes it back.

use super::places::Address;
use super::{Activation, Exit, Flow, Reference};
use crate::generated::constructs::Construct;
use crate::generated::snapshot::{Fault, Record};
use crate::generated::tree::{Block, Each, Expression, Header, Statement};

#[derive(Clone)]
pub enum Mark {
    /// Which statement of a block, or which arm of a branch.
    Position(usize),
    Turn(Turn),
    /// How many more updates a `wait` lasts. A `wait until` ignores it.
    Updates(i64),
    /// A task, which has the marks from there on.
    Task(usize, Box<Activation>),
}

/// How far a loop has got.
#[derive(Clone, Default)]
pub struct Turn {
    done: usize,
    first: i64,
    end: i64,
    array: Option<Address>,
    values: Vec<i32>,
}

impl Reference<'_> {
    /// Passes a flow on, with a mark if it is a wait.
    fn marked(&mut self, flow: Flow, mark: Mark) -> Flow {
        if matches!(flow, Err(Exit::Wait)) {
            self.activation.marks.push(mark);
        }
        flow
    }

    fn resumed_position(&mut self) -> Option<usize> {
        let Mark::Position(position) = self.activation.marks.pop()? else { unreachable!() };
        Some(position)
    }

    pub(super) fn block(&mut self, block: &Block) -> Flow {
        let first = self.resumed_position().unwrap_or(0);
        for (position, statement) in block.iter().enumerate().skip(first) {
            let flow = self.statement(statement);
            self.marked(flow, Mark::Position(position))?;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Flow {
        match statement {
            Statement::Let(variable, value) => {
                let words = self.words(value)?;
                self.bind(variable, &words);
            }
            Statement::LetElse(variable, value, leave) => match self.word(value)? {
                0 => self.block(leave)?,
                entity => self.bind(variable, &[entity]),
            },
            Statement::Call(variables, call) => {
                let words = self.call(call)?;
                self.bind_all(variables, &words);
            }
            Statement::Assign(place, value) => {
                let (address, words) = (self.address(place)?, self.words(value)?);
                self.store(address, place.shape().of, &words)?;
            }
            Statement::Update(place, operator, value) => {
                let (address, of) = (self.address(place)?, place.shape().of);
                let (left, right) = (self.load(address, of.words())?, self.words(value)?);
                let words = self.operate(operator, [of, value.of], [&left, &right])?;
                self.store(address, of, &words)?;
            }
            Statement::Scope { body, .. } => self.block(body)?,
            Statement::If(arms, last) => self.branch(arms, last, |it| {
                for (position, (condition, _)) in arms.iter().enumerate() {
                    if it.word(condition)? != 0 {
                        return Ok(position);
                    }
                }
                Ok(arms.len())
            })?,
            Statement::Match(subject, arms, last) => {
                self.branch(arms, last, |it| it.arm(subject, arms))?;
            }
            Statement::Loop(Header::Each(each), body) => self.visit(each, body)?,
            Statement::Loop(header, body) => self.repeat(header, body)?,
            Statement::Break => return Err(Exit::Break),
            Statement::Continue => return Err(Exit::Continue),
            Statement::Return(values) => return Err(Exit::Return(self.all(values)?)),
            Statement::Goto(state) => return Err(Exit::Goto(*state)),
            Statement::Become(state) => return Err(Exit::Become(*state)),
            Statement::Wait(updates) => self.wait(updates)?,
            Statement::WaitUntil(condition) => {
                self.activation.marks.pop();
                if self.word(condition)? == 0 {
                    self.marked(Err(Exit::Wait), Mark::Updates(0))?;
                }
            }
            Statement::Release(entity) => {
                let entity = self.word(entity)?;
                self.pools.release(entity)?;
            }
            Statement::Emit(event, values) => {
                let words = self.all(values)?;
                let words = self.narrowed_all(&self.program.events[*event], &words);
                self.records.push(Record::Event(*event, words));
            }
            Statement::Assert(condition, message) => {
                if self.word(condition)? == 0 {
                    return Err(Fault::Assertion((*message).to_owned()).into());
                }
            }
            Statement::Stop(outcome) => self.outcome = self.outcome.or(Some(outcome)),
        }
        Ok(())
    }

    fn wait(&mut self, updates: &Expression) -> Flow {
        let left = match self.activation.marks.pop() {
            Some(Mark::Updates(left)) => left - 1,
            _ => updates.of.number(self.word(updates)?).max(1),
        };
        if left == 0 { Ok(()) } else { self.marked(Err(Exit::Wait), Mark::Updates(left)) }
    }

    fn branch<T>(
        &mut self,
        arms: &[(T, Block)],
        last: &Block,
        select: impl FnOnce(&mut Self) -> Flow<usize>,
    ) -> Flow {
        let position = self.resumed_position().map_or_else(|| select(self), Ok)?;
        let flow = self.block(arms.get(position).map_or(last, |arm| &arm.1));
        self.marked(flow, Mark::Position(position))
    }

    fn visit(&mut self, each: &Each, body: &Block) -> Flow {
        for entity in self.entities(each.group) {
            if self.pools.is_alive(entity) {
                self.bind(&each.variable, &[entity]);
                match self.block(body) {
                    Err(Exit::Break) => break,
                    Err(Exit::Continue) => {}
                    flow => flow?,
                }
            }
        }
        Ok(())
    }

    fn repeat(&mut self, header: &Header, body: &Block) -> Flow {
        let mut turn = Turn::default();
        if let Some(Mark::Turn(resumed)) = self.activation.marks.pop() {
            turn = resumed;
            let has_no_max = matches!(header, Header::While(_, None));
            self.note(Construct::ResumedLoopWithoutMax, has_no_max);
            self.note(Construct::ResumedLoopOverArray, turn.array.is_some());
            self.note(Construct::ResumedTaskInLoop, self.activation.waits_in_task());
        } else if let Header::Elements(_, array) = header {
            turn.array = Some(self.address(array)?);
            self.note(Construct::LoopOverArray, true);
        } else if let Header::Values(_, values) = header {
            turn.values = self.all(values)?;
        } else if let Header::Range { variable, bounds: [first, last], inclusive, .. } = header {
            turn.first = variable.of.number(self.word(first)?);
            turn.end = variable.of.number(self.word(last)?) + i64::from(*inclusive);
        }
        while !self.activation.marks.is_empty() || self.begins_turn(header, &turn)? {
            match self.block(body) {
                Err(Exit::Break) => break,
                Err(Exit::Continue) => {}
                flow => self.marked(flow, Mark::Turn(turn.clone()))?,
            }
            turn.done += 1;
        }
        Ok(())
    }

    fn begins_turn(&mut self, header: &Header, turn: &Turn) -> Flow<bool> {
        let (begins, limit) = match header {
            Header::Range { variable, limit, .. } => {
                let value = turn.first + turn.done as i64;
                self.bind(variable, &[value as i32]);
                (value < turn.end, *limit)
            }
            Header::While(condition, limit) => (self.word(condition)? != 0, *limit),
            Header::Elements(variable, array) => {
                let begins = turn.done < array.shape().dimensions[0];
                if let Some(first) = turn.array.filter(|_| begins) {
                    let words =
                        self.load(first.plus(turn.done * variable.words()), variable.words())?;
                    self.bind(variable, &words);
                }
                (begins, None)
            }
            Header::Values(variable, _) => {
                let words = turn.values.chunks(variable.words()).nth(turn.done);
                (words.map(|words| self.bind(variable, words)).is_some(), None)
            }
            Header::Each(_) => unreachable!("it has its own method"),
        };
        if begins && limit == Some(turn.done) { Err(Fault::LoopLimit.into()) } else { Ok(begins) }
    }
}
