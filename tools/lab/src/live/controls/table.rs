//! A scenario's `[keys]`, or a game's: what is said of some inputs, in place of the usual.

use std::collections::BTreeMap;

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{Input, Key, Shape};
use crate::{
    error::{Error, Result},
    kit::Profile,
    run::Plan,
    scenario::{Item, Span, elements},
    suggestion,
};

/// By the name of an input or element. Values stay text, so that the table still fits its program after an edit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyTable(pub(super) BTreeMap<String, Choice>);

/// What a table says of one input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Choice {
    /// The value of an axis at full right or up.
    pub scale: Option<String>,
    pub latches: Option<bool>,
    /// Each value's keys. If there is such a list, the input has no other keys on the keyboard.
    pub values: Option<Vec<(String, Vec<Key>)>>,
}

/// Is told where a mistake is, what it is, and some help, which may be empty.
type Report<'a> = &'a mut dyn FnMut(Span, String, &str);

impl KeyTable {
    /// Reads a scenario's table into its plan, over what its base has said.
    pub(crate) fn read(table: &Item<'_>, plan: &mut Plan, report: Report<'_>) {
        let inputs = match Input::all(plan) {
            Ok(inputs) => inputs,
            Err(error) => return report(table.span(), error.to_string(), ""),
        };
        let mut reader = Reader::new(&inputs, report);
        reader.inputs(table, "");
        // A key that the base gave to another input moves to this one.
        let values = plan.keys.0.values_mut().flat_map(|it| it.values.iter_mut().flatten());
        values.for_each(|(_, keys)| keys.retain(|key| !reader.owners.contains_key(key)));
        plan.keys.0.extend(reader.table.0);
    }

    /// A game's table serves all of its programs, so it may name inputs that this one lacks.
    pub(super) fn of_game(profile: &Profile, inputs: &[Input]) -> Result<Self> {
        let refuse = |problem: &str| {
            Error::unable(format_args!("the controls of the game `{}`: {problem}", profile.name))
        };
        let table = DeTable::parse(profile.controls).map_err(|error| refuse(error.message()))?;
        let mut problem = None;
        let mut report = |_, message, _: &str| _ = problem.get_or_insert(message);
        let mut reader = Reader { is_of_game: true, ..Reader::new(inputs, &mut report) };
        reader.inputs(&Spanned::new(0..0, DeValue::Table(table.into_inner())), "");
        let table = reader.table;
        problem.map_or(Ok(table), |problem| Err(refuse(&problem)))
    }
}

struct Reader<'a> {
    inputs: &'a [Input],
    report: Report<'a>,
    is_of_game: bool,
    table: KeyTable,
    owners: BTreeMap<Key, &'a str>,
}

impl<'a> Reader<'a> {
    fn new(inputs: &'a [Input], report: Report<'a>) -> Self {
        let (table, owners) = Default::default();
        Self { inputs, report, is_of_game: false, table, owners }
    }

    fn mismatch(&mut self, item: &Item<'_>, wanted: &str, help: &str) {
        let found = item.get_ref().type_str();
        (self.report)(item.span(), format!("expected {wanted}, not this {found}"), help);
    }

    /// `prefix` is the dotted name of the struct whose fields the table has.
    fn inputs(&mut self, table: &Item<'_>, prefix: &str) {
        let Some(entries) = table.get_ref().as_table() else {
            return self.mismatch(table, "a table", "");
        };
        for (key, item) in entries {
            let name = format!("{prefix}{}", key.get_ref());
            let has_part =
                |mark| self.inputs.iter().any(|it| it.name.starts_with(&format!("{name}{mark}")));
            if let Some(input) = self.inputs.iter().find(|input| input.name == name) {
                let choice = self.choice(input, item);
                self.table.0.insert(name, choice);
            } else if has_part('.') {
                self.inputs(item, &format!("{name}."));
            } else if has_part('[') {
                let help = format!("name an element, as `\"{name}[0]\"`");
                (self.report)(key.span(), format!("`{name}` is an array"), &help);
            } else if !self.is_of_game {
                let help = suggestion::hint(&name, self.inputs.iter().map(|it| it.name.as_str()));
                let message = format!("`{name}` is not an input that keys can set");
                (self.report)(key.span(), message, help.as_deref().unwrap_or("there are none"));
            }
        }
    }

