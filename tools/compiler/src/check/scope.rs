//! The body being checked: its variables, and what it may do.

use std::collections::HashMap;
use std::mem;

use super::Checker;
use super::graph::Edge;
use super::tasks::Waiting;
use super::types::{Owner, Type};
use crate::limits::MAX_COPY_WORDS;
use crate::source::Span;
use crate::syntax::ast::Name;
use crate::tree::{Action, Block, Body, LocalId, Location, Statement, Variable};

/// What kind of code is being checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BodyRole {
    /// Part of a declaration.
    #[default]
    Constant,
    Function,
    Task,
    Start,
    Before,
    State,
    After,
    Invariant,
    Goal,
    Test,
}

impl BodyRole {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Constant => "a constant",
            Self::Function => "a function",
            Self::Task => "a task",
            Self::Test => "a test",
            Self::Start => "`start`",
            Self::Before => "`before`",
            Self::State => "a state",
            Self::After => "`after`",
            Self::Invariant => "an invariant",
            Self::Goal => "a goal",
        }
    }

    /// Whether it is checked after a frame, and so has no `self` and no effects.
    pub fn only_looks(self) -> bool {
        matches!(self, Self::Invariant | Self::Goal)
    }

    pub fn has_this(self) -> bool {
        !matches!(self, Self::Constant | Self::Start | Self::Test) && !self.only_looks()
    }

    pub fn may_wait(self) -> bool {
        matches!(self, Self::State | Self::Task | Self::Test)
    }
}

#[derive(Default)]
pub struct Context<'a> {
    pub role: BodyRole,
    /// The controller whose states may be named bare.
    pub controller: Option<usize>,
    /// The type of `self`.
    pub this: Type,
    /// The group whose members may be named bare.
    pub group: Option<usize>,
    /// What `return` takes.
    pub results: Vec<Option<Type>>,
    pub is_in_loop: bool,
    pub waiting: Waiting,
    /// A write of `self.kind` that may have happened on the way here.
    pub kind_change: Option<Span>,
    /// Whether this is a value of a `log`, which may have no effect.
    pub is_in_log: bool,
    /// The enclosing construct that rules out `wait`.
    pub wait_barrier: Option<&'static str>,
    /// The current statement's line, which the statements that we add share.
    pub location: Location,
    pub facts: Facts,
    locals: Vec<Variable>,
    /// Each name's variables, with the one that shadows the others last.
    bindings: HashMap<&'a str, Vec<Binding>>,
    /// The names in scope, in order of declaration.
    bound: Vec<&'a str>,
}

/// What a body does that matters beyond it.
#[derive(Default)]
pub struct Facts {
    /// Each call of a function, and whether it has a receiver.
    pub calls: Vec<(Edge, bool)>,
    pub becomes: Vec<Edge>,
    /// The first `self`.
    pub this: Option<Span>,
    /// What `self` must be, each with the first place that needs it.
    pub needs: Vec<(Owner, Span)>,
    /// The first effect.
    pub effect: Option<Span>,
    /// The first call of an extern.
    pub host_call: Option<Span>,
}

