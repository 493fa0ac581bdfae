//! Reading a text's scripts and lists.

use std::collections::BTreeMap;

use camwheel_compiler::{Diagnostics, Report, Source, Span};
use camwheel_vm::level_script::{Opcode, ScriptId};

use super::{
    LevelText, MAX_ENTRIES, MAX_RECORDS, MAX_TEXT_BYTES, Script, Step, Text, TypeNames,
    links::Links,
    statements::{self, COMMANDS, Statement},
    tokens::{Kind, Token, Tokens},
};

/// That of a text with no `version` line, too.
const VERSION: i64 = 1;

/// What the text is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination<'a> {
    /// A cartridge whose levels have these numbers of scripts.
    Cartridge(&'a [u16]),
    /// Bytes that stand alone.
    Alone,
}

pub fn parse(
    source: Source,
    types: &TypeNames,
    destination: Destination<'_>,
) -> Result<Text, Diagnostics> {
    let mut report = Report::default();
    if report
        .within(Span::default(), source.text.len(), MAX_TEXT_BYTES, "bytes", "shorten the text")
        .is_none()
    {
        return Err(report.finish(&[source]));
    }
    let source = source.normalised();
    let lower_case = source.text.to_ascii_lowercase();
    let mut parser = Parser {
        tokens: Tokens::new(&lower_case),
        types,
        destination,
        finished: Vec::new(),
        level_lines: BTreeMap::new(),
        level: None,
        scripts: BTreeMap::new(),
        links: Links::default(),
    };
    parser.text();
    parser.finish_level();
    let Parser { tokens: Tokens { report, .. }, finished, .. } = parser;
    let has_errors = report.error_count() > 0;
    let diagnostics = report.finish(&[source]);
    if has_errors {
        return Err(diagnostics);
    }
    Ok(Text { levels: finished, warnings: diagnostics })
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    types: &'a TypeNames,
    destination: Destination<'a>,
    finished: Vec<LevelText>,
    /// Where each level has been named.
    level_lines: BTreeMap<u8, Span>,
    /// The one that is being read.
    level: Option<u8>,
    /// Each with the place of its number.
    scripts: BTreeMap<ScriptId, (Script, Span)>,
    links: Links<'a>,
}

impl<'a> Parser<'a> {
    fn text(&mut self) {
        self.tokens.skip_blank_lines();
        if self.tokens.take_word("version") {
            if self
                .tokens
                .number("a format version that this Camwheel reads", VERSION..=VERSION)
                .is_none()
            {
                return;
            }
            self.tokens.skip_blank_lines();
        }
        if self.tokens.next.text == "level" || self.destination != Destination::Alone {
            self.line(Self::level);
        }
        loop {
            self.tokens.skip_blank_lines();
            if self.tokens.next.kind == Kind::TextEnd {
                return;
            }
            if self.tokens.next.text == "level" && self.destination != Destination::Alone {
                self.finish_level();
                self.line(Self::level);
                continue;
            }
            self.line(|parser| {
                let help =
                    "records go inside `script 1 { ... }`, and only a cartridge has several levels";
                match parser.tokens.keyword(&["script", "list"], "`script` or `list`", help)? {
                    "script" => parser.script(),
                    _ => parser.labelled_list(),
                }
            });
            if self.tokens.next.kind == Kind::Close {
                let span = self.tokens.advance().span;
                self.tokens.report.error(span, "this `}` closes nothing", "remove it");
            }
        }
    }

    /// Reads something that ends its line, and goes on after a mistake.
    fn line(&mut self, read: impl FnOnce(&mut Self) -> Option<()>) {
        if read(self).is_some() && !self.tokens.is_at_line_end() {
            self.tokens.expected::<()>("the end of the line", "begin a new line here");
        }
        self.tokens.recover();
    }

