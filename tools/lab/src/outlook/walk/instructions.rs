//! What each instruction does to a path.

use camwheel_runtime::{CodeIndex, Ref};
use camwheel_vm::{
    Kinds, MAX_DATA_BYTES, Reading, SELF_REGISTER, STATE_FIELD,
    image::Reach,
    instruction::{Effect, Instruction, Opcode, Operand, Place},
};

use super::{Flow, Path, Walk};
use crate::outlook::{
    TooHard,
    actor::Hindrance,
    future::choices,
    range::Range,
    value::{Cast, Source, Value},
};

impl Walk<'_, '_> {
    pub(super) fn execute(&mut self, at: usize, path: &mut Path) -> Result<Flow, TooHard> {
        let instruction = Instruction(self.code[at]);
        let opcode = instruction.opcode().ok_or(TooHard)?;
        let mut inputs = [Value::ZERO; 4];
        let operands = opcode.operands().iter().filter(|&&it| it != Operand::Out);
        for (input, &operand) in inputs.iter_mut().zip(operands) {
            *input = match operand.field_bit() {
                0 => Value::exactly(instruction.get(operand)),
                _ => self.read(path, instruction.place(operand))?,
            };
        }
        if let Some(result) = self.effect(at, path, opcode, inputs)? {
            self.write(at, path, instruction.place(Operand::Out), result)?;
        }
        Ok(self.flow(at, path, opcode, inputs))
    }

    fn flow(&mut self, at: usize, path: &mut Path, opcode: Opcode, [a, b, ..]: [Value; 4]) -> Flow {
        let code = self.code;
        let size = |at: usize, operand| Instruction(code[at]).get(operand) as usize;
        let target = at + size(at, Operand::Target);
        let is_taken = match opcode {
            Opcode::End => return Flow::End,
            Opcode::Return => return Flow::Return,
            Opcode::Call => return Flow::Call(size(at, Operand::Routine)),
            Opcode::Switch => {
                let cases = size(at, Operand::Cases);
                let otherwise = (a.range.low < 0 || a.range.high >= cases as i32).then_some(cases);
                let jumps =
                    a.range.indices(cases as i32).chain(otherwise).map(|case| at + 1 + case);
                return Flow::Branch { jumps: jumps.collect(), goes_on: false };
            }
            _ if opcode.has(Operand::Head) => {
                return Flow::Branch { jumps: vec![at - size(at, Operand::Head)], goes_on: true };
            }
            _ if !opcode.has(Operand::Target) => {
                return Flow::Branch { jumps: Vec::new(), goes_on: opcode.continues() };
            }
            Opcode::Jump => Some(true),
            Opcode::IfReleased => {
                let stays = self.actor.is_some_and(|id| !self.future.actors[id.0].may_be_released);
                (stays && path.this().is_self).then_some(false)
            }
            Opcode::Visit => (path.lists[size(at, Operand::List)] == Cast::NOBODY).then_some(true),
            _ => a.range.test(opcode, b.range),
        };
        if let (Some(is_taken), Some((source, range))) = (is_taken, a.source.or(b.source)) {
            let hindrance = Hindrance { at: CodeIndex(at as u16), source, range };
            path.hindrance = Some(hindrance);
            if let Some(stops) = self.way_out(if is_taken { at + 1 } else { target }) {
                self.note(|actor| {
                    actor.poll = actor.poll.filter(|poll| poll.1).or(Some((hindrance, stops)))
                });
            }
        }
        let jumps = Vec::from_iter((is_taken != Some(false)).then_some(target));
        Flow::Branch { jumps, goes_on: is_taken != Some(true) }
    }

    /// If the code from here on changes state or stops the run, whether it stops it.
    fn way_out(&self, start: usize) -> Option<bool> {
        const REACH: usize = 16;
        let opcodes = self.code[start..].iter().filter_map(|&it| Instruction(it).opcode());
        let mut opcodes = opcodes.take(REACH).take_while(|opcode| opcode.continues());
        opcodes
            .find(|opcode| matches!(opcode, Opcode::Stop | Opcode::SetState))
            .map(|opcode| opcode == Opcode::Stop)
    }

