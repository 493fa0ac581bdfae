//! Evaluates expressions, strictly from left to right.

use std::rc::Rc;

use camwheel_vm::arithmetic::{angle, cosine, length, sine};

use super::places::Address;
use super::{Flow, Reference, arithmetic};
use crate::generated::constructs::Construct;
use crate::generated::data;
use crate::generated::snapshot::Fault;
use crate::generated::tree::{Expression, Form, Patterns, Place, Variable};
use crate::generated::types::Type;

impl Reference<'_> {
    /// The arm that holds a value, or one past the last.
    pub(super) fn arm<T>(&mut self, subject: &Expression, arms: &[(Patterns, T)]) -> Flow<usize> {
        let value = subject.of.number(self.word(subject)?);
        self.note(Construct::EnumMatch, matches!(subject.of, Type::Enum(_)));
        let holds = |arm: &(Patterns, T)| {
            arm.0.iter().any(|&(first, last)| (first..=last).contains(&value))
        };
        Ok(arms.iter().position(holds).unwrap_or(arms.len()))
    }

    pub(super) fn read(&mut self, place: &Place) -> Flow<Vec<i32>> {
        let address = self.address(place)?;
        self.note(Construct::StructCopy, place.shape().of.is_struct());
        Ok(self.load(address, place.shape().words())?)
    }

    pub(super) fn all(&mut self, values: &[Expression]) -> Flow<Vec<i32>> {
        let mut words = Vec::new();
        for value in values {
            words.extend(self.words(value)?);
        }
        Ok(words)
    }

    /// The words of a value that may be an array or a struct.
    pub(super) fn words(&mut self, value: &Expression) -> Flow<Vec<i32>> {
        let word = match &value.form {
            Form::Array(elements) => return self.all(elements),
            Form::Repeat(element, length) => return Ok(self.words(element)?.repeat(*length)),
            Form::Read(place) => return self.read(place),
            Form::Record(given) => return self.record(value.of, given),
            Form::Member(whole, member) => return self.member(whole, *member),
            Form::Call(call) => return self.call(call),
            Form::If(parts) => {
                let holds = self.word(&parts[0])? != 0;
                return self.words(&parts[if holds { 1 } else { 2 }]);
            }
            Form::Match(subject, arms, last) => {
                let position = self.arm(subject, arms)?;
                return self.words(arms.get(position).map_or(last, |arm| &arm.1));
            }
            Form::Block(statements, last) => {
                self.block(statements)?;
                return self.words(last);
            }
            Form::Unary("-", inner) => return self.negated(inner),
            Form::Unary(_, inner) => value.of.wrap(!self.word(inner)?),
            Form::Binary(operator, sides) => match (*operator, &self.words(&sides[0])?[..]) {
                ("&&", &[decided @ 0]) | ("||", &[decided @ 1]) => decided,
                ("&&" | "||", _) => self.word(&sides[1])?,
                (_, left) => {
                    let words = [left, &self.words(&sides[1])?];
                    return Ok(self.operate(operator, [sides[0].of, sides[1].of], words)?);
                }
            },
            Form::Builtin("lerp", arguments) => {
                let words = self.all(arguments)?;
                return Ok(self.interpolate(value.of, &words)?);
            }
            Form::Builtin(name, arguments) => {
                let words = self.all(arguments)?;
                self.builtin(name, arguments[0].of, &words)?
            }
            Form::Literal(word) => *word,
            Form::This => self.activation.this,
            Form::Frame => self.frame,
            Form::Cast(inner, to) => self.cast(inner, *to)?,
            Form::Count(group) => self.entities(*group).len() as i32,
            Form::IsKindOf(kind, group) => {
                let own = self.program.group_of(self.word(kind)? as u16);
                self.note(Construct::GroupComparison, true);
                self.program.is_within(own, *group).into()
            }
            Form::Length(array) => {
                self.note(Construct::Length, true);
                array.shape().dimensions[0] as i32
            }
            Form::MemberCount(Type::Enum(declared)) => declared.members.len() as i32,
            Form::MemberCount(_) => unreachable!("only an enum has members to count"),
            Form::Spawn(controller, given) => self.spawn_with(*controller, given)?,
        };
        Ok(vec![word])
    }

    pub(super) fn word(&mut self, value: &Expression) -> Flow<i32> {
        Ok(self.words(value)?[0])
    }

    fn cast(&mut self, inner: &Expression, to: Type) -> Flow<i32> {
        let word = self.word(inner)?;
        Ok(match to {
            Type::RefTo(group) => {
                let is_alive = self.pools.is_alive(word);
                let fits = is_alive && self.pools.is_of(word, group);
                self.note(Construct::CastToTypedRef, fits);
                self.note(Construct::FailedCastToTypedRef, is_alive && !fits);
                if fits { word } else { 0 }
            }
            Type::Enum(declared) => {
                self.note(Construct::CastToEnum, true);
                let mut numbers = declared.members.iter().map(|member| member.1);
                numbers.find(|&it| inner.of.number(word) == i64::from(it)).ok_or(Fault::NoMember)?
            }
            _ => arithmetic::cast(word, inner.of, to),
        })
    }

    fn spawn_with(&mut self, controller: usize, given: &[(Rc<Variable>, Expression)]) -> Flow<i32> {
        let mut values = Vec::new();
        for (field, value) in given {
            let words = self.words(value)?.into_iter();
            values.push(Vec::from_iter(words.map(|word| self.narrowed(field.of, word))));
        }
        let entity = self.spawn(self.program.controllers[controller].kinds[0]);
        if entity != 0 {
            self.note(Construct::SpawnWithValues, true);
            for ((field, _), words) in given.iter().zip(values) {
                self.store(Address::of(field, entity), field.of, &words)?;
            }
        }
        Ok(entity)
    }

    fn builtin(&mut self, name: &str, of: Type, words: &[i32]) -> Result<i32, Fault> {
        let first = words[0];
        if let Some((source, number)) = name.split_once('.') {
            return data::read(source, number, first);
        }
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
            "length" => {
                self.note(Construct::VectorLength, true);
                length(first, words[1])
            }
            "dot" => {
                self.note(Construct::DotProduct, true);
                let across = self.binary("*", [Type::Fixed; 2], [first, words[2]])?;
                let down = self.binary("*", [Type::Fixed; 2], [words[1], words[3]])?;
                self.binary("+", [Type::Fixed; 2], [across, down])?
            }
            "sqrt" => {
                (of.number(first).max(0) << if of == Type::Fixed { 16 } else { 0 }).isqrt() as i32
            }
            "sign" => (of.number(first).signum() << if of == Type::Fixed { 16 } else { 0 }) as i32,
            "random" => arithmetic::random(&mut self.random, first)?,
            "spawn" => {
                let kind = self.narrowed(Type::U16, first);
                self.spawn(kind as u16)
            }
            "alive" => self.pools.is_alive(first).into(),
            _ => arithmetic::binary(name, [of; 2], [first, words[1]])?,
        })
    }
}