    /// Reads `{`, lines and `}`. A line that begins with one of `outsiders` shows that the `}` is missing.
    fn block(
        &mut self,
        outsiders: &[&str],
        mut read: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<Span> {
        let tokens = &mut self.tokens;
        let open = tokens
            .take(Kind::Open)
            .or_else(|| tokens.expected("`{`", "open the block on this line"))?;
        loop {
            self.tokens.skip_blank_lines();
            if let Some(close) = self.tokens.take(Kind::Close) {
                return Some(close.span);
            }
            if self.tokens.next.kind == Kind::TextEnd || outsiders.contains(&self.tokens.next.text)
            {
                self.tokens.report.error(open.span, "this `{` is never closed", "add a `}`");
                self.tokens.insert_line_end();
                return None;
            }
            self.line(&mut read);
        }
    }

    fn level(&mut self) -> Option<()> {
        let help = "begin the text with a line like `level 1`";
        if self.tokens.keyword(&["level"], "`level`", help).is_none() {
            if self.tokens.next.text == "script" {
                self.tokens.insert_line_end();
            }
            return None;
        }
        let last = match self.destination {
            Destination::Cartridge(counts) => u8::try_from(counts.len()).unwrap_or(u8::MAX),
            Destination::Alone => u8::MAX,
        };
        let span = self.tokens.next.span;
        let level = self.tokens.number("a level", 1..=last.into())? as u8;
        if let Some(first) = self.level_lines.insert(level, span) {
            let (message, help) = (format!("level {level} is written twice"), "join the two");
            self.tokens.report.conflict(span, message, (first, "first here"), help);
        }
        self.level = Some(level);
        Some(())
    }

    /// The names of scripts and lists belong to one level.
    fn finish_level(&mut self) {
        let (level, mut scripts) = (self.level.take(), std::mem::take(&mut self.scripts));
        let report = &mut self.tokens.report;
        if let (Destination::Cartridge(counts), Some(level)) = (self.destination, level) {
            let count = counts[usize::from(level) - 1];
            let mut gained = (count + 1..).zip(scripts.range(ScriptId(count + 1)..));
            if let Some((next, (id, (_, span)))) = gained.find(|(next, (id, _))| id.0 != *next) {
                let help =
                    format!("new scripts are numbered without gaps, so this would be {next}");
                report.error(
                    *span,
                    format!("level {level} has no script {next} to come before {id}"),
                    help,
                );
            }
        }
        let lists = std::mem::take(&mut self.links).resolve(&mut scripts, self.destination, report);
        let scripts = scripts.into_values().map(|(script, _)| script).collect();
        self.finished.push(LevelText { level: level.unwrap_or(1), scripts, lists });
    }

    fn script(&mut self) -> Option<()> {
        let span = self.tokens.next.span;
        let id = ScriptId(self.tokens.number("a script's number", 1..=u8::MAX.into())? as u16);
        self.check_id(id, span);
        let name = self.tokens.take(Kind::Word);
        if let Some(name) = name {
            self.links.name_script(name, id, &mut self.tokens.report);
        }
        let mut script =
            Script { id, name: name.map(|name| name.text.to_owned()), steps: Vec::new() };
        let mut last_line_failed = false;
        let mut has_warned = false;
        let close = self.block(&["script", "level"], |parser| {
            if parser.tokens.take_word("list") {
                return parser.labelled_list();
            }
            if has_ended(&script) && !std::mem::replace(&mut has_warned, true) {
                let message = "the script has already ended, so the rest of it is left out";
                parser.tokens.report.warning(
                    parser.tokens.next.span,
                    message,
                    "remove it, or the end or exit above",
                );
            }
            let result = parser.step(&mut script);
            last_line_failed = result.is_none();
            result
        });
        if let Some(close) = close.filter(|_| !has_ended(&script) && !last_line_failed) {
            let help = "add `end` as its last line, or it would run on into whatever follows it";
            self.tokens.report.error(close, format!("script {id} has no end or exit"), help);
        }
        self.scripts.entry(id).or_insert((script, span));
        close.map(drop)
    }

    fn check_id(&mut self, id: ScriptId, span: Span) {
        let report = &mut self.tokens.report;
        if let Some(&(_, first)) = self.scripts.get(&id) {
            report.conflict(
                span,
                format!("script {id} is written twice"),
                (first, "first here"),
                "remove one",
            );
        }
    }

    fn step(&mut self, script: &mut Script) -> Option<()> {
        let (Token { span, .. }, line) = (self.tokens.next, self.tokens.line);
        let Statement { record, trigger, label, has_pointer } =
            statements::record(&mut self.tokens)?;
        let mut list = None;
        if record.opcode == Opcode::Spawn {
            if self.tokens.next.kind == Kind::Open {
                list = Some(self.list()?);
            }
            let sources = [list.is_some(), label.is_some(), has_pointer];
            if sources.into_iter().filter(|&is_given| is_given).count() != 1 {
                let help = "give either `{ ... }`, opened on this line, or `list NAME`";
                return self.tokens.report.fail(span, "a spawn needs exactly one list", help);
            }
            if has_pointer && self.destination == Destination::Alone {
                let message = "a pointer has nothing to point at without a cartridge";
                return self.tokens.report.fail(span, message, "write the list out in `{ ... }`");
            }
        }
        if !has_ended(script) {
            self.links.refer(script.id, script.steps.len(), label, trigger);
            script.steps.push(Step { record, list, line });
        }
        self.tokens.report.within(
            span,
            script.steps.len(),
            MAX_RECORDS,
            "records in a script",
            "shorten it",
        )
    }

    fn labelled_list(&mut self) -> Option<()> {
        let label = statements::label(&mut self.tokens)?;
        self.links.label_next_list(label, &mut self.tokens.report);
        self.list().map(drop)
    }

    fn list(&mut self) -> Option<usize> {
        let mut entries = Vec::new();
        let outsiders = [&COMMANDS[..], &["script", "list", "level"]].concat();
        let close = self.block(&outsiders, |Self { tokens, types, .. }| {
            let span = tokens.next.span;
            entries.push(statements::entry(tokens, types)?);
            tokens.report.within(span, entries.len(), MAX_ENTRIES, "entries in a list", "split it")
        });
        let position = self.links.add_list(entries);
        close.map(|_| position)
    }
}

fn has_ended(script: &Script) -> bool {
    script.steps.last().is_some_and(|step| step.record.opcode.ends_script())
}
