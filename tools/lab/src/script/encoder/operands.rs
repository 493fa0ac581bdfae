//! The operands of an instruction or of a table of entries, laid one after another.

use camwheel_compiler::script_format::{
    Formula, Layout, Length, Number, Op, Operand, Storage, Variable,
};

use super::values::Values;
use super::{EXTRA, Encoded, find, is, unknown};
use crate::script::number;
use crate::script::record::{Found, Record};
use crate::script::spelling::{holder, is_divided, usual_opcode};
use crate::script::syntax::{Statement, Value};

/// The name of operands that mean nothing. An op may have several.
const UNNAMED: &str = "_";

struct Draft<'d, 'a> {
    values: Values<'d, 'a>,
    record: Record<'a>,
    op: Option<&'a Op>,
    word: &'d str,
    /// What is written for each operand.
    given: Vec<Option<&'d Value<'d>>>,
    /// What each single number is to store, where that is given or follows from what is.
    wanted: Vec<Option<i64>>,
    /// The bytes of a sized record that follow its operands.
    extra: Vec<u8>,
}

/// Appends the bytes of a record, of which nothing has been read.
pub fn encode<'a>(
    values: Values<'_, 'a>,
    record: Record<'a>,
    op: Option<&'a Op>,
    statement: &Statement<'_>,
    bytes: &mut Vec<u8>,
) -> Encoded {
    let count = record.operands().count();
    let (given, wanted, word) = (vec![None; count], vec![None; count], statement.word);
    let mut draft = Draft { values, record, op, word, given, wanted, extra: Vec::new() };
    draft.take(statement)?;
    draft.work_out_numbers()?;
    draft.lay_out()?;
    draft.check_opcode()?;
    draft.work_out_size()?;
    draft.aim()?;
    let start = bytes.len();
    draft.write(bytes)?;
    draft.check_reading(&bytes[start..])
}

pub fn check_count(record: &Record<'_>, list: &Operand, formula: &Formula, count: u32) -> Encoded {
    match record.evaluate(formula, None) {
        Some(expected) if expected == i64::from(count) => Ok(()),
        Some(expected) => {
            let counter = sole_operand(formula).and_then(|index| record.operand(index));
            let source =
                counter.map_or("its count is".to_owned(), |it| format!("`{}` says", it.name));
            Err(format!("the length of `{}` is {count}, but {source} {expected}", list.name).into())
        }
        None => Err(format!("the count of `{}` cannot be worked out", list.name).into()),
    }
}

/// The operand that a count or a size simply is.
fn sole_operand(formula: &Formula) -> Option<usize> {
    match formula {
        Formula::Read(Variable::Operand(index)) => Some(*index),
        Formula::Cast(_, inner) => sole_operand(inner),
        _ => None,
    }
}

impl<'d, 'a> Draft<'d, 'a> {
    fn number(&self, index: usize) -> Option<(&'a str, &'a Number)> {
        match self.record.operand(index)? {
            Operand { name, layout: Layout::Single(number, _) } => Some((name, number)),
            _ => None,
        }
    }

    fn opcode(&self) -> Option<usize> {
        self.op.map(|_| self.record.decoder.format().opcode)
    }

