//! Errors and warnings: gathering them, and showing them with their source.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde_json::{Value, json};

use crate::help::{Fix, Help};
use crate::limits::MAX_DIAGNOSTICS;
use crate::source::{Source, Span};
use crate::tree::Location;

/// Bytes of a very long line that are kept on each side of a mistake.
const EXCERPT_REACH: usize = 400;

/// The errors of a program that was refused, or the warnings of one that was not, in source order.
#[derive(Clone, Default)]
pub struct Diagnostics {
    items: Vec<Diagnostic>,
    is_cut_short: bool,
}

/// One error or warning.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    severity: Severity,
    message: String,
    help: String,
    excerpt: Excerpt,
    related: Option<(Excerpt, &'static str)>,
    fix: Option<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Severity {
    Warning,
    Error,
    Limit,
}

/// The line on which a span begins.
#[derive(Clone, Debug)]
struct Excerpt {
    span: Span,
    file: String,
    line: usize,
    column: usize,
    /// The line and the column just after the span.
    end: (usize, usize),
    text: String,
    marked: Range<usize>,
}

/// Of what follows this text, counted from 1.
fn line_and_column(before: &str) -> (usize, usize) {
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    (before.matches('\n').count() + 1, last_line.chars().count() + 1)
}

impl Excerpt {
    fn new(files: &[Source], span: Span) -> Self {
        let (file, text) = files
            .get(span.file as usize)
            .map_or(("", ""), |source| (source.name.as_str(), source.text.as_str()));
        let start = text.floor_char_boundary(span.range().start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let from = text.floor_char_boundary(start.saturating_sub(EXCERPT_REACH)).max(line_start);
        let to = text.floor_char_boundary(start + EXCERPT_REACH).min(line_end);
        let (line, column) = line_and_column(&text[..start]);
        Self {
            span,
            file: file.to_owned(),
            line,
            column,
            end: line_and_column(&text[..text.floor_char_boundary(span.range().end).max(start)]),
            text: text[from..to].to_owned(),
            marked: start - from..span.range().end.clamp(start, to) - from,
        }
    }

    fn range(&self) -> Value {
        let position = |(line, column)| json!({ "line": line, "column": column });
        json!({ "start": position((self.line, self.column)), "end": position(self.end) })
    }

    fn add_to<'a>(&'a self, group: Group<'a>, label: Option<&'a str>) -> Group<'a> {
        let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
        let snippet = Snippet::source(&self.text)
            .line_start(self.line)
            .annotation(kind.span(self.marked.clone()).label(label));
        if self.text[..self.marked.start].chars().count() + 1 == self.column {
            return group.element(snippet.path(&self.file));
        }
        // The renderer would count the column from the start of the shortened line.
        group
            .element(Origin::path(&self.file).line(self.line).char_column(self.column))
            .element(snippet)
    }
}

impl Diagnostic {
    /// The name of its source.
    pub fn file(&self) -> &str {
        &self.excerpt.file
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.excerpt.line
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> usize {
        self.excerpt.column
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// Whether it is only a warning.
    pub fn is_warning(&self) -> bool {
        self.severity == Severity::Warning
    }

    /// The text at fault.
    #[doc(hidden)]
    pub fn span(&self) -> Span {
        self.excerpt.span
    }

    /// A second place that it involves, and what that is.
    #[doc(hidden)]
    pub fn related(&self) -> Option<(Span, &'static str)> {
        self.related.as_ref().map(|(excerpt, label)| (excerpt.span, *label))
    }

    /// The edit that mends it, if the compiler knows one.
    #[doc(hidden)]
    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_ref()
    }

    /// As `check --json` gives it.
    #[doc(hidden)]
    pub fn to_json(&self) -> Value {
        let related = self.related.iter().map(|(excerpt, label)| {
            json!({ "file": excerpt.file, "range": excerpt.range(), "message": label })
        });
        json!({
            "file": self.excerpt.file,
            "range": self.excerpt.range(),
            "severity": if self.is_warning() { "warning" } else { "error" },
            "message": self.message,
            "help": self.help,
            "related": Vec::from_iter(related),
        })
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_warning() { Level::WARNING } else { Level::ERROR };
        let title = Group::with_title(level.primary_title(&self.message));
        let mut group = self.excerpt.add_to(title, None);
        if let Some((excerpt, label)) = &self.related {
            group = excerpt.add_to(group, Some(label));
        }
        let help = (!self.help.is_empty()).then(|| Level::HELP.message(&self.help));
        renderer.render(&[group.elements(help)])
    }
}

impl Diagnostics {
    /// The error for a limit that is passed at a line.
    pub(crate) fn limit(
        files: &[Source],
        location: Location,
        message: impl Into<String>,
        help: impl Into<Help>,
    ) -> Self {
        let text = files.get(location.file as usize).map_or("", |source| source.text.as_str());
        let mut lines = text.split_inclusive('\n');
        let earlier = lines.by_ref().take(location.line.saturating_sub(1) as usize);
        let line_start: usize = earlier.map(str::len).sum();
        let line = lines.next().unwrap_or_default().trim_end();
        let end = (line_start + line.len()) as u32;
        let span = Span { file: location.file, start: end - line.trim_start().len() as u32, end };
        let mut report = Report::default();
        report.limit(span, message, help);
        report.finish(files)
    }

