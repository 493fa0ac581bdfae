//! Builds syntax from templates in the language itself.
//!
//! In a template, `_0`, `_1` and so on stand for terms that are given with it. A name that ends in `_` is one that no program
//! can write or shadow: `here_` becomes `Format.here`. One that begins with `__` is surely the built-in function.

use super::walk::Part;
use crate::source::Span;
use crate::syntax::ast::{
    BUILT_IN, Block, Call, Element, Form, Initialised, Name, Statement, Step, Term,
};
use crate::syntax::parse_template;

/// Writes code for one format, as if it stood at one place in the source.
#[derive(Clone, Copy)]
pub struct Quote<'a> {
    pub format: &'a str,
    pub span: Span,
}

impl Quote<'_> {
    pub fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }

    pub fn block(self, template: &str, terms: &[&Term]) -> Block {
        let mut block = parse_template(template);
        Part::Block(&mut block).inside_out(&mut |part| match part {
            Part::Block(block) => block.span = self.span,
            Part::Statement(statement) => self.adopt_statement(statement),
            Part::Term(term) => self.adopt_term(term, terms),
        });
        block
    }

    /// A template that ends in `;` or in a loop.
    pub fn statements(self, template: &str, terms: &[&Term]) -> Vec<Statement> {
        let Block { mut statements, tail, span } = self.block(template, terms);
        statements.extend(tail.map(|tail| Statement { step: Step::Term(tail), span }));
        statements
    }

    pub fn term(self, template: &str, terms: &[&Term]) -> Term {
        *self.block(template, terms).tail.expect("the template is a term")
    }

    /// Statements in a scope of their own.
    pub fn scope(self, statements: Vec<Statement>) -> Term {
        Term::new(
            Form::Block(None, Box::new(Block { statements, tail: None, span: self.span })),
            self.span,
        )
    }

    /// A name that no program can write.
    pub fn hidden(self, name: &str) -> Name {
        Name::new(format!("{}.{name}", self.format), self.span)
    }

    pub fn read(self, name: &Name) -> Term {
        Term::new(Form::Name(name.text.clone()), self.span)
    }

    pub fn number(self, value: u32) -> Term {
        Term::number(value, self.span)
    }

    pub fn field(self, owner: &Term, name: &str) -> Term {
        Term::new(
            Form::Field(Box::new(owner.clone()), Box::new(Name::new(name, self.span))),
            self.span,
        )
    }

    pub fn call(self, receiver: Option<Term>, name: Name, arguments: Vec<Term>) -> Term {
        Term::new(Form::Call(Box::new(Call { receiver, name, arguments })), self.span)
    }

    pub fn bind(self, name: Name, value: Term) -> Statement {
        Statement {
            step: Step::Let(Box::new(Initialised { name, annotation: None, value })),
            span: self.span,
        }
    }

    fn adopt_statement(self, statement: &mut Statement) {
        statement.span = self.span;
        match &mut statement.step {
            Step::Let(item) => self.adopt_name(&mut item.name),
            Step::Loop(syntax) => syntax.variable.iter_mut().for_each(|name| self.adopt_name(name)),
            _ => {}
        }
    }

    fn adopt_term(self, term: &mut Term, given: &[&Term]) {
        term.span = self.span;
        match &mut term.form {
            Form::Name(name) => {
                match name.strip_prefix('_').and_then(|digits| digits.parse::<usize>().ok()) {
                    Some(index) => *term = given[index].clone(),
                    None => *name = self.respelt(name),
                }
            }
            Form::Field(_, name) => name.span = self.span,
            Form::Call(call) => self.adopt_name(&mut call.name),
            Form::Cast(_, target) => {
                target.span = self.span;
                if let Element::Named(name) = &mut target.element {
                    name.span = self.span;
                }
            }
            _ => {}
        }
    }

    fn adopt_name(self, name: &mut Name) {
        *name = Name::new(self.respelt(&name.text), self.span);
    }

    fn respelt(self, name: &str) -> String {
        match (name.strip_prefix("__"), name.strip_suffix('_')) {
            (Some(function), _) => format!("{BUILT_IN}{function}"),
            (_, Some(own)) if !own.is_empty() => self.hidden(own).text,
            _ => name.to_owned(),
        }
    }
}
