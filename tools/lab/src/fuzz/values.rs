//! The values worth giving a knob: its boundaries, the program's own constants, and now and then anything.

use std::collections::BTreeSet;

use camwheel_runtime::{Fixed, Symbol, SymbolClass, ValueType};
use camwheel_vm::{
    DataRecord, MAX_ARGUMENTS,
    instruction::{Instruction, Operand},
};
use fastrand::Rng;

use super::{
    case::Knob,
    variety::{Limit, callable},
};
use crate::{
    error::{Error, Result},
    program::{Legend, Variable},
    run::{Plan, Run, ScriptSteps, Storage},
};

/// Where a value is drawn from.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// What the program compares with.
    Compared,
    /// Any other constant of the program, or a neighbour of one.
    Constant,
    Boundary,
    Any,
}

impl Source {
    pub const ALL: [Self; 4] = [Self::Compared, Self::Constant, Self::Boundary, Self::Any];
}

/// A knob, and what it can be set to.
pub struct Dial {
    pub knob: Knob,
    /// That of its variable or its export.
    pub(super) name: String,
    /// Which of its variable's words it is.
    pub(super) element: u16,
    /// For an argument or a setting, its value until a case gives another.
    pub(super) usual: i32,
    pub(super) is_option: bool,
    pub(super) limit: Limit,
    /// If it is of an enum that is a type of its own, all that it can be set to.
    members: Vec<i32>,
    compared: Vec<i32>,
    constants: Vec<i32>,
    boundaries: Vec<i32>,
}

/// The constants that a program tests for or looks up, and then all that it has.
type Constants = (BTreeSet<i32>, BTreeSet<i32>);

impl Dial {
    /// One for each knob that can be turned in a plan, in the order of their knobs.
    pub fn all(plan: &Plan) -> Result<Vec<Self>> {
        let mut storage = Storage::default();
        let run = Run::new(plan, &mut storage)?;
        let program = run.program();
        let legend = Legend::of(program)?;
        let constants = constants_of(&legend, script_operands(plan, &legend)?);
        let count = |least, most: u16| Limit::between(ValueType::U16, least..=most.into());
        let mut dials = vec![
            Self::new(Knob::Quota, "", count(0, program.shape().capacity), &constants),
            Self::new(Knob::FailedSpawn, "", count(1, u16::MAX), &constants),
        ];
        for (export, limits) in callable(plan, &legend)? {
            let (number, name) = (export.index, export.name());
            dials.push(Self::new(Knob::Call(number), name, count(1, 1), &constants));
            dials.extend(
                (0..MAX_ARGUMENTS).zip(limits).map(|(at, limit)| {
                    Self::new(Knob::Argument(number, at), name, limit, &constants)
                }),
            );
        }
        for (variable, limit) in varied_variables(plan, &legend)? {
            let Symbol { class, index, .. } = variable.symbol;
            let knob = if class == SymbolClass::Input { Knob::Input } else { Knob::Setting };
            let words = variable.words(run.world());
            dials.extend((0..=u16::MAX).zip(words.iter()).map(|(element, usual)| Self {
                element,
                usual,
                is_option: class == SymbolClass::Option,
                ..Self::new(
                    knob(index + element),
                    variable.symbol.name(),
                    limit.clone(),
                    &constants,
                )
            }));
        }
        dials.sort_by_key(|dial| dial.knob);
        Ok(dials)
    }

    fn new(knob: Knob, name: &str, limit: Limit, (compared, constants): &Constants) -> Self {
        let within = |values: &BTreeSet<i32>| {
            let values = values.iter().copied();
            values.filter(|&word| limit.range.contains(&limit.number(word))).collect()
        };
        let (least, most) = (*limit.range.start(), *limit.range.end());
        let unit = if limit.value_type == ValueType::Fixed { Fixed::ONE.to_bits() } else { 1 };
        let ends = [least, least + 1, most - 1, most].map(|number| number as i32);
        let middle = [-unit, -1, 0, 1, 2, unit, i32::MAX, i32::MIN];
        let dial = Self {
            knob,
            name: name.to_owned(),
            element: 0,
            usual: 0,
            members: limit.members().unwrap_or_default(),
            is_option: false,
            compared: within(compared),
            constants: within(constants),
            boundaries: within(&ends.into_iter().chain(middle).collect()),
            limit,
        };
        Self { usual: dial.fit(0), ..dial }
    }

    /// The dial of a knob, among [all](Self::all).
    pub fn of(dials: &[Self], knob: Knob) -> Option<&Self> {
        dials.binary_search_by_key(&knob, |dial| dial.knob).ok().map(|at| &dials[at])
    }

    /// Those of an export's arguments, among [all](Self::all).
    pub fn arguments(dials: &[Self], export: u16) -> impl Iterator<Item = &Self> {
        (0..MAX_ARGUMENTS).map_while(move |at| Self::of(dials, Knob::Argument(export, at)))
    }

    /// The nearest value that it can be set to.
    pub fn fit(&self, word: i32) -> i32 {
        let (number, range) = (self.limit.number(word), &self.limit.range);
        let distance = |&member: &i32| self.limit.number(member).abs_diff(number);
        let member = self.members.iter().copied().min_by_key(distance);
        member.unwrap_or(number.clamp(*range.start(), *range.end()) as i32)
    }

