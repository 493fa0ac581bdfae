//! Walks TOML that keeps its positions. A method that gives `None` has reported why, and reading goes on.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use camwheel_compiler::{Diagnostics, Source};
use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{Findings, Shelf, all_keys, mistakes::Span, shelf};
use crate::{error::Result, files, suggestion};

/// A value and where it is written.
pub type Item<'t> = Spanned<DeValue<'t>>;

/// One key of a table, with its value.
pub struct Entry<'i, 't> {
    pub name: &'i str,
    pub span: Span,
    pub item: &'i Item<'t>,
}

/// Reads one file of a scenario, and gathers its mistakes.
pub struct Reader<'a, 'c> {
    /// The file.
    pub file: &'a Source,
    /// False for a file that a scenario names, such as a map.
    pub(super) is_scenario: bool,
    pub(super) shelf: Shelf,
    pub(super) findings: &'a mut Findings<'c>,
}

/// The value under a key, if the table has it.
pub fn get<'i, 't>(table: &'i Item<'t>, key: &str) -> Option<&'i Item<'t>> {
    table.get_ref().get(key)
}

/// The elements of a list. One value stands for a list of one, and an absent key for an empty list.
pub fn elements<'i, 't>(item: Option<&'i Item<'t>>) -> &'i [Item<'t>] {
    let Some(item) = item else { return &[] };
    item.get_ref().as_array().map_or(std::slice::from_ref(item), |list| list)
}

/// Whether a string is a text itself, and not the name of one.
pub fn is_inline(text: &str) -> bool {
    text.contains(['\n', '{', ';'])
}

