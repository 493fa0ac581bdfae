//! Match patterns, and lists of kinds.

use std::collections::{BTreeMap, BTreeSet};

use super::declarations::Symbol;
use super::types::Type;
use super::values::Operand;
use super::{Checker, fold};
use crate::source::Span;
use crate::syntax::ast::{Arm, Form, Operator, Range, Term};
use crate::tree::{Cases, Comparison, Expression, Kinds};

/// Members that one message lists.
const MOST_NAMED: usize = 8;

/// An inclusive range of numbers.
type Interval = (i64, i64);

/// The values that no arm has taken yet, as the last of each run by its first.
struct Remaining(BTreeMap<i64, i64>);

impl Remaining {
    /// Moves what remains of an interval to `cases`.
    fn take(&mut self, (first, last): Interval, cases: &mut Cases) {
        while let Some((&start, &end)) =
            self.0.range(..=last).next_back().filter(|run| *run.1 >= first)
        {
            self.0.remove(&start);
            self.0.extend((start < first).then_some((start, first - 1)));
            self.0.extend((last < end).then_some((last + 1, end)));
            // An unsigned range that crosses 2³¹ is two ranges of signed words.
            match (start.max(first) as i32, end.min(last) as i32) {
                (low, high) if low <= high => cases.push((low, high)),
                (low, high) => cases.extend([(low, i32::MAX), (i32::MIN, high)]),
            }
        }
    }
}

impl<'a> Checker<'a> {
    /// The cases of each arm up to the one that takes all that is left, and whether there is such an arm.
    pub(super) fn cases(
        &mut self,
        arms: &'a [Arm],
        ty: Type,
        subject: Span,
    ) -> Option<(Vec<Cases>, bool)> {
        let mut remaining = Remaining(match ty.is_enum() {
            true => {
                self.numbers_of(ty, subject)?.into_iter().map(|it| (it.into(), it.into())).collect()
            }
            false => BTreeMap::from([ty.bounds()]),
        });
        let (mut all, mut is_whole) = (Vec::new(), true);
        for arm in arms {
            let mut cases = Cases::new();
            if arm.patterns.is_empty() {
                remaining.0.clear();
            }
            for pattern in &arm.patterns {
                let intervals = self.pattern(pattern, ty);
                is_whole &= intervals.is_some();
                intervals
                    .into_iter()
                    .flatten()
                    .for_each(|interval| remaining.take(interval, &mut cases));
            }
            if !remaining.0.is_empty() {
                cases.sort_unstable();
                all.push(cases);
            }
        }
        if is_whole && ty.is_enum() && !remaining.0.is_empty() {
            let left = remaining.0.keys().take(MOST_NAMED).map(|&number| {
                let name = self.member_name(ty, number as i32);
                name.map_or(number.to_string(), |name| format!("`{}.{name}`", self.spell(ty)))
            });
            let names = Vec::from_iter(left);
            let more = if remaining.0.len() > MOST_NAMED { " and more" } else { "" };
            let message = format!("this `match` has no arm for {}{more}", names.join(", "));
            return self.report.fail(
                subject,
                message,
                "add an arm for each, or one for the rest: `_ => …`",
            );
        }
        is_whole.then_some((all, remaining.0.is_empty()))
    }

    fn pattern(&mut self, pattern: &'a Range, ty: Type) -> Option<Vec<Interval>> {
        let Some(last) = &pattern.last else {
            let numbers = match self.symbol_of(&pattern.first) {
                Some(symbol @ (Symbol::Controller(_) | Symbol::Behaviour(_)))
                    if ty.is_integer() =>
                {
                    self.controller_numbers(symbol, &pattern.first, ty)?
                        .into_iter()
                        .map(i64::from)
                        .collect()
                }
                _ => vec![self.pattern_number(&pattern.first, ty)?],
            };
            return Some(numbers.into_iter().map(|number| (number, number)).collect());
        };
        let span = pattern.first.span.to(last.span);
        let (first, last) =
            (self.pattern_number(&pattern.first, ty), self.pattern_number(last, ty));
        let (first, last) = (first?, last? - i64::from(!pattern.is_inclusive));
        if first > last {
            return self.report.fail(
                span,
                "this range is empty",
                "put the lower bound first; `..=` includes the upper",
            );
        }
        Some(vec![(first, last)])
    }

    fn pattern_number(&mut self, term: &'a Term, ty: Type) -> Option<i64> {
        let value = self.word(term, Some(ty))?;
        let are_integers = value.ty.is_integer() && ty.is_integer();
        if !are_integers && value.ty != ty {
            return self.mismatch(term.span, ty.widened(), value.ty);
        }
        Some(value.ty.number(self.constant_word(&value.expression, term.span, "a pattern")?))
    }

