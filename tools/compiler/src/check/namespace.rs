//! Which declaration a name means, in the file where it stands.
//!
//! A `private` name belongs to its file. A program may also reuse the name of a module's helper, and the module goes on
//! seeing its own, so no new helper can break a program.

use std::collections::{HashMap, HashSet};

use super::declarations::Symbol;
use super::imports::Sources;
use crate::source::Span;
use crate::syntax::ast::Name;

/// A declaration, with the place of its name.
pub type Meaning = (Symbol, Span);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope {
    File(u32),
    Modules,
    Program,
}

#[derive(Default)]
pub struct Names<'a> {
    meanings: HashMap<(Scope, &'a str), Meaning>,
    is_in_module: Vec<bool>,
    private: HashSet<Span>,
    /// The modules' names that a program may reuse.
    helpers: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    pub fn new(sources: &Sources) -> Self {
        let private = sources.parsed.iter().flat_map(|file| &file.private).copied().collect();
        Self { is_in_module: sources.is_in_module.clone(), private, ..Self::default() }
    }

    /// Where a file looks, nearest first.
    fn scopes(&self, at: Span) -> [Scope; 3] {
        match self.is_in_module(at) {
            true => [Scope::File(at.file), Scope::Modules, Scope::Program],
            false => [Scope::File(at.file), Scope::Program, Scope::Modules],
        }
    }

    pub fn is_in_module(&self, at: Span) -> bool {
        self.is_in_module.get(at.file as usize) == Some(&true)
    }

    /// Adds a name, or gives the place of the declaration that has taken it. A helper leaves no name in the image.
    pub fn define(&mut self, name: &'a Name, symbol: Symbol, is_helper: bool) -> Result<(), Span> {
        let ([file, near, far], text) = (self.scopes(name.span), name.text.as_str());
        let is_private = self.private.contains(&name.span);
        let find = |scope: Scope| self.meanings.get(&(scope, text)).map(|&(_, span)| span);
        let may_reuse =
            if near == Scope::Modules { is_helper } else { self.helpers.contains(text) };
        let rival = find(file)
            .or(find(near).filter(|first| !is_private || first.file == name.span.file))
            .or(find(far).filter(|_| !is_private && !may_reuse));
        if let Some(first) = rival {
            return Err(first);
        }
        if is_helper && !is_private && near == Scope::Modules {
            self.helpers.insert(text);
        }
        self.meanings.insert((if is_private { file } else { near }, text), (symbol, name.span));
        Ok(())
    }

    /// What a name means at `at`.
    pub fn get(&self, name: &str, at: Span) -> Option<Symbol> {
        self.meaning(name, at).map(|(symbol, _)| symbol)
    }

    /// The same, with the place of its declaration.
    pub fn meaning(&self, name: &str, at: Span) -> Option<Meaning> {
        let mut scopes = self.scopes(at).into_iter();
        scopes.find_map(|scope| self.meanings.get(&(scope, name)).copied())
    }

    /// The names that mean something at `at`.
    pub fn visible(&self, at: Span) -> impl Iterator<Item = &'a str> {
        let scopes = self.scopes(at);
        self.meanings.keys().filter(move |(scope, _)| scopes.contains(scope)).map(|&(_, name)| name)
    }

    /// A private declaration of this name, in any file.
    pub fn private_one(&self, name: &str) -> Option<Span> {
        let files = 0..self.is_in_module.len() as u32;
        files.into_iter().find_map(|file| Some(self.meanings.get(&(Scope::File(file), name))?.1))
    }

    /// Whether this declaration is private, or the program has reused its name.
    pub fn is_hidden(&self, name: &Name) -> bool {
        let own = self.meanings.get(&(Scope::Program, name.text.as_str()));
        self.private.contains(&name.span) || own.is_some_and(|&(_, span)| span != name.span)
    }
}
