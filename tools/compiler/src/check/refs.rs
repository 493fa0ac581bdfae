//! Refs that are known to name an entity of some controller or behaviour.

use super::declarations::Symbol;
use super::places::local_place;
use super::types::{Nature, Owner, Type};
use super::{Checker, fold};
use crate::source::Span;
use crate::syntax::ast::{Name, Term};
use crate::tree::{Action, Base, Block, Comparison, Expression, KIND_FIELD, Kinds, Place};

impl<'a> Checker<'a> {
    pub(super) fn owner_name(&self, owner: Owner) -> &'a str {
        match owner {
            Owner::Controller(index) => &self.declared.controllers[index as usize].syntax.name.text,
            Owner::Behaviour(index) => &self.declared.behaviours[index as usize].syntax.name.text,
        }
    }

    /// The type of a ref to such an entity. It stays plain where nothing could tell it from a plain one, so that a
    /// variable that begins as one kind may go on to hold another.
    pub(super) fn ref_to(&self, owner: Owner) -> Type {
        if let Owner::Controller(index) = owner {
            let syntax = self.declared.controllers[index as usize].syntax;
            let is_plain = syntax.fields.is_empty() && syntax.behaviours.is_empty();
            if is_plain && !self.referred.contains(syntax.name.text.as_str()) {
                return Type::REF;
            }
        }
        Type::REF.with(Nature::Ref(owner))
    }

    /// `ref Name`.
    pub(super) fn named_ref(&mut self, name: &Name) -> Option<Type> {
        match self.symbol(&name.text, name.span) {
            Some(Symbol::Controller(index)) => Some(self.ref_to(Owner::Controller(index as u32))),
            Some(Symbol::Behaviour(index)) => Some(self.ref_to(Owner::Behaviour(index as u32))),
            _ => {
                let otherwise = "`ref` is followed by a controller or a behaviour, or by nothing";
                self.unknown("controller", &name.text, name.span, otherwise, |checker| {
                    let controllers = checker.declared.controllers.iter().map(|it| it.syntax);
                    let behaviours = checker.declared.behaviours.iter().map(|it| it.syntax);
                    controllers.chain(behaviours).map(|it| it.name.text.as_str()).collect()
                })
            }
        }
    }

    /// Whether every entity that a ref of this type names is an `owner`.
    pub(super) fn is_ref_to(&self, ty: Type, owner: Owner) -> bool {
        match (ty.nature, owner) {
            (Nature::Ref(Owner::Controller(controller)), Owner::Behaviour(behaviour)) => {
                self.declared.controllers[controller as usize]
                    .behaviours
                    .contains(&(behaviour as usize))
            }
            _ => ty.nature == Nature::Ref(owner),
        }
    }

    /// The type of an `if`, a `match` or an array that has parts of both these types. Refs meet in what is known of both,
    /// and anything else must follow the first.
    pub(super) fn common_type(&self, first: Type, other: Type) -> Type {
        if !first.is_ref() || !other.is_ref() || first == other {
            return first;
        }
        let Nature::Ref(owner) = first.nature else { return Type::REF };
        let behaviours = match owner {
            Owner::Controller(index) => &self.declared.controllers[index as usize].behaviours[..],
            Owner::Behaviour(_) => &[],
        };
        let mut owners =
            [owner].into_iter().chain(behaviours.iter().map(|&it| Owner::Behaviour(it as u32)));
        owners.find(|&it| self.is_ref_to(other, it)).map_or(Type::REF, |it| self.ref_to(it))
    }

    /// Whether refs of type `from` may be stored in a place of type `to`. A function's `self` always may: that
    /// becomes a demand on its callers.
    pub(super) fn ref_fits(&mut self, from: Type, to: Type, span: Span) -> bool {
        let Nature::Ref(owner) = to.nature else { return false };
        if from.with(to.nature) != to {
            return false;
        }
        if from.nature == Nature::Caller {
            self.context.facts.need(owner, span);
        }
        from.nature == Nature::Caller || self.is_ref_to(from, owner)
    }

    /// Comes last, since what a function needs of `self` is known only once all that it calls have been checked.
    pub(super) fn check_typed_calls(&mut self) {
        for (routine, entity, span) in std::mem::take(&mut self.typed_calls) {
            let routine = &self.declared.routines[routine];
            let unmet = routine.needs.iter().find(|&&(owner, _)| !self.is_ref_to(entity, owner));
            let Some(&(owner, reason)) = unmet else { continue };
            let (name, owner) = (&routine.syntax.name.text, self.owner_name(owner));
            let message = format!(
                "`{name}` needs a `ref {owner}` as `self`, but this is a `{}`",
                self.spell(entity)
            );
            let help =
                format!("call it on a `ref {owner}`, which `as ref {owner} else {{ … }}` gives");
            self.report.conflict(span, message, (reason, "this needs one"), help);
        }
    }

    /// The controllers that a controller, a behaviour or a pool stands for.
    pub(super) fn controllers_of(&self, symbol: Symbol) -> Option<Vec<usize>> {
        match symbol {
            Symbol::Controller(index) => Some(vec![index]),
            Symbol::Behaviour(index) => Some(self.declared.behaviours[index].controllers.clone()),
            Symbol::Pool(index) => {
                let is_in = |name: &Name| name.text == self.declared.pools[index].text;
                let all = self.declared.controllers.iter().enumerate();
                Some(all.filter(|(_, it)| it.pool.is_some_and(is_in)).map(|it| it.0).collect())
            }
            _ => None,
        }
    }

    pub(super) fn kinds_of(&mut self, controllers: &[usize], span: Span) -> Option<Vec<i32>> {
        let mut kinds = Vec::new();
        for &controller in controllers {
            kinds.extend_from_slice(
                &self.known(self.declared.controllers[controller].kinds, span)?.words,
            );
        }
        self.expand(kinds.len().saturating_sub(1), span)?;
        Some(kinds)
    }

    /// The type of a ref to an entity of this kind.
    pub(super) fn ref_to_kind(&self, kind: i32) -> Type {
        let controller = self.declared.kind_owners.get(&kind);
        controller.map_or(Type::REF, |&index| self.ref_to(Owner::Controller(index as u32)))
    }

    /// The type of a ref to any of the kinds that `term` lists: that of their controller, or of a behaviour that all have.
    pub(super) fn ref_to_kinds(&mut self, kinds: &Kinds, term: &Term) -> Type {
        let Kinds::Only(kinds) = kinds else { return Type::REF };
        let types = Vec::from_iter(kinds.iter().map(|&kind| self.ref_to_kind(kind.into())));
        let Some(Nature::Ref(first @ Owner::Controller(controller))) =
            types.first().map(|ty| ty.nature)
        else {
            return Type::REF;
        };
        let named = match self.symbol_of(term) {
            Some(Symbol::Behaviour(index)) => Some(Owner::Behaviour(index as u32)),
            _ => None,
        };
        let shared = self.declared.controllers[controller as usize].behaviours.iter();
        let mut owners =
            named.into_iter().chain([first]).chain(shared.map(|&it| Owner::Behaviour(it as u32)));
        let owner = owners.find(|&owner| types.iter().all(|&ty| self.is_ref_to(ty, owner)));
        owner.map_or(Type::REF, |owner| self.ref_to(owner))
    }

    /// `entity as ref Owner`: the same ref if it names a live entity of that kind, and otherwise `none`.
    pub(super) fn narrowed(
        &mut self,
        entity: Expression,
        to: Type,
        span: Span,
    ) -> Option<Expression> {
        let Nature::Ref(owner) = to.nature else { return Some(entity) };
        let controllers = self.controllers_of(match owner {
            Owner::Controller(index) => Symbol::Controller(index as usize),
            Owner::Behaviour(index) => Symbol::Behaviour(index as usize),
        })?;
        let mut kinds = self.kinds_of(&controllers, span)?;
        kinds.sort_unstable();
        let (holder, mut setup) = (self.temporary(Type::REF), Block::new());
        self.context.push(&mut setup, Action::Let(holder, vec![entity]));
        let held = || Box::new(Expression::Read(local_place(holder)));
        let kind = Box::new(Expression::Read(Place::at(Base::Entity(held()), KIND_FIELD)));
        let none = || Box::new(Expression::Constant(0));
        let arms = match kinds.is_empty() {
            true => Vec::new(),
            false => vec![(kinds.into_iter().map(|kind| (kind, kind)).collect(), *held())],
        };
        let if_alive = Box::new(Expression::Match(kind, arms, none()));
        Some(fold::sequence(
            setup,
            Expression::Choose(Box::new(Expression::Alive(held())), if_alive, none()),
        ))
    }

    /// Refuses a type that the host could not be held to.
    pub(super) fn refuse_from_host(&mut self, ty: Type, span: Span) {
        for leaf in self.leaves(ty) {
            if let Nature::Ref(owner) = leaf.ty.nature {
                let owner = self.owner_name(owner);
                let help =
                    format!("take a plain `ref`, and test it with `as ref {owner} else {{ … }}`");
                self.report.error(span, format!("the host cannot give a `ref {owner}`"), help);
            }
        }
        self.refuse_functions(ty, span);
    }
}

/// Whether a ref is not `none`.
pub fn is_some(entity: Expression) -> Expression {
    fold::compare(Comparison::OtherSlot, entity, Expression::Constant(0))
}
