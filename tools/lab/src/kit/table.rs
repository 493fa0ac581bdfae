//! A table that a game adds to a run's summary.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::run::as_object;

/// Rows under a title. It prints as aligned columns, and serialises as a list with an object for each row.
#[derive(Clone, Debug)]
pub struct Table {
    /// Its heading, and its key in JSON.
    pub title: &'static str,
    /// The keys of each row.
    pub columns: &'static [&'static str],
    /// Each has a value for every column.
    pub rows: Vec<Vec<Value>>,
}

impl Table {
    /// With no rows yet.
    pub fn new(title: &'static str, columns: &'static [&'static str]) -> Self {
        Self { title, columns, rows: Vec::new() }
    }

    /// Adds a row. A cell is made from a number, a truth value or text, by `.into()`.
    #[must_use]
    pub fn with_row(mut self, cells: impl IntoIterator<Item = Value>) -> Self {
        self.rows.push(cells.into_iter().collect());
        self
    }

    /// The headings, and then each row.
    fn lines(&self) -> Vec<Vec<String>> {
        let header = self.columns.iter().map(|column| column.replace('_', " ")).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(text).collect());
        std::iter::once(header).chain(rows).collect()
    }

    /// For the viewer.
    pub(crate) fn as_text(&self) -> Value {
        json!({ "title": self.title, "lines": self.lines() })
    }
}

fn text(cell: &Value) -> String {
    match cell {
        Value::Null => "-".to_owned(),
        Value::Array(list) if list.is_empty() => "-".to_owned(),
        Value::Array(list) => list.iter().map(text).collect::<Vec<_>>().join(", "),
        // A name from a user's file must not steer the terminal.
        Value::String(words) => words.replace(char::is_control, "\u{FFFD}"),
        _ => cell.to_string(),
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.lines();
        let width = |column: usize| {
            let cells = lines.iter().filter_map(|line| line.get(column));
            cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.columns.len()).map(width).collect();
        lines.iter().try_for_each(|line| {
            let cells = line.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}"));
            writeln!(out, "  {}", cells.collect::<Vec<_>>().join("  ").trim_end())
        })
    }
}

struct Row<'a>(Vec<(&'a str, &'a Value)>);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        as_object(&self.0, out)
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let columns = || self.columns.iter().copied();
        out.collect_seq(self.rows.iter().map(|row| Row(columns().zip(row).collect())))
    }
}

pub(crate) fn by_title<S: Serializer>(tables: &[Table], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(tables.iter().map(|table| (table.title, table)))
}
