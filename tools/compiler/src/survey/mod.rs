//! A program as an editor needs it: its mistakes, and what each name means, however unfinished it is.
//!
//! It comes from the compiler's own parser and checker. Places are bytes of the [normalised](Source::normalised) text.

mod built_in;
mod completion;
mod cursor;
mod outline;

use std::collections::{BTreeMap, BTreeSet};

use crate::check::{Indexed, index};
use crate::diagnostic::Diagnostics;
use crate::generate::generate;
use crate::source::{Resolver, Source, Span};
use crate::tree::Program;
pub use built_in::built_in;
pub(crate) use completion::CURSOR;
pub use completion::{Completion, complete};
pub use cursor::{OpenCall, is_name, open_call, words};
pub use outline::{Import, Item, imports, outline};

/// What sort of thing a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Sort {
    Behaviour,
    Constant,
    Controller,
    Data,
    /// Or a flag set.
    Enum,
    Event,
    Field,
    /// Or a task, an extern or a script's op.
    Function,
    /// Or an input, an option or a param.
    Global,
    Keyword,
    Member,
    Module,
    Pool,
    State,
    /// Or a script format.
    Struct,
    /// Or an invariant or a goal.
    Test,
    Variable,
}

/// What a name stands for.
#[derive(Clone, Debug)]
pub struct Definition {
    /// As declared.
    pub name: String,
    /// Its sort.
    pub sort: Sort,
    /// A line in the style of its declaration, with its type.
    pub heading: String,
    /// Its `///` comment.
    pub documentation: String,
    /// Each as it stands in the heading.
    pub parameters: Vec<String>,
}

/// A name in the text. One in a behaviour may mean something else for each controller, and is then several mentions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    /// The name.
    pub span: Span,
    /// The name in its declaration.
    pub definition: Span,
}

/// A program that has been checked as far as its mistakes allow.
#[derive(Debug)]
pub struct Survey {
    /// Every file, the given one first. [`Span::file`] indexes these.
    pub files: Vec<Source>,
    /// For each, whether it is a module or a file that one imports.
    pub is_in_module: Vec<bool>,
    /// The checker's errors, or its warnings if there are none.
    pub diagnostics: Diagnostics,
    /// By the place of the name.
    pub definitions: BTreeMap<Span, Definition>,
    /// Each definition mentions itself too.
    pub mentions: BTreeSet<Mention>,
    program: Option<Program>,
}

impl Survey {
    /// Parses and checks `source` and all that it imports.
    pub fn new(source: Source, resolver: &dyn Resolver) -> Self {
        let Indexed { files, is_in_module, diagnostics, program, definitions, mentions, .. } =
            index(source, resolver);
        Self { files, is_in_module, diagnostics, definitions, mentions, program }
    }

    /// Whether the checker has refused it.
    pub fn has_errors(&self) -> bool {
        self.program.is_none()
    }

    /// Compiles the rest of the way, unless it has errors. The code generator has limits of its own.
    pub fn image(&self) -> Option<Result<Vec<u8>, Diagnostics>> {
        Some(generate(self.program.as_ref()?, &self.files))
    }

    /// The mentions of the name that a byte of a file is in, or just after.
    pub fn mentions_at(&self, file: u32, offset: u32) -> Vec<Mention> {
        let is_here = |span: Span| span.file == file && (span.start..=span.end).contains(&offset);
        self.mentions.iter().filter(|mention| is_here(mention.span)).copied().collect()
    }

    /// Every name that must be spelt as these are: those that share a definition with one, or with one of those.
    pub fn namesakes(&self, mut linked: BTreeSet<Span>) -> BTreeSet<Span> {
        loop {
            let known = linked.len();
            for &Mention { span, definition } in &self.mentions {
                if linked.contains(&span) || linked.contains(&definition) {
                    linked.extend([span, definition]);
                }
            }
            if linked.len() == known {
                return linked;
            }
        }
    }

    /// The function or event that a call in this file names, even where the call does not parse yet.
    pub fn callee(&self, file: u32, name: &str) -> Option<&Definition> {
        let fitting = self.definitions.iter().filter(|(_, definition)| {
            definition.name == name && matches!(definition.sort, Sort::Function | Sort::Event)
        });
        let distance = |span: &Span| (span.file != file, self.is_in_module[span.file as usize]);
        fitting.min_by_key(|(span, _)| distance(span)).map(|(_, definition)| definition)
    }
}
