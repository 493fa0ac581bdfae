//! `for`, `while` and `loop`.

use std::mem;

use super::places::local_place;
use super::statements::{Checked, Ending};
use super::tasks::{Turns, Waited};
use super::types::Type;
use super::values::{Operand, Value};
use super::{Checker, fold};
use crate::limits::MAX_TURNS;
use crate::source::Span;
use crate::syntax::ast::{self, Form, Name, Operator, Term};
use crate::tree::{Action, Block, Expression, Kinds, LocalId, Loop};

/// What a loop over an array runs before it begins, and before each turn's body.
#[derive(Default)]
struct Extras {
    setup: Block,
    each_turn: Block,
}

impl<'a> Checker<'a> {
    /// True if nothing can follow it.
    pub(super) fn repetition(&mut self, syntax: &'a ast::Loop, block: &mut Block) -> bool {
        let (scope, barrier) = (self.context.enter(), self.context.wait_barrier);
        // A `break` in the heading would belong to neither this loop nor the one outside it.
        let was_in_loop = mem::replace(&mut self.context.is_in_loop, false);
        let mut extras = Box::default();
        let driver = self.driver(syntax, &mut extras);
        self.context.is_in_loop = true;
        let before = self.context.waiting.so_far;
        self.context.waiting.open_loop();
        let body = self.block(&syntax.body, Ending::Drop);
        (self.context.is_in_loop, self.context.wait_barrier) = (was_in_loop, barrier);
        self.context.leave(scope);
        self.finish_loop(syntax, driver, (extras, body), before, block)
    }

    fn finish_loop(
        &mut self,
        syntax: &ast::Loop,
        driver: Option<Box<Loop>>,
        (extras, body): (Box<Extras>, Checked),
        before: Waited,
        block: &mut Block,
    ) -> bool {
        if !body.leaves {
            self.context.waiting.end_turn();
        }
        let (turns, is_bounded) = match driver.as_deref() {
            Some(Loop::While { condition: Expression::Constant(1), limit: None }) => {
                (Turns::Endless, false)
            }
            Some(Loop::While { limit: None, .. } | Loop::Range { limit: None, .. }) => {
                (Turns::Any, false)
            }
            Some(Loop::Counted { turns: 1.., .. }) => (Turns::AtLeastOne, true),
            _ => (Turns::Any, true),
        };
        let (every_turn_waits, is_followed) = self.context.waiting.close_loop(before, turns);
        if !is_bounded && !every_turn_waits {
            let mut help =
                "add `max N` before the `{`, where N is the most turns it can need".to_owned();
            if self.context.role.may_wait() {
                help += ", or make every turn `wait`: a `wait until` may pass at once";
            }
            let heading = syntax.over.first.span;
            let heading = syntax.over.last.as_ref().map_or(heading, |last| heading.to(last.span));
            self.report.error(heading, "this loop has no constant bound", help);
        }
        let Extras { mut setup, mut each_turn } = *extras;
        each_turn.extend(body.block);
        if let Some(driver) = driver {
            self.context.push(&mut setup, Action::Loop(*driver, each_turn));
            self.context.push_scope(block, setup);
        }
        turns == Turns::Endless && !is_followed
    }

    pub(super) fn loop_variable(&mut self, name: &'a Name, ty: Option<Type>) -> Option<LocalId> {
        let local = ty.map(|ty| (self.temporary(ty), ty));
        self.bind(name, local, true);
        local.map(|(local, _)| local)
    }

    /// `for name in` an array, or some kinds.
    fn each(&mut self, name: &'a Name, syntax: &'a ast::Loop, extras: &mut Extras) -> Option<Loop> {
        let term = &syntax.over.first;
        if let Some(limit) = &syntax.limit {
            let help = "remove it: the pool's size, or the array's length, is the bound";
            self.report.error(limit.span, "a loop over entities or an array takes no `max`", help);
        }
        let kinds = match self.lists_kinds(term) {
            true => self.kinds(term),
            false => match self.operand(term, Some(Type::KIND)) {
                Some(operand) if self.type_of(&operand, term.span).is_some_and(Type::is_array) => {
                    let driver = self.elements(name, operand, term.span, extras);
                    return driver.or_else(|| self.loop_variable(name, None).and(None));
                }
                operand => operand
                    .and_then(|it| self.kind_in(it, term))
                    .map(|kind| Kinds::Only(vec![kind as u16])),
            },
        };
        self.context.wait_barrier = Some("a loop over entities");
        let ty = kinds.as_ref().map(|kinds| self.ref_to_kinds(kinds, term));
        Some(Loop::Entities(self.loop_variable(name, ty)?, kinds?))
    }

    /// The array is found once, and each element is read as its turn begins.
    fn elements(
        &mut self,
        name: &'a Name,
        array: Operand,
        span: Span,
        extras: &mut Extras,
    ) -> Option<Loop> {
        let mut array = self.locate_array(array, span)?;
        extras.setup = mem::take(&mut array.setup);
        self.pin_places(&mut array.places, &mut extras.setup);
        let (variable, turns) = (self.temporary(Type::I32), array.ty.element()?.1);
        let index = Value { expression: Expression::Read(local_place(variable)), ty: Type::I32 };
        let element = self.element_at(array, index, span)?;
        let (words, ty) = self.spread(Operand::Place(element), span)?;
        let local = self.hold(words, ty, &mut extras.each_turn);
        self.bind(name, Some((local, ty)), true);
        Some(Loop::Counted { variable, first: 0, turns })
    }

    fn driver(&mut self, syntax: &'a ast::Loop, extras: &mut Extras) -> Option<Box<Loop>> {
        let first = &syntax.over.first;
        let driver = match (&syntax.variable, &syntax.over.last) {
            (Some(name), Some(last)) => self.range(name, syntax, last),
            (Some(name), None) => self.each(name, syntax, extras),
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
                let limit = self.limit(syntax);
                Some(Loop::While { condition: condition?, limit: limit? })
            }
        };
        driver.map(Box::new)
    }

    /// Its `max`, if it has one.
    fn limit(&mut self, syntax: &'a ast::Loop) -> Option<Option<u32>> {
        let Some(term) = &syntax.limit else { return Some(None) };
        match self.constant_integer(term, None, "a loop's `max`")? {
            turns @ 0.. => self.turns(turns, term.span).map(Some),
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
        let limit = self.limit(syntax);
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
        let limit = limit?;
        Some(Loop::Range { variable, first, last, inclusive, unsigned: ty == Type::U32, limit })
    }
}
