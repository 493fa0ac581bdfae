//! `for` and `while`.

use std::mem;

use super::statements::Ending;
use super::types::Type;
use super::values::Value;
use super::{Checker, fold};
use crate::limits::MAX_TURNS;
use crate::source::Span;
use crate::syntax::ast::{self, Form, Name, Operator, Term};
use crate::tree::{Action, LocalId, Loop};

impl<'a> Checker<'a> {
    pub(super) fn repetition(&mut self, syntax: &'a ast::Loop) -> Option<Action> {
        let (scope, barrier) = (self.context.enter(), self.context.wait_barrier);
        // A `break` in the heading would belong to neither this loop nor the one outside it.
        let was_in_loop = mem::replace(&mut self.context.is_in_loop, false);
        let driver = self.driver(syntax);
        self.context.is_in_loop = true;
        let body = self.block(&syntax.body, Ending::Drop).block;
        (self.context.is_in_loop, self.context.wait_barrier) = (was_in_loop, barrier);
        self.context.leave(scope);
        Some(Action::Loop(driver?, body))
    }

    pub(super) fn loop_variable(&mut self, name: &'a Name, ty: Option<Type>) -> Option<LocalId> {
        let local = ty.map(|ty| (self.context.temporary(ty), ty));
        self.context.bind(name, local, true);
        local.map(|(local, _)| local)
    }

    fn driver(&mut self, syntax: &'a ast::Loop) -> Option<Loop> {
        let first = &syntax.over.first;
        match (&syntax.variable, &syntax.over.last) {
            (Some(name), Some(last)) => self.range(name, syntax, last),
            (Some(name), None) => {
                let kinds = self.kinds(first);
                if let Some(limit) = &syntax.limit {
                    let help = "remove it: the pool's size is the bound";
                    self.report.error(limit.span, "a loop over entities takes no `max`", help);
                }
                self.context.wait_barrier = Some("a loop over entities");
                Some(Loop::Entities(
                    self.loop_variable(name, kinds.is_some().then_some(Type::REF))?,
                    kinds?,
                ))
            }
            (None, Some(last)) => {
                let help = "write `for i in a..b`";
                self.report.fail(
                    first.span.to(last.span),
                    "`while` takes a condition, not a range",
                    help,
                )
            }
            (None, None) => {
                let condition = self.stored_word(first, Type::BOOL);
                let limit = self.limit(syntax, first.span);
                Some(Loop::While { condition: condition?, limit: Some(limit?) })
            }
        }
    }

    fn limit(&mut self, syntax: &'a ast::Loop, heading: Span) -> Option<u32> {
        let Some(term) = &syntax.limit else {
            let help = "add `max N` before the `{`, where N is the most turns it can need";
            return self.report.fail(heading, "this loop has no constant bound", help);
        };
        match self.constant_integer(term, None, "a loop's `max`")? {
            turns @ 0.. => self.turns(turns, term.span),
            _ => self.report.fail(
                term.span,
                "`max` cannot be negative",
                "give the most turns it can need",
            ),
        }
    }

    fn turns(&mut self, turns: i64, span: Span) -> Option<u32> {
        let turns = u32::try_from(turns.max(0)).unwrap_or(u32::MAX);
        self.report.within(span, turns as usize, MAX_TURNS, "turns in a loop", "shorten it")?;
        Some(turns)
    }

    fn warn_if_backward(&mut self, [first, last]: &[Value; 2], range: &ast::Range, span: Span) {
        let number =
            |bound: &Value| fold::constant(&bound.expression).map(|word| bound.ty.number(word));
        let is_literal =
            range.last.as_ref().is_some_and(|last| matches!(last.form, Form::Integer { .. }));
        let is_backward = match (number(first), number(last)) {
            // `1..=COUNT` and `1..COUNT` are rightly empty when a constant is 0.
            (Some(first), Some(last)) => first > last + i64::from(!is_literal),
            (None, Some(last)) => {
                is_literal && first.ty.bounds().0 >= last + i64::from(range.is_inclusive)
            }
            _ => false,
        };
        if is_backward {
            let help = "a range only counts up: put the lower bound first, and subtract the variable from the upper to count down";
            self.report.warning(span, "this loop never runs, because its range is backward", help);
        }
    }

    fn range(&mut self, name: &'a Name, syntax: &'a ast::Loop, last: &'a Term) -> Option<Loop> {
        let (span, inclusive) = (syntax.over.first.span.to(last.span), syntax.over.is_inclusive);
        let bounds = self.pair(Operator::Less, &syntax.over.first, last, None).and_then(|bounds| {
            let [first, last] = [bounds[0].ty, bounds[1].ty].map(Type::widened);
            match (first.is_integer(), last.is_integer()) {
                (true, true) if first == last => Some(*bounds),
                (true, true) => self.inapplicable("..", first, last, span),
                (true, false) => self.mismatch(span, Type::I32, last),
                (false, _) => self.mismatch(span, Type::I32, first),
            }
        });
        let limit = syntax.limit.is_some().then(|| self.limit(syntax, span));
        let ty = bounds.as_ref().map(|[first, _]| first.ty.widened());
        let (variable, ty) = self.loop_variable(name, ty).zip(ty)?;
        self.warn_if_backward(bounds.as_ref()?, &syntax.over, span);
        let [first, last] = bounds?.map(|bound| bound.expression);
        if let Some((first, last)) = fold::constant(&first).zip(fold::constant(&last)) {
            let turns = ty.number(last) - ty.number(first) + i64::from(inclusive);
            if limit.flatten().is_none_or(|limit| turns <= limit.into()) {
                return Some(Loop::Counted { variable, first, turns: self.turns(turns, span)? });
            }
        }
        let limit = Some(limit.unwrap_or_else(|| self.limit(syntax, span))?);
        Some(Loop::Range { variable, first, last, inclusive, unsigned: ty == Type::U32, limit })
    }
}
