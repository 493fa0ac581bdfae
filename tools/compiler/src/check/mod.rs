//! From source to the checked tree: names, types, constants and the rules about what may happen where.
//!
//! A method that gives `None` has reported why. Its caller says no more about that part, but checks the others.

mod arguments;
mod arrays;
mod bodies;
mod branches;
mod builtins;
mod calls;
mod cautions;
mod constants;
mod controllers;
mod data;
mod declarations;
mod definitions;
mod enums;
mod fields;
mod fieldwise;
mod fold;
mod formats;
mod function_values;
mod functions;
mod goals;
mod graph;
mod imports;
mod index;
mod layout;
mod logs;
mod loops;
mod math;
mod names;
mod namespace;
mod offers;
mod operators;
mod patterns;
mod places;
mod pools;
mod recursion;
mod refs;
mod renumber;
mod risks;
mod scope;
mod spawning;
mod statements;
mod structs;
mod tasks;
mod types;
mod values;

use std::cell::RefCell;
use std::collections::HashSet;

use crate::diagnostic::{Diagnostics, Report};
use crate::source::{Resolver, Source, Span};
use crate::tree::{Location, Program};
pub(crate) use builtins::{
    FLAG_METHODS, NAMES as BUILT_IN_FUNCTIONS, parameters as parameters_of_built_in,
};
pub(crate) use index::{Indexed, index};

/// A program that passed every check.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The checked tree.
    pub program: Program,
    /// Every file, the given one first, without byte-order mark or CRLF. [`Location::file`] indexes these.
    pub files: Vec<Source>,
    /// What looks like a mistake but is legal.
    pub warnings: Diagnostics,
}

/// Parses and checks `source` and all that it imports.
pub fn analyse(source: Source, resolver: &dyn Resolver) -> Result<Analysis, Diagnostics> {
    let mut report = Report::default();
    let sources = imports::load(source, resolver, &mut report);
    let mut checker = Checker::new(&sources, &mut report);
    checker.check(&sources);
    let program = checker.program;
    let has_failed = report.error_count() > 0;
    let diagnostics = report.finish(&sources.files);
    if has_failed {
        return Err(diagnostics);
    }
    Ok(Analysis { program, files: sources.files, warnings: diagnostics })
}

struct Checker<'a> {
    report: &'a mut Report,
    program: Program,
    /// For each file, where its newlines are.
    newlines: Vec<Vec<usize>>,
    /// Names that text with a syntax error may have declared.
    doubtful: HashSet<&'a str>,
    /// True if an import failed, so that any name may have been declared.
    is_incomplete: bool,
    has_math: bool,
    declared: declarations::Declared<'a>,
    /// The names that stand after `ref` anywhere.
    referred: HashSet<&'a str>,
    fields: fields::Fields<'a>,
    function_values: function_values::FunctionValues,
    /// Each call of a routine on an entity of a known type, and where.
    typed_calls: Vec<(usize, types::Type, Span)>,
    /// The latest `spawn`.
    last_spawn: Option<Span>,
    /// Constants that the one being evaluated needs first.
    missing: Vec<usize>,
    /// Constants that are being evaluated, each of which needs the next.
    begun: Vec<usize>,
    expanded_words: usize,
    /// Of the behaviours' text, counted for each controller that has them.
    behaviour_bytes: usize,
    /// Of the names that have been searched for suggestions.
    compared_bytes: usize,
    /// Each routine that a value in a `log` calls, and where.
    logged_calls: Vec<(usize, Span)>,
    /// The statements that are marked `wrapping`, in order.
    wrapping: Vec<Span>,
    /// The latest cast of a `fixed` to an integer.
    last_scaling: Option<Span>,
    context: scope::Context<'a>,
    /// Only for an editor. It is a cell because looking a name up is noted in it.
    index: Option<RefCell<index::Index<'a>>>,
}

impl<'a> Checker<'a> {
    fn new(sources: &'a imports::Sources, report: &'a mut Report) -> Self {
        let newlines = |file: &Source| file.text.match_indices('\n').map(|(at, _)| at).collect();
        let doubtful = sources.parsed.iter().flat_map(|file| &file.doubtful);
        let mut wrapping =
            Vec::from_iter(sources.parsed.iter().flat_map(|it| &it.wrapping).copied());
        wrapping.sort_by_key(|span| (span.file, span.start));
        Self {
            report,
            wrapping,
            last_scaling: None,
            program: Program { modules: sources.modules.clone(), ..Program::default() },
            newlines: sources.files.iter().map(newlines).collect(),
            doubtful: doubtful.map(String::as_str).collect(),
            is_incomplete: sources.is_incomplete,
            has_math: sources.has_math,
            declared: declarations::Declared::default(),
            referred: sources
                .parsed
                .iter()
                .flat_map(|it| &it.referred)
                .map(String::as_str)
                .collect(),
            fields: fields::Fields::default(),
            function_values: function_values::FunctionValues::default(),
            typed_calls: Vec::new(),
            last_spawn: None,
            missing: Vec::new(),
            begun: Vec::new(),
            expanded_words: 0,
            behaviour_bytes: 0,
            compared_bytes: 0,
            logged_calls: Vec::new(),
            context: scope::Context::default(),
            index: None,
        }
    }

    fn check(&mut self, sources: &'a imports::Sources) {
        let declarations: Vec<_> =
            sources.parsed.iter().flat_map(|file| &file.declarations).collect();
        self.declared.names = namespace::Names::new(sources);
        self.declare_all(&declarations);
        self.evaluate_constants();
        self.gather_data();
        self.resolve_structs();
        self.lay_out(&declarations);
        self.resolve_signatures(&declarations);
        self.check_functions();
        self.check_bodies(&declarations);
        self.check_tests(&declarations);
        self.check_logged_calls();
        self.check_typed_calls();
        if self.report.error_count() == 0 {
            self.give_cautions(&declarations);
            self.describe_formats(&declarations);
        }
    }

    fn locate(&self, span: Span) -> Location {
        let newlines = &self.newlines[span.file as usize];
        let earlier = newlines.partition_point(|&newline| newline < span.range().start);
        Location { file: span.file, line: earlier as u32 + 1 }
    }
}
