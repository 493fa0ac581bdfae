//! Turns each script format into ordinary declarations, so that the checker and the code generator need know nothing of it.
//!
//! A format `Walk` gives the struct `Walk`, the globals `Walk.here` and `Walk.is_busy`, and functions whose names begin with
//! `Walk.`. The format itself stays, for the checker to describe to the tools.

mod bodies;
mod decoding;
mod interpreter;
mod quote;
mod thread;
mod walk;

use std::collections::HashSet;
use std::mem;

use crate::diagnostic::Report;
use crate::help::suggest;
use crate::source::Span;
use crate::syntax::ast::{Call, Declaration, File, Form, Name, Term};
use crate::syntax::script::ast::Script;
use quote::Quote;
use walk::Part;

/// `is_incomplete` says that an import has failed, which may have declared anything. It gives the names that the checker
/// will not meet: each format's data, and the format in each call of one.
pub fn expand(files: &mut [File], is_incomplete: bool, report: &mut Report) -> Vec<Name> {
    let mut removed = Vec::new();
    let formats =
        names(
            files,
            |it| if let Declaration::Script(script) = it { Some(&script.name) } else { None },
        );
    if formats.is_empty() {
        return removed;
    }
    let data =
        names(files, |it| if let Declaration::Data(data) = it { Some(&data.name) } else { None });
    let doubtful: HashSet<String> = files.iter().flat_map(|file| file.doubtful.clone()).collect();
    let mut expanded = HashSet::new();
    for file in &mut *files {
        for declaration in mem::take(&mut file.declarations) {
            let Declaration::Script(script) = &declaration else {
                file.declarations.push(declaration);
                continue;
            };
            let Script { name, data: source, .. } = &**script;
            if !data.contains(&source.text) {
                if !is_incomplete && !doubtful.contains(&source.text) {
                    let otherwise = format!("declare it with `data {};`", source.text);
                    let help = suggest(&source.text, data.iter().map(String::as_str), &otherwise);
                    report.error(source.span, format!("unknown data `{}`", source.text), help);
                }
                file.doubtful.push(name.text.clone());
                continue;
            }
            expanded.insert(name.text.clone());
            removed.push(source.clone());
            file.declarations.extend(thread::declarations(script));
            file.declarations.extend(interpreter::declarations(script, report));
            file.wrapping.extend(headings(script));
            file.declarations.push(declaration);
        }
    }
    let declarations = files.iter_mut().flat_map(|file| &mut file.declarations);
    for part in declarations.flat_map(Part::all_of) {
        part.inside_out(&mut |part| {
            if let Part::Term(Term { form: Form::Call(call), .. }) = part {
                removed.extend(direct_call(call, &expanded, report));
            }
        });
    }
    removed
}

fn names(files: &[File], name_of: fn(&Declaration) -> Option<&Name>) -> HashSet<String> {
    let declarations = files.iter().flat_map(|file| &file.declarations);
    declarations.filter_map(name_of).map(|name| name.text.clone()).collect()
}

/// Where the generated arithmetic stands. Addresses wrap, and the reads and jumps that follow are checked.
fn headings(script: &Script) -> HashSet<Span> {
    let operands = script.header.iter().chain(script.ops.iter().flat_map(|op| &op.operands));
    let names = script.ops.iter().map(|op| &op.name).chain(script.stacks.iter().map(|it| &it.name));
    operands
        .map(|operand| operand.span)
        .chain(names.chain([&script.name]).map(|name| name.span))
        .collect()
}

/// Makes `Walk.run()` or `e.Walk.run()` a call of the function `Walk.run`, and gives the `Walk`.
fn direct_call(call: &mut Call, formats: &HashSet<String>, report: &mut Report) -> Option<Name> {
    let receiver = call.receiver.as_ref()?;
    let (format, entity) = match &receiver.form {
        Form::Name(name) if formats.contains(name) => (Name::new(name, receiver.span), None),
        Form::Field(entity, name) if formats.contains(&name.text) => {
            ((**name).clone(), Some((**entity).clone()))
        }
        _ => return None,
    };
    let quote = Quote { format: &format.text, span: call.name.span };
    match (call.name.text.as_str(), call.arguments.last_mut()) {
        ("start", Some(Term { form: Form::Labelled(..), .. }) | None) | ("run", _) => {}
        // Any integer may be an address.
        ("start", Some(address)) => {
            *address = quote.at(address.span).term("__unsigned(_0)", &[address])
        }
        (other, _) => {
            let help = "it has `start` and `run`; to stop a thread, clear its `is_running`";
            report.error(call.name.span, format!("a script format has no `{other}`"), help);
        }
    }
    (call.name, call.receiver) = (quote.hidden(&call.name.text), entity);
    Some(format)
}
