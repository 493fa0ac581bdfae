//! `data`: where its bytes are, and reading them.

use std::sync::Arc;

use camwheel_vm::{DataRecord, MAX_DATA_BYTES, Reading};

use super::constants::Recipe;
use super::declarations::Symbol;
use super::types::Type;
use super::values::Operand;
use super::{Checker, fold};
use crate::limits::MAX_DATA;
use crate::syntax::ast::{self, Contents, Name, StoredNumber};
use crate::tree::{self, BinaryOperator, Comparison, DataRead, Expression};

pub struct Data<'a> {
    pub syntax: &'a ast::Data,
    /// The constant that holds its first address.
    start: usize,
}

impl Data<'_> {
    /// `None` unless the image holds it.
    fn length(&self) -> Option<usize> {
        match &self.syntax.contents {
            Contents::Supplied => None,
            Contents::File { bytes, .. } => bytes.as_ref().map(|bytes| bytes.len()),
            Contents::Listed(terms) => Some(terms.len()),
        }
    }
}

impl<'a> Checker<'a> {
    /// The records come first in the tables, where an instruction can name them.
    pub(super) fn declare_data(&mut self, syntax: &'a ast::Data) -> Symbol {
        let start = self.add_constant(&syntax.start.name, Recipe::Const(&syntax.start));
        self.declared.data.push(Data { syntax, start });
        self.program.tables.extend([0; DataRecord::WORDS]);
        let (count, help) = (self.declared.data.len(), "join some of them");
        self.report.within(syntax.name.span, count, MAX_DATA, "`data` declarations", help);
        Symbol::Data(count - 1)
    }

    pub(super) fn gather_data(&mut self) {
        for index in 0..self.declared.data.len() {
            let data = self.gathered(index);
            self.program.data.extend(data);
        }
    }

    fn gathered(&mut self, index: usize) -> Option<tree::Data> {
        let ast::Data { name, contents, is_big_endian, .. } = self.declared.data[index].syntax;
        let bytes: Option<Arc<[u8]>> = match contents {
            Contents::Supplied => None,
            Contents::File { bytes, .. } => Some(bytes.clone()?),
            Contents::Listed(terms) => {
                let bytes = terms.iter().map(|term| self.constant_in(term, Type::STATE, "a byte"));
                let bytes: Option<Vec<i32>> = Vec::from_iter(bytes).into_iter().collect();
                Some(bytes?.into_iter().map(|byte| byte as u8).collect())
            }
        };
        let start = self.start_of_data(index, name)?;
        let length = bytes.as_ref().map_or(0, |bytes| bytes.len().min(MAX_DATA_BYTES));
        if u64::from(start) + length as u64 > u64::from(u32::MAX) {
            let message = format!("`{}` does not end below address 0xFFFFFFFF", name.text);
            return self.report.fail(name.span, message, "give it a lower address after `at`");
        }
        Some(tree::Data { name: name.text.clone(), start, is_big_endian: *is_big_endian, bytes })
    }

    pub(super) fn start_of_data(&mut self, index: usize, at: &Name) -> Option<u32> {
        Some(self.known(self.declared.data[index].start, at.span)?.words[0] as u32)
    }

    pub(super) fn length_of_data(&self, index: usize) -> Expression {
        match self.declared.data[index].length() {
            Some(length) => Expression::Constant(length as i32),
            None => read(index, Reading::LENGTH, Expression::Constant(0)),
        }
    }

    /// `Rom.start` or `Rom.end`.
    pub(super) fn member_of_data(&mut self, index: usize, name: &Name) -> Option<Operand> {
        let members = ["start", "end", "has"].into_iter().chain(StoredNumber::NAMES);
        self.offer_at(name, || members.map(|member| (member, None)));
        let start = Expression::Constant(self.start_of_data(index, name)? as i32);
        let address = match name.text.as_str() {
            "start" => start,
            "end" => fold::binary(BinaryOperator::Add, self.length_of_data(index), start),
            other => {
                let help = "it has `start` and `end`, and is read as in `.u8(address)`";
                return self.report.fail(name.span, format!("data has no `{other}`"), help);
            }
        };
        Some(Operand::word(address, Type::U32))
    }

    /// `Rom.u8(address)` and its like, or `Rom.has(address)`.
    pub(super) fn call_of_data(&mut self, index: usize, call: &'a ast::Call) -> Option<Operand> {
        let (name, stored) = (&call.name, StoredNumber::named(&call.name.text));
        if stored.is_none() && name.text != "has" {
            let help = format!(
                "read it with one of {}, or test it with `has`",
                StoredNumber::NAMES.join(", ")
            );
            return self.report.fail(name.span, format!("data has no `{}`", name.text), help);
        }
        let [address] = &call.arguments[..] else {
            return self.wrong_count(name, 1, &call.arguments, "address");
        };
        let address = self.integer(address, None)?.expression;
        let Some(StoredNumber { bytes, is_signed, is_fixed }) = stored else {
            let start = Expression::Constant(self.start_of_data(index, name)? as i32);
            let offset = fold::binary(BinaryOperator::Subtract, address, start);
            let is_within =
                fold::compare(Comparison::LessUnsigned, offset, self.length_of_data(index));
            return Some(Operand::word(is_within, Type::BOOL));
        };
        let ty = match (is_fixed, is_signed, bytes) {
            (true, ..) => Type::FIXED,
            (_, false, 4) => Type::U32,
            _ => Type::I32,
        };
        let reading =
            Reading::new(bytes, is_signed, self.declared.data[index].syntax.is_big_endian);
        Some(Operand::word(read(index, reading, address), ty))
    }
}

fn read(data: usize, reading: Reading, address: Expression) -> Expression {
    Expression::Data(DataRead { data, reading }, Box::new(address))
}
