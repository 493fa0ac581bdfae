//! Reading and writing registers, globals and fields on a path.

use camwheel_runtime::CodeIndex;
use camwheel_vm::{
    FIRST_FIELD, FIRST_GLOBAL, KIND_FIELD, SELF_REGISTER, STATE_FIELD,
    instruction::{Opcode, Place},
};

use super::{Path, Walk};
use crate::outlook::{TooHard, actor::Hindrance, range::Range, value::Value};

impl Path {
    pub(super) fn this(&self) -> Value {
        self.registers[usize::from(SELF_REGISTER)]
    }
}

impl Walk<'_, '_> {
    pub(super) fn read(&mut self, path: &Path, place: Place) -> Result<Value, TooHard> {
        match place {
            Place::Register(address) => Ok(self.load(path, address.into())),
            Place::Field(field) => self.get(path, path.this(), field),
        }
    }

    pub(super) fn write(
        &mut self,
        at: usize,
        path: &mut Path,
        place: Place,
        value: Value,
    ) -> Result<(), TooHard> {
        match place {
            Place::Register(address) => self.store(path, address.into(), value),
            Place::Field(field) => self.set(at, path, path.this(), field, value)?,
        }
        Ok(())
    }

    pub(super) fn load(&self, path: &Path, address: usize) -> Value {
        match address.checked_sub(FIRST_GLOBAL.into()) {
            Some(word) => self.future.global(word),
            None => path.registers[address],
        }
    }

    pub(super) fn store(&mut self, path: &mut Path, address: usize, value: Value) {
        let Some(word) = address.checked_sub(FIRST_GLOBAL.into()) else {
            return path.registers[address] = value;
        };
        self.note(|actor| actor.acts = true);
        self.future.write_global(word, value);
    }

    /// All of some values. With none the instruction faults, so anything will do.
    pub(super) fn any_of(&mut self, values: Vec<Value>) -> Value {
        let joined = values.into_iter().reduce(|all, value| self.future.casts.join(all, value));
        joined.unwrap_or(Value::ANY)
    }

    pub(super) fn get(&mut self, path: &Path, entity: Value, field: u8) -> Result<Value, TooHard> {
        let word = usize::from(field);
        let (value, kind) = if self.future.is_hosts(field) {
            (Value::ANY, None)
        } else if entity.is_self {
            (path.words[word], path.words[usize::from(KIND_FIELD)].range.exact())
        } else {
            let members = self.future.members(entity)?;
            let own = self.actor.filter(|id| members.contains(id)).map(|_| path.words[word]);
            let values = members.iter().map(|id| self.future.actors[id.0].words[word].value);
            let mut kinds = members.iter().map(|id| self.future.actors[id.0].stances[0].kind);
            let kind = kinds.next().filter(|&first| kinds.all(|kind| kind == first));
            (self.any_of(values.chain(own).collect()), kind)
        };
        Ok(self.future.as_field(value, kind.unwrap_or(0) as u16, field))
    }

    /// `set_kind`, which ends a wait and may make a controller's own words zero.
    pub(super) fn set_kind(
        &mut self,
        at: usize,
        path: &mut Path,
        entity: Value,
        kind: Value,
    ) -> Result<(), TooHard> {
        self.set(at, path, entity, KIND_FIELD, kind)?;
        let state_word = self.get(path, entity, STATE_FIELD)?.range;
        let state = state_word.calculate(Opcode::And, Range::exactly(u8::MAX.into()));
        self.set(at, path, entity, STATE_FIELD, Value::number(state))?;
        for field in self.future.controllers_words().map(|word| word as u8) {
            // What others write is joined with what is there already.
            let kept = entity.is_self.then(|| path.words[usize::from(field)]);
            let either = self.any_of(kept.into_iter().chain([Value::ZERO]).collect());
            self.set(at, path, entity, field, either)?;
        }
        Ok(())
    }

    pub(super) fn set(
        &mut self,
        at: usize,
        path: &mut Path,
        entity: Value,
        field: u8,
        value: Value,
    ) -> Result<(), TooHard> {
        let word = usize::from(field);
        if entity.is_self && field == STATE_FIELD {
            // A wait tests its condition and then writes where it waits, on its own line.
            let wait =
                path.hindrance.take().map(|test| Hindrance { at: CodeIndex(at as u16), ..test });
            self.note(|actor| actor.wait = wait);
        } else {
            self.note(|actor| actor.acts = true);
        }
        if entity.is_self {
            path.words[word] = value;
            return Ok(());
        }
        for id in self.future.members(entity)? {
            self.future.write_foreign(id, field, value);
            if self.actor == Some(id) && field >= FIRST_FIELD {
                path.words[word] = self.future.casts.join(path.words[word], value);
            }
        }
        Ok(())
    }
}
