//! `start`, invariants, goals and tests.

use super::Checker;
use super::declarations::Namespace;
use super::scope::{BodyRole, Context};
use super::statements::Ending;
use super::types::Type;
use crate::syntax::ast::{self, Declaration, Step};
use crate::tree::{Body, Invariant, Test};

impl<'a> Checker<'a> {
    pub(super) fn check_bodies(&mut self, declarations: &[&'a Declaration]) {
        let mut first_start = None;
        for declaration in declarations {
            match declaration {
                Declaration::Start(block) => {
                    if let Some(first) = first_start.replace(block.span) {
                        let (message, help) =
                            ("the program has a second `start`", "join them into one");
                        self.report.conflict(block.span, message, (first, "the first"), help);
                    }
                    self.program.start = Some(self.body(block, BodyRole::Start));
                }
                Declaration::Invariant(syntax) => {
                    let invariant = self.invariant(syntax);
                    self.program.invariants.extend(invariant);
                }
                _ => {}
            }
        }
        self.check_controllers();
    }

    fn body(&mut self, block: &'a ast::Block, role: BodyRole) -> Body {
        let location = self.locate(block.span);
        self.context = Context::new(role, location);
        let block = self.block(block, Ending::Drop).block;
        self.context.finish(location, block).0
    }

    /// Comes after all other code, so that a test changes nothing in the program's image.
    pub(super) fn check_tests(&mut self, declarations: &[&'a Declaration]) {
        let (table_words, call_counts) =
            (self.program.tables.len(), self.program.call_counts.clone());
        let mut names = Namespace::new();
        for declaration in declarations {
            let Declaration::Test(name, block) = declaration else { continue };
            self.define(&mut names, name, ());
            let body =
                Body { location: self.locate(name.span), ..self.body(block, BodyRole::Test) };
            self.program.tests.push(Test { name: name.text.clone(), body });
        }
        self.program.test_tables = self.program.tables.split_off(table_words);
        self.program.call_counts = call_counts;
    }

    fn invariant(&mut self, syntax: &'a ast::Invariant) -> Option<Invariant> {
        let location = self.locate(syntax.name.span);
        let (role, noun) = match syntax.deadline {
            Some(_) => (BodyRole::Goal, "goal"),
            None => (BodyRole::Invariant, "invariant"),
        };
        self.context = Context::new(role, location);
        let each = syntax.each.as_ref().and_then(|(name, kinds)| {
            let found = self.kinds(kinds);
            let ty = found.as_ref().map(|found| self.ref_to_kinds(found, kinds));
            Some((self.loop_variable(name, ty)?, found?))
        });
        let deadline =
            syntax.deadline.as_ref().map(|it| self.deadline(it, each.as_ref(), syntax.name.span));
        let block = self.statements(&syntax.body.statements).block;
        let last = syntax.body.statements.last();
        let condition = match &syntax.body.tail {
            Some(condition) => {
                self.context.location = self.locate(condition.span);
                self.stored_word(condition, Type::BOOL)
            }
            None if last.is_some_and(|last| matches!(last.step, Step::Invalid)) => None,
            None => self.report.fail(
                last.map_or(syntax.body.span, |last| last.span.after()),
                format!("this {noun} has no condition"),
                "end it with a `bool` that has no `;` after it",
            ),
        };
        let (body, _) = self.context.finish(location, block);
        let (name, is_quirk) = (syntax.name.text.clone(), syntax.is_quirk);
        let deadline = deadline.map_or(Some(None), |checked| checked.map(Some))?;
        Some(Invariant { name, is_quirk, each, body, condition: condition?, deadline })
    }
}
