//! Places the fields: first those of every entity, then each behaviour's, then each controller's own.
//!
//! A behaviour's fields lie at the same words in all of its controllers, so that one ref type reaches them all.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;

use super::Checker;
use super::places::Located;
use super::types::{Nature, Owner, Type};
use crate::limits::MAX_ENTITY_WORDS;
use crate::source::Span;
use crate::syntax::ast::{self, Declaration, Name, Typed};
use crate::tree::{
    Base, Expression, FIRST_FIELD, KIND_FIELD, Packing, Place, STATE_FIELD, Variable,
};

#[derive(Clone)]
pub struct Field {
    /// `None` if its declaration is wrong.
    pub ty: Option<Type>,
    /// Where each of its type's leaves lies.
    pub leaves: Rc<[Variable]>,
    /// `None` if it is built in.
    pub span: Option<Span>,
}

#[derive(Default)]
pub struct Fields<'a> {
    /// Those of every entity, aliases included.
    pub common: HashMap<&'a str, Field>,
    /// The others, each with whatever declares one of that name.
    pub own: HashMap<&'a str, Vec<(Owner, Field)>>,
    /// Each controller's own fields, with its behaviours', and the word after them.
    controllers: Vec<(Vec<Variable>, u32)>,
}

impl Fields<'_> {
    pub fn of_controller(&mut self, index: usize) -> (Vec<Variable>, u32) {
        std::mem::take(&mut self.controllers[index])
    }

    /// How far these words must move on to be free in all of these controllers.
    fn first_gap(&self, controllers: &[usize], words: Range<u32>) -> u32 {
        let fields = controllers.iter().flat_map(|&controller| &self.controllers[controller].0);
        let taken = BTreeSet::from_iter(fields.map(|field| (field.offset, field.end())));
        taken.into_iter().fold(0, |shift, (start, end)| match start < words.end + shift {
            true => shift.max(end - words.start),
            false => shift,
        })
    }

    /// A field of this name, whoever has it.
    pub fn any(&self, name: &str) -> Option<&Field> {
        self.common.get(name).or_else(|| Some(&self.own.get(name)?.first()?.1))
    }
}

impl Field {
    /// This field of an entity.
    pub fn of(&self, entity: &Expression) -> Option<Located> {
        let place = |leaf: &Variable| Place {
            packing: leaf
                .first_bit
                .map(|first_bit| Packing { stored_as: leaf.scalar.stored_as, first_bit }),
            ..Place::at(Base::Entity(Box::new(entity.clone())), leaf.offset)
        };
        Some(Located::new(self.leaves.iter().map(place).collect(), self.ty?, None))
    }
}