    /// What the name of a controller, a behaviour or a pool stands for beside a value of type `ty`: all of its kinds, unless it is
    /// compared with a state and a state has that name too.
    fn controller_numbers(&mut self, symbol: Symbol, term: &'a Term, ty: Type) -> Option<Vec<i32>> {
        let name = term.name()?;
        if ty == Type::STATE && self.declared.state_owners.contains_key(name) {
            return Some(vec![self.constant_in(term, ty, "a state")?]);
        }
        let controllers = self.controllers_of(symbol)?;
        if controllers.is_empty() && !self.is_incomplete {
            let help = format!(
                "write `: {name}` after a controller's name for a behaviour, or `in {name}` for a pool"
            );
            return self.report.fail(term.span, format!("`{name}` has no controllers"), help);
        }
        self.kinds_of(&controllers, term.span).filter(|kinds| !kinds.is_empty())
    }

    /// `subject == Controller`, or `!=`.
    pub(super) fn kind_test(
        &mut self,
        subject: &'a Term,
        name: &'a Term,
        is_equal: bool,
    ) -> Option<Operand> {
        let controller = self.symbol_of(name)?;
        let value = self.word(subject, Some(Type::KIND))?;
        if value.ty.is_ref() {
            return self.report.fail(subject.span, "a `ref` is not a kind", "compare its `.kind`");
        } else if !value.ty.is_integer() {
            return self.mismatch(subject.span, Type::KIND, value.ty);
        }
        let answer = |is_member: bool| Expression::Constant((is_member == is_equal).into());
        let kinds = self.controller_numbers(controller, name, value.ty)?;
        let test = match (&kinds[..], value.expression) {
            (_, Expression::Constant(kind)) => answer(kinds.contains(&kind)),
            (&[only], subject) => {
                let comparison = if is_equal { Comparison::Equal } else { Comparison::NotEqual };
                fold::compare(comparison, subject, Expression::Constant(only))
            }
            (_, subject) => {
                let cases =
                    BTreeSet::from_iter(kinds).into_iter().map(|kind| (kind, kind)).collect();
                Expression::Match(
                    Box::new(subject),
                    vec![(cases, answer(true))],
                    Box::new(answer(false)),
                )
            }
        };
        Some(Operand::word(test, Type::BOOL))
    }

    /// True if `term` has to be read as a list of kinds rather than as one number.
    pub(super) fn lists_kinds(&mut self, term: &Term) -> bool {
        term.name() == Some("entities")
            || matches!(term.form, Form::Binary(Operator::Or, ..))
            || self.names_kinds(term)
    }

    /// True if it names a controller, a behaviour or a pool.
    pub(super) fn names_kinds(&mut self, term: &Term) -> bool {
        matches!(
            self.symbol_of(term),
            Some(Symbol::Controller(_) | Symbol::Behaviour(_) | Symbol::Pool(_))
        )
    }

    /// One of a list of kinds. What stands there by mistake is mostly meant for another sort of loop.
    pub(super) fn kind_in(&mut self, operand: Operand, term: &Term) -> Option<i32> {
        let value = self.as_word(operand, term.span)?;
        if value.ty.is_integer() && fold::constant(&value.expression).is_none() {
            let help = "name a controller, or visit `entities` and test `.kind`; to count up, write `for i in 0..n max N`";
            return self.report.fail(term.span, "a kind must be constant", help);
        }
        self.constant_value_in(value, term, Type::KIND, "a kind")
    }

    /// `entities`, or constant kinds joined by `|`.
    pub(super) fn kinds(&mut self, term: &'a Term) -> Option<Kinds> {
        if term.name() == Some("entities") {
            return Some(Kinds::All);
        }
        let (mut pending, mut kinds, mut is_whole) = (vec![term], BTreeSet::new(), true);
        while let Some(term) = pending.pop() {
            if let Form::Binary(Operator::Or, left, right) = &term.form {
                pending.extend([&**right, left]);
                continue;
            }
            let found = match self.symbol_of(term).filter(|_| self.names_kinds(term)) {
                Some(symbol) => self.controller_numbers(symbol, term, Type::KIND),
                None => {
                    let operand = self.operand(term, Some(Type::KIND));
                    operand.and_then(|operand| self.kind_in(operand, term)).map(|kind| vec![kind])
                }
            };
            is_whole &= found.is_some();
            kinds.extend(found.into_iter().flatten().map(|kind| kind as u16));
        }
        is_whole.then(|| Kinds::Only(kinds.into_iter().collect()))
    }
}
