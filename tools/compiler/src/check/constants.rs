//! Evaluates consts, members, kinds and state numbers, which may name one another in any order.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use super::scope::Context;
use super::types::Type;
use super::values::Value;
use super::{Checker, fold, graph};
use crate::limits::MAX_KINDS;
use crate::source::Span;
use crate::syntax::ast::{Form, Initialised, Name, Term};
use crate::tree;

pub struct Constant<'a> {
    pub name: &'a Name,
    recipe: Recipe<'a>,
    progress: Progress,
    /// Where each leaf that is needed in the tables lies there, by its first word in the constant.
    pub table_offsets: HashMap<u32, u32>,
}

#[derive(Clone, Copy)]
pub enum Recipe<'a> {
    Const(&'a Initialised),
    /// Without terms, it follows on from the previous one of its series.
    Numbered {
        terms: &'a [Term],
        series: Series,
        previous: Option<usize>,
    },
}

#[derive(Clone, Copy)]
pub enum Series {
    Kind,
    /// Of this controller.
    State(usize),
    /// A behaviour's state in this controller, with its place among all of that one's states.
    SharedState(usize, usize),
    /// Of this group.
    Member(usize),
}

enum Progress {
    Pending,
    /// Being evaluated, or waiting for those that it names.
    Begun,
    Done(Option<Known>),
}

impl Constant<'_> {
    /// `None` if it is wrong.
    pub fn value(&self) -> Option<&Known> {
        if let Progress::Done(known) = &self.progress { known.as_ref() } else { None }
    }
}

/// A value known at compile time. A controller has a word for each of its kinds.
#[derive(Clone)]
pub struct Known {
    pub ty: Type,
    pub words: Arc<[i32]>,
}

impl<'a> Checker<'a> {
    pub(super) fn add_constant(&mut self, name: &'a Name, recipe: Recipe<'a>) -> usize {
        let constant =
            Constant { name, recipe, progress: Progress::Pending, table_offsets: HashMap::new() };
        self.declared.constants.push(constant);
        self.declared.constants.len() - 1
    }

    /// A constant that names one not yet known is tried again after it, so a long chain needs no recursion.
    pub(super) fn evaluate_constants(&mut self) {
        let mut stack: Vec<usize> = (0..self.declared.constants.len()).rev().collect();
        while let Some(index) = stack.pop() {
            let constant = &mut self.declared.constants[index];
            if matches!(constant.progress, Progress::Done(_)) {
                continue;
            }
            if matches!(mem::replace(&mut constant.progress, Progress::Begun), Progress::Pending) {
                self.begun.push(index);
            }
            let (name, recipe, errors) =
                (constant.name, constant.recipe, self.report.error_count());
            let known = match recipe {
                Recipe::Const(item) => self.initial_value(item),
                Recipe::Numbered { terms, series, previous } => {
                    self.numbered(name, terms, series, previous)
                }
            };
            self.context = Context::default();
            let missing = mem::take(&mut self.missing);
            if missing.is_empty() || self.report.error_count() > errors {
                self.declared.constants[index].progress = Progress::Done(known);
                self.begun.pop();
            } else {
                stack.push(index);
                stack.extend(missing);
            }
        }
        self.publish_constants();
        for index in 0..self.declared.controllers.len() {
            let known = self.known(self.declared.controllers[index].kinds, Span::default());
            self.declared
                .kind_owners
                .extend(known.iter().flat_map(|it| &*it.words).map(|&kind| (kind, index)));
        }
    }

    /// The value of a constant that is named at `span`.
    pub(super) fn known(&mut self, index: usize, span: Span) -> Option<Known> {
        let constant = &self.declared.constants[index];
        match &constant.progress {
            Progress::Done(known) => return known.clone(),
            Progress::Pending => self.missing.push(index),
            Progress::Begun if self.report.is_halted() => {}
            Progress::Begun => {
                let first = self.begun.iter().rposition(|&begun| begun == index)?;
                let cycle = graph::spell_cycle(&self.begun[first..], |node| {
                    &self.declared.constants[node].name.text
                });
                let message = format!("`{}` depends on itself: {cycle}", constant.name.text);
                let help = "give one constant in the circle a value of its own";
                self.report.conflict(span, message, (constant.name.span, "declared here"), help);
            }
        }
        None
    }

    /// The value of a `const` or a `param`.
    pub(super) fn initial_value(&mut self, item: &'a Initialised) -> Option<Known> {
        let (words, ty) = self.initialiser(item)?;
        let constants: Option<Arc<[i32]>> = words.words.iter().map(fold::constant).collect();
        match constants {
            Some(constants) if words.setup.is_empty() => Some(Known { ty, words: constants }),
            _ => self.not_constant(item.value.span, &format!("the value of `{}`", item.name.text)),
        }
    }

