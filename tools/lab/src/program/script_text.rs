//! The instructions of a program's scripts, as the tools that watch a run tell of them.

use std::{collections::BTreeMap, fmt, ops::Range};

use camwheel_compiler::{
    script_format::{Layout, Number},
    vocabulary::GroupId,
};
use camwheel_runtime::ValueType;
use serde::Serialize;

use super::{FormatId, Legend, ScriptAddress};
use crate::script::{Decoder, Instruction, Map};

/// A longer list is text or a picture.
const MOST_NUMBERS_OF_A_LIST: usize = 64;

/// A script's instruction, as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ScriptLine {
    /// Its format's name.
    pub format: String,
    /// In that format's data.
    pub address: u32,
    /// As a listing has it, or why there is none.
    pub instruction: String,
}

impl fmt::Display for ScriptLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "script {} at {:#06x}: {}", self.format, self.address, self.instruction)
    }
}

/// An operand that is one number, with its value in one instruction.
pub(crate) struct ScriptOperand<'a> {
    pub name: &'a str,
    pub word: i32,
    pub value_type: ValueType,
    pub group: Option<GroupId>,
}

/// For each instruction that a format's scripts can reach, its address and that of the following one.
#[derive(Default)]
pub(crate) struct ScriptMap(BTreeMap<u32, u32>);

impl ScriptMap {
    /// In order.
    pub fn instructions(&self) -> impl Iterator<Item = Range<u32>> {
        self.0.iter().map(|(&address, &next)| address..next)
    }

    /// An address, among those of up to `reach` instructions on each side.
    pub fn around(&self, middle: u32, reach: usize) -> Vec<u32> {
        let before = self.0.range(..middle).rev().take(reach);
        let after = self.0.range(middle..).filter(|&(&address, _)| address != middle).take(reach);
        let mut near = Vec::from_iter(before.chain(after).map(|(&address, _)| address));
        near.push(middle);
        near.sort_unstable();
        near
    }
}

impl Legend<'_> {
    /// The instruction at an address.
    pub fn script_line(&self, ScriptAddress { format, address }: ScriptAddress) -> ScriptLine {
        let instruction = self.decoder(format).map(|it| it.describe(address)).unwrap_or_default();
        ScriptLine { format: self.format(format).name.clone(), address, instruction }
    }

    /// The name of its op.
    pub(crate) fn script_op(&self, at: ScriptAddress) -> Option<&str> {
        Some(&self.decode(at)?.op.name)
    }

    /// Its operands and its header's, but for lists.
    pub(crate) fn script_operands(&self, at: ScriptAddress) -> Vec<ScriptOperand<'_>> {
        let Some(instruction) = self.decode(at) else { return Vec::new() };
        let operands = self.format(at.format).header.iter().chain(&instruction.op.operands);
        let singles = operands.filter_map(|operand| {
            let Layout::Single(number, _) = &operand.layout else { return None };
            let word = instruction.operand(&operand.name).unwrap_or(0) as i32;
            let (name, group) = (&*operand.name, number.group);
            Some(ScriptOperand { name, word, value_type: self.type_of(number), group })
        });
        singles.collect()
    }

    /// The operands of a format's scripts that are not addresses, which are what those scripts test for.
    pub(crate) fn script_numbers(&self, format: FormatId, map: &ScriptMap) -> Vec<i32> {
        let mut words = Vec::new();
        let at = |address| self.decode(ScriptAddress { format, address });
        for instruction in map.0.keys().copied().filter_map(at) {
            for operand in &instruction.op.operands {
                let values = match &operand.layout {
                    Layout::Single(Number { target: Some(_), .. }, _) => continue,
                    Layout::Single(..) => Vec::from_iter(instruction.operand(&operand.name)),
                    Layout::List { members, .. } => {
                        let all =
                            instruction.list(&operand.name).into_iter().zip(members.iter().cycle());
                        let plain = all.filter(|(_, (_, member))| member.target.is_none());
                        plain.map(|(value, _)| value).take(MOST_NUMBERS_OF_A_LIST).collect()
                    }
                };
                words.extend(values.into_iter().map(|value| value as i32));
            }
        }
        words
    }

    /// The addresses that a format's data has.
    pub(crate) fn script_extent(&self, format: FormatId) -> Range<u64> {
        self.decoder(format).map_or(0..0, |decoder| {
            let start = u64::from(decoder.start());
            start..start + decoder.bytes().len() as u64
        })
    }

    /// What can be reached from a format's entries, and from `more`.
    pub(crate) fn script_map(
        &self,
        format: FormatId,
        more: impl IntoIterator<Item = u32>,
    ) -> ScriptMap {
        let Some(decoder) = self.decoder(format) else { return ScriptMap::default() };
        let map = Map::new(decoder, &Vec::from_iter(more));
        let decoded = map.reachable().filter_map(|address| decoder.decode(address).ok());
        ScriptMap(decoded.map(|instruction| (instruction.address, instruction.next())).collect())
    }

    fn type_of(&self, number: &Number) -> ValueType {
        match number.group.and_then(|id| self.group(id)) {
            Some(group) => group.value_type,
            None if number.is_fixed => ValueType::Fixed,
            None if number.is_signed && number.target.is_none() => ValueType::I32,
            None => ValueType::U32,
        }
    }

    fn decode(&self, at: ScriptAddress) -> Option<Instruction<'_>> {
        self.decoder(at.format)?.decode(at.address).ok()
    }

    fn decoder(&self, id: FormatId) -> Option<Decoder<'_>> {
        let format = self.format(id);
        let data = self.scripts.data.iter().find(|data| data.name == format.data)?;
        Some(Decoder::new(format, *data, &self.debug.vocabulary))
    }
}
