//! The mistakes of one scenario, to be shown together.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use camwheel_compiler::Source;

use crate::error::{Error, Result, Status};

const MOST_SHOWN: usize = 100;

/// Bytes of a file.
pub type Span = Range<usize>;

#[derive(Default)]
pub struct Mistakes {
    /// Each with the offset, in its own file, by which it is sorted.
    reports: Vec<(usize, String)>,
    is_cut_short: bool,
    is_unreadable: bool,
}

impl Mistakes {
    pub fn add(&mut self, file: &Source, span: Span, message: &str, help: &str) {
        if self.reports.len() >= MOST_SHOWN {
            self.is_cut_short = true;
            return;
        }
        let text = file.text.as_str();
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let within = |at: usize| line.floor_char_boundary(at.max(start) - line_start);
        let snippet = Snippet::source(line)
            .path(&file.name)
            .line_start(text[..start].matches('\n').count() + 1)
            .annotation(AnnotationKind::Primary.span(within(start)..within(span.end)));
        let mut group = Group::with_title(Level::ERROR.primary_title(message)).element(snippet);
        if !help.is_empty() {
            group = group.element(Level::HELP.message(help));
        }
        self.reports.push((start, Renderer::styled().render(&[group])));
    }

    /// Takes in the report of a compiler, which goes last.
    pub fn absorb(&mut self, error: Error) {
        self.is_unreadable |= matches!(error, Error::Report(Status::Unable, _));
        self.reports.push((usize::MAX, error.to_string()));
    }

    /// Some of the scenario could not be examined at all.
    pub fn mark_unreadable(&mut self) {
        self.is_unreadable = true;
    }

    pub fn into_result(mut self) -> Result {
        if self.reports.is_empty() {
            return Ok(());
        }
        self.reports.sort_by_key(|&(offset, _)| offset);
        let mut reports: Vec<String> = self.reports.into_iter().map(|(_, text)| text).collect();
        if self.is_cut_short {
            reports.push(format!("note: only {MOST_SHOWN} mistakes are shown"));
        }
        let status = if self.is_unreadable { Status::Unable } else { Status::Wrong };
        Err(Error::Report(status, reports.join("\n\n")))
    }
}