    /// Gives the value of `out`, if the instruction has one.
    fn effect(
        &mut self,
        at: usize,
        path: &mut Path,
        opcode: Opcode,
        inputs: [Value; 4],
    ) -> Result<Option<Value>, TooHard> {
        let instruction = Instruction(self.code[at]);
        let number = |operand| instruction.get(operand);
        let [first, second, third, _] = inputs;
        let run = |start, index: Value, length| {
            index.range.indices(number(length)).map(move |index| number(start) as usize + index)
        };
        let field = number(Operand::Field) as u8;
        if [Effect::Spawns, Effect::Releases, Effect::Emits, Effect::CallsHost]
            .iter()
            .any(|&it| opcode.may(it))
        {
            self.note(|actor| actor.acts = true);
        }
        if opcode.may(Effect::Spawns) || opcode.may(Effect::CallsHost) {
            self.future.spawners.insert(CodeIndex(at as u16));
        }
        if let Some(index) = opcode.index() {
            let length = number(if index == Operand::B { Operand::Length } else { Operand::Width });
            self.future.spend(length as usize / 8)?;
        }
        let result = match opcode {
            Opcode::Copy | Opcode::Constant => first,
            _ if opcode.is_operation() && opcode.has(Operand::Out) => Value {
                source: first.source.or(second.source),
                ..Value::number(operation(opcode, inputs.map(|input| input.range)))
            },
            Opcode::Next => {
                let count = self.read(path, instruction.place(Operand::Out))?.range;
                Value::number(count.calculate(Opcode::Add, Range::exactly(1)))
            }
            Opcode::Load => self.load(path, number(Operand::Address) as usize),
            Opcode::LoadElement => {
                let values =
                    run(Operand::Address, first, Operand::Length).map(|it| self.load(path, it));
                self.any_of(values.collect())
            }
            Opcode::LoadTable => {
                let tables = self.future.legend.program.image().tables;
                let words = run(Operand::Table, first, Operand::Length)
                    .map(|it| i32::from_le_bytes(tables[it]));
                self.any_of(words.map(Value::exactly).collect())
            }
            Opcode::ReadData => {
                let (program, encoded) = (&self.future.legend.program, &self.code[at]);
                let read = |base| camwheel_vm::run_data_instruction(program, encoded, 0, base).ok();
                match first.range.exact().and_then(read) {
                    Some(word) => Value::exactly(word),
                    None => Value::number(range_of(Reading(number(Operand::Reading) as u8))),
                }
            }
            Opcode::Get => self.get(path, first, field)?,
            Opcode::GetElement => {
                let values = run(Operand::Field, second, Operand::Width)
                    .map(|it| self.get(path, first, it as u8));
                let values = values.collect::<Result<_, _>>()?;
                self.any_of(values)
            }
            Opcode::Visit => {
                Value { cast: path.lists[number(Operand::List) as usize], ..Value::ANY }
            }
            Opcode::Spawn => {
                let ids = Vec::from_iter(choices(first.range)?.map(|kind| self.future.spawn(kind)));
                self.any_of(ids.iter().map(|id| self.future.actors[id.0].name).collect())
            }
            Opcode::Alive => Value::number(self.is_alive(first)).read_from(Source::Alive),
            Opcode::Count | Opcode::CountAll => {
                let kind = first.range.exact().filter(|_| opcode == Opcode::Count);
                let (count, _) = self.future.census(|it| kind.is_none_or(|kind| kind == it))?;
                let is_known = kind.is_some() || opcode == Opcode::CountAll;
                Value::number(if is_known { count } else { Range::NATURAL })
                    .read_from(Source::Count)
            }
            Opcode::Random => Value::number(Range::new(0, first.range.high.max(1) - 1)),
            Opcode::Frame => {
                let now = i32::try_from(self.future.world.frame());
                Value::number(now.map_or(Range::ANY, |now| Range::new(now, i32::MAX)))
                    .read_from(Source::Frame)
            }
            Opcode::Intrinsic => {
                path.forget_arguments();
                Value::ANY
            }
            _ if opcode.has(Operand::Out) => return Err(TooHard),
            _ => {
                let this = Place::Register(SELF_REGISTER);
                match opcode {
                    Opcode::Store => self.store(path, number(Operand::Address) as usize, first),
                    Opcode::StoreElement => {
                        for address in run(Operand::Address, second, Operand::Length) {
                            let either = self.any_of(vec![self.load(path, address), first]);
                            self.store(path, address, either);
                        }
                    }
                    Opcode::Set => self.set(at, path, second, field, first)?,
                    Opcode::SetKind => self.set_kind(at, path, second, first)?,
                    Opcode::SetElement => {
                        for field in run(Operand::Field, third, Operand::Width) {
                            let either = vec![self.get(path, second, field as u8)?, first];
                            let either = self.any_of(either);
                            self.set(at, path, second, field as u8, either)?;
                        }
                    }
                    Opcode::SetState => self.set(at, path, path.this(), STATE_FIELD, first)?,
                    Opcode::Select | Opcode::Deselect => self.write(at, path, this, first)?,
                    Opcode::Release => self
                        .future
                        .members(first)?
                        .into_iter()
                        .for_each(|id| self.future.release(id)),
                    Opcode::Stop => self.note(|actor| actor.may_stop = true),
                    _ if opcode.has(Operand::List) => {
                        path.lists[number(Operand::List) as usize] =
                            self.listed(instruction, opcode)?;
                    }
                    _ => {}
                }
                return Ok(None);
            }
        };
        Ok(Some(result))
    }

