//! Fields and elements: reading them, and assigning to them.

use super::arrays::Words;
use super::constants::Known;
use super::declarations::Symbol;
use super::operators::right_hint;
use super::types::Type;
use super::values::Operand;
use super::{Checker, fold};
use crate::limits::MAX_TABLE_WORDS;
use crate::source::Span;
use crate::syntax::ast::{Form, Name, Operator, Term};
use crate::tree::{Action, Base, Block, Expression, Index, LocalId, Place};

/// A place, with all that is known about it.
pub struct Located {
    /// Fills the place, if it only holds the value of a term that is being indexed.
    pub setup: Block,
    pub place: Place,
    pub ty: Type,
    /// What it is, if it cannot be assigned.
    pub read_only: Option<&'static str>,
    /// The constant array that the offset counts from. It takes room only if it is indexed at run time.
    pub table: Option<(usize, Known)>,
}

impl Located {
    pub fn new(base: Base, offset: u32, ty: Type, read_only: Option<&'static str>) -> Self {
        let place = Place { base, offset, indices: Vec::new(), packing: None };
        Self { setup: Block::new(), place, ty, read_only, table: None }
    }

    /// Its words, if they are known now.
    pub fn constants(&self) -> Option<&[i32]> {
        let (_, known) = self.table.as_ref().filter(|_| self.place.indices.is_empty())?;
        Some(&known.words[self.place.offset as usize..][..self.ty.words()])
    }
}

impl From<Located> for Operand {
    fn from(located: Located) -> Self {
        Self::Place(Box::new(located))
    }
}

pub fn local_place(local: LocalId) -> Place {
    Place { base: Base::Local(local), offset: 0, indices: Vec::new(), packing: None }
}

impl<'a> Checker<'a> {
    pub(super) fn field_of(&mut self, owner: &'a Term, name: &'a Name) -> Option<Operand> {
        if let Some(symbol @ (Symbol::Group(_) | Symbol::Controller(_))) = self.symbol_of(owner) {
            return self.member(symbol, name);
        }
        let entity = self.entity(owner)?;
        let field = self.field(name, "declare it in `entity { … }`")?;
        Some(Located::new(Base::Entity(Box::new(entity)), field.offset, field.ty?, None).into())
    }

    /// A `ref` that is used as though it could not be `none`.
    pub(super) fn entity(&mut self, term: &'a Term) -> Option<Expression> {
        let binding = term.name().and_then(|name| self.context.binding(name));
        let untested = binding.and_then(|binding| binding.untested_spawn);
        let value = self.word(term, None)?;
        if value.ty != Type::REF {
            let message = format!(
                "expected a `ref` before the `.`, found `{}`",
                self.spell(value.ty.widened())
            );
            return self.report.fail(term.span, message, "only an entity has fields and functions");
        }
        if let Some(span) =
            untested.or(matches!(value.expression, Expression::Spawn(_)).then_some(term.span))
        {
            self.warn_of_full_pool(span);
        }
        Some(value.expression)
    }

    pub(super) fn warn_of_full_pool(&mut self, span: Span) {
        let help = "add `else { return; }`, or compare it with `none`; `let _ = …;` ignores it";
        self.report.warning(span, "this `spawn` gives `none` when the pool is full", help);
    }

    pub(super) fn element_of(&mut self, array: &'a Term, index: &'a Term) -> Option<Operand> {
        let operand = self.operand(array, None);
        let value = self.integer(index, None);
        let mut located = self.locate_array(operand?, array.span)?;
        let ((element, length), value) = located.ty.element().zip(value)?;
        let stride = element.words() as u32;
        match fold::constant(&value.expression) {
            Some(word) if (word as u32) < length => located.place.offset += word as u32 * stride,
            Some(word) => return self.out_of_range(value.ty.number(word), length, index.span),
            None => located.place.indices.push(Index { value: value.expression, length, stride }),
        }
        located.ty = element;
        Some(Operand::Place(located))
    }

    fn out_of_range(&mut self, index: i64, length: u32, span: Span) -> Option<Operand> {
        let message = format!("index {index} is outside an array of length {length}");
        self.report.fail(span, message, format!("its indices are 0 to {}", length - 1))
    }

    fn locate_array(&mut self, operand: Operand, span: Span) -> Option<Box<Located>> {
        let ty = self.type_of(&operand, span)?;
        if !ty.is_array() {
            let message = format!("`{}` cannot be indexed", self.spell(ty.widened()));
            return self.report.fail(span, message, "only an array has elements");
        }
        if let Operand::Place(located) = operand {
            return Some(located);
        }
        self.copyable(ty, span)?;
        let (words, _) = self.spread(operand, span)?;
        let mut setup = Block::new();
        let base = Base::Local(self.hold(words, ty, &mut setup));
        Some(Box::new(Located { setup, ..Located::new(base, 0, ty, Some("a temporary value")) }))
    }

    pub(super) fn read(&mut self, mut located: Located, span: Span) -> Option<Expression> {
        if let Some(words) = located.constants() {
            return Some(Expression::Constant(words[0]));
        }
        self.place_table(&mut located, span)?;
        Some(fold::sequence(located.setup, Expression::Read(located.place)))
    }

    /// Gives a constant array room in the tables, for a place that lies in it.
    pub(super) fn place_table(&mut self, located: &mut Located, span: Span) -> Option<()> {
        let Some((constant, known)) = located.table.take() else { return Some(()) };
        let tables = &mut self.program.tables;
        located.place.offset +=
            *self.declared.constants[constant].table_offset.get_or_insert_with(|| {
                tables.extend_from_slice(&known.words);
                (tables.len() - known.words.len()) as u32
            });
        let help = "make the const arrays that are indexed at run time smaller";
        self.report.within(span, tables.len(), MAX_TABLE_WORDS, "words of tables", help)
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
                    if !matches!(located.place.base, Base::Local(_)) {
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
        if !located.ty.is_array() {
            self.context.push(block, Action::Assign(located.place, words.words.pop()?));
            return Some(());
        }
        self.copyable(located.ty, span)?;
        let mut steps = Block::new();
        self.pin_place(&mut located.place, &mut steps);
        // `a = [a[1], a[0]]` must read every word before it writes any.
        if !words.is_copy && words.words.iter().any(|word| fold::constant(word).is_none()) {
            let holder = self.hold(words, located.ty, &mut steps);
            words = Words::held(Block::new(), holder, located.ty);
        }
        self.write_words(&located.place, words, &mut steps);
        self.context.push(block, Action::Block(steps));
        Some(())
    }

    pub(super) fn write_words(&self, place: &Place, words: Words, block: &mut Block) {
        block.extend(words.setup);
        for (offset, word) in (place.offset..).zip(words.words) {
            self.context.push(block, Action::Assign(Place { offset, ..place.clone() }, word));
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
        let right = self.word(value, right_hint(operator, located.ty))?;
        let operator =
            self.arithmetic(operator, (located.ty, target.span), (&right, value.span))?;
        let risk = self.update_risk(located.ty, operator, &right, target.span);
        Some(Action::Update(located.place, operator, right.expression, located.ty.stored_as, risk))
    }
}
