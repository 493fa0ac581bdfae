//! Expressions, as values.

use super::Lowering;
use crate::generate::code::Value;
use crate::generate::data::record_of;
use crate::tree::{BinaryOperator, DataRead, Expression, UnaryOperator};
use camwheel_vm::instruction::{Opcode, Operand};
use camwheel_vm::{Reading, ValueType};

const QUARTER_TURN: i32 = 0x4000;

impl<'p> Lowering<'_, 'p> {
    /// A constant, or a temporary that nothing later writes.
    pub(super) fn value(&mut self, expression: &'p Expression) -> Value {
        match expression {
            Expression::Constant(constant) => Value::Constant(*constant),
            Expression::This => self.code.snapshot(Value::THIS),
            Expression::Read(place) => {
                let address = self.address(place);
                self.read(&address)
            }
            Expression::Unary(operator, operand, risk) => {
                let operand = self.value(operand);
                let result = self.unary(*operator, operand);
                self.code.guard(risk.as_deref(), &[operand]);
                result
            }
            Expression::Binary(operator, left, right, risk) => {
                let (left, right) = (self.value(left), self.value(right));
                let result = self.binary(*operator, left, right);
                self.code.guard(risk.as_deref(), &[left, right]);
                result
            }
            Expression::Compare(..)
            | Expression::Not(_)
            | Expression::Both(..)
            | Expression::Either(..) => {
                self.choose(expression, &Expression::Constant(1), &Expression::Constant(0))
            }
            Expression::Choose(condition, when_true, when_false) => {
                self.choose(condition, when_true, when_false)
            }
            Expression::Match(subject, arms, otherwise) => {
                let result = self.code.temporary();
                self.match_arms(subject, arms, otherwise, |this, arm| this.value_into(result, arm));
                result
            }
            Expression::Call(call) => self.call(call)[0],
            Expression::Otherwise(entity, block) => {
                let (entity, is_some) = (self.value(entity), self.code.label());
                self.code.add(Opcode::IfNotEqual, &[entity, Value::Constant(0)]).to(is_some);
                self.block(block);
                self.code.mark(is_some);
                entity
            }
            Expression::Sequence(statements, value) => self.scope(|this| {
                statements.iter().for_each(|statement| this.statement(statement));
                this.value(value)
            }),
            Expression::Frame => self.code.compute(Opcode::Frame, &[], &[]),
            Expression::Count(None) => self.code.compute(Opcode::CountAll, &[], &[]),
            Expression::Count(Some(kind)) => self.apply(Opcode::Count, kind),
            Expression::Spawn(kind) => self.apply(Opcode::Spawn, kind),
            Expression::Alive(entity) => self.apply(Opcode::Alive, entity),
            Expression::Random(count) => self.apply(Opcode::Random, count),
            Expression::Data(read, address) => self.read_data(*read, address),
        }
    }

    /// The instruction adds a small constant by itself.
    fn read_data(
        &mut self,
        DataRead { data, reading }: DataRead,
        address: &'p Expression,
    ) -> Value {
        let (base, offset) = match address {
            _ if reading == Reading::LENGTH => (Value::THIS, 0),
            Expression::Binary(BinaryOperator::Add, base, offset, _) => match **offset {
                Expression::Constant(offset @ 0..=0xFF) => (self.value(base), offset),
                _ => (self.value(address), 0),
            },
            _ => (self.value(address), 0),
        };
        let settings = [
            (Operand::Reading, reading.0.into()),
            (Operand::Offset, offset),
            (Operand::Table, record_of(data) as i32),
        ];
        self.code.compute(Opcode::ReadData, &[base], &settings)
    }

    pub(super) fn values(&mut self, expressions: &'p [Expression]) -> Vec<Value> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    fn value_into(&mut self, out: Value, expression: &'p Expression) {
        let value = self.value(expression);
        self.code.copy(out, value);
    }

    fn apply(&mut self, opcode: Opcode, operand: &'p Expression) -> Value {
        let operand = self.value(operand);
        self.code.compute(opcode, &[operand], &[])
    }

    fn choose(
        &mut self,
        condition: &'p Expression,
        when_true: &'p Expression,
        when_false: &'p Expression,
    ) -> Value {
        let (result, otherwise, done) =
            (self.code.temporary(), self.code.label(), self.code.label());
        self.branch(condition, false, otherwise);
        self.value_into(result, when_true);
        self.code.jump(done);
        self.code.mark(otherwise);
        self.value_into(result, when_false);
        self.code.mark(done);
        result
    }

    fn unary(&mut self, operator: UnaryOperator, operand: Value) -> Value {
        match operator {
            UnaryOperator::Negate => {
                self.binary(BinaryOperator::Subtract, Value::Constant(0), operand)
            }
            UnaryOperator::Absolute => self.code.compute(Opcode::Absolute, &[operand], &[]),
            UnaryOperator::Wrap(value_type) => self.wrap(value_type, operand),
            UnaryOperator::Sine => self.code.compute(Opcode::Sine, &[operand], &[]),
            UnaryOperator::Cosine => {
                let ahead =
                    self.binary(BinaryOperator::Add, operand, Value::Constant(QUARTER_TURN));
                self.unary(UnaryOperator::Sine, ahead)
            }
        }
    }

    pub(super) fn wrap(&mut self, value_type: ValueType, value: Value) -> Value {
        match value_type {
            ValueType::I8 => self.code.compute(Opcode::WrapByte, &[value], &[]),
            ValueType::I16 => self.code.compute(Opcode::WrapHalf, &[value], &[]),
            ValueType::U8 | ValueType::U16 => {
                self.binary(BinaryOperator::And, value, Value::Constant(value_type.wrap(-1)))
            }
            ValueType::Bool
            | ValueType::I32
            | ValueType::U32
            | ValueType::Fixed
            | ValueType::Ref => value,
        }
    }

    pub(super) fn binary(&mut self, operator: BinaryOperator, left: Value, right: Value) -> Value {
        let opcode = match operator {
            BinaryOperator::Add => Opcode::Add,
            BinaryOperator::Subtract => Opcode::Subtract,
            BinaryOperator::Multiply => Opcode::Multiply,
            BinaryOperator::MultiplyFixed => Opcode::MultiplyFixed,
            BinaryOperator::Divide => Opcode::Divide,
            BinaryOperator::DivideUnsigned => Opcode::DivideUnsigned,
            BinaryOperator::DivideFixed => Opcode::DivideFixed,
            BinaryOperator::Remainder => Opcode::Remainder,
            BinaryOperator::RemainderUnsigned => Opcode::RemainderUnsigned,
            BinaryOperator::And => Opcode::And,
            BinaryOperator::Or => Opcode::Or,
            BinaryOperator::Xor => Opcode::Xor,
            BinaryOperator::ShiftLeft => Opcode::ShiftLeft,
            BinaryOperator::ShiftRight => Opcode::ShiftRight,
            BinaryOperator::ShiftRightUnsigned => Opcode::ShiftRightUnsigned,
            BinaryOperator::Minimum => Opcode::Minimum,
            BinaryOperator::Maximum => Opcode::Maximum,
            BinaryOperator::Angle => Opcode::Angle,
            BinaryOperator::Length => Opcode::Hypotenuse,
            BinaryOperator::Root => Opcode::Root,
            BinaryOperator::DivideByUnsigned => return self.divide_by_unsigned(left, right),
            BinaryOperator::MinimumUnsigned => {
                return self.as_unsigned(BinaryOperator::Minimum, left, right);
            }
            BinaryOperator::MaximumUnsigned => {
                return self.as_unsigned(BinaryOperator::Maximum, left, right);
            }
        };
        self.code.compute(opcode, &[left, right], &[])
    }

    /// Divides the magnitude, then gives it back its sign.
    fn divide_by_unsigned(&mut self, left: Value, right: Value) -> Value {
        let sign = self.binary(BinaryOperator::ShiftRight, left, Value::Constant(31));
        let magnitude = self.unary(UnaryOperator::Absolute, left);
        let quotient = self.binary(BinaryOperator::DivideUnsigned, magnitude, right);
        let flipped = self.binary(BinaryOperator::Xor, quotient, sign);
        self.binary(BinaryOperator::Subtract, flipped, sign)
    }

    /// Flipping the top bit turns unsigned order into signed order, and back.
    fn as_unsigned(&mut self, signed: BinaryOperator, left: Value, right: Value) -> Value {
        let flip = |this: &mut Self, value| {
            this.binary(BinaryOperator::Xor, value, Value::Constant(i32::MIN))
        };
        let (left, right) = (flip(self, left), flip(self, right));
        let chosen = self.binary(signed, left, right);
        flip(self, chosen)
    }
}