    fn is_alive(&self, entity: Value) -> Range {
        let Some(entity) = entity.range.exact().map(Ref::from_word) else { return Range::BOOL };
        match self.future.actor_of(entity) {
            None => Range::exactly(0),
            Some(actor) if actor.may_be_released || self.future.has_host => Range::BOOL,
            Some(_) => Range::exactly(1),
        }
    }

    /// Whom a loop over entities may visit.
    fn listed(&mut self, instruction: Instruction, opcode: Opcode) -> Result<Cast, TooHard> {
        let tables = self.future.legend.program.image().tables;
        let table = || &tables[instruction.get(Operand::Table) as usize..];
        let kinds = match opcode {
            Opcode::EachOfKind => Kinds::One(instruction.get(Operand::Kind) as u16),
            Opcode::EachOfKinds => Kinds::Listed(table()),
            Opcode::EachWithin => Kinds::Listed(Reach::split(table()).1),
            _ => Kinds::All,
        };
        Ok(self.future.census(|kind| kinds.contains(kind as u16))?.1)
    }
}

/// The inputs are in the order of the instruction table.
fn operation(opcode: Opcode, [first, second, third, fourth]: [Range; 4]) -> Range {
    use Opcode::*;
    match opcode {
        Absolute => first.absolute(),
        WrapByte => first.wrapped(8),
        WrapHalf => first.wrapped(16),
        AddHalf | AddConstantHalf => first.calculate(Add, second).wrapped(16),
        SubtractHalf => first.calculate(Subtract, second).wrapped(16),
        AddMasked | AddConstantMasked => first.calculate(Add, second).calculate(And, third),
        Distance => first.calculate(Subtract, second).absolute(),
        Scale => first.calculate(Multiply, second).calculate(ShiftRight, third),
        AddShifted => first.calculate(ShiftRight, third).calculate(Add, second),
        MultiplyAdd => {
            let mask = Range::exactly(-1).calculate(ShiftRightUnsigned, fourth);
            let sum = first.calculate(Multiply, third).calculate(Add, second);
            if mask == Range::exactly(-1) { sum } else { sum.calculate(And, mask) }
        }
        _ => first.calculate(opcode, second),
    }
}

/// All that a reading can give.
fn range_of(reading: Reading) -> Range {
    let bits = u8::BITS * u32::from(reading.bytes());
    match bits {
        0 => Range::new(0, MAX_DATA_BYTES as i32),
        i32::BITS.. => Range::ANY,
        _ if reading.is_signed() => Range::new(-1 << (bits - 1), (1 << (bits - 1)) - 1),
        _ => Range::new(0, (1 << bits) - 1),
    }
}