    fn choice(&mut self, input: &'a Input, item: &Item<'_>) -> Choice {
        let Some(entries) = item.get_ref().as_table() else {
            return Choice { values: Some(self.bare(input, item)), ..Choice::default() };
        };
        let mut entries = Vec::from_iter(entries);
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut choice = Choice::default();
        for (key, item) in entries {
            match key.get_ref().as_ref() {
                "scale" => choice.scale = self.scale(input, item),
                "latch" => match item.get_ref().as_bool() {
                    None => self.mismatch(item, "`true` or `false`", ""),
                    latches => choice.latches = latches,
                },
                "key" if input.shape() == Shape::Button => {
                    choice.values.get_or_insert_default().extend(self.bare(input, item));
                }
                value => match input.parse(value) {
                    Ok(_) if item.get_ref().is_table() => {
                        self.mismatch(item, "a key", "a fraction needs quotes, as `\"0.5\"`");
                    }
                    Ok(_) => {
                        let keys = self.keys(input, item);
                        choice.values.get_or_insert_default().push((value.to_owned(), keys));
                    }
                    Err(problem) => {
                        let help = "this table has the input's values, `scale` and `latch`";
                        (self.report)(key.span(), problem, help);
                    }
                },
            }
        }
        if choice.scale.is_some() && choice.values.is_some() {
            let message = "`scale` has no place beside values".to_owned();
            (self.report)(item.span(), message, "each key gives the value that it is listed under");
        }
        choice
    }

    /// Keys without a value, which only a button can have, or no keys at all.
    fn bare(&mut self, input: &'a Input, item: &Item<'_>) -> Vec<(String, Vec<Key>)> {
        if elements(Some(item)).is_empty() {
            return Vec::new();
        }
        let member = input.group.as_ref().and_then(|group| group.members.last());
        let example = match (input.shape(), member) {
            (Shape::Button, _) => return vec![("true".to_owned(), self.keys(input, item))],
            (Shape::Axis, _) => "-1 = \"Left\", 1 = \"Right\"".to_owned(),
            (_, member) => format!("{} = \"Space\"", member.map_or("1", |(name, _)| name)),
        };
        let help = format!("say which value each key gives: `{} = {{ {example} }}`", input.name);
        self.mismatch(item, "a table", &help);
        Vec::new()
    }

    fn scale(&mut self, input: &Input, item: &Item<'_>) -> Option<String> {
        let text = match item.get_ref() {
            DeValue::Integer(whole) => whole.to_string(),
            DeValue::Float(number) => number.as_str().to_owned(),
            _ => {
                self.mismatch(item, "a number", "");
                return None;
            }
        };
        let problem = match input.parse(&text) {
            _ if input.shape() != Shape::Axis => "only a signed number has a `scale`".to_owned(),
            Ok(0) => "a `scale` cannot be 0".to_owned(),
            Ok(word) if input.value_type.wrap(word.wrapping_neg()) == word => {
                format!("the opposite of `{text}` is out of range")
            }
            Ok(_) => return Some(text),
            Err(problem) => problem,
        };
        (self.report)(item.span(), problem, "");
        None
    }

    fn keys(&mut self, input: &'a Input, item: &Item<'_>) -> Vec<Key> {
        elements(Some(item)).iter().filter_map(|item| self.key(input, item)).collect()
    }

    fn key(&mut self, input: &'a Input, item: &Item<'_>) -> Option<Key> {
        let name = match item.get_ref() {
            DeValue::String(name) => name.to_string(),
            DeValue::Integer(digit) => digit.to_string(),
            _ => {
                self.mismatch(item, "the name of a key", "");
                return None;
            }
        };
        let (problem, help) = match Key::named(&name) {
            Ok(key) => match self.owners.insert(key, &input.name) {
                None => return Some(key),
                Some(owner) => (format!("`{owner}` has the key `{name}` too"), String::new()),
            },
            Err(refusal) => refusal,
        };
        (self.report)(item.span(), problem, &help);
        None
    }
}
