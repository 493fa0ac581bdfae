//! Gathers the program's names, so that declarations may come in any order.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::slice;

use super::Checker;
use super::constants::{Constant, Recipe, Series};
use super::functions::{Routine, RoutineKind};
use super::layout::Shared;
use super::types::Type;
use crate::source::Span;
use crate::syntax::ast::{self, Declaration, Name, Term};

/// What a name stands for: an index into the matching list of [`Declared`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Constant(usize),
    Controller(usize),
    Group(usize),
    Global(usize),
    Routine(usize),
}

/// Things by name, each with the place of its declaration.
pub type Namespace<'a, T> = HashMap<&'a str, (T, Span)>;

#[derive(Default)]
pub struct Declared<'a> {
    pub names: Namespace<'a, Symbol>,
    pub constants: Vec<Constant<'a>>,
    pub controllers: Vec<Controller<'a>>,
    pub groups: Vec<Group<'a>>,
    /// `None` for one whose type is wrong, or not yet known.
    pub globals: Vec<Option<Shared>>,
    pub routines: Vec<Routine<'a>>,
    /// For each state's name, the controllers that have it.
    pub state_owners: HashMap<&'a str, Vec<usize>>,
}

pub struct Controller<'a> {
    pub syntax: &'a ast::Controller,
    /// The constant that holds its kinds.
    pub kinds: usize,
    /// The constant that holds each state's number.
    pub states: Namespace<'a, usize>,
    /// The same in source order, with `None` for the catch-all.
    pub numbers: Vec<Option<usize>>,
}

pub struct Group<'a> {
    pub syntax: &'a ast::Group,
    pub ty: Type,
    /// The constant that holds each member.
    pub members: Namespace<'a, usize>,
}

impl<'a> Checker<'a> {
    pub(super) fn declare_all(&mut self, declarations: &[&'a Declaration]) {
        let mut names = Namespace::new();
        let mut promised: Vec<&ast::Signature> = Vec::new();
        for declaration in declarations {
            if let Declaration::Function(ast::Function { signature, body: None, .. }) = declaration
            {
                promised.push(signature);
            } else if let Some((name, symbol)) = self.declare(declaration) {
                self.define(&mut names, name, symbol);
            }
        }
        for signature in promised {
            let is_known = match names.get(signature.name.text.as_str()) {
                Some(&(Symbol::Routine(routine), _)) => self.declared.routines[routine].is_own(),
                _ => false,
            };
            if !is_known {
                let (name, symbol) = self.declare_routine(signature, RoutineKind::Promised);
                self.define(&mut names, name, symbol);
            }
        }
        self.declared.names = names;
    }

    /// Adds a name, unless it is taken.
    pub(super) fn define<T>(&mut self, names: &mut Namespace<'a, T>, name: &'a Name, meaning: T) {
        match names.entry(&name.text) {
            Entry::Vacant(entry) => _ = entry.insert((meaning, name.span)),
            Entry::Occupied(entry) => self.duplicate(name, entry.get().1),
        }
    }

    pub(super) fn duplicate(&mut self, name: &Name, first: Span) {
        let message = format!("`{}` is declared twice", name.text);
        self.report.conflict(
            name.span,
            message,
            (first, "also declared here"),
            "rename one of them",
        );
    }

    pub(super) fn symbol(&self, name: &str) -> Option<Symbol> {
        self.declared.names.get(name).map(|&(symbol, _)| symbol)
    }

    fn declare(&mut self, declaration: &'a Declaration) -> Option<(&'a Name, Symbol)> {
        use Declaration as D;
        Some(match declaration {
            D::Global(ast::Typed { name, .. })
            | D::Input(ast::Typed { name, .. })
            | D::Param(ast::Initialised { name, .. })
            | D::Option(name) => {
                self.declared.globals.push(None);
                (name, Symbol::Global(self.declared.globals.len() - 1))
            }
            D::Const(item) => {
                (&item.name, Symbol::Constant(self.add_constant(&item.name, Recipe::Const(item))))
            }
            D::Group(group) => (&group.name, self.declare_group(group)),
            D::Controller(controller) => (&controller.name, self.declare_controller(controller)),
            D::Event(signature) => self.declare_routine(signature, RoutineKind::Event),
            D::Extern(signature) => self.declare_routine(signature, RoutineKind::Extern),
            D::Function(function) => {
                let kind = RoutineKind::Function(function.body.as_ref()?);
                self.declare_routine(&function.signature, kind)
            }
            D::Pool(_)
            | D::Schedule(_)
            | D::Entity(_)
            | D::Alias(..)
            | D::Start(_)
            | D::Invariant(_) => {
                return None;
            }
        })
    }

    fn declare_routine(
        &mut self,
        signature: &'a ast::Signature,
        kind: RoutineKind<'a>,
    ) -> (&'a Name, Symbol) {
        self.declared.routines.push(Routine::new(signature, kind));
        (&signature.name, Symbol::Routine(self.declared.routines.len() - 1))
    }

    /// Adds the next of a series of numbered names.
    fn add_numbered(
        &mut self,
        name: &'a Name,
        terms: &'a [Term],
        series: Series,
        previous: &mut Option<usize>,
    ) -> usize {
        let constant =
            self.add_constant(name, Recipe::Numbered { terms, series, previous: *previous });
        *previous.insert(constant)
    }

    fn declare_group(&mut self, syntax: &'a ast::Group) -> Symbol {
        let index = self.declared.groups.len();
        let base = Type::built_in(&syntax.base.text).filter(|base| base.is_integer());
        let mut ty = base.unwrap_or_else(|| {
            let message = format!("`{}` is not an integer type", syntax.base.text);
            self.report.error(syntax.base.span, message, "use i8, u8, i16, u16, i32 or u32");
            Type::I32
        });
        if Type::built_in(&syntax.name.text).is_some() {
            self.report.error(syntax.name.span, "this is the name of a built-in type", "rename it");
        }
        ty.flags = syntax.is_flags.then_some(index as u32);
        let (mut members, mut previous) = (Namespace::new(), None);
        for (name, value) in &syntax.members {
            let member =
                self.add_numbered(name, value.as_slice(), Series::Member(index), &mut previous);
            self.define(&mut members, name, member);
        }
        self.declared.groups.push(Group { syntax, ty, members });
        Symbol::Group(index)
    }

    fn declare_controller(&mut self, syntax: &'a ast::Controller) -> Symbol {
        let index = self.declared.controllers.len();
        let mut previous = self.declared.controllers.last().map(|last| last.kinds);
        let kinds = self.add_numbered(&syntax.name, &syntax.kinds, Series::Kind, &mut previous);
        let (mut states, mut numbers, mut previous) = (Namespace::new(), Vec::new(), None);
        let mut catch_all = Namespace::new();
        for ast::State { name, number, .. } in &syntax.states {
            if name.text == "_" {
                if let Some(number) = number {
                    let help = "remove it: `state _` runs for every unlisted number";
                    self.report.error(number.span, "`state _` takes no number", help);
                }
                self.define(&mut catch_all, name, ());
                numbers.push(None);
                continue;
            }
            let terms = number.as_ref().map_or(&[][..], slice::from_ref);
            let state = self.add_numbered(name, terms, Series::State(index), &mut previous);
            if !states.contains_key(name.text.as_str()) {
                self.declared.state_owners.entry(&name.text).or_default().push(index);
            }
            self.define(&mut states, name, state);
            numbers.push(Some(state));
        }
        self.declared.controllers.push(Controller { syntax, kinds, states, numbers });
        Symbol::Controller(index)
    }
}
