//! For an editor: notes what each name means as the checker finds it out, whether or not the program has errors.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::types::Type;
use super::{Checker, imports};
use crate::diagnostic::{Diagnostics, Report};
use crate::source::{Resolver, Source, Span};
use crate::survey::{Definition, Mention, Sort};
use crate::syntax::ast::{self, Declaration, Name};
use crate::tree::Program;

pub struct Index<'a> {
    files: &'a [Source],
    pub definitions: BTreeMap<Span, Definition>,
    uses: BTreeSet<Mention>,
    /// The checker also looks a name up to see what it is not, so these count only where nothing is in `uses`.
    lookups: BTreeSet<Mention>,
    /// What could stand at the cursor, each with its declaration unless it is built in.
    pub offers: BTreeMap<String, Option<Span>>,
    /// The type of the entity before the cursor's `.`. Its functions are known only at the end.
    pub receiver: Option<Type>,
}

/// All that checking has found out.
pub struct Indexed {
    pub files: Vec<Source>,
    pub is_in_module: Vec<bool>,
    pub diagnostics: Diagnostics,
    /// `None` if there are errors.
    pub program: Option<Program>,
    pub definitions: BTreeMap<Span, Definition>,
    /// Each definition mentions itself too.
    pub mentions: BTreeSet<Mention>,
    pub offers: BTreeMap<String, Option<Span>>,
}

/// Checks a program, as `analyse` does.
pub fn index(source: Source, resolver: &dyn Resolver) -> Indexed {
    let mut report = Report::default();
    let mut sources = imports::load(source, resolver, &mut report);
    let (mut indexed, unused) = check(&sources, &mut report);
    // A behaviour's code is checked only as part of a controller, and one that is being written has none yet.
    if let Some(last) = sources.parsed.last_mut().filter(|_| !unused.is_empty()) {
        last.declarations.extend(unused.into_iter().map(stand_in_for));
        indexed = Indexed { program: indexed.program, ..check(&sources, &mut Report::default()).0 };
    }
    indexed.program.take_if(|_| report.error_count() > 0);
    Indexed { diagnostics: report.finish(&sources.files), files: sources.files, ..indexed }
}

/// It also gives the behaviours that no controller has.
fn check(sources: &imports::Sources, report: &mut Report) -> (Indexed, Vec<Name>) {
    let index = RefCell::new(Index::new(&sources.files));
    let mut checker = Checker { index: Some(index), ..Checker::new(sources, report) };
    checker.check(sources);
    sources.format_names.iter().for_each(|name| _ = checker.symbol(&name.text, name.span));
    checker.describe_declarations(sources);
    checker.offer_functions_of_receiver();
    let unused = checker.declared.behaviours.iter().filter(|it| it.controllers.is_empty());
    let unused = unused.map(|behaviour| behaviour.syntax.name.clone()).collect();
    let index = checker.index.map_or_else(|| Index::new(&[]), RefCell::into_inner);
    let indexed = Indexed {
        files: Vec::new(),
        is_in_module: sources.is_in_module.clone(),
        diagnostics: Diagnostics::default(),
        program: Some(checker.program),
        mentions: index.mentions(),
        definitions: index.definitions,
        offers: index.offers,
    };
    (indexed, unused)
}

fn stand_in_for(behaviour: Name) -> Declaration {
    let name = Name::new(format!("{}.user", behaviour.text), behaviour.span);
    Declaration::Controller(ast::Controller {
        behaviours: vec![behaviour],
        ..ast::Controller::named(name)
    })
}

impl<'a> Index<'a> {
    fn new(files: &'a [Source]) -> Self {
        Self {
            files,
            definitions: BTreeMap::new(),
            uses: BTreeSet::new(),
            lookups: BTreeSet::new(),
            offers: BTreeMap::new(),
            receiver: None,
        }
    }

    pub fn text(&self, span: Span) -> &'a str {
        let file = self.files.get(span.file as usize);
        file.and_then(|file| file.text.get(span.range())).unwrap_or_default()
    }

    /// Where a name stands within a term's parentheses. `None` for generated code, whose places are borrowed.
    fn place_of(&self, name: &str, span: Span) -> Option<Span> {
        let text = self.text(span);
        let rest = text.trim_start_matches(|it: char| it == '(' || it.is_whitespace());
        let start = span.start + (text.len() - rest.len()) as u32;
        let is_written = rest.trim_end_matches(|it: char| it == ')' || it.is_whitespace()) == name;
        is_written.then_some(Span { start, end: start + name.len() as u32, ..span })
    }

    fn mention(&self, name: &str, at: Span, definition: Span) -> Option<Mention> {
        Some(Mention {
            span: self.place_of(name, at)?,
            definition: self.place_of(name, definition)?,
        })
    }

    /// A later description of one name replaces an earlier one.
    pub fn define(&mut self, name: &Name, sort: Sort, heading: String, parameters: Vec<String>) {
        if name.text != "_" && self.text(name.span) == name.text {
            let (text, documentation) = (name.text.clone(), name.documentation.clone());
            self.definitions.insert(
                name.span,
                Definition { name: text, sort, heading, documentation, parameters },
            );
        }
    }

    fn mentions(&self) -> BTreeSet<Mention> {
        let used = BTreeSet::from_iter(self.uses.iter().map(|mention| mention.span));
        let looked_up = self.lookups.iter().filter(|mention| !used.contains(&mention.span));
        let own = self.definitions.keys().map(|&span| Mention { span, definition: span });
        let all = self.uses.iter().chain(looked_up).copied().chain(own);
        all.filter(|mention| self.definitions.contains_key(&mention.definition)).collect()
    }
}

impl<'a> Checker<'a> {
    /// Does nothing unless the program is checked for an editor.
    pub(super) fn with_index(&self, act: impl FnOnce(&mut Index<'a>)) {
        if let Some(index) = &self.index {
            act(&mut index.borrow_mut());
        }
    }

    /// The name at `at` means what is declared at `definition`.
    pub(super) fn note_use(&self, name: &str, at: Span, definition: Span) {
        self.with_index(|index| index.uses.extend(index.mention(name, at, definition)));
    }

    pub(super) fn note_lookup(&self, name: &str, at: Span, definition: Span) {
        self.with_index(|index| index.lookups.extend(index.mention(name, at, definition)));
    }

    pub(super) fn note_variable(&self, name: &Name, ty: Option<Type>, is_loop_variable: bool) {
        self.with_index(|index| {
            let keyword = if is_loop_variable { "for" } else { "let" };
            let heading = format!("{keyword} {}{}", name.text, self.colon_and_type(ty));
            index.define(name, Sort::Variable, heading, Vec::new());
        });
    }

    /// Nothing, for a type that is wrong.
    pub(super) fn colon_and_type(&self, ty: Option<Type>) -> String {
        ty.map(|ty| format!(": {}", self.spell(ty))).unwrap_or_default()
    }
}
