//! The statement `log("hp {}", self.hp);`.

use std::vec::IntoIter;

use super::Checker;
use super::arrays::Words;
use super::cautions::Node;
use super::scope::BodyRole;
use super::types::Type;
use super::values::Operand;
use crate::limits::MAX_LOG_WORDS;
use crate::source::Span;
use crate::syntax::ast::{Call, Form, Term};
use crate::text::counted;
use crate::tree::{Action, Block, Expression, Message};

const USAGE: &str = "write `log(\"text with {}\", value)`";
const EFFECT_HELP: &str = "a `log` only looks: keep the value with `let` first, and log that";

impl<'a> Checker<'a> {
    pub(super) fn log(&mut self, call: &'a Call, span: Span) -> Option<Operand> {
        if self.context.role == BodyRole::Constant {
            return self.not_constant(span, "a value in a declaration");
        }
        let [Term { form: Form::Text(format), span: format_span, .. }, terms @ ..] =
            &call.arguments[..]
        else {
            self.report.error(span, "`log` begins with a text between double quotes", USAGE);
            return self.check_loosely(&call.arguments);
        };
        let Some(texts) = split(format) else {
            let help = "write `{}` for each value, and `{{` or `}}` for a brace";
            self.report.error(*format_span, "this text has a brace that is not part of `{}`", help);
            return self.check_loosely(terms);
        };
        if texts.len() - 1 != terms.len() {
            let message = format!(
                "this text has {}, but is given {}",
                counted(texts.len() - 1, "placeholder"),
                counted(terms.len(), "value")
            );
            self.report.error(*format_span, message, "give one value for each `{}`");
            return self.check_loosely(terms);
        }

        let was_in_log = std::mem::replace(&mut self.context.is_in_log, true);
        let values: Vec<_> = terms.iter().map(|term| self.logged_value(term)).collect();
        self.context.is_in_log = was_in_log;
        let mut texts = texts.into_iter();
        let mut message = Message { texts: Vec::from_iter(texts.next()), words: Vec::new() };
        let (mut block, mut all_words) = (Block::new(), Vec::new());
        for ((value, after), term) in values.into_iter().zip(texts).zip(terms) {
            let (words, ty) = value?;
            let (total, help) = (all_words.len() + ty.words(), "split it into several");
            self.report.within(span, total, MAX_LOG_WORDS, "words in one `log`", help)?;
            let mut words_left = words.words.into_iter();
            let leaves = self.leaves(ty).into_iter();
            let mut leaves =
                Vec::from_iter(leaves.map(|leaf| {
                    Vec::from_iter(words_left.by_ref().take(leaf.ty.words())).into_iter()
                }));
            self.show(ty, term.span, &mut leaves, (&mut message, &mut all_words));
            message.add_text(&after);
            block.extend(words.setup);
        }
        self.context.push(&mut block, Action::Log(message, all_words));
        Some(Operand::Effect(block))
    }

    /// Adds a value to a message, taking its words from those of its leaves. It shows as `[1, 2]` or `Gun { shots: 1 }`.
    fn show(
        &self,
        ty: Type,
        span: Span,
        leaves: &mut [IntoIter<Expression>],
        (message, words): (&mut Message, &mut Vec<Expression>),
    ) {
        if let Some((element, length)) = ty.element() {
            for index in 0..length {
                message.add_text(if index == 0 { "[" } else { ", " });
                self.show(element, span, leaves, (message, words));
            }
            message.add_text("]");
        } else if let Some(layout) = self.layout(ty) {
            message.add_text(&self.spell(ty));
            for (index, member) in layout.members.iter().enumerate() {
                message.add_text(&format!(
                    "{} {}: ",
                    if index == 0 { " {" } else { "," },
                    member.name
                ));
                self.show(member.ty, span, &mut leaves[member.leaves.clone()], (message, words));
            }
            message.add_text(" }");
        } else {
            message.words.push((ty.scalar(), span));
            message.texts.push(String::new());
            words.extend(leaves[0].next());
        }
    }

    fn logged_value(&mut self, term: &'a Term) -> Option<(Words, Type)> {
        let mut unvisited = vec![Node::Term(term)];
        while let Some(node) = unvisited.pop() {
            if let Node::Statement(statement) = node {
                let message = "a value in a `log` cannot hold a statement";
                return self.report.fail(statement.span, message, EFFECT_HELP);
            }
            unvisited.extend(node.parts());
        }
        let operand = self.operand(term, None)?;
        self.spread(operand, term.span)
    }

    /// Refuses an effect, if it is in a value of a `log`. `what` completes "cannot …".
    pub(super) fn refuse_in_log(&mut self, span: Span, what: &str) {
        if self.context.is_in_log {
            self.report.error(span, format!("a value in a `log` cannot {what}"), EFFECT_HELP);
        }
    }

    /// Comes last, since a function's effects are known only once all that it calls have been checked.
    pub(super) fn check_logged_calls(&mut self) {
        for (routine, span) in std::mem::take(&mut self.logged_calls) {
            let routine = &self.declared.routines[routine];
            let (reason, found) = match (routine.effect, routine.host_call) {
                (Some(effect), _) => ("has an effect", (effect, "the effect")),
                (_, Some(call)) => ("calls the host", (call, "the host may change anything here")),
                _ => continue,
            };
            let name = &routine.syntax.name.text;
            let message = format!("a value in a `log` cannot call `{name}`, which {reason}");
            self.report.conflict(span, message, found, EFFECT_HELP);
        }
    }
}

/// The texts around the placeholders, or `None` if a brace stands alone.
fn split(format: &str) -> Option<Vec<String>> {
    let (mut texts, mut characters) = (vec![String::new()], format.chars());
    while let Some(character) = characters.next() {
        let partner = matches!(character, '{' | '}').then(|| characters.next());
        match (character, partner) {
            ('{', Some(Some('}'))) => texts.push(String::new()),
            (_, Some(partner)) if partner != Some(character) => return None,
            _ => texts.last_mut()?.push(character),
        }
    }
    Some(texts)
}

impl Message {
    fn add_text(&mut self, text: &str) {
        self.texts.last_mut().expect("a text follows every word").push_str(text);
    }
}
