//! Fields and elements: reading them, and assigning to them.

use std::{mem, slice};

use camwheel_vm::ValueType;

use super::arrays::Words;
use super::constants::Known;
use super::declarations::Symbol;
use super::operators::right_hint;
use super::types::Type;
use super::values::{Operand, Value};
use super::{Checker, fold};
use crate::limits::MAX_TABLE_WORDS;
use crate::source::Span;
use crate::syntax::ast::{Form, Name, Operator, Term};
use crate::tree::{
    Action, Base, Block, Expression, Index, KIND_FIELD, LocalId, Packing, Place, Variable,
};

/// A place, with all that is known about it.
pub struct Located {
    /// Fills the place, if it only holds the value of a term that is being indexed.
    pub setup: Block,
    /// One for each of its type's leaves. They have the same entity and indices.
    pub places: Vec<Place>,
    pub ty: Type,
    /// What it is, if it cannot be assigned.
    pub read_only: Option<&'static str>,
    /// The constant array that the offsets count from. It takes room only if it is indexed at run time.
    pub table: Option<(usize, Known)>,
}

impl Located {
    pub fn new(places: Vec<Place>, ty: Type, read_only: Option<&'static str>) -> Self {
        Self { setup: Block::new(), places, ty, read_only, table: None }
    }

    /// The only place of anything but a struct.
    pub fn into_place(mut self) -> Place {
        self.places.swap_remove(0)
    }
}

impl From<Located> for Operand {
    fn from(located: Located) -> Self {
        Self::Place(Box::new(located))
    }
}

pub fn local_place(local: LocalId) -> Place {
    Place::at(Base::Local(local), 0)
}

impl<'a> Checker<'a> {
    pub(super) fn local(
        &self,
        local: LocalId,
        ty: Type,
        read_only: Option<&'static str>,
    ) -> Located {
        Located::new(self.locals(local, ty).into_iter().map(local_place).collect(), ty, read_only)
    }

    /// A value whose leaves lie one after another.
    pub(super) fn in_a_row(
        &self,
        base: &Base,
        offset: u32,
        ty: Type,
        read_only: Option<&'static str>,
    ) -> Located {
        let leaves = self.variables(ty, None, offset).into_iter();
        Located::new(
            leaves.map(|leaf| Place::at(base.clone(), leaf.offset)).collect(),
            ty,
            read_only,
        )
    }

    /// The place of each of a value's words.
    pub(super) fn word_places(&self, ty: Type, places: &[Place]) -> Vec<Place> {
        let mut all = Vec::new();
        for (leaf, place) in self.leaves(ty).iter().zip(places) {
            let mut next = place.clone();
            for _ in 0..leaf.ty.words() {
                all.push(next.clone());
                next.advance(1);
            }
        }
        all
    }

    /// Its words, if they are known now.
    pub(super) fn constants(&self, located: &Located) -> Option<Vec<i32>> {
        let (_, known) = located.table.as_ref().filter(|_| located.places[0].indices.is_empty())?;
        let leaves = self.leaves(located.ty).into_iter().zip(&located.places);
        Some(
            leaves
                .flat_map(|(leaf, place)| &known.words[place.offset as usize..][..leaf.ty.words()])
                .copied()
                .collect(),
        )
    }

    pub(super) fn field_of(&mut self, owner: &'a Term, name: &'a Name) -> Option<Operand> {
        match self.symbol_of(owner) {
            Some(symbol @ (Symbol::Group(_) | Symbol::Controller(_))) => {
                return self.member(symbol, name);
            }
            Some(Symbol::Data(data)) => return self.member_of_data(data, name),
            _ => {}
        }
        let untested = self.untested_spawn(owner);
        let operand = self.operand(owner, None)?;
        self.field_in(operand, untested, owner, name)
    }

    fn field_in(
        &mut self,
        operand: Operand,
        untested: Option<Span>,
        owner: &Term,
        name: &Name,
    ) -> Option<Operand> {
        let ty = self.type_of(&operand, owner.span)?;
        self.offer_methods(ty, name);
        if ty.is_struct() {
            let value = self.locate_compound(operand, owner.span)?;
            return self.member_of(value, name);
        }
        let entity = self.entity(operand, untested, owner)?;
        let is_own = matches!(entity.expression, Expression::This)
            && !self.fields.common.contains_key(name.text.as_str());
        if let Some(change) = self.context.kind_change.filter(|_| is_own) {
            let message =
                format!("`self` may no longer have `{}`, since its kind has changed", name.text);
            self.report.warning_with(
                name.span,
                message,
                (change, "it changes here"),
                "write the kind last",
            );
        }
        Some(self.field(entity.ty, name)?.of(&entity.expression)?.into())
    }

