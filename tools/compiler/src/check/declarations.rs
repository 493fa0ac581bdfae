//! Gathers the program's names, so that declarations may come in any order.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::constants::{Constant, Recipe, Series};
use super::controllers::{Behaviour, Controller};
use super::data::Data;
use super::functions::{Routine, RoutineKind};
use super::layout::Shared;
use super::namespace::Names;
use super::structs::Struct;
use super::types::{Nature, Type};
use super::{Checker, enums};
use crate::source::Span;
use crate::syntax::ast::{self, Declaration, Name, Term};

/// What a name stands for: an index into the matching list of [`Declared`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Constant(usize),
    Controller(usize),
    Behaviour(usize),
    Pool(usize),
    Struct(usize),
    Group(usize),
    Global(usize),
    Routine(usize),
    Data(usize),
}

/// Things by name, each with the place of its declaration.
pub type Namespace<'a, T> = HashMap<&'a str, (T, Span)>;

#[derive(Default)]
pub struct Declared<'a> {
    pub names: Names<'a>,
    pub constants: Vec<Constant<'a>>,
    pub controllers: Vec<Controller<'a>>,
    pub behaviours: Vec<Behaviour<'a>>,
    /// The pools that have names.
    pub pools: Vec<&'a Name>,
    pub structs: Vec<Struct<'a>>,
    /// The structs that are being resolved, each of which holds the next.
    pub open_structs: Vec<usize>,
    pub groups: Vec<Group<'a>>,
    /// `None` for one whose type is wrong, or not yet known.
    pub globals: Vec<Option<Shared>>,
    pub routines: Vec<Routine<'a>>,
    pub data: Vec<Data<'a>>,
    /// The controller of each kind that has one.
    pub kind_owners: HashMap<i32, usize>,
    /// For each state's name, the controllers that have it.
    pub state_owners: HashMap<&'a str, Vec<usize>>,
}

pub struct Group<'a> {
    pub syntax: &'a ast::Group,
    pub ty: Type,
    /// The constant that holds each member.
    pub members: Namespace<'a, usize>,
}

impl<'a> Checker<'a> {
    pub(super) fn declare_all(&mut self, declarations: &[&'a Declaration]) {
        // A controller takes its states from its behaviours, wherever those stand.
        for declaration in declarations {
            if let Declaration::Behaviour(syntax) = declaration {
                let symbol = self.declare_behaviour(syntax);
                self.define_name(&syntax.name, symbol, true);
            }
        }
        let mut promised: Vec<&ast::Function> = Vec::new();
        for declaration in declarations {
            if let Declaration::Function(function @ ast::Function { body: None, .. }) = declaration
            {
                promised.push(function);
            } else if let Some((name, symbol)) = self.declare(declaration) {
                let is_helper = match declaration {
                    Declaration::Function(function) => !function.is_export,
                    _ => {
                        matches!(symbol, Symbol::Constant(_) | Symbol::Struct(_) | Symbol::Group(_))
                    }
                };
                self.define_name(name, symbol, is_helper);
            }
        }
        for ast::Function { signature, .. } in promised {
            let is_known = match self.symbol(&signature.name.text, signature.name.span) {
                Some(Symbol::Routine(routine)) => self.declared.routines[routine].is_own(),
                _ => false,
            };
            if !is_known {
                let (name, symbol) = self.declare_routine(signature, RoutineKind::Promised);
                self.define_name(name, symbol, false);
            }
        }
        self.declare_vector();
        self.place_controllers(declarations);
    }

    fn define_name(&mut self, name: &'a Name, symbol: Symbol, is_helper: bool) {
        if let Err(first) = self.declared.names.define(name, symbol, is_helper) {
            self.duplicate(name, first);
        }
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

    /// What a name means at `at`.
    pub(super) fn symbol(&self, name: &str, at: Span) -> Option<Symbol> {
        let Some((symbol, declared)) = self.declared.names.meaning(name, at) else {
            return self.vector_symbol(name);
        };
        self.note_lookup(name, at, declared);
        Some(symbol)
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
                let kind = RoutineKind::Function(function, function.body.as_ref()?);
                self.declare_routine(&function.signature, kind)
            }
            D::Data(syntax) => (&syntax.name, self.declare_data(syntax)),
            D::Struct(syntax) => (&syntax.name, self.declare_struct(syntax)),
            D::Pool(Some(name), _) => {
                self.declared.pools.push(name);
                (name, Symbol::Pool(self.declared.pools.len() - 1))
            }
            D::Pool(None, _)
            | D::Behaviour(_)
            | D::Placement(_)
            | D::Test(..)
            | D::Script(_)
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
    pub(super) fn add_numbered(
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
        let mut ty = match &syntax.base {
            Some(base) => self.integer_type(base),
            None => enums::storage(syntax),
        };
        self.refuse_built_in_type(&syntax.name);
        if syntax.is_flags {
            ty.nature = Nature::Flags(index as u32);
        } else if syntax.base.is_none() {
            ty.nature = Nature::Enum(index as u32);
            if syntax.members.is_empty() {
                self.report.error(syntax.name.span, "this enum has no members", "give it one");
            }
        }
        let (mut members, mut previous) = (Namespace::new(), None);
        for (name, value) in &syntax.members {
            let member =
                self.add_numbered(name, value.as_slice(), Series::Member(index), &mut previous);
            self.define(&mut members, name, member);
        }
        self.declared.groups.push(Group { syntax, ty, members });
        Symbol::Group(index)
    }

    fn integer_type(&mut self, name: &Name) -> Type {
        Type::built_in(&name.text).filter(|base| base.is_integer()).unwrap_or_else(|| {
            let message = format!("`{}` is not an integer type", name.text);
            self.report.error(name.span, message, "use i8, u8, i16, u16, i32 or u32");
            Type::I32
        })
    }

    pub(super) fn refuse_built_in_type(&mut self, name: &Name) {
        if Type::built_in(&name.text).is_some() {
            self.report.error(name.span, "this is the name of a built-in type", "rename it");
        }
    }
}
