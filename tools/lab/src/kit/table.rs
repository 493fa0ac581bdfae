//! A table that a game adds to a run's summary.

use std::fmt;

use camwheel_runtime::{Ref, World};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::run::as_object;

/// `format!` panics at a greater width.
const WIDEST_COLUMN: usize = u16::MAX as usize;

/// Rows under a title. It prints as aligned columns, and serialises as a list with an object for each row.
#[derive(Clone, Debug)]
pub struct Table {
    /// Its heading, and its key in JSON.
    pub title: &'static str,
    /// The keys of each row.
    pub columns: &'static [&'static str],
    /// Each has a cell for every column.
    pub rows: Vec<Vec<Cell>>,
}

/// A value in a table. JSON has the value, and a person may be shown a name in its place.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Cell {
    value: Value,
    #[serde(skip)]
    pub(crate) name: Option<String>,
    #[serde(skip)]
    pub(crate) entity: Option<Ref>,
}

impl Cell {
    /// From a number, a truth value, text or a list.
    pub fn new(value: impl Into<Value>) -> Self {
        Self { value: value.into(), name: None, entity: None }
    }

    /// Shows a person this in place of the value.
    #[must_use]
    pub fn shown_as(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Links it to an entity. Unless it is shown as something else, it shows [that entity's name](super::Kit::name).
    #[must_use]
    pub fn linked_to(self, entity: Ref) -> Self {
        Self { entity: Some(entity), ..self }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name.as_deref().map_or_else(|| text(&self.value), printable))
    }
}

impl Table {
    /// With no rows yet.
    pub fn new(title: &'static str, columns: &'static [&'static str]) -> Self {
        Self { title, columns, rows: Vec::new() }
    }

    /// Adds a row. A cell is made from a number, a truth value or text, by `.into()`.
    #[must_use]
    pub fn with_row(self, cells: impl IntoIterator<Item = Value>) -> Self {
        self.with_cells(cells.into_iter().map(Cell::new))
    }

    /// Adds a row that has names or links.
    #[must_use]
    pub fn with_cells(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.rows.push(cells.into_iter().collect());
        self
    }

    /// The headings, and then each row.
    fn lines(&self) -> Vec<Vec<String>> {
        let header = self.columns.iter().map(|column| column.replace('_', " ")).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(Cell::to_string).collect());
        std::iter::once(header).chain(rows).collect()
    }

    /// For the viewer. A link is a line, a column and a slot.
    pub(crate) fn for_the_page(&self, world: &World<'_>) -> Value {
        let links = (1..).zip(&self.rows).flat_map(|(line, row)| {
            (0..).zip(row).filter_map(move |(column, cell)| {
                let entity = cell.entity.filter(|&entity| world.pool().is_alive(entity))?;
                Some([line, column, u32::from(world.pool().entity(entity).ok()?.slot().0)])
            })
        });
        json!({ "title": self.title, "lines": self.lines(), "links": Vec::from_iter(links) })
    }
}

/// A name from a user's file must not steer the terminal.
pub(crate) fn printable(words: &str) -> String {
    words.replace(char::is_control, "\u{FFFD}")
}

fn text(cell: &Value) -> String {
    match cell {
        Value::Null => "-".to_owned(),
        Value::Array(list) if list.is_empty() => "-".to_owned(),
        Value::Array(list) => list.iter().map(text).collect::<Vec<_>>().join(", "),
        Value::String(words) => printable(words),
        _ => cell.to_string(),
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.lines();
        let width = |column: usize| {
            let cells = lines.iter().filter_map(|line| line.get(column));
            cells.map(|cell| cell.chars().count()).max().unwrap_or(0).min(WIDEST_COLUMN)
        };
        let widths: Vec<usize> = (0..self.columns.len()).map(width).collect();
        lines.iter().try_for_each(|line| {
            let cells = line.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}"));
            writeln!(out, "  {}", cells.collect::<Vec<_>>().join("  ").trim_end())
        })
    }
}

struct Row<'a>(Vec<(&'a str, &'a Cell)>);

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_of_any_length_is_printed_whole() {
        for length in [WIDEST_COLUMN, WIDEST_COLUMN + 1] {
            let name = "x".repeat(length);
            let table = Table::new("units", &["name", "hits"]).with_row([json!(name), json!(3)]);
            assert!(table.to_string().ends_with(&format!("{name}  3\n")));
        }
    }
}
