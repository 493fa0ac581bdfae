//! Spreads arrays into words, keeping evaluation left to right.

use std::cmp::Reverse;
use std::mem;

use super::places::{Located, local_place};
use super::types::Type;
use super::values::Operand;
use super::{Checker, fold};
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
    pub fn into_operand(mut self, ty: Type) -> Operand {
        match ty.is_compound() {
            true => Operand::Compound(Box::new(self), ty),
            false => Operand::word(fold::sequence(self.setup, self.words.swap_remove(0)), ty),
        }
    }

    pub fn zeros(ty: Type) -> Self {
        Self { words: vec![Expression::Constant(0); ty.words()], ..Self::default() }
    }

    pub fn one(word: Expression) -> Self {
        Self { words: vec![word], ..Self::default() }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn held(&self, setup: Block, holder: LocalId, ty: Type) -> Words {
        Words {
            holder: Some(holder),
            ..self.words_in(Located { setup, ..self.local(holder, ty, None) })
        }
    }

    pub(super) fn words_in(&self, located: Located) -> Words {
        let words = self.word_places(located.ty, &located.places).into_iter().map(Expression::Read);
        Words { setup: located.setup, words: words.collect(), holder: None, is_copy: true }
    }

    /// Counts words that a short piece of source expands to.
    pub(super) fn expand(&mut self, words: usize, span: Span) -> Option<()> {
        self.expanded_words += words;
        let what = "words in all array values and lists of kinds";
        self.report.within(span, self.expanded_words, MAX_EXPANDED_WORDS, what, "copy fewer arrays")
    }

    pub(super) fn spread(&mut self, operand: Operand, span: Span) -> Option<(Words, Type)> {
        let ty = self.type_of(&operand, span)?;
        if !ty.is_compound() {
            return Some((Words::one(self.as_word(operand, span)?.expression), ty));
        }
        self.expand(ty.words(), span)?;
        let words = match operand {
            Operand::Compound(words, _) => *words,
            Operand::Place(located) => self.copy(*located, span)?,
            Operand::Call(call) => {
                let (mut setup, holder) = (call.setup, self.temporary(ty));
                self.context.push(&mut setup, Action::Call(self.locals(holder, ty), call.call));
                self.held(setup, holder, ty)
            }
            _ => return None,
        };
        Some((words, ty))
    }

    fn copy(&mut self, mut located: Located, span: Span) -> Option<Words> {
        if let Some(words) = self.constants(&located) {
            let words = words.into_iter().map(Expression::Constant).collect();
            return Some(Words { words, ..Words::default() });
        }
        self.copyable(located.ty, span)?;
        self.place_table(&mut located, span)?;
        self.pin_places(&mut located.places, &mut located.setup);
        Some(self.words_in(located))
    }

    /// Evaluates a word now, into a temporary that stands for it from then on.
    pub(super) fn pin(&mut self, word: &mut Expression, block: &mut Block) {
        if !matches!(word, Expression::Constant(_) | Expression::This) {
            let temporary = self.temporary(Type::I32);
            let value = mem::replace(word, Expression::Read(local_place(temporary)));
            self.context.push(block, Action::Let(temporary, vec![value]));
        }
    }

    /// Evaluates every word now, so that they may then be read in any order and any number of times.
    pub(super) fn pin_all(&mut self, words: &mut Words) {
        if words.holder.is_none() {
            words.words.iter_mut().for_each(|word| self.pin(word, &mut words.setup));
        }
    }

    /// Evaluates the entity and the indices that these places share.
    pub(super) fn pin_places(&mut self, places: &mut [Place], block: &mut Block) {
        let [first, others @ ..] = places else { return };
        if let Base::Entity(entity) = &mut first.base {
            self.pin(entity, block);
            others.iter_mut().for_each(|other| other.base = Base::Entity(entity.clone()));
        }
        for (position, index) in first.indices.iter_mut().enumerate() {
            self.pin(&mut index.value, block);
            others.iter_mut().for_each(|other| other.indices[position].value = index.value.clone());
        }
    }

    /// The words at these positions, still evaluated in the order that they had.
    pub(super) fn rearranged(&mut self, mut words: Words, order: &[usize]) -> Words {
        let moved = order.iter().filter(|&&index| fold::constant(&words.words[index]).is_none());
        if !moved.is_sorted_by(|one, next| one < next) {
            self.pin_all(&mut words);
        }
        let chosen = order.iter().map(|&index| words.words[index].clone()).collect();
        Words { setup: words.setup, words: chosen, ..Words::default() }
    }

    /// Puts a value in a new variable.
    pub(super) fn hold(&mut self, words: Words, ty: Type, block: &mut Block) -> LocalId {
        block.extend(words.setup);
        words.holder.unwrap_or_else(|| {
            let local = self.temporary(ty);
            let mut words = words.words.into_iter();
            for (leaf, id) in self.leaves(ty).iter().zip(self.locals(local, ty)) {
                self.context
                    .push(block, Action::Let(id, words.by_ref().take(leaf.ty.words()).collect()));
            }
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

    /// The same where the context has no say, so that a later ref may be of another kind.
    fn free_element(&mut self, term: &'a Term, ty: &mut Option<Type>) -> Option<Words> {
        let Some(so_far) = ty.filter(|ty| ty.is_ref()) else { return self.element(term, ty) };
        let operand = self.operand(term, (term.typing != Typing::Own).then_some(so_far))?;
        let (words, found) = self.spread(operand, term.span)?;
        self.convert(words, found, *ty.insert(self.common_type(so_far, found)), term.span)
    }

    pub(super) fn array(
        &mut self,
        terms: &'a [Term],
        hint: Option<Type>,
        span: Span,
    ) -> Option<Operand> {
        let mut ty = hint.and_then(Type::element).map(|(element, _)| element);
        let element = if ty.is_some() { Self::element } else { Self::free_element };
        let parts = self.of_one_type(terms, &mut ty, element);
        let array = self.array_of(ty?, terms.len(), span)?;
        let words = self.join(parts)?;
        Some(self.array_operand(words, array))
    }

    /// `words` are those of each element in turn.
    fn array_operand(&mut self, mut words: Words, ty: Type) -> Operand {
        if let Some((element, _)) = ty.element().filter(|_| self.layout(ty).is_some()) {
            words = self.leaf_by_leaf(words, element);
        }
        Operand::Compound(Box::new(words), ty)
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
        Some(self.array_operand(Words { setup, words, ..Words::default() }, ty))
    }
}

/// The order in which to check terms of one type, so that literals can take it from the others.
pub fn typed_first(typings: impl Iterator<Item = Typing>) -> Vec<usize> {
    let mut order: Vec<_> = typings.map(Reverse).zip(0..).collect();
    order.sort_unstable();
    order.into_iter().map(|(_, index)| index).collect()
}
