//! Errors and warnings, and the fixes that the compiler knows.

use std::collections::{BTreeMap, BTreeSet};

use camwheel_compiler::{Diagnostic, Span};
use serde_json::{Value, json};

use super::{
    places::{Extent, Lines},
    programs::Program,
    server::{Answer, Parameters, Server, notification},
};
use crate::sources;

const ERROR: u8 = 1;
const WARNING: u8 = 2;

impl Program {
    /// As `check` would give them.
    fn diagnostics(&self) -> &[Diagnostic] {
        match self.image() {
            Some(Err(errors)) => errors.items(),
            _ => self.survey.diagnostics.items(),
        }
    }

    pub fn extent(&self, span: Span) -> Extent {
        Lines::new(&self.survey.files[span.file as usize].text).extent(span.range())
    }
}

impl Server<'_> {
    /// Tells of every file of the programs that have an open one. A file that was just edited is told of even if nothing is new.
    pub(super) fn publish(&mut self) -> Vec<Value> {
        let mut current = BTreeMap::<String, Vec<Value>>::new();
        let mut seen = BTreeSet::new();
        let copies = sources::folder();
        let open = self
            .programs
            .files
            .buffers
            .iter()
            .filter(|(name, _)| !name.starts_with(&*copies.to_string_lossy()));
        for (name, uri) in
            Vec::from_iter(open.map(|(name, buffer)| (name.clone(), buffer.uri.clone())))
        {
            let Some((program, _)) =
                self.programs.of(&name).filter(|(it, _)| seen.insert(it.root.clone()))
            else {
                continue;
            };
            for item in program.diagnostics() {
                let mut diagnostic = self.describe(&program, item);
                // A module has no file in which to show it.
                let uri = self.programs.files.uri(item.file()).unwrap_or_else(|| {
                    diagnostic["range"] = json!(Extent::default());
                    diagnostic["message"] =
                        json!(format!("{}:{}: {}", item.file(), item.line(), text_of(item)));
                    uri.clone()
                });
                let list = current.entry(uri).or_default();
                if !list.contains(&diagnostic) {
                    list.push(diagnostic);
                }
            }
        }
        let buffers = &self.programs.files.buffers;
        let touched =
            self.touched.drain(..).filter_map(|name| Some(buffers.get(&name)?.uri.clone()));
        let known = current.keys().chain(self.published.keys());
        let changed = known.filter(|&uri| current.get(uri) != self.published.get(uri)).cloned();
        let messages = BTreeSet::from_iter(changed.chain(touched)).into_iter().map(|uri| {
            let mut parameters = json!({ "uri": uri, "diagnostics": current.get(&uri).map_or(&[][..], Vec::as_slice) });
            if let Some(buffer) = buffers.values().find(|buffer| buffer.uri == uri) {
                parameters["version"] = buffer.version.into();
            }
            notification("textDocument/publishDiagnostics", parameters)
        });
        let messages = messages.collect();
        self.published = current;
        messages
    }

    fn describe(&self, program: &Program, item: &Diagnostic) -> Value {
        let related = item.related().and_then(|(span, message)| {
            Some(json!({ "location": self.location(program, span).ok()?, "message": message }))
        });
        json!({
            "range": program.extent(item.span()),
            "severity": if item.is_warning() { WARNING } else { ERROR },
            "source": "camwheel",
            "message": text_of(item),
            "relatedInformation": Vec::from_iter(related),
        })
    }

    pub(super) fn quick_fixes(&mut self, parameters: &Parameters) -> Answer {
        let cursor = self.file(parameters)?;
        let (program, wanted) = (&cursor.program, parameters.range.unwrap_or_default());
        let is_wanted = |item: &&Diagnostic| {
            let Extent { start, end } = program.extent(item.span());
            // A missing `;` has no width, so anywhere on its line will do.
            item.span().file == cursor.file
                && start.line <= wanted.end.line
                && wanted.start.line <= end.line
        };
        let actions = program.diagnostics().iter().filter(is_wanted).filter_map(|item| {
            let fix = item.fix()?;
            let text = self.programs.files.with_line_ends_of(cursor.name(), &fix.text);
            let edit = json!({ "range": program.extent(fix.span), "newText": text });
            Some(json!({
                "title": fix.title,
                "kind": "quickfix",
                "isPreferred": true,
                "diagnostics": [self.describe(program, item)],
                "edit": { "changes": { &parameters.text_document.uri: [edit] } },
            }))
        });
        Ok(actions.collect())
    }
}

fn text_of(item: &Diagnostic) -> String {
    format!("{}\nhelp: {}", item.message(), item.help())
}