    fn size(&self) -> Option<&'a Formula> {
        self.op.and(self.record.decoder.format().size.as_ref())
    }

    /// Gives each argument to its operand. One with no name goes to the op's first that has none yet.
    fn take(&mut self, statement: &'d Statement<'d>) -> Encoded {
        let is_inline =
            |operand: &Operand| !matches!(operand.layout, Layout::List { at: Some(_), .. });
        let names = self.record.operands().map(|it| if is_inline(it) { &*it.name } else { "" });
        let first_own = if self.op.is_some() { self.record.header.len() } else { 0 };
        for (name, value) in &statement.arguments {
            let index = match *name {
                Some(name) if is(name, EXTRA) && self.size().is_some() => {
                    self.values.bytes(value, &mut self.extra)?;
                    continue;
                }
                Some(UNNAMED) => (names.clone().enumerate())
                    .position(|(index, name)| name == UNNAMED && self.given[index].is_none())
                    .ok_or_else(|| format!("`{}` has no more operands named `_`", self.word))?,
                Some(name) => find(names.clone(), name).ok_or_else(|| {
                    let known = names.clone().filter(|name| !name.is_empty());
                    unknown(&format!("`{}` has no operand", self.word), name, known)
                })?,
                None => {
                    (names.clone().enumerate().skip(first_own))
                        .find(|&(index, name)| !name.is_empty() && self.given[index].is_none())
                        .ok_or_else(|| format!("`{}` is given too many operands", self.word))?
                        .0
                }
            };
            if self.given[index].replace(value).is_some() {
                return Err(format!("`{}` is given twice", name.unwrap_or_default()).into());
            }
        }
        Ok(())
    }

    /// All but the targets, which wait for the record's length.
    fn work_out_numbers(&mut self) -> Encoded {
        for (index, operand) in self.record.operands().enumerate() {
            match (&operand.layout, self.given[index]) {
                (Layout::Single(number, _), Some(value)) if number.target.is_none() => {
                    self.wanted[index] =
                        Some(self.values.stored(&operand.name, number, value, None)?);
                }
                (Layout::List { length: Length::Counted(formula), .. }, Some(list)) => {
                    self.derive(formula, list.count().unwrap_or(0))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Fills in a count or a size that was left out.
    fn derive(&mut self, formula: &Formula, value: u32) -> Encoded {
        if let Some(index) = sole_operand(formula)
            && let Some((name, number)) = self.number(index)
            && self.given[index].is_none()
            && self.wanted[index].is_none()
        {
            let value = Value::Number(value.into());
            self.wanted[index] = Some(self.values.stored(name, number, &value, None)?);
        }
        Ok(())
    }

    /// What each single number comes to store. Parts are laid over the whole, so that an edit to one takes effect.
    fn overlaid(&self) -> Vec<i64> {
        let mut words = vec![0; self.wanted.len()];
        let usual = self.opcode().zip(self.op).and_then(|(index, op)| {
            Some((index, number::unscaled(self.number(index)?.1, usual_opcode(op))?))
        });
        let mut lay = |index: usize, stored: i64| {
            let Some((_, number)) = self.number(index) else { return };
            let (root, lowest) = holder(&self.record, index);
            let mask = ((1_i64 << number::width(number)) - 1) << lowest;
            words[root] = words[root] & !mask | stored << lowest & mask;
        };
        for (index, &wanted) in self.wanted.iter().enumerate() {
            if let Some(stored) = wanted {
                lay(index, stored);
            } else if let Some((_, stored)) = usual.filter(|&(opcode, _)| opcode == index) {
                lay(index, stored);
            }
        }
        let read = |index| {
            let (root, lowest) = holder(&self.record, index);
            self.number(index)
                .map_or(0, |(_, number)| number::stored(number, words[root] >> lowest))
        };
        (0..words.len()).map(read).collect()
    }

    /// Finds which operands are there, and where.
    fn lay_out(&mut self) -> Encoded {
        let stored = self.overlaid();
        self.record.found.clear();
        self.record.used = 0;
        for (index, operand) in self.record.operands().enumerate() {
            let (word, name) = (self.word, &operand.name);
            let at = self.record.address.wrapping_add(self.record.used);
            let lacking = || format!("`{word}` lacks `{name}`");
            let (found, bytes) = match &operand.layout {
                Layout::Single(_, Some(condition))
                    if self.record.evaluate(condition, None) == Some(0) =>
                {
                    if self.given[index].is_some() {
                        let problem = format!("with these operands, `{word}` has no `{name}`");
                        return Err(problem.into());
                    }
                    (Found::Absent, 0)
                }
                Layout::Single(number, _) => {
                    let is_implied = name == UNNAMED
                        || Some(index) == self.opcode()
                        || Some(index) == self.size().and_then(sole_operand)
                        || is_divided(&self.record, index);
                    if self.given[index].is_none() && self.wanted[index].is_none() && !is_implied {
                        return Err(lacking().into());
                    }
                    let at = match (
                        number.storage,
                        self.record.found.get(holder(&self.record, index).0),
                    ) {
                        (Storage::Bits { .. }, Some(&Found::Single { at, .. })) => at,
                        _ => at,
                    };
                    (Found::Single { at, stored: stored[index] }, number::bytes(number))
                }
                Layout::List { at: Some(_), .. } => (Found::Absent, 0),
                Layout::List { members, length, .. } => {
                    let count = self.given[index].ok_or_else(lacking)?.count();
                    let count = count
                        .ok_or_else(|| format!("`{name}` is a list: write it in `[` and `]`"))?;
                    if let Length::Counted(formula) = length {
                        check_count(&self.record, operand, formula, count)?;
                    }
                    (Found::List { at, count }, number::list_bytes(members, length, count))
                }
            };
            self.record.found.push(found);
            self.record.used = self.record.used.saturating_add(bytes);
        }
        Ok(())
    }

    fn check_opcode(&self) -> Encoded {
        let Some((index, op)) = self.opcode().zip(self.op) else { return Ok(()) };
        let opcode = self.record.value(index).unwrap_or_default();
        match self.record.decoder.op(opcode) {
            Some(found) if std::ptr::eq(found, op) => Ok(()),
            Some(found) if found.name != op.name => {
                Err(format!("the opcode {opcode:#04x} is `{}`, not `{}`", found.name, op.name)
                    .into())
            }
            _ => Err(format!("the opcode {opcode:#04x} is not that of this `{}`", op.name).into()),
        }
    }

    fn work_out_size(&mut self) -> Encoded {
        let length = self.record.used.saturating_add(self.extra.len() as u32);
        self.record.length = Some(length);
        let Some(size) = self.size() else { return Ok(()) };
        self.derive(size, length)?;
        self.lay_out()?;
        match self.record.evaluate(size, None) {
            Some(size) if size == i64::from(length) => Ok(()),
            Some(size) => Err(format!("it has {length} bytes, but its header says {size}").into()),
            None => Err("its size cannot be worked out".into()),
        }
    }

    fn aim(&mut self) -> Encoded {
        for index in 0..self.given.len() {
            if let (Some((name, number)), Some(value), Found::Single { at, .. }) =
                (self.number(index), self.given[index], self.record.found[index])
                && number.target.is_some()
            {
                let origin = self.record.origin(index, number, at);
                let stored = self.values.stored(name, number, value, origin)?;
                self.wanted[index] = Some(stored);
                self.record.found[index] = Found::Single { at, stored };
            }
        }
        Ok(())
    }

    fn write(&self, bytes: &mut Vec<u8>) -> Encoded {
        let stored = self.overlaid();
        for (index, operand) in self.record.operands().enumerate() {
            match (&operand.layout, self.record.found[index], self.given[index]) {
                (Layout::Single(number, _), Found::Single { .. }, _) => {
                    self.values.put(number, stored[index], bytes);
                }
                (_, Found::List { at, .. }, Some(list)) => {
                    let origin = |number: &Number, at| self.record.origin(index, number, at);
                    self.values.list(operand, list, at, &origin, bytes)?;
                }
                _ => {}
            }
        }
        bytes.extend(&self.extra);
        Ok(())
    }

    /// Operands may share bits, and then what was written for one can undo another.
    fn check_reading(&self, bytes: &[u8]) -> Encoded {
        if self.values.labels.is_none() {
            return Ok(());
        }
        let Record { decoder, address, header, own, used, .. } = self.record;
        let mut read = Record::new(decoder.placed(bytes, address), address, header);
        read.own = own;
        let opcode = |read: &Record<'_>| {
            read.decoder.op(read.value(self.opcode()?)?).map(std::ptr::from_ref)
        };
        if read.read().is_err()
            || read.used != used
            || opcode(&read) != self.op.map(std::ptr::from_ref)
        {
            return Err(format!(
                "with these operands, the bytes would not be read as this `{}`",
                self.word
            )
            .into());
        }
        for (index, (found, wanted)) in read.found.iter().zip(&self.wanted).enumerate() {
            if let (Found::Single { stored, .. }, Some(wanted), Some((name, _))) =
                (found, wanted, self.number(index))
                && stored != wanted
                && !is_divided(&read, index)
            {
                return Err(
                    format!("`{name}` disagrees with an operand that shares its bits").into()
                );
            }
        }
        Ok(())
    }
}
