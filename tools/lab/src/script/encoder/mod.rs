//! One statement of a listing as bytes.

mod operands;
mod values;

use std::collections::HashMap;

use camwheel_compiler::script_format::{Entries, Layout, Length, Op, Operand};
use camwheel_vm::MAX_DATA_BYTES;

use super::Decoder;
use super::record::Record;
use super::syntax::{Statement, Value, excerpt};
use crate::suggestion;
use values::Values;

pub const ENTRIES: &str = ".entries";
pub const TABLE: &str = ".table";
pub const EXTRA: &str = ".extra";
const BYTES: &str = ".bytes";
const FILL: &str = ".fill";

/// Gives a label's address.
pub type Labels<'l> = &'l dyn Fn(&str) -> Option<u32>;

/// Why a statement has no bytes.
#[derive(Debug)]
pub struct Refusal {
    /// That of a list's element. Otherwise it is the statement's first.
    pub line: Option<usize>,
    pub message: String,
}

type Encoded<T = ()> = Result<T, Refusal>;

impl<T: Into<String>> From<T> for Refusal {
    fn from(message: T) -> Self {
        Self { line: None, message: message.into() }
    }
}

pub struct Encoder<'a> {
    decoder: Decoder<'a>,
    /// By name, in lower case.
    ops: HashMap<String, Vec<&'a Op>>,
}

/// Whether two names are the same, in any case.
fn is(name: &str, other: &str) -> bool {
    name.eq_ignore_ascii_case(other)
}

/// The place of the name that is spelt so, or else of one that differs only in case.
fn find<'n>(mut names: impl Iterator<Item = &'n str> + Clone, name: &str) -> Option<usize> {
    names.clone().position(|it| it == name).or_else(|| names.position(|it| is(it, name)))
}

fn unknown<'n>(problem: &str, name: &str, known: impl IntoIterator<Item = &'n str>) -> Refusal {
    let name = excerpt(name);
    format!("{problem} `{name}`{}", suggestion::ending(&name, known)).into()
}

impl Statement<'_> {
    /// Whether its bytes depend on those of another statement.
    pub fn is_table(&self) -> bool {
        is(self.word, TABLE)
    }
}

impl<'a> Encoder<'a> {
    pub fn new(decoder: Decoder<'a>) -> Self {
        let mut ops = HashMap::<_, Vec<_>>::new();
        for op in &decoder.format().ops {
            ops.entry(op.name.to_ascii_lowercase()).or_default().push(op);
        }
        Self { decoder, ops }
    }

    /// Appends a statement's bytes. Only their number is right without `labels`, or for a table without the `rest` of the data.
    pub fn encode(
        &self,
        statement: &Statement<'_>,
        address: u32,
        labels: Option<Labels<'_>>,
        rest: Option<Decoder<'_>>,
        bytes: &mut Vec<u8>,
    ) -> Encoded {
        let values = Values { decoder: self.decoder, labels };
        let Statement { word, arguments } = statement;
        if is(word, BYTES) {
            arguments.iter().try_for_each(|argument| match argument {
                (None, value) => values.bytes(value, bytes),
                _ => Err("write `.bytes 0x01, 0x02`".into()),
            })
        } else if is(word, FILL) {
            let [(None, Value::Number(count @ 0..)), (None, byte)] = &arguments[..] else {
                return Err("write `.fill COUNT, BYTE`".into());
            };
            // One too many is enough to have the whole refused.
            let count = (*count).min(MAX_DATA_BYTES as i64 + 1) as usize;
            bytes.resize(bytes.len() + count, values.byte(byte)?);
            Ok(())
        } else if is(word, ENTRIES) {
            let record = Record::new(self.decoder, address, self.entries_at(address, statement)?);
            operands::encode(values, record, None, statement, bytes)
        } else if statement.is_table() {
            self.table(statement, address, values, rest, bytes)
        } else {
            let op = self.op(statement, values)?;
            let mut record = Record::new(self.decoder, address, &self.decoder.format().header);
            record.own = &op.operands;
            operands::encode(values, record, Some(op), statement, bytes)
        }
    }