impl<'a, 'c> Reader<'a, 'c> {
    /// A reader of another file that this one names.
    pub fn within<'f>(&'f mut self, file: &'f Source) -> Reader<'f, 'c> {
        Reader { file, is_scenario: false, shelf: self.shelf, findings: self.findings }
    }

    /// Takes in the report of a compiler.
    pub fn absorb(&mut self, errors: Diagnostics) {
        self.findings.mistakes.absorb(errors);
    }

    /// The whole file, as a table.
    pub fn parse(&mut self) -> Option<Item<'a>> {
        match DeTable::parse(&self.file.text) {
            Ok(table) => Some(Spanned::new(0..0, DeValue::Table(table.into_inner()))),
            Err(error) => self.refuse(error.span().unwrap_or_default(), error.message(), ""),
        }
    }

    /// Notes a mistake. `help` may be empty.
    pub fn report(&mut self, span: Span, message: impl Display, help: &str) {
        self.findings.mistakes.add(self.file, span, &message.to_string(), help);
    }

    /// Notes a mistake, and gives `None`.
    pub fn refuse<T>(&mut self, span: Span, message: impl Display, help: &str) -> Option<T> {
        self.report(span, message, help);
        None
    }

    /// Refuses a value that is not what is `wanted`.
    pub fn mismatch<T>(&mut self, item: &Item<'_>, wanted: &str) -> Option<T> {
        let found = item.get_ref().type_str();
        self.refuse(item.span(), format_args!("expected {wanted}, not this {found}"), "")
    }

    /// Looks up a name, which is of the sort `what`.
    pub fn choose<'n, T>(
        &mut self,
        span: Span,
        what: &str,
        name: &str,
        choices: impl IntoIterator<Item = (&'n str, T)>,
    ) -> Option<T> {
        let mut others = Vec::new();
        for (known, choice) in choices {
            if known == name {
                return Some(choice);
            }
            others.push(known);
        }
        let help = suggestion::hint(name, others).unwrap_or_else(|| "there are none".to_owned());
        let help = self.if_misplaced(&span).unwrap_or(help);
        self.refuse(span, format_args!("unknown {what} `{name}`"), &help)
    }

    /// Help for a key that its table does not know, if it begins a line and is one of the scenario's own. TOML gives
    /// every line after a heading to that heading's table.
    pub(super) fn if_misplaced(&self, key: &Span) -> Option<String> {
        let (before, name) = (self.file.text.get(..key.start)?, self.file.text.get(key.clone())?);
        let begins_line = before.trim_end_matches([' ', '\t']).ends_with('\n');
        (self.is_scenario && begins_line && all_keys(self.findings.lab).contains(&name))
            .then(|| format!("the scenario's own `{name}` must come before the first `[table]`"))
    }

    /// A string.
    pub fn text<'i>(&mut self, item: &'i Item<'_>) -> Option<&'i str> {
        item.get_ref().as_str().or_else(|| self.mismatch(item, "a string"))
    }

    pub(super) fn entries<'i, 't>(&mut self, item: &'i Item<'t>) -> Option<Vec<Entry<'i, 't>>> {
        let table = item.get_ref().as_table().or_else(|| self.mismatch(item, "a table"))?;
        let entries =
            table.iter().map(|(key, item)| Entry { name: key.get_ref(), span: key.span(), item });
        Some(entries.collect())
    }

    /// Checks that a table has only these keys.
    pub fn table(&mut self, item: &Item<'_>, keys: &[&str]) -> Option<()> {
        for Entry { name, span, .. } in self.entries(item)? {
            self.choose(span, "key", name, keys.iter().map(|&key| (key, ())));
        }
        Some(())
    }

    /// The value under a key that the table must have.
    pub fn require<'i, 't>(&mut self, table: &'i Item<'t>, key: &str) -> Option<&'i Item<'t>> {
        get(table, key).or_else(|| {
            let inner = table.get_ref().as_table().into_iter().flatten();
            let inner = inner.flat_map(|(_, item)| elements(Some(item)));
            let keys = inner.filter_map(|item| item.get_ref().as_table()).flatten();
            let mut namesakes = keys.filter(|(name, _)| name.get_ref() == key);
            let help = namesakes.find_map(|(name, _)| self.if_misplaced(&name.span()));
            let message = format_args!("the key `{key}` is missing");
            self.refuse(table.span(), message, &help.unwrap_or_default())
        })
    }

    /// Reports each of these keys that the table has.
    pub fn forbid(&mut self, table: &Item<'_>, keys: &[&str], help: &str) {
        for Entry { name, span, .. } in self.entries(table).unwrap_or_default() {
            if keys.contains(&name) {
                self.report(span, format_args!("`{name}` has no place here"), help);
            }
        }
    }

    /// A table, as the type that describes it.
    pub fn shaped<T: DeserializeOwned>(&mut self, table: &Item<'_>) -> Option<T> {
        T::deserialize(ValueDeserializer::from(table.clone()))
            .map_err(|error| self.misshapen(error.span().unwrap_or(table.span()), error.message()))
            .ok()
    }

    /// Reports what serde has refused. It quotes an unknown name and then the known ones.
    pub fn misshapen(&mut self, span: Span, message: &str) {
        let mut quoted = message.split('`').skip(1).step_by(2);
        match (message.starts_with("unknown "), quoted.next()) {
            (true, Some(name)) => {
                let help = self.if_misplaced(&span).or_else(|| suggestion::hint(name, quoted));
                let help = help.unwrap_or_default();
                self.report(span, message.split(", expected").next().unwrap_or(message), &help);
            }
            _ => self.report(span, message, ""),
        }
    }

    /// Reports an error at the item that led to it.
    pub fn blame<T>(&mut self, item: &Item<'_>, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.report(item.span(), error, "")).ok()
    }

    /// Reads the text file that a string names, relative to this one.
    pub fn open(&mut self, item: &Item<'_>, limit: usize) -> Option<Source> {
        let (shelf, lab) = (self.shelf, self.findings.lab);
        self.open_with(item, |path| shelf.read(lab, path, limit))
    }

    /// The same, for a game's own file, which is never a bundled one.
    pub fn open_bytes(&mut self, item: &Item<'_>, limit: usize) -> Option<(PathBuf, Vec<u8>)> {
        self.open_with(item, |path| Ok((path.to_owned(), files::read(path, limit)?)))
    }

    /// The same, for a path that may be a game's folder. `read` also gives the file that it chose.
    pub fn open_found<T>(
        &mut self,
        item: &Item<'_>,
        read: impl FnOnce(&Path) -> Result<(PathBuf, T)>,
    ) -> Option<T> {
        let (path, found) = self.open_with(item, read)?;
        self.findings.files.pop();
        self.findings.files.push(path);
        Some(found)
    }

    fn open_with<T>(
        &mut self,
        item: &Item<'_>,
        read: impl FnOnce(&Path) -> Result<T>,
    ) -> Option<T> {
        let path = Path::new(&self.file.name).with_file_name(self.text(item)?);
        let read = read(&path).inspect_err(|error| {
            let help = shelf::neighbour(&path);
            let help = help.as_deref().unwrap_or("a path is relative to the scenario's folder");
            self.findings.mistakes.mark_unreadable();
            self.report(item.span(), error, help);
        });
        self.findings.files.push(path);
        read.ok()
    }

    /// The number of lines before the one on which a string's contents begin.
    pub fn lines_before(&self, item: &Item<'_>) -> usize {
        let (before, written) = self.file.text.split_at(item.span().start);
        // TOML drops a line end that follows the opening quotes.
        let begins_below = written.starts_with("'''\n") || written.starts_with("\"\"\"\n");
        before.matches('\n').count() + usize::from(begins_below)
    }
}
