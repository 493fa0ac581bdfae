//! Renaming. The result is checked before it is offered: every name must go on meaning what it meant.

use std::collections::{BTreeMap, BTreeSet};

use camwheel_compiler::{
    Span,
    survey::{Survey, is_name, words},
};
use lsp_server::{ErrorCode, ResponseError};
use serde_json::{Value, json};

use super::{
    files::Files,
    navigation::Places,
    programs::Program,
    server::{Answer, Cursor, Parameters, Server, refusal},
};

fn refused(message: String) -> ResponseError {
    refusal(ErrorCode::RequestFailed, message)
}

fn line_of(program: &Program, span: Span) -> String {
    format!(
        "{}:{}",
        program.survey.files[span.file as usize].name,
        program.extent(span).start.line + 1
    )
}

/// Where the name at the cursor stands, and how it is spelt.
fn old_name(cursor: &Cursor) -> Answer<(Span, &str)> {
    let span = cursor
        .mention()
        .ok_or_else(|| refused("this is no name that the program declares".into()))?;
    Ok((span, &cursor.text()[span.range()]))
}

impl Server<'_> {
    pub(super) fn prepare_rename(&mut self, parameters: &Parameters) -> Answer {
        let cursor = self.cursor(parameters)?;
        let (span, old) = old_name(&cursor)?;
        self.check_places(&cursor.program, &cursor.program.survey.namesakes([span].into()), old)?;
        Ok(json!(cursor.program.extent(span)))
    }

    pub(super) fn rename(&mut self, parameters: &Parameters) -> Answer {
        let (cursor, new) =
            (self.cursor(parameters)?, parameters.new_name.as_deref().unwrap_or_default().trim());
        let (_, old) = old_name(&cursor)?;
        if !is_name(new) {
            let rule = "a name is made of ASCII letters, digits and `_`, and is not reserved";
            return Err(refused(format!("nothing can be called `{new}`: {rule}")));
        }
        let (places, programs) = self.namesakes(&cursor);
        for program in &programs {
            let own = program.survey.mentions.iter().map(|mention| mention.span);
            let own = own.filter(|&span| places.contains(&program.place(span)));
            self.check_places(program, &own.collect(), old)?;
            let files = renamed(self.programs.files.clone(), program, &places, new);
            let after = Survey::new(self.programs.source(&program.root, &files), &files);
            compare(program, &after, (old, new))?;
        }
        let edits = |extents: Vec<_>| {
            Value::from_iter(extents.iter().map(|it| json!({ "range": it, "newText": new })))
        };
        let changes = self
            .extents(&places, &programs)?
            .into_iter()
            .map(|(uri, extents)| (uri, edits(extents)));
        Ok(json!({ "changes": BTreeMap::from_iter(changes) }))
    }

    /// Refuses a name that stands where it cannot be changed, or perhaps where the checker has not reached.
    fn check_places(&self, program: &Program, places: &BTreeSet<Span>, old: &str) -> Answer<()> {
        let survey = &program.survey;
        for &span in places {
            let file = span.file as usize;
            if survey.is_in_module[file] || self.programs.is_scenario(&survey.files[file].name) {
                let whose = if survey.is_in_module[file] {
                    "a module"
                } else {
                    "a scenario's inline source"
                };
                return Err(refused(format!(
                    "`{old}` stands in {whose}, at {}",
                    line_of(program, span)
                )));
            }
        }
        let known = BTreeSet::from_iter(survey.mentions.iter().map(|mention| mention.span));
        for (file, source) in (0..).zip(&survey.files).filter(|_| survey.has_errors()) {
            let spelt_so = words(&source.text).filter(|word| source.text[word.clone()] == *old);
            let mut spans =
                spelt_so.map(|word| Span { file, start: word.start as u32, end: word.end as u32 });
            if let Some(unknown) =
                spans.find(|span| !known.contains(span) && !survey.is_in_module[file as usize])
            {
                let place = line_of(program, unknown);
                return Err(refused(format!(
                    "mend the errors first: they hide what `{old}` means at {place}"
                )));
            }
        }
        Ok(())
    }
}

fn renamed(files: Files, program: &Program, places: &Places, new: &str) -> Files {
    program.survey.files.iter().fold(files, |files, source| {
        let (mut text, mut copied) = (String::new(), 0);
        for &(_, start, end) in places.iter().filter(|place| place.0 == source.name) {
            text.extend([&source.text[copied..start as usize], new]);
            copied = end as usize;
        }
        if copied == 0 {
            files
        } else {
            files.with_text(&source.name, text + &source.text[copied..])
        }
    })
}

/// For each mention in order, which of the mentioned places it is and which it means. Renaming changes neither.
fn meanings(survey: &Survey) -> impl Iterator<Item = [usize; 2]> {
    let mut places = Vec::from_iter(survey.mentions.iter().map(|mention| mention.span));
    places.dedup();
    survey.mentions.iter().map(move |mention| {
        [mention.span, mention.definition].map(|span| places.partition_point(|&it| it < span))
    })
}

fn compare(before: &Program, after: &Survey, (old, new): (&str, &str)) -> Answer<()> {
    let errors =
        |survey: &Survey| survey.diagnostics.items().iter().filter(|it| !it.is_warning()).count();
    let problem = if errors(after) > errors(&before.survey) {
        let is_new = |item: &&camwheel_compiler::Diagnostic| {
            let earlier = before.survey.diagnostics.items();
            earlier
                .iter()
                .all(|it| it.is_warning() || (it.file(), it.line()) != (item.file(), item.line()))
        };
        let items = after.diagnostics.items();
        let item = items.iter().find(is_new).unwrap_or(&items[0]);
        format!("give an error at {}:{}: {}", item.file(), item.line(), item.message())
    } else if meanings(&before.survey).ne(meanings(after)) {
        format!("change what some other `{new}` or `{old}` means")
    } else {
        return Ok(());
    };
    Err(refused(format!("renaming `{old}` to `{new}` would {problem}")))
}