    /// The `spawn` that a variable holds, if this is its first use. Ask before the term is checked.
    pub(super) fn untested_spawn(&mut self, term: &Term) -> Option<Span> {
        self.context.binding(term.name()?)?.untested_spawn
    }

    /// A `ref` that is used as though it could not be `none`.
    pub(super) fn entity(
        &mut self,
        operand: Operand,
        untested: Option<Span>,
        term: &Term,
    ) -> Option<Value> {
        let value = self.as_word(operand, term.span)?;
        if !value.ty.is_ref() {
            let message = format!(
                "expected a `ref` before the `.`, found `{}`",
                self.spell(value.ty.widened())
            );
            return self.report.fail(term.span, message, "only an entity or a struct has fields");
        }
        let is_spawn = self.is_spawn(slice::from_ref(&value.expression), term);
        if let Some(span) = untested.or(is_spawn.then_some(term.span)) {
            self.warn_of_full_pool(span, untested.is_some());
        }
        Some(value)
    }

    pub(super) fn element_of(&mut self, array: &'a Term, index: &'a Term) -> Option<Operand> {
        let operand = self.operand(array, None);
        let value = self.word(index, None);
        self.indexed(operand, value, [array.span, index.span])
    }

    fn indexed(
        &mut self,
        array: Option<Operand>,
        index: Option<Value>,
        spans: [Span; 2],
    ) -> Option<Operand> {
        let index = index.and_then(|index| match index.ty.is_integer() || index.ty.is_enum() {
            true => Some(index),
            false => self.mismatch(spans[1], Type::I32, index.ty),
        });
        let located = self.locate_array(array?, spans[0])?;
        self.element_at(located, index?, spans[1]).map(Operand::Place)
    }

    pub(super) fn element_at(
        &mut self,
        mut array: Box<Located>,
        index: Value,
        span: Span,
    ) -> Option<Box<Located>> {
        let (element, length) = array.ty.element()?;
        for (leaf, place) in self.leaves(element).iter().zip(&mut array.places) {
            let stride = leaf.ty.words() as u32;
            match fold::constant(&index.expression) {
                Some(word) if (word as u32) < length => place.advance(word as u32 * stride),
                Some(word) => {
                    let index = index.ty.number(word);
                    let message = format!("index {index} is outside an array of length {length}");
                    return self.report.fail(
                        span,
                        message,
                        format!("its indices are 0 to {}", length - 1),
                    );
                }
                None => {
                    place.indices.push(Index { value: index.expression.clone(), length, stride })
                }
            }
        }
        array.ty = element;
        Some(array)
    }

    pub(super) fn locate_array(&mut self, operand: Operand, span: Span) -> Option<Box<Located>> {
        let ty = self.type_of(&operand, span)?;
        if !ty.is_array() {
            let message = format!("`{}` cannot be indexed", self.spell(ty.widened()));
            return self.report.fail(span, message, "only an array has elements");
        }
        self.locate_compound(operand, span)
    }

    /// An array or a struct, which is put in a variable unless it lies somewhere already.
    pub(super) fn locate_compound(&mut self, operand: Operand, span: Span) -> Option<Box<Located>> {
        if let Operand::Place(located) = operand {
            return Some(located);
        }
        let ty = self.type_of(&operand, span)?;
        self.copyable(ty, span)?;
        let (words, _) = self.spread(operand, span)?;
        let mut setup = Block::new();
        let holder = self.hold(words, ty, &mut setup);
        Some(Box::new(Located { setup, ..self.local(holder, ty, Some("a temporary value")) }))
    }

    pub(super) fn read(&mut self, mut located: Located, span: Span) -> Option<Expression> {
        if let Some(words) = self.constants(&located) {
            return Some(Expression::Constant(words[0]));
        }
        self.place_table(&mut located, span)?;
        let setup = mem::take(&mut located.setup);
        Some(fold::sequence(setup, Expression::Read(located.into_place())))
    }

    /// Gives room in the tables to the leaves of a constant that these places lie in.
    pub(super) fn place_table(&mut self, located: &mut Located, span: Span) -> Option<()> {
        let Some((constant, known)) = located.table.take() else { return Some(()) };
        let leaves = self.variables(known.ty, None, 0);
        for place in &mut located.places {
            let leaf = &leaves[leaves.partition_point(|leaf| leaf.end() <= place.offset)];
            let (stored_as, tables) = (table_type(leaf), &mut self.program.tables);
            let (width, skipped) = (stored_as.bits(), place.offset - leaf.offset);
            let offsets = &mut self.declared.constants[constant].table_offsets;
            place.offset = *offsets.entry(leaf.offset).or_insert_with(|| {
                let (first, values) =
                    (tables.len(), &known.words[leaf.offset as usize..leaf.end() as usize]);
                tables.extend(values.chunks((u32::BITS / u32::from(width)) as usize).map(
                    |values| {
                        let bits = (0..u32::BITS as u8).step_by(width.into());
                        bits.zip(values)
                            .fold(0, |word, (bit, &value)| stored_as.pack(word, bit, value))
                    },
                ));
                first as u32
            });
            place.packing =
                (u32::from(width) < u32::BITS).then_some(Packing { stored_as, first_bit: 0 });
            place.advance(skipped);
        }
        let help = "make the const arrays that are indexed at run time smaller";
        self.report.within(
            span,
            self.program.tables.len(),
            MAX_TABLE_WORDS,
            "words of tables",
            help,
        )
    }

