//! Spreads arrays into words, keeping evaluation left to right.

use std::cmp::Reverse;
use std::mem;

use super::Checker;
use super::places::{Located, local_place};
use super::types::Type;
use super::values::Operand;
use crate::limits::MAX_EXPANDED_WORDS;
use crate::source::Span;
use crate::syntax::ast::{Term, Typing};
use crate::tree::{Action, Base, Block, Expression, LocalId, Place};

/// A value of any size. One that is a single word has no setup.
#[derive(Default)]
pub struct Words {
    /// Runs first, in a scope that includes the words.
    pub setup: Block,
    pub words: Vec<Expression>,
    /// The temporary that the setup leaves the whole value in.
    pub holder: Option<LocalId>,
    /// True if the words read one array in order. Two arrays of one size never overlap in part.
    pub is_copy: bool,
}

impl Words {
    pub fn one(word: Expression) -> Self {
        Self { words: vec![word], ..Self::default() }
    }

    pub fn held(setup: Block, holder: LocalId, ty: Type) -> Self {
        Self { holder: Some(holder), ..Self::copy(setup, &local_place(holder), ty) }
    }

    fn copy(setup: Block, place: &Place, ty: Type) -> Self {
        let read = |offset| Expression::Read(Place { offset, ..place.clone() });
        let words = (place.offset..).take(ty.words()).map(read).collect();
        Self { setup, words, holder: None, is_copy: true }
    }
}

impl<'a> Checker<'a> {
    /// Counts words that a short piece of source expands to.
    pub(super) fn expand(&mut self, words: usize, span: Span) -> Option<()> {
        self.expanded_words += words;
        let what = "words in all array values and lists of kinds";
        self.report.within(span, self.expanded_words, MAX_EXPANDED_WORDS, what, "copy fewer arrays")
    }

    pub(super) fn spread(&mut self, operand: Operand, span: Span) -> Option<(Words, Type)> {
        let ty = self.type_of(&operand, span)?;
        if !ty.is_array() {
            return Some((Words::one(self.as_word(operand, span)?.expression), ty));
        }
        self.expand(ty.words(), span)?;
        let words = match operand {
            Operand::Array(words, _) => *words,
            Operand::Place(located) => self.copy(*located, span)?,
            Operand::Call(call) => {
                let (mut setup, holder) = (call.setup, self.context.temporary(ty));
                self.context.push(&mut setup, Action::Call(vec![holder], call.call));
                Words::held(setup, holder, ty)
            }
            _ => return None,
        };
        Some((words, ty))
    }

    fn copy(&mut self, mut located: Located, span: Span) -> Option<Words> {
        if let Some(words) = located.constants() {
            let words = words.iter().copied().map(Expression::Constant).collect();
            return Some(Words { words, ..Words::default() });
        }
        self.copyable(located.ty, span)?;
        self.place_table(&mut located, span)?;
        self.pin_place(&mut located.place, &mut located.setup);
        Some(Words::copy(located.setup, &located.place, located.ty))
    }

    /// Evaluates a word now, into a temporary that stands for it from then on.
    fn pin(&mut self, word: &mut Expression, block: &mut Block) {
        if !matches!(word, Expression::Constant(_) | Expression::This) {
            let temporary = self.context.temporary(Type::I32);
            let value = mem::replace(word, Expression::Read(local_place(temporary)));
            self.context.push(block, Action::Let(temporary, vec![value]));
        }
    }

    pub(super) fn pin_place(&mut self, place: &mut Place, block: &mut Block) {
        if let Base::Entity(entity) = &mut place.base {
            self.pin(entity, block);
        }
        for index in &mut place.indices {
            self.pin(&mut index.value, block);
        }
    }

    /// Puts a value in a new variable.
    pub(super) fn hold(&mut self, words: Words, ty: Type, block: &mut Block) -> LocalId {
        block.extend(words.setup);
        words.holder.unwrap_or_else(|| {
            let local = self.context.temporary(ty);
            self.context.push(block, Action::Let(local, words.words));
            local
        })
    }

    /// The words of all the parts. Those that come before a part's setup are evaluated before it.
    pub(super) fn join(&mut self, parts: Vec<Option<Words>>) -> Option<Words> {
        let (mut joined, mut pinned) = (Words::default(), 0);
        for part in parts {
            let part = part?;
            if !part.setup.is_empty() {
                for word in &mut joined.words[pinned..] {
                    self.pin(word, &mut joined.setup);
                }
                pinned = joined.words.len();
                joined.setup.extend(part.setup);
            }
            joined.words.extend(part.words);
        }
        Some(joined)
    }

    /// Checks terms that share a type, literals last. `check` settles `ty` from the first that succeeds.
    pub(super) fn of_one_type<T>(
        &mut self,
        terms: &'a [Term],
        ty: &mut Option<Type>,
        check: impl Fn(&mut Self, &'a Term, &mut Option<Type>) -> Option<T>,
    ) -> Vec<Option<T>> {
        let mut results: Vec<Option<T>> = terms.iter().map(|_| None).collect();
        let mut has_failed = false;
        for index in typed_first(terms.iter().map(|term| term.typing)) {
            results[index] = match ty {
                None if has_failed => self.stored_if_known(&terms[index], None).and(None),
                _ => check(self, &terms[index], ty),
            };
            has_failed |= results[index].is_none();
        }
        results
    }

    /// An element of an array literal. The first one checked settles the type, unless the context has.
    fn element(&mut self, term: &'a Term, ty: &mut Option<Type>) -> Option<Words> {
        if let Some(ty) = *ty {
            return self.stored(term, ty);
        }
        let operand = self.operand(term, None)?;
        let (words, found) = self.spread(operand, term.span)?;
        *ty = Some(found.widened());
        Some(words)
    }

    pub(super) fn array(
        &mut self,
        terms: &'a [Term],
        hint: Option<Type>,
        span: Span,
    ) -> Option<Operand> {
        let mut ty = hint.and_then(Type::element).map(|(element, _)| element);
        let parts = self.of_one_type(terms, &mut ty, Self::element);
        let ty = self.array_of(ty?, terms.len(), span)?;
        Some(Operand::Array(Box::new(self.join(parts)?), ty))
    }

    pub(super) fn repeat(
        &mut self,
        term: &'a Term,
        length: &'a Term,
        hint: Option<Type>,
        span: Span,
    ) -> Option<Operand> {
        let mut ty = hint.and_then(Type::element).map(|(element, _)| element);
        let (element, length) = (self.element(term, &mut ty), self.array_length(length));
        let ty = self.array_of(ty?, length?, span)?;
        let Words { mut setup, mut words, .. } = element?;
        words.iter_mut().for_each(|word| self.pin(word, &mut setup));
        // An array that is dropped unread is never spread, so it is counted here too.
        self.expand(ty.words(), span)?;
        let words = words.into_iter().cycle().take(ty.words()).collect();
        Some(Operand::Array(Box::new(Words { setup, words, ..Words::default() }), ty))
    }
}

/// The order in which to check terms of one type, so that literals can take it from the others.
pub fn typed_first(typings: impl Iterator<Item = Typing>) -> Vec<usize> {
    let mut order: Vec<_> = typings.map(Reverse).zip(0..).collect();
    order.sort_unstable();
    order.into_iter().map(|(_, index)| index).collect()
}