    pub fn draw(&self, source: Source, random: &mut Rng) -> i32 {
        let values: &[i32] = match source {
            _ if !self.members.is_empty() => &self.members,
            Source::Compared => &self.compared,
            Source::Constant => &self.constants,
            Source::Boundary => &self.boundaries,
            Source::Any => &[],
        };
        if !values.is_empty() {
            // Drawn as a `u32`, so that a seed means the same on every platform.
            return values[random.u32(..values.len() as u32) as usize];
        }
        // Small magnitudes as often as large.
        let range = &self.limit.range;
        let scaled = random.i64(range.clone())
            >> if random.bool() { 0 } else { random.u32(..=range.end().max(&1).ilog2()) };
        self.fit(scaled as i32)
    }
}

/// Every input, and the options and params that are asked for.
fn varied_variables<'a>(plan: &Plan, legend: &Legend<'a>) -> Result<Vec<(Variable<'a>, Limit)>> {
    let program = &legend.program;
    let unlimited =
        |it: &Variable<'_>| Limit::of_group(it.symbol.value_type, it.group_id(), legend);
    let options = Variable::all(program, SymbolClass::Option).filter(|_| plan.variety.options);
    let whole = legend.variables(SymbolClass::Input).into_iter().chain(options).map(|variable| {
        let (clock, symbol) = (plan.kit.profile().clock.as_ref(), variable.symbol);
        let limit = match clock.filter(|clock| clock.input == symbol.name()) {
            Some(clock) => {
                let (least, most) = clock.range.clone().into_inner();
                Limit::between(symbol.value_type, least.into()..=most.into())
            }
            None => unlimited(&variable),
        };
        (variable, limit)
    });
    let mut varied: Vec<_> = whole.collect();
    if plan.variety.options && Variable::all(program, SymbolClass::Option).next().is_none() {
        return Err(Error::unable("--vary-options: the program has no options"));
    }
    for text in &plan.variety.params {
        let parse = || {
            let (name, values) =
                text.split_once('=').map_or((&**text, None), |(name, values)| (name, Some(values)));
            let param = legend.name(Variable::find(program, SymbolClass::Param, name.trim())?);
            let limit = match (param.symbol.value_type, values) {
                (ValueType::Ref, _) => Err(Error::unable("no entity lives before `start`")),
                (_, Some(values)) => unlimited(&param).narrowed(values, program),
                (_, None) => Ok(unlimited(&param)),
            };
            if varied.iter().any(|(earlier, _)| earlier.symbol == param.symbol) {
                return Err(Error::unable("that param is named twice"));
            }
            Ok((param, limit?))
        };
        let refuse = |cause: Error| Error::unable(format_args!("--vary-param {text}: {cause}"));
        varied.push(parse().map_err(refuse)?);
    }
    Ok(varied)
}

/// Those of the scripts that the formats declare, and of any others that the plan's own run starts.
fn script_operands(plan: &Plan, legend: &Legend<'_>) -> Result<Vec<i32>> {
    let mut ran = BTreeSet::new();
    if legend.formats().next().is_some() {
        let mut storage = Storage::default();
        let mut run = Run::new(plan, &mut storage)?;
        let mut steps =
            ScriptSteps::new(legend, |step| _ = ran.insert((step.format, step.address)));
        while run.advance(&mut steps).is_none() {}
    }
    let numbers = legend.formats().flat_map(|(format, _)| {
        let own = ran.iter().filter(|at| at.0 == format).map(|&(_, address)| address);
        legend.script_numbers(format, &legend.script_map(format, own))
    });
    Ok(numbers.collect())
}

/// The second set has the neighbours of each too.
fn constants_of(legend: &Legend<'_>, operands: Vec<i32>) -> Constants {
    use camwheel_vm::instruction::Opcode::{AddConstant, Constant, Switch};
    let image = legend.program.image();
    // Included data ends the tables. Its numbers are not words, so those of scripts are decoded.
    let records = image.symbols().filter(|symbol| symbol.class == SymbolClass::Data);
    let records = records.filter_map(|symbol| DataRecord::at(image.tables, symbol.index.into()));
    let words = records.filter_map(|record| usize::try_from(record.source).ok()).min();
    let tables = image.tables.iter().take(words.unwrap_or(usize::MAX));
    let stored =
        tables.chain(image.initial_globals).map(|&word| i32::from_le_bytes(word)).chain(operands);
    let (mut compared, mut others): (BTreeSet<i32>, BTreeSet<i32>) =
        (stored.collect(), BTreeSet::new());
    // A jump table's cases count from what the instruction before it has subtracted.
    let mut first_case: i32 = 0;
    for instruction in image.code.iter().copied().map(Instruction) {
        let word = instruction.get(Operand::Word);
        match instruction.opcode() {
            Some(Switch) => compared.extend(
                (0..instruction.get(Operand::Cases)).map(|case| first_case.wrapping_add(case)),
            ),
            Some(Constant) => _ = compared.insert(word),
            Some(opcode) if opcode.has(Operand::Short) => {
                _ = compared.insert(instruction.get(Operand::Short))
            }
            Some(opcode) if opcode.has(Operand::Word) => others.extend([word, word.wrapping_neg()]),
            _ => {}
        }
        first_case =
            if instruction.opcode() == Some(AddConstant) { word.wrapping_neg() } else { 0 };
    }
    let all = compared
        .union(&others)
        .flat_map(|&value| [value.wrapping_sub(1), value, value.wrapping_add(1)])
        .collect();
    (compared, all)
}
