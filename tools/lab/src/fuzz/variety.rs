//! What a user or a host asks the fuzzer to vary, and to leave alone.

use std::{ops::RangeInclusive, sync::Arc};

use camwheel_compiler::vocabulary::{Group, GroupId};
use camwheel_runtime::{Program, Symbol, SymbolClass, ValueType};
use camwheel_vm::image::Occasion;

use crate::{
    error::{Error, Result},
    program::{Legend, parse_word},
    run::{Pick, Plan},
    suggestion,
};

/// What the fuzzer varies, where that is not the usual.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variety {
    /// In place of the profile's [`calls`](crate::kit::Profile::calls).
    pub calls: Option<Vec<String>>,
    /// Whether the spawn that fails may be one of `start`'s.
    pub start_spawns: bool,
    /// Whether options are turned on and off.
    pub options: bool,
    /// The params that vary, each as `NAME=LOW..HIGH`.
    pub params: Vec<String>,
}

/// The values that a word may take.
#[derive(Clone, Debug)]
pub(super) struct Limit {
    pub value_type: ValueType,
    pub range: RangeInclusive<i64>,
    /// For a ref, the controller of every entity that it may name.
    pub controller: Option<String>,
    /// The enum or flag set that it is of.
    pub group: Option<Arc<Group>>,
}

impl Limit {
    /// Every value of a type.
    pub fn of_type(value_type: ValueType, program: &Program<'_>) -> Self {
        let range = match value_type {
            ValueType::Bool => 0..=1,
            ValueType::I8 => i8::MIN.into()..=i8::MAX.into(),
            ValueType::U8 => 0..=u8::MAX.into(),
            ValueType::I16 => i16::MIN.into()..=i16::MAX.into(),
            ValueType::U16 => 0..=u16::MAX.into(),
            ValueType::U32 => 0..=u32::MAX.into(),
            ValueType::I32 | ValueType::Fixed => i32::MIN.into()..=i32::MAX.into(),
            ValueType::Ref => 0..=program.shape().capacity.into(),
        };
        Self::between(value_type, range)
    }

    pub fn between(value_type: ValueType, range: RangeInclusive<i64>) -> Self {
        Self { value_type, range, controller: None, group: None }
    }

    /// Every value of a type, which may be an enum.
    pub fn of_group(value_type: ValueType, group: Option<GroupId>, legend: &Legend<'_>) -> Self {
        let group = group.and_then(|id| legend.group(id)).cloned();
        Self { group, ..Self::of_type(value_type, &legend.program) }
    }

    /// For an enum that is a type of its own, its members in the range, which are all that the word may be.
    pub fn members(&self) -> Option<Vec<i32>> {
        let members = self.group.as_ref().filter(|group| group.is_own_type)?.members.iter();
        let words = members.map(|&(_, word)| word);
        Some(words.filter(|&word| self.range.contains(&self.number(word))).collect())
    }

    /// The number that a word stands for.
    pub fn number(&self, word: i32) -> i64 {
        if self.value_type == ValueType::U32 { word.cast_unsigned().into() } else { word.into() }
    }

    /// Reads `LOW..HIGH` or one value; for a ref, `none`, `living` or a controller's name.
    pub fn narrowed(self, text: &str, program: &Program<'_>) -> Result<Self> {
        let (value_type, whole, text) = (self.value_type, self, text.trim());
        if value_type == ValueType::Ref {
            if text == "none" {
                return Ok(Self { range: 0..=0, ..whole });
            }
            let pick = Pick { slot: 0, controller: (text != "living").then(|| text.to_owned()) };
            pick.picker(program)?;
            let range = 1..=*whole.range.end().max(&1);
            return Ok(Self { range, controller: pick.controller, ..whole });
        }
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        let read = |text: &str| {
            let word = parse_word(whole.group.as_deref(), value_type, text);
            word.map(|word| whole.number(word)).map_err(Error::unable)
        };
        let range = read(low)?..=read(high.strip_prefix('=').unwrap_or(high))?;
        if range.is_empty() {
            return Err(Error::unable("write the lower end first"));
        }
        Ok(Self { range, ..whole })
    }
}

/// The exports that may be called, each with a limit for every argument.
pub(super) fn callable<'a>(
    plan: &Plan,
    legend: &Legend<'a>,
) -> Result<Vec<(Symbol<'a>, Vec<Limit>)>> {
    let program = &legend.program;
    let exports =
        Vec::from_iter(program.symbols().filter(|symbol| symbol.class == SymbolClass::Export));
    let has_body = |export: &Symbol<'_>| program.entry(Occasion::Export, export.index).is_some();
    let (asked, source): (Vec<&str>, _) = match (&plan.variety.calls, plan.kit.profile().calls) {
        (Some(calls), _) => (calls.iter().map(String::as_str).collect(), "--only-call"),
        // A host can also play a program that uses nothing of its interface.
        (None, Some(calls)) if !exports.is_empty() => (calls.to_vec(), "the profile's call"),
        (None, _) => {
            let defined = exports.into_iter().filter(has_body);
            return Ok(defined.map(|export| (export, unlimited(&export, legend))).collect());
        }
    };
    let mut calls: Vec<(Symbol<'a>, Vec<Limit>)> = Vec::new();
    for text in asked {
        let refuse = |cause: Error| Error::unable(format_args!("{source} `{text}`: {cause}"));
        let (export, limits) = parse_call(text, &exports, legend).map_err(refuse)?;
        if calls.iter().any(|(earlier, _)| *earlier == export) {
            return Err(refuse(Error::unable("that export is named twice")));
        }
        if has_body(&export) {
            calls.push((export, limits));
        } else if plan.variety.calls.is_some() {
            return Err(refuse(Error::unable("the program gives that export no body")));
        }
    }
    Ok(calls)
}

fn unlimited(export: &Symbol<'_>, legend: &Legend<'_>) -> Vec<Limit> {
    let limits = (0..=u8::MAX).zip(export.parameters()).map(|(position, (_, value_type))| {
        Limit::of_group(value_type, legend.group_of_argument(export.index, position), legend)
    });
    limits.collect()
}

fn parse_call<'a>(
    text: &str,
    exports: &[Symbol<'a>],
    legend: &Legend<'_>,
) -> Result<(Symbol<'a>, Vec<Limit>)> {
    let malformed = || Error::unable("write NAME, or NAME(ARGUMENT = LOW..HIGH, …)");
    let (name, list) = text.split_once('(').unwrap_or((text, ")"));
    let list = list.trim_end().strip_suffix(')').ok_or_else(malformed)?;
    let export = exports[position("export", name, exports.iter().map(Symbol::name).collect())?];
    let mut limits = unlimited(&export, legend);
    for item in list.split(',').filter(|item| !item.trim().is_empty()) {
        let (name, values) = item.split_once('=').ok_or_else(malformed)?;
        let at = position("argument", name, export.parameters().map(|(name, _)| name).collect())?;
        limits[at] = limits[at].clone().narrowed(values, &legend.program)?;
    }
    Ok((export, limits))
}

fn position(what: &str, name: &str, known: Vec<&str>) -> Result<usize> {
    let name = name.trim();
    known.iter().position(|&known| known == name).ok_or_else(|| {
        let hint = suggestion::hint(name, known).unwrap_or_else(|| "there are none".to_owned());
        Error::unable(format_args!("there is no {what} `{name}`; {hint}"))
    })
}