impl<'a> Checker<'a> {
    pub(super) fn lay_out_fields(&mut self, declarations: &[&'a Declaration]) {
        for (name, ty, offset) in
            [("kind", Type::KIND, KIND_FIELD), ("state", Type::STATE, STATE_FIELD)]
        {
            let leaves = self.variables(ty, None, offset).into();
            self.fields.common.insert(name, Field { ty: Some(ty), leaves, span: None });
        }
        let (mut words, mut goals) = (FIRST_FIELD, 0);
        for declaration in declarations {
            match declaration {
                Declaration::Entity(block) => {
                    for (name, field) in self.place_block(block, &mut words) {
                        self.program.fields.extend_from_slice(&field.leaves);
                        self.add_common(name, field);
                    }
                }
                Declaration::Invariant(goal) if goal.each.is_some() && goal.deadline.is_some() => {
                    goals += 1
                }
                _ => {}
            }
        }
        self.program.fields.sort_by_key(|field| (field.offset, field.first_bit));
        self.add_aliases(declarations);
        self.lay_out_own_fields(words + goals);
    }

    fn lay_out_own_fields(&mut self, first_word: u32) {
        self.fields.controllers = vec![(Vec::new(), first_word); self.declared.controllers.len()];
        let mut behaviours =
            Vec::from_iter(
                self.declared.behaviours.iter().zip(0..).map(|(it, index)| {
                    (Owner::Behaviour(index), it.syntax, it.controllers.clone())
                }),
            );
        // The most shared go first, which leaves the fewest gaps.
        behaviours.sort_by_key(|(.., controllers)| Reverse(controllers.len()));
        let controllers = Vec::from_iter(
            self.declared
                .controllers
                .iter()
                .zip(0..)
                .map(|(it, index)| (Owner::Controller(index), it.syntax, vec![index as usize])),
        );
        for (owner, syntax, users) in behaviours.into_iter().chain(controllers) {
            let mut end = first_word;
            let fields = Vec::from_iter(
                syntax.fields.iter().flat_map(|block| self.place_block(block, &mut end)),
            );
            let shift = self.fields.first_gap(&users, first_word..end);
            if fields.is_empty() || self.within_entity(end + shift, syntax.name.span).is_none() {
                continue;
            }
            for (name, field) in fields {
                let moved = field
                    .leaves
                    .iter()
                    .map(|leaf| Variable { offset: leaf.offset + shift, ..leaf.clone() });
                let field = Field { leaves: moved.collect(), ..field };
                for &user in &users {
                    let (variables, words) = &mut self.fields.controllers[user];
                    variables.extend_from_slice(&field.leaves);
                    *words = (*words).max(end + shift);
                }
                self.add_own(name, owner, field);
            }
        }
        for index in 0..self.fields.controllers.len() {
            self.fields.controllers[index].0.sort_by_key(|field| (field.offset, field.first_bit));
            let mut names = HashMap::new();
            let blocks = self.declared.parts_of(index).into_iter().flat_map(|part| &part.fields);
            for member in blocks.flat_map(|block| &block.members) {
                self.define(&mut names, &member.name, ());
            }
        }
    }

    /// Gives a block's fields the words from `words` on. A packed block goes from its widest values to its narrowest, so
    /// that no bit between them is wasted.
    fn place_block(&mut self, block: &'a ast::Fields, words: &mut u32) -> Vec<(&'a Name, Field)> {
        let mut members = Vec::new();
        for Typed { name, annotation } in &block.members {
            let ty = self.state_type(annotation).filter(|_| !self.report.is_halted());
            members.push((
                name,
                ty,
                ty.map(|ty| self.variables(ty, Some(name), 0)).unwrap_or_default(),
            ));
        }
        let width = |leaf: &Variable| match block.is_packed {
            true => u32::from(leaf.scalar.stored_as.bits()),
            false => u32::BITS,
        };
        let mut leaves = Vec::from_iter(
            members
                .iter_mut()
                .flat_map(|(name, _, leaves)| leaves.iter_mut().map(|leaf| (name.span, leaf))),
        );
        leaves.sort_by_key(|(_, leaf)| Reverse(width(leaf)));
        let mut bit = *words * u32::BITS;
        for (span, leaf) in leaves {
            leaf.offset = bit / u32::BITS;
            leaf.first_bit = (width(leaf) < u32::BITS).then_some((bit % u32::BITS) as u8);
            bit += width(leaf) * leaf.words();
            *words = bit.div_ceil(u32::BITS);
            if self.within_entity(*words, span).is_none() {
                *words = FIRST_FIELD;
                return Vec::new();
            }
        }
        let field = |(name, ty, leaves): (&'a Name, _, Vec<_>)| {
            (name, Field { ty, leaves: leaves.into(), span: Some(name.span) })
        };
        members.into_iter().map(field).collect()
    }

    fn within_entity(&mut self, words: u32, span: Span) -> Option<()> {
        let help =
            "three are built in; put what only some kinds need in their controllers' `fields`";
        self.report.within(span, words as usize, MAX_ENTITY_WORDS, "words in an entity", help)
    }

    /// False, with an error, if every entity has a field of this name.
    fn is_free(&mut self, name: &Name) -> bool {
        match self.fields.common.get(name.text.as_str()).map(|field| field.span) {
            Some(Some(first)) => self.duplicate(name, first),
            Some(None) => {
                let message = format!("every entity already has `{}`", name.text);
                self.report.error(name.span, message, "remove this, or rename it");
            }
            None => return true,
        }
        false
    }

    /// Whether a field is a module's and `at` is in the program, or the other way round.
    fn is_foreign(&self, field: &Field, at: Span) -> bool {
        let names = &self.declared.names;
        field.span.is_some_and(|declared| names.is_in_module(declared) != names.is_in_module(at))
    }

    fn add_common(&mut self, name: &'a Name, field: Field) {
        if self.is_free(name) {
            self.fields.common.insert(&name.text, field);
        }
    }

    fn add_own(&mut self, name: &'a Name, owner: Owner, field: Field) {
        // So a module's new field breaks no program.
        let common = self.fields.common.get(name.text.as_str());
        if common.is_some_and(|common| self.is_foreign(common, name.span)) || self.is_free(name) {
            self.fields.own.entry(&name.text).or_default().push((owner, field));
        }
    }

    fn add_aliases(&mut self, declarations: &[&'a Declaration]) {
        for declaration in declarations {
            let Declaration::Alias(name, target) = declaration else { continue };
            let found = self.fields.common.get(target.text.as_str()).cloned().or_else(|| {
                self.unknown_field(
                    target,
                    "an alias names a field of every entity, or an alias above it",
                )
            });
            found.iter().for_each(|field| self.note_field(target, field));
            let (ty, leaves) =
                found.map_or((None, Rc::default()), |field| (field.ty, field.leaves));
            let named = ty.map(|ty| self.variables(ty, Some(name), 0)).unwrap_or_default();
            self.program.aliases.extend(named.into_iter().zip(&*leaves).map(|(alias, leaf)| {
                Variable { offset: leaf.offset, first_bit: leaf.first_bit, ..alias }
            }));
            self.add_common(name, Field { ty, leaves, span: Some(name.span) });
        }
    }

    fn unknown_field<T>(&mut self, name: &Name, otherwise: &str) -> Option<T> {
        self.unknown("field", &name.text, name.span, otherwise, |checker| {
            checker.fields.common.keys().chain(checker.fields.own.keys()).copied().collect()
        })
    }

    /// The field of this name that a ref of type `entity` reaches.
    pub(super) fn field(&mut self, entity: Type, name: &Name) -> Option<Field> {
        self.offer_at(name, || self.fields_reached_by(entity));
        let field = self.reached_field(entity, name)?;
        self.note_field(name, &field);
        Some(field)
    }

    fn note_field(&self, name: &Name, field: &Field) {
        field.span.inspect(|&declared| self.note_use(&name.text, name.span, declared));
    }

    fn reached_field(&mut self, entity: Type, name: &Name) -> Option<Field> {
        let owners = self.fields.own.get(name.text.as_str());
        if let Some(common) = self.fields.common.get(name.text.as_str()) {
            // If a module and the program both have the name, each sees its own.
            let is_reached = |&(owner, _): &(Owner, Field)| {
                entity.nature == Nature::Caller || self.is_ref_to(entity, owner)
            };
            if !(self.is_foreign(common, name.span)
                && owners.is_some_and(|owners| owners.iter().any(is_reached)))
            {
                return Some(common.clone());
            }
        }
        let Some(owners) = owners else {
            return self.unknown_field(
                name,
                "declare it in `entity { … }`, or in a controller's `fields { … }`",
            );
        };
        if let Some((_, field)) = owners.iter().find(|&&(owner, _)| self.is_ref_to(entity, owner)) {
            return Some(field.clone());
        }
        let (owner, field) = owners[0].clone();
        let (text, first) = (&name.text, self.owner_name(owner));
        let (message, help) = match (entity.nature, owners.get(1)) {
            (Nature::Caller, None) => {
                self.context.facts.need(owner, name.span);
                return Some(field);
            }
            (Nature::Caller, Some(&(second, _))) => (
                format!("`{text}` is a field of both `{first}` and `{}`", self.owner_name(second)),
                format!(
                    "begin the parameters with `self: ref {first}`, or share the field through a behaviour"
                ),
            ),
            _ if self.is_incomplete => return None,
            _ => (
                format!("a `{}` has no field `{text}`", self.spell(entity)),
                format!(
                    "it is a field of `{first}`: hold the entity in a `ref {first}`, or test it with `as ref {first} else {{ … }}`"
                ),
            ),
        };
        self.report.fail(name.span, message, help)
    }
}
