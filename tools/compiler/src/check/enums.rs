//! Enums that are types of their own.

use camwheel_vm::ValueType;

use super::types::{Nature, Type};
use super::values::Value;
use super::{Checker, fold};
use crate::source::Span;
use crate::syntax::ast::{self, Form};
use crate::tree::{Action, Block, Expression};

/// The narrowest type that holds an enum's members. It is needed before the constants are known, so only literals count.
pub fn storage(syntax: &ast::Group) -> Type {
    let numbers = syntax.members.iter().scan(-1, |last, (_, value)| {
        *last = match value.as_ref().map(|term| &term.form) {
            None => *last + 1,
            Some(&Form::Integer { value, .. }) => value,
            Some(_) => i32::MIN.into(),
        };
        Some(*last)
    });
    let narrow = [ValueType::U8, ValueType::U16].map(Type::plain);
    narrow
        .into_iter()
        .find(|ty| numbers.clone().all(|number| ty.holds(number)))
        .unwrap_or(Type::I32)
}

impl Checker<'_> {
    /// The name of its member that has this number.
    pub(super) fn member_name(&self, ty: Type, number: i32) -> Option<&str> {
        let members = &self.program.groups.get(ty.scalar().group?)?.members;
        Some(&members.iter().find(|member| member.value == number)?.name)
    }

    /// The numbers of its members, in order and each once.
    pub(super) fn numbers_of(&mut self, ty: Type, span: Span) -> Option<Vec<i32>> {
        let Nature::Enum(group) = ty.nature else { return None };
        let members =
            Vec::from_iter(self.declared.groups[group as usize].members.values().map(|it| it.0));
        self.expand(members.len(), span)?;
        // Collected twice, so that a constant learns at once of all the members that it must wait for.
        let known: Vec<_> = members.into_iter().map(|member| self.known(member, span)).collect();
        let mut numbers: Vec<i32> =
            known.into_iter().map(|it| Some(it?.words[0])).collect::<Option<_>>()?;
        numbers.sort_unstable();
        numbers.dedup();
        Some(numbers)
    }

    /// Refuses a value that would start at zero, if it holds an enum with no such member.
    pub(super) fn refuse_memberless_zero(&mut self, ty: Type, span: Span) {
        for ty in self.leaves(ty).into_iter().map(|leaf| leaf.ty.word()) {
            let Nature::Enum(group) = ty.nature else { continue };
            // Without `=`, the first member is 0.
            if self.declared.groups[group as usize]
                .syntax
                .members
                .first()
                .is_none_or(|it| it.1.is_none())
            {
                continue;
            }
            if self.numbers_of(ty, span).is_some_and(|numbers| !numbers.contains(&0)) {
                let message =
                    format!("this starts at 0, which no member of `{}` is", self.spell(ty));
                self.report.error(span, message, "give the enum a member with `= 0`");
            }
        }
    }

    /// `number as Enum`, which is a fault unless the number is a member's.
    pub(super) fn as_member(&mut self, number: Value, to: Type, span: Span) -> Option<Expression> {
        let (numbers, name) = (self.numbers_of(to, span)?, self.spell(to));
        let mut word = number.expression;
        if let Some(constant) = fold::constant(&word) {
            let message = format!("{} is no member of `{name}`", number.ty.number(constant));
            let help = format!("name a member: `{name}.…`");
            return numbers
                .contains(&constant)
                .then_some(word)
                .or_else(|| self.report.fail(span, message, help));
        }
        let mut setup = Block::new();
        self.pin(&mut word, &mut setup);
        let runs = numbers.chunk_by(|number, next| next.abs_diff(*number) == 1);
        let cases = runs.map(|run| (run[0], run[run.len() - 1])).collect();
        let (yes, no) = (Expression::Constant(1), Box::new(Expression::Constant(0)));
        let is_member = Expression::Match(Box::new(word.clone()), vec![(cases, yes)], no);
        self.context.push(
            &mut setup,
            Action::Assert(is_member, format!("the number is no member of `{name}`")),
        );
        Some(fold::sequence(setup, word))
    }
}
