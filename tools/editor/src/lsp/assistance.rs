//! Help while writing: hover, completion, signatures and formatting.

use camwheel_compiler::{
    Source,
    survey::{Completion, Definition, Sort, built_in, complete, open_call, words},
};
use camwheel_lab::program::Bounds;
use camwheel_runtime::Budget;
use serde_json::{Value, json};

use super::{
    navigation::kinds_of,
    places::Lines,
    programs::Program,
    server::{Answer, Parameters, Server},
};

fn markdown(text: String) -> Value {
    json!({ "kind": "markdown", "value": text })
}

/// A `///` comment is the user's text. Only its code spans are taken as markup, so that it can load and link nothing.
fn escaped(comment: &str) -> String {
    let mut is_code = false;
    let has_whole_spans =
        comment.lines().all(|line| line.matches('`').count() % 2 == 0) && !comment.contains("``");
    let letter = |letter: char| {
        is_code ^= letter == '`' && has_whole_spans;
        let is_markup = if letter == '`' {
            !has_whole_spans
        } else {
            !is_code && r"\[]<>*_#&~|".contains(letter)
        };
        is_markup.then_some('\\').into_iter().chain([letter])
    };
    comment.chars().flat_map(letter).collect()
}

fn description(definition: &Definition) -> String {
    let code = definition.heading.replace("```", "` ` `");
    format!("```camwheel\n{code}\n```\n\n{}", escaped(&definition.documentation))
        .trim_end()
        .to_owned()
}

/// What the verifier has proved of a controller.
fn costs(program: &Program, controller: &str) -> Option<String> {
    let Some(Ok(image)) = program.image() else {
        return Some("Its bound is known once the program has no errors.".to_owned());
    };
    let bounds =
        Bounds::of(&camwheel_runtime::Program::load(image, &Budget::UNLIMITED).ok()?).ok()?;
    let bound = bounds.controllers.iter().find(|bound| bound.name == controller)?;
    let (pool, own) = bounds.pools.iter().find_map(|pool| {
        Some((pool, pool.controllers.iter().find(|own| own.name == controller)?))
    })?;
    let home = if pool.name.is_empty() {
        "the default pool".to_owned()
    } else {
        format!("`{}`", pool.name)
    };
    Some(format!(
        "An update takes at most **{} instructions** and {} intrinsic calls.\n\n\
         A slot of {home} takes **{} bytes**, of which its own fields and waits need {}.",
        bound.max_instructions,
        bound.max_intrinsic_calls,
        pool.slot_bytes,
        own.bytes()
    ))
}

impl Server<'_> {
    pub(super) fn hover(&mut self, parameters: &Parameters) -> Answer {
        let cursor = self.cursor(parameters)?;
        let (survey, text) = (&cursor.program.survey, cursor.text());
        let Some(word) = words(text).find(|word| (word.start..=word.end).contains(&cursor.offset))
        else {
            return Ok(Value::Null);
        };
        let mentions = survey.mentions_at(cursor.file, cursor.offset as u32);
        let definitions = mentions.iter().map(|mention| &survey.definitions[&mention.definition]);
        let mut parts = Vec::from_iter(definitions.flat_map(|definition| {
            let costs = (definition.sort == Sort::Controller)
                .then(|| costs(&cursor.program, &definition.name));
            [description(definition)].into_iter().chain(costs.flatten())
        }));
        // `max` and `state` are keywords too.
        let is_used_as = |built_in: &Definition| match built_in.sort {
            Sort::Function => text[word.end..].starts_with('('),
            Sort::Field => text[..word.start].ends_with('.'),
            _ => true,
        };
        if parts.is_empty() {
            parts
                .extend(built_in(&text[word.clone()]).filter(is_used_as).as_ref().map(description));
        }
        let hover = json!({ "contents": markdown(parts.join("\n\n")), "range": Lines::new(text).extent(word) });
        Ok(if parts.is_empty() { Value::Null } else { hover })
    }

    pub(super) fn completions(&mut self, parameters: &Parameters) -> Answer {
        let cursor = self.cursor(parameters)?;
        let completions = complete(cursor.text(), cursor.offset, |text| {
            let files = self.programs.files.clone().with_text(cursor.name(), text);
            (self.programs.source(&cursor.program.root, &files), files)
        });
        let item = |Completion { text, sort, definition }| {
            let is_near = matches!(sort, Sort::Variable | Sort::Field | Sort::Member | Sort::State);
            let order = format!("{}{text}", u8::from(!is_near));
            let mut item = json!({ "label": text, "kind": kinds_of(sort).1, "sortText": order });
            if let Some(Definition { heading, documentation, .. }) = definition {
                (item["detail"], item["documentation"]) = (heading.into(), documentation.into());
            }
            item
        };
        Ok(completions.into_iter().map(item).collect())
    }

    pub(super) fn signature(&mut self, parameters: &Parameters) -> Answer {
        let cursor = self.cursor(parameters)?;
        let help = open_call(&cursor.text()[..cursor.offset]).and_then(|call| {
            let declared = cursor.program.survey.callee(cursor.file, call.name).cloned();
            let Definition { heading, documentation, parameters, .. } =
                declared.or_else(|| built_in(call.name).filter(|it| it.sort == Sort::Function))?;
            let named = |label| parameters.iter().position(|it| it.split(':').next() == Some(label));
            // A label that is text is looked for from the start, where the `a` of `max(a, b)` is in the name.
            let mut end = heading.find('(')?;
            let labels = parameters.iter().filter_map(|parameter| {
                let start = end + heading[end..].find(parameter)?;
                end = start + parameter.len();
                Some(json!({ "label": ([start, end].map(|at| heading[..at].encode_utf16().count())) }))
            });
            Some(json!({
                "signatures": [{ "label": heading, "documentation": documentation, "parameters": Vec::from_iter(labels) }],
                "activeSignature": 0,
                "activeParameter": call.label.and_then(named).unwrap_or(call.position),
            }))
        });
        Ok(help.into())
    }

    /// A file that does not parse is left as it is. Its diagnostics say why.
    pub(super) fn formatting(&mut self, parameters: &Parameters) -> Answer {
        let cursor = self.file(parameters)?;
        let Ok(formatted) = camwheel_compiler::format(Source::new(cursor.name(), cursor.text()))
        else {
            return Ok(Value::Null);
        };
        let whole = Lines::new(cursor.text()).extent(0..cursor.text().len());
        let edit = json!({ "range": whole, "newText": self.programs.files.with_line_ends_of(cursor.name(), &formatted) });
        Ok(Value::from_iter((formatted != cursor.text()).then_some(edit)))
    }
}
