//! The parts of the syntax tree, for passes that treat most of them alike.

use crate::syntax::ast::{Block, Form, Statement, Step, Term};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Block(&'a Block),
    Statement(&'a Statement),
    Term(&'a Term),
}

impl<'a> Node<'a> {
    /// What it holds that runs, in source order.
    pub fn parts(self) -> Vec<Self> {
        let terms = |terms: &'a [Term]| terms.iter().map(Self::Term);
        match self {
            Self::Block(block) => block
                .statements
                .iter()
                .map(Self::Statement)
                .chain(block.tail.as_deref().map(Self::Term))
                .collect(),
            Self::Statement(statement) => match &statement.step {
                Step::Let(item) => vec![Self::Term(&item.value)],
                Step::Assign(target, _, value) => vec![Self::Term(target), Self::Term(value)],
                Step::LetResults(_, term)
                | Step::Term(term)
                | Step::Return(Some(term))
                | Step::Wait(term)
                | Step::WaitUntil(term) => {
                    vec![Self::Term(term)]
                }
                Step::Loop(syntax) => {
                    let bounds = [&syntax.over.first].into_iter().chain(&syntax.over.last);
                    bounds.map(Self::Term).chain([Self::Block(&syntax.body)]).collect()
                }
                Step::Move(made) => made.term().map(Self::Term).into_iter().collect(),
                Step::Emit(_, arguments) => terms(arguments).collect(),
                _ => Vec::new(),
            },
            Self::Term(term) => match &term.form {
                Form::Negate(inner)
                | Form::Not(inner)
                | Form::Cast(inner, _)
                | Form::Field(inner, _)
                | Form::Labelled(_, inner)
                | Form::Repeat(inner, _) => {
                    vec![Self::Term(inner)]
                }
                Form::Binary(_, left, right) | Form::Index(left, right) => {
                    vec![Self::Term(left), Self::Term(right)]
                }
                Form::Call(call) => {
                    terms(call.receiver.as_slice()).chain(terms(&call.arguments)).collect()
                }
                Form::Apply(function, arguments) => {
                    [Self::Term(function)].into_iter().chain(terms(arguments)).collect()
                }
                Form::Tuple(parts) | Form::Array(parts) | Form::Record(_, parts) => {
                    terms(parts).collect()
                }
                Form::Otherwise(entity, block) => vec![Self::Term(entity), Self::Block(block)],
                Form::Block(_, block) => vec![Self::Block(block)],
                Form::If(arms, last) => {
                    let arms = arms
                        .iter()
                        .flat_map(|(test, block)| [Self::Term(test), Self::Block(block)]);
                    arms.chain(last.as_deref().map(Self::Block)).collect()
                }
                Form::Match(subject, arms) => [Self::Term(subject)]
                    .into_iter()
                    .chain(arms.iter().map(|arm| Self::Block(&arm.body)))
                    .collect(),
                _ => Vec::new(),
            },
        }
    }
}