    /// Of several ops with one name, the first is meant unless an opcode is given.
    fn op(&self, statement: &Statement<'_>, values: Values<'_, '_>) -> Encoded<&'a Op> {
        let (format, word) = (self.decoder.format(), statement.word);
        let Some(named) = self.ops.get(&word.to_ascii_lowercase()) else {
            let names = format.ops.iter().map(|op| &*op.name).chain([BYTES, FILL, ENTRIES, TABLE]);
            return Err(unknown("there is no instruction", word, names));
        };
        let given = format.header.get(format.opcode).and_then(|Operand { name, layout }| {
            let is_it = |given: Option<&str>| given.is_some_and(|given| is(given, name));
            let (_, value) = statement.arguments.iter().find(|(given, _)| is_it(*given))?;
            let Layout::Single(number, _) = layout else { return None };
            self.decoder.op(values.value(number, value).ok()?)
        });
        Ok(given.filter(|op| is(&op.name, word)).unwrap_or(named[0]))
    }

    /// Each with its address, unless a pointer gives that.
    fn entry_tables(&self) -> impl Iterator<Item = (Option<u32>, &'a [Operand])> + use<'a> {
        self.decoder.format().entries.iter().filter_map(|part| match part {
            Entries::Table(address, operands) => Some((Some(*address), &operands[..])),
            Entries::Pointed { operands, .. } => Some((None, &operands[..])),
            Entries::Address(_) => None,
        })
    }

    /// A table that a pointer leads to may lie anywhere, so it is known by the names of its operands.
    fn entries_at(&self, address: u32, statement: &Statement<'_>) -> Encoded<&'a [Operand]> {
        let fits = |operands: &[Operand]| {
            let mut given = statement.arguments.iter().filter_map(|(name, _)| *name);
            given.all(|name| operands.iter().any(|operand| is(&operand.name, name)))
        };
        let pointed = self.entry_tables().find(|&(at, operands)| at.is_none() && fits(operands));
        let fixed = self.entry_tables().filter_map(|(at, operands)| Some((at?, operands)));
        match fixed.min_by_key(|(at, _)| at.abs_diff(address)) {
            Some((at, operands)) if at == address => Ok(operands),
            _ if pointed.is_some() => Ok(pointed.unwrap_or_default().1),
            Some((at, _)) => Err(format!(
                "this table of entries has come to lie at {address:#06x}, but the format reads it at {at:#06x}"
            )
            .into()),
            None => Err("the format declares no table of entries".into()),
        }
    }

    /// `.table OP LABEL list=[…]`: a list that lies apart from the instruction at that label.
    fn table(
        &self,
        statement: &Statement<'_>,
        address: u32,
        values: Values<'_, '_>,
        rest: Option<Decoder<'_>>,
        bytes: &mut Vec<u8>,
    ) -> Encoded {
        let [(None, Value::Name(sort, 0)), (None, owner), (Some(name), list)] =
            &statement.arguments[..]
        else {
            return Err("write `.table INSTRUCTION LABEL name=[…]`".into());
        };
        let is_it = |operand: &&Operand| {
            is(&operand.name, name) && matches!(operand.layout, Layout::List { at: Some(_), .. })
        };
        let declared = if is(sort, ENTRIES) {
            self.entry_tables().flat_map(|(_, operands)| operands).find(is_it)
        } else {
            let ops = self.ops.get(&sort.to_ascii_lowercase()).into_iter().flatten();
            ops.flat_map(|op| self.decoder.format().header.iter().chain(&op.operands)).find(is_it)
        };
        let lacking =
            || format!("`{}` has no list `{}` that lies apart", excerpt(sort), excerpt(name));
        let declared = declared.ok_or_else(lacking)?;
        let Some(rest) = rest else {
            let unplaced = Values { labels: None, ..values };
            return unplaced.list(declared, list, address, &|_, _| Some(0), bytes).map(drop);
        };
        let owner = values.address(owner)?;
        let record = if is(sort, ENTRIES) {
            rest.entry_table_at(owner)
        } else {
            rest.decode(owner).ok().filter(|it| is(&it.op.name, sort)).map(|it| it.record)
        };
        let is_same = |operand: &Operand| operand == declared;
        let found = record.and_then(|record| Some((record.operands().position(is_same)?, record)));
        let (index, record) =
            found.ok_or_else(|| format!("there is no such `{sort}` at {owner:#06x}"))?;
        let origin = |number: &_, at| record.origin(index, number, at);
        let count = values.list(declared, list, address, &origin, bytes)?;
        let Layout::List { length, at: Some(at), .. } = &declared.layout else { return Ok(()) };
        let at = record.evaluate(at, None).unwrap_or_default() as u32;
        if at != address {
            let problem =
                format!("`{sort}` reads this list at {at:#06x}, but it lies at {address:#06x}");
            return Err(problem.into());
        }
        match length {
            Length::Counted(formula) => operands::check_count(&record, declared, formula, count),
            Length::Until(..) => Ok(()),
        }
    }
}