    pub(super) fn assignable(&mut self, term: &'a Term) -> Option<Box<Located>> {
        let operand = self.operand(term, None)?;
        self.writable(operand, term)
    }

    pub(super) fn writable(&mut self, operand: Operand, term: &Term) -> Option<Box<Located>> {
        let what = match operand {
            Operand::Place(located) => match located.read_only {
                Some(what) => what,
                None => {
                    if !matches!(located.places[0].base, Base::Local(_)) {
                        self.use_effect(term.span, "assign to a field or a global");
                    }
                    return Some(located);
                }
            },
            Operand::Word(value) if fold::constant(&value.expression).is_some() => "a constant",
            _ if matches!(term.form, Form::This) => "`self`",
            _ => "this",
        };
        let help = "only variables, fields and globals can change; `let` makes a copy that can";
        self.report.fail(term.span, format!("cannot assign to {what}"), help)
    }

    pub(super) fn assign(
        &mut self,
        target: &'a Term,
        value: &'a Term,
        block: &mut Block,
    ) -> Option<()> {
        if let Form::Tuple(targets) = &target.form {
            return self.assign_results(targets, value, block);
        }
        let located = self.assignable(target);
        let words = self.stored_if_known(value, located.as_ref().map(|located| located.ty));
        self.write(*located?, words?, target.span, block)
    }

    pub(super) fn write(
        &mut self,
        mut located: Located,
        mut words: Words,
        span: Span,
        block: &mut Block,
    ) -> Option<()> {
        if let [Place { base: Base::Entity(entity), offset: KIND_FIELD, .. }] = &located.places[..]
            && matches!(**entity, Expression::This)
        {
            self.context.kind_change = Some(span);
        }
        if !located.ty.is_compound() {
            self.context.push(block, Action::Assign(located.into_place(), words.words.pop()?));
            return Some(());
        }
        self.copyable(located.ty, span)?;
        let mut steps = Block::new();
        self.pin_places(&mut located.places, &mut steps);
        // `a = [a[1], a[0]]` must read every word before it writes any.
        if !words.is_copy && words.words.iter().any(|word| fold::constant(word).is_none()) {
            let holder = self.hold(words, located.ty, &mut steps);
            words = self.held(Block::new(), holder, located.ty);
        }
        self.write_words(&located, words, &mut steps);
        self.context.push(block, Action::Block(steps));
        Some(())
    }

    pub(super) fn write_words(&self, located: &Located, words: Words, block: &mut Block) {
        block.extend(words.setup);
        for (place, word) in
            self.word_places(located.ty, &located.places).into_iter().zip(words.words)
        {
            self.context.push(block, Action::Assign(place, word));
        }
    }

    /// `target op= value`.
    pub(super) fn update(
        &mut self,
        target: &'a Term,
        operator: Operator,
        value: &'a Term,
    ) -> Option<Action> {
        let Some(located) = self.assignable(target) else {
            return self.stored_if_known(value, None).and(None);
        };
        if located.ty.is_struct() {
            return self.update_fieldwise(*located, operator, [target, value]);
        }
        let right = self.word(value, right_hint(operator, located.ty))?;
        if operator == Operator::Multiply && located.ty.is_integer() && right.ty == Type::FIXED {
            let help = "the product is a `fixed`: write `n = (n * x) as i32;`";
            return self.report.fail(value.span, "an integer cannot be scaled in place", help);
        }
        let operator =
            self.arithmetic(operator, (located.ty, target.span), (&right, value.span))?;
        let risk = self.update_risk(located.ty, operator, &right, target.span);
        let stored_as = located.ty.stored_as;
        Some(Action::Update(located.into_place(), operator, right.expression, stored_as, risk))
    }
}

/// What a table holds a leaf's values as. A packed one takes five more instructions at each place that reads it, so a
/// short one would make the image both larger and slower.
fn table_type(leaf: &Variable) -> ValueType {
    const LEAST_WORDS_SAVED: u32 = 16;
    let (values, stored_as) = (leaf.words(), leaf.scalar.stored_as);
    let saved = values - stored_as.words_spanned(Some(0), values);
    if saved >= LEAST_WORDS_SAVED { stored_as } else { ValueType::I32 }
}