    fn numbered(
        &mut self,
        name: &Name,
        terms: &'a [Term],
        series: Series,
        previous: Option<usize>,
    ) -> Option<Known> {
        let (ty, first, what) = match series {
            Series::Kind => (Type::KIND, 1, "a kind"),
            Series::State(controller) | Series::SharedState(controller, _) => {
                self.context.controller = Some(controller);
                (Type::STATE, 0, "a state's number")
            }
            Series::Member(group) => {
                self.context.group = Some(group);
                let ty = self.declared.groups[group].ty;
                (ty, i64::from(ty.is_flags()), "a member's value")
            }
        };
        if terms.is_empty() {
            let number = match (series, previous) {
                (Series::SharedState(controller, place), _) => {
                    self.free_state(controller, place, name.span)?
                }
                (_, Some(previous)) => {
                    let last = ty.number(*self.known(previous, name.span)?.words.last()?);
                    if ty.is_flags() {
                        (last.unsigned_abs() + 1).next_power_of_two() as i64
                    } else {
                        last + 1
                    }
                }
                (_, None) => first,
            };
            return Some(Known { ty, words: [self.in_range(number, ty, name.span, what)?].into() });
        }
        let help = "share the behaviour through a function instead";
        self.report.within(name.span, terms.len(), MAX_KINDS, "kinds in a controller", help)?;
        let words: Vec<_> = terms.iter().map(|term| self.constant_in(term, ty, what)).collect();
        Some(Known { ty, words: words.into_iter().collect::<Option<_>>()? })
    }

    /// A constant integer that must be within the range of `ty`.
    pub(super) fn constant_in(&mut self, term: &'a Term, ty: Type, what: &str) -> Option<i32> {
        let value = self.word(term, Some(Type::plain(ty.stored_as)))?;
        self.constant_value_in(value, term, ty, what)
    }

    /// The same, for a term that has been checked.
    pub(super) fn constant_value_in(
        &mut self,
        value: Value,
        term: &Term,
        ty: Type,
        what: &str,
    ) -> Option<i32> {
        let base = Type::plain(ty.stored_as);
        if !value.ty.is_integer() && value.ty != ty {
            return self.mismatch(term.span, base, value.ty);
        }
        let word = self.constant_word(&value.expression, term.span, what)?;
        if is_bit_pattern(term, base) {
            return Some(ty.stored_as.wrap(word));
        }
        self.in_range(value.ty.number(word), base, term.span, what)
    }

    fn in_range(&mut self, number: i64, ty: Type, span: Span, what: &str) -> Option<i32> {
        if ty.holds(number) {
            return Some(number as i32);
        }
        let (least, greatest) = ty.bounds();
        let help = format!("choose a number from {least} to {greatest}");
        self.report.fail(span, format!("{number} is out of range for {what}"), help)
    }

    pub(super) fn constant_integer(
        &mut self,
        term: &'a Term,
        hint: Option<Type>,
        what: &str,
    ) -> Option<i64> {
        let value = self.integer(term, hint)?;
        Some(value.ty.number(self.constant_word(&value.expression, term.span, what)?))
    }

    pub(super) fn constant_word(
        &mut self,
        expression: &tree::Expression,
        span: Span,
        what: &str,
    ) -> Option<i32> {
        fold::constant(expression).or_else(|| self.not_constant(span, what))
    }

    pub(super) fn not_constant<T>(&mut self, span: Span, what: &str) -> Option<T> {
        let help = "only literals, consts, members, kinds and states are known when compiling";
        self.report.fail(span, format!("{what} must be constant"), help)
    }

    fn publish_constants(&mut self) {
        let groups = self.declared.groups.iter().map(|group| tree::ConstantGroup {
            name: group.syntax.name.text.clone(),
            documentation: group.syntax.name.documentation.clone(),
            is_flags: group.syntax.is_flags,
            is_own_type: group.ty.is_enum(),
            is_hidden: self.declared.names.is_hidden(&group.syntax.name),
            stored_as: group.ty.stored_as,
            members: Vec::new(),
        });
        self.program.groups = groups.collect();
        for Constant { name, recipe, progress, .. } in &self.declared.constants {
            let Progress::Done(Some(Known { ty, words })) = progress else { continue };
            // The kinds of a controller are several words of one type, and its name stands for the first.
            for leaf in self.variables(*ty, Some(name), 0) {
                let (name, documentation) = (leaf.name.clone(), leaf.documentation.clone());
                let own = &words[leaf.offset as usize..leaf.end() as usize];
                let constant =
                    tree::Constant { name, documentation, scalar: leaf.scalar, value: own[0] };
                match *recipe {
                    Recipe::Numbered {
                        series: Series::State(_) | Series::SharedState(..), ..
                    } => {}
                    Recipe::Numbered { series: Series::Member(group), .. } => {
                        self.program.groups[group].members.push(constant)
                    }
                    Recipe::Numbered { series: Series::Kind, .. } => {
                        self.program.constants.push(constant)
                    }
                    Recipe::Const(item) => {
                        if leaf.dimensions.is_empty() && !self.declared.names.is_hidden(&item.name)
                        {
                            self.program.constants.push(constant);
                        }
                        let own =
                            if own.len() == words.len() { Arc::clone(words) } else { own.into() };
                        self.program.declared_constants.push((leaf, own));
                    }
                }
            }
        }
    }
}

/// True for a hexadecimal or binary literal with no more bits than `ty`.
pub fn is_bit_pattern(term: &Term, ty: Type) -> bool {
    let (least, greatest) = ty.bounds();
    matches!(term.form, Form::Integer { value: value @ 0.., is_pattern: true } if value <= greatest - least)
}
