//! Errors and warnings: gathering them, and showing them with their source.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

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
    file: String,
    line: usize,
    column: usize,
    text: String,
    marked: Range<usize>,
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
        Self {
            file: file.to_owned(),
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            text: text[from..to].to_owned(),
            marked: start - from..span.range().end.clamp(start, to) - from,
        }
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

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.severity == Severity::Warning { Level::WARNING } else { Level::ERROR };
        let title = Group::with_title(level.primary_title(&self.message));
        let mut group = self.excerpt.add_to(title, None);
        if let Some((excerpt, label)) = &self.related {
            group = excerpt.add_to(group, Some(label));
        }
        renderer.render(&[group.element(Level::HELP.message(&self.help))])
    }
}

impl Diagnostics {
    /// The error for a limit that is passed at a line.
    pub(crate) fn limit(
        files: &[Source],
        location: Location,
        message: impl Into<String>,
        help: impl Into<String>,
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
    help: String,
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
    pub fn error(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.record(Severity::Error, span, message.into(), help.into(), None);
    }

    /// Records an error in place of a result.
    pub fn fail<T>(
        &mut self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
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
        help: impl Into<String>,
    ) {
        self.record(Severity::Error, span, message.into(), help.into(), Some(related));
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.record(Severity::Warning, span, message.into(), help.into(), None);
    }

    /// Records a warning that involves a second place.
    pub fn warning_with(
        &mut self,
        span: Span,
        message: impl Into<String>,
        related: (Span, &'static str),
        help: impl Into<String>,
    ) {
        self.record(Severity::Warning, span, message.into(), help.into(), Some(related));
    }

    /// Records that a limit was passed, and halts.
    pub fn limit(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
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
        help: String,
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
            help: problem.help,
            excerpt: Excerpt::new(files, problem.span),
            related: problem.related.map(|(span, label)| (Excerpt::new(files, span), label)),
        });
        Diagnostics { items: items.collect(), is_cut_short }
    }
}

/// Help that offers the candidate nearest to a misspelt name, or `otherwise` if none is near.
pub fn suggest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    let reach = (name.len() / 3).clamp(1, 3);
    let lower = name.to_ascii_lowercase();
    candidates
        .into_iter()
        .filter(|&candidate| candidate != name && candidate.len().abs_diff(name.len()) <= reach)
        .map(|candidate| (edit_distance(&lower, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= reach && distance < name.len())
        .min()
        .map_or_else(|| otherwise.to_owned(), |(_, nearest)| format!("did you mean `{nearest}`?"))
}

/// Names that differ over a long stretch count as far apart, which keeps this linear.
fn edit_distance(left: &str, right: &str) -> usize {
    const LONGEST_STRETCH: usize = 24;
    let same = |(left, right): &(u8, u8)| left == right;
    let prefix = left.bytes().zip(right.bytes()).take_while(same).count();
    let [left, right] = [left, right].map(|name| &name[name.floor_char_boundary(prefix)..]);
    let suffix = left.bytes().rev().zip(right.bytes().rev()).take_while(same).count();
    let [left, right] =
        [left, right].map(|name| &name[..name.ceil_char_boundary(name.len() - suffix)]);
    if left.len() > LONGEST_STRETCH { usize::MAX } else { strsim::osa_distance(left, right) }
}