impl Facts {
    pub fn need(&mut self, owner: Owner, span: Span) {
        if self.needs.iter().all(|&(known, _)| known != owner) {
            self.needs.push((owner, span));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Binding {
    /// Its name in its declaration.
    pub declared: Span,
    /// `None` if its declaration is wrong.
    pub local: Option<(LocalId, Type)>,
    pub is_loop_variable: bool,
    /// The `spawn` that it holds, until it is first used.
    pub untested_spawn: Option<Span>,
}

impl<'a> Context<'a> {
    pub fn new(role: BodyRole, location: Location) -> Self {
        Self { role, location, ..Self::default() }
    }

    /// How many variables it has so far.
    pub fn local_count(&self) -> usize {
        self.locals.len()
    }

    pub fn binding(&mut self, name: &str) -> Option<&mut Binding> {
        self.bindings.get_mut(name)?.last_mut()
    }

    /// Where the variable of this name is declared.
    pub fn declaration_of(&self, name: &str) -> Option<Span> {
        Some(self.bindings.get(name)?.last()?.declared)
    }

    pub fn names(&self) -> &[&'a str] {
        &self.bound
    }

    /// Begins a scope, and gives what [`Self::leave`] needs to end it.
    pub fn enter(&self) -> (usize, Location) {
        (self.bound.len(), self.location)
    }

    pub fn leave(&mut self, (bound, location): (usize, Location)) {
        for name in self.bound.drain(bound..) {
            self.bindings.get_mut(name).and_then(Vec::pop);
        }
        self.location = location;
    }

    pub fn push(&self, block: &mut Block, action: Action) {
        block.push(Statement { location: self.location, action });
    }

    /// Adds statements whose variables end with the last of them.
    pub fn push_scope(&self, block: &mut Block, steps: Block) {
        if steps.len() > 1 { self.push(block, Action::Block(steps)) } else { block.extend(steps) }
    }

    pub fn finish(&mut self, location: Location, block: Block) -> (Body, Facts) {
        let Self { locals, facts, .. } = mem::take(self);
        (Body { location, locals, block }, facts)
    }
}

impl<'a> Checker<'a> {
    /// A variable without a name, as yet. A struct's later leaves have the ids that follow.
    pub(super) fn temporary(&mut self, ty: Type) -> LocalId {
        let first = LocalId(self.context.locals.len());
        self.context.locals.extend(self.variables(ty, None, 0));
        first
    }

    /// The ids of all of a variable's leaves.
    pub(super) fn locals(&self, LocalId(first): LocalId, ty: Type) -> Vec<LocalId> {
        (first..).take(self.leaves(ty).len()).map(LocalId).collect()
    }

    /// Names a variable until the scope ends.
    pub(super) fn bind(
        &mut self,
        name: &'a Name,
        local: Option<(LocalId, Type)>,
        is_loop_variable: bool,
    ) {
        if name.text == "_" {
            return;
        }
        if let Some((LocalId(first), ty)) = local {
            for (index, named) in (first..).zip(self.variables(ty, Some(name), 0)) {
                let local = &mut self.context.locals[index];
                (local.name, local.span) = (named.name, named.span);
            }
        }
        self.note_variable(name, local.map(|(_, ty)| ty), is_loop_variable);
        let binding =
            Binding { declared: name.span, local, is_loop_variable, untested_spawn: None };
        self.context.bindings.entry(&name.text).or_default().push(binding);
        self.context.bound.push(&name.text);
    }

    /// Checks that a variable can hold a value of this type.
    pub(super) fn copyable(&mut self, ty: Type, span: Span) -> Option<Type> {
        let what = "words in an array that is copied whole";
        let help = "keep it in a global, a field or a const, and use one element at a time";
        self.report.within(span, ty.words(), MAX_COPY_WORDS, what, help).map(|()| ty)
    }

    /// Notes a use of `self`.
    pub(super) fn use_this(&mut self, span: Span) -> Option<()> {
        let role = self.context.role;
        if !role.has_this() {
            let help = "name an entity through a `ref`, or visit some with `for e in Kind`";
            return self.report.fail(span, format!("{} has no `self`", role.describe()), help);
        }
        self.context.facts.this.get_or_insert(span);
        Some(())
    }

    /// Notes an effect. `what` completes "an invariant cannot …".
    pub(super) fn use_effect(&mut self, span: Span, what: &str) {
        self.context.facts.effect.get_or_insert(span);
        if self.context.role.only_looks() {
            let role = self.context.role.describe();
            let help = format!("{role} only looks: move this into a controller");
            self.report.error(span, format!("{role} cannot {what}"), help);
        } else {
            self.refuse_in_log(span, what);
        }
    }
}