    /// One error in a file of another language, such as a scenario.
    #[doc(hidden)]
    pub fn error_in(file: &Source, at: Range<usize>, message: &str, help: &str) -> Self {
        let mut report = Report::default();
        report.error(Span { file: 0, start: at.start as u32, end: at.end as u32 }, message, help);
        report.finish(std::slice::from_ref(file))
    }

    /// Several lists as one, up to the limit.
    #[doc(hidden)]
    pub fn joined(lists: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::default();
        for Self { items, is_cut_short } in lists {
            all.items.extend(items);
            all.is_cut_short |= is_cut_short || all.items.len() > MAX_DIAGNOSTICS;
        }
        all.items.truncate(MAX_DIAGNOSTICS);
        all
    }

    /// Each error or warning.
    pub fn items(&self) -> &[Diagnostic] {
        &self.items
    }

    /// True if there is nothing to show.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// True if the program was refused for passing a stated limit.
    pub fn is_limit(&self) -> bool {
        self.items.iter().any(|item| item.severity == Severity::Limit)
    }

    /// The text of `Display`, with a terminal's colours.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let mut parts: Vec<String> = self.items.iter().map(|item| item.render(renderer)).collect();
        if self.is_cut_short {
            let note = format!("only the first {MAX_DIAGNOSTICS} are shown");
            parts.push(renderer.render(&[Group::with_title(Level::NOTE.primary_title(note))]));
        }
        parts.join("\n\n")
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(&Renderer::plain()))
    }
}

/// The same as `Display`, because a build script that unwraps or returns the error shows this form.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}

struct Problem {
    severity: Severity,
    span: Span,
    message: String,
    help: Help,
    related: Option<(Span, &'static str)>,
}

/// Gathers problems. Throughout the front end, `None` means that an error has been recorded here.
#[derive(Default)]
#[doc(hidden)]
pub struct Report {
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
    is_halted: bool,
}

#[allow(missing_docs, reason = "it is shared only with the games' own languages")]
impl Report {
    pub fn error(&mut self, span: Span, message: impl Into<String>, help: impl Into<Help>) {
        self.record(Severity::Error, span, message.into(), help.into(), None);
    }

    /// Records an error in place of a result.
    pub fn fail<T>(
        &mut self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Help>,
    ) -> Option<T> {
        self.error(span, message, help);
        None
    }

    /// Records an error that involves a second place.
    pub fn conflict(
        &mut self,
        span: Span,
        message: impl Into<String>,
        related: (Span, &'static str),
        help: impl Into<Help>,
    ) {
        self.record(Severity::Error, span, message.into(), help.into(), Some(related));
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>, help: impl Into<Help>) {
        self.record(Severity::Warning, span, message.into(), help.into(), None);
    }

    /// Records a warning that involves a second place.
    pub fn warning_with(
        &mut self,
        span: Span,
        message: impl Into<String>,
        related: (Span, &'static str),
        help: impl Into<Help>,
    ) {
        self.record(Severity::Warning, span, message.into(), help.into(), Some(related));
    }

    /// Records that a limit was passed, and halts.
    pub fn limit(&mut self, span: Span, message: impl Into<String>, help: impl Into<Help>) {
        self.record(Severity::Limit, span, message.into(), help.into(), None);
    }

    /// Halts unless `amount` is within `limit`. `what` completes "more than the limit of 8 …".
    pub fn within(
        &mut self,
        span: Span,
        amount: usize,
        limit: usize,
        what: &str,
        help: &str,
    ) -> Option<()> {
        if amount > limit {
            self.limit(span, format!("more than the limit of {limit} {what}"), help);
            return None;
        }
        Some(())
    }

    fn record(
        &mut self,
        severity: Severity,
        span: Span,
        message: String,
        help: Help,
        related: Option<(Span, &'static str)>,
    ) {
        let list =
            if severity == Severity::Warning { &mut self.warnings } else { &mut self.errors };
        let is_repeat = severity != Severity::Limit && list.iter().any(|old| old.span == span);
        if !self.is_halted && list.len() <= MAX_DIAGNOSTICS && !is_repeat {
            list.push(Problem { severity, span, message, help, related });
            self.is_halted = severity == Severity::Limit || self.errors.len() > MAX_DIAGNOSTICS;
        }
    }

    pub fn error_count(&self) -> usize {
        self.errors.len()
    }

    /// True once nothing more will be recorded, so that further work is wasted.
    pub fn is_halted(&self) -> bool {
        self.is_halted
    }

    /// The errors, or the warnings if there are none.
    pub fn finish(self, files: &[Source]) -> Diagnostics {
        let mut problems = if self.errors.is_empty() { self.warnings } else { self.errors };
        let is_cut_short = problems.len() > MAX_DIAGNOSTICS;
        problems.truncate(MAX_DIAGNOSTICS);
        problems.sort_by_key(|problem| problem.span);
        let items = problems.into_iter().map(|problem| Diagnostic {
            severity: problem.severity,
            message: problem.message,
            help: problem.help.text,
            fix: (problem.help.edit.zip(files.get(problem.span.file as usize)))
                .and_then(|(edit, file)| edit.fix(problem.span, &file.text)),
            excerpt: Excerpt::new(files, problem.span),
            related: problem.related.map(|(span, label)| (Excerpt::new(files, span), label)),
        });
        Diagnostics { items: items.collect(), is_cut_short }
    }
}
