//! Evaluates expressions, strictly from left to right.

use std::mem::replace;

use camwheel_vm::arithmetic::{angle, cosine, length, sine};

use super::pool::slot_of;
use super::{Activation, Flow, Reference, arithmetic, results};
use crate::generated::externs::{EXTERNS, Effect, STATES, digest};
use crate::generated::snapshot::{Fault, Record};
use crate::generated::tree::{
    Call, Callee, Expression, FIRST_FIELD, Form, Home, Patterns, Place, STATE, Type, Variable,
};

#[derive(Clone, Copy)]
pub struct Address {
    home: Home,
    slot: usize,
    offset: usize,
}

impl Address {
    pub fn plus(self, words: usize) -> Self {
        Self { offset: self.offset + words, ..self }
    }
}

/// The arm that holds a value, or one past the last.
pub fn arm_of<T>(value: i64, arms: &[(Patterns, T)]) -> usize {
    let holds =
        |arm: &(Patterns, T)| arm.0.iter().any(|&(first, last)| (first..=last).contains(&value));
    arms.iter().position(holds).unwrap_or(arms.len())
}

impl Reference<'_> {
    pub(super) fn address(&mut self, place: &Place) -> Flow<Address> {
        let Variable { home, offset, ref dimensions, .. } = *place.variable;
        let slot = match &place.owner {
            Some(owner) => slot_of(self.word(owner)?)?,
            None => 0,
        };
        let (mut address, mut stride) = (Address { home, slot, offset }, place.variable.words());
        for (index, &length) in place.indices.iter().zip(dimensions) {
            let index = self.word(index)?;
            let element = usize::try_from(index).ok().filter(|&element| element < length);
            stride /= length;
            address = address.plus(stride * element.ok_or(Fault::BadIndex(index))?);
        }
        Ok(address)
    }

    pub(super) fn load(&self, Address { home, slot, offset }: Address) -> i32 {
        match home {
            Home::Local => self.activation.locals[&offset],
            Home::Field => self.pool.slots[slot].words[offset],
            _ => self.globals[offset],
        }
    }

    pub(super) fn store(&mut self, Address { home, slot, offset }: Address, word: i32) {
        match home {
            Home::Local => _ = self.activation.locals.insert(offset, word),
            Home::Field => self.pool.slots[slot].write(offset, word),
            _ => self.globals[offset] = word,
        }
    }

    pub(super) fn bind(&mut self, local: &Variable, words: &[i32]) {
        for (offset, &word) in (local.offset..).zip(words) {
            let word = self.narrowed(local.of, word);
            self.activation.locals.insert(offset, word);
        }
    }

    pub(super) fn all(&mut self, values: &[Expression]) -> Flow<Vec<i32>> {
        let mut words = Vec::new();
        for value in values {
            words.extend(self.words(value)?);
        }
        Ok(words)
    }

    /// The words of a value that may be an array.
    pub(super) fn words(&mut self, value: &Expression) -> Flow<Vec<i32>> {
        match &value.form {
            Form::Array(elements) => self.all(elements),
            Form::Repeat(element, length) => Ok(self.words(element)?.repeat(*length)),
            Form::Read(place) => {
                let address = self.address(place)?;
                let words: usize =
                    place.variable.dimensions[place.indices.len()..].iter().product();
                Ok((0..words).map(|step| self.load(address.plus(step))).collect())
            }
            _ => Ok(vec![self.word(value)?]),
        }
    }

    pub(super) fn word(&mut self, value: &Expression) -> Flow<i32> {
        Ok(match &value.form {
            Form::Literal(word) => *word,
            Form::This => self.activation.this,
            Form::Frame => self.frame,
            Form::Read(_) | Form::Array(_) | Form::Repeat(..) => self.words(value)?[0],
            Form::Unary("-", inner) => {
                let number = inner.of.number(self.word(inner)?);
                self.calculated(inner.of, (-number).into())
            }
            Form::Unary(_, inner) => value.of.wrap(!self.word(inner)?),
            Form::Binary(operator, sides) => match (*operator, self.word(&sides[0])?) {
                ("&&", decided @ 0) | ("||", decided @ 1) => decided,
                ("&&" | "||", _) => self.word(&sides[1])?,
                (_, left) => {
                    let words = [left, self.word(&sides[1])?];
                    self.binary(operator, [sides[0].of, sides[1].of], words)?
                }
            },
            Form::Cast(inner, to) => arithmetic::cast(self.word(inner)?, inner.of, *to),
            Form::Builtin(name, arguments) => {
                let words = self.all(arguments)?;
                self.builtin(name, arguments[0].of, &words)?
            }
            Form::Count(controller) => self.entities(*controller).len() as i32,
            Form::Call(call) => self.call(call)?[0],
            Form::If(parts) => {
                let holds = self.word(&parts[0])? != 0;
                self.word(&parts[if holds { 1 } else { 2 }])?
            }
            Form::Match(subject, arms, last) => {
                let position = arm_of(subject.of.number(self.word(subject)?), arms);
                self.word(arms.get(position).map_or(last, |arm| &arm.1))?
            }
            Form::Block(statements, last) => {
                self.block(statements)?;
                self.word(last)?
            }
        })
    }

    fn builtin(&mut self, name: &str, of: Type, words: &[i32]) -> Result<i32, Fault> {
        let first = words[0];
        Ok(match name {
            "abs" => self.calculated(of, of.number(first).abs().into()),
            "clamp" => {
                let raised = arithmetic::binary("max", [of; 2], [first, words[1]])?;
                arithmetic::binary("min", [of; 2], [raised, words[2]])?
            }
            "bits" | "from_bits" => first,
            "sin" => sine(Type::U16.wrap(first)),
            "cos" => cosine(Type::U16.wrap(first)),
            "atan2" => angle(first, words[1]),
            "hypot" => length(first, words[1]),
            "sqrt" => {
                (of.number(first).max(0) << if of == Type::Fixed { 16 } else { 0 }).isqrt() as i32
            }
            "sign" => (of.number(first).signum() << if of == Type::Fixed { 16 } else { 0 }) as i32,
            "random" => arithmetic::random(&mut self.random, first)?,
            "spawn" => {
                let kind = self.narrowed(Type::U16, first);
                self.pool.spawn(kind as u16)
            }
            "alive" => self.pool.is_alive(first).into(),
            _ => arithmetic::binary(name, [of; 2], [first, words[1]])?,
        })
    }

    pub(super) fn call(&mut self, call: &Call) -> Flow<Vec<i32>> {
        let mut this = self.activation.this;
        if let Some(receiver) = &call.receiver {
            this = self.word(receiver)?;
            slot_of(this)?;
        }
        let arguments = self.all(&call.arguments)?;
        Ok(match call.callee {
            Callee::Function(index) => self.function(index, this, &arguments),
            Callee::Extern(index) => self.host(index, &arguments),
        }?)
    }

    pub(super) fn function(
        &mut self,
        index: usize,
        this: i32,
        arguments: &[i32],
    ) -> Result<Vec<i32>, Fault> {
        let function = &self.program.functions[index];
        let caller = replace(&mut self.activation, Activation { this, ..Activation::default() });
        let mut rest = arguments;
        for parameter in &function.parameters {
            self.bind(parameter, &rest[..parameter.words()]);
            rest = &rest[parameter.words()..];
        }
        let words = results(self.block(&function.body))?;
        self.activation = caller;
        Ok(function.results.iter().zip(words).map(|(&of, word)| self.narrowed(of, word)).collect())
    }

    fn host(&mut self, index: usize, words: &[i32]) -> Result<Vec<i32>, Fault> {
        let declared = &EXTERNS[index];
        let arguments: Vec<i32> = declared
            .parameters
            .iter()
            .zip(words)
            .map(|(&of, &word)| self.narrowed(of, word))
            .collect();
        let (digest, first) =
            (digest(self.extern_calls, &arguments), arguments.first().copied().unwrap_or(0));
        self.extern_calls += 1;
        self.records.push(Record::Extern(index, arguments));
        let mut spawned = 0;
        match (declared.effect, self.pool.living(first)) {
            (Effect::WriteFirstGlobal, _) => self.globals[0] = digest,
            (Effect::WriteFirstField, Some(slot)) => slot.write(FIRST_FIELD, digest),
            (Effect::WriteState, Some(slot)) => slot.write(STATE, digest.rem_euclid(STATES)),
            (Effect::Release, Some(_)) => self.pool.release(first)?,
            (Effect::Spawn, _) => spawned = self.pool.spawn(first as u16),
            _ => {}
        }
        Ok(declared.results(digest, spawned))
    }
}
