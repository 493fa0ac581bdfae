//! The parts of the syntax tree, for passes that rewrite it.

use crate::syntax::ast::{Block, Declaration, Form, Statement, Step, Term};

pub enum Part<'a> {
    Block(&'a mut Block),
    Statement(&'a mut Statement),
    Term(&'a mut Term),
}

impl<'a> Part<'a> {
    /// The code in a declaration.
    pub fn all_of(declaration: &'a mut Declaration) -> Vec<Self> {
        match declaration {
            Declaration::Function(function) => function.body.iter_mut().map(Self::Block).collect(),
            Declaration::Start(body) | Declaration::Test(_, body) => vec![Self::Block(body)],
            Declaration::Invariant(invariant) => {
                let trigger = invariant.deadline.iter_mut().flat_map(|it| &mut it.trigger);
                trigger.map(Self::Term).chain([Self::Block(&mut invariant.body)]).collect()
            }
            Declaration::Controller(owner) | Declaration::Behaviour(owner) => {
                let states = owner.states.iter_mut().map(|state| &mut state.body);
                let bodies = states.chain(&mut owner.before).chain(&mut owner.after);
                let reactions = owner.reactions.iter_mut().map(|it| Self::Term(&mut it.condition));
                bodies.map(Self::Block).chain(reactions).collect()
            }
            _ => Vec::new(),
        }
    }

    /// What it holds that runs, in source order. A [`Step::Move`] is left to whoever rewrites it.
    pub fn parts(&mut self) -> Vec<Part<'_>> {
        match self {
            Self::Block(block) => {
                let statements = block.statements.iter_mut().map(Part::Statement);
                statements.chain(block.tail.as_deref_mut().map(Part::Term)).collect()
            }
            Self::Statement(statement) => parts_of_step(&mut statement.step),
            Self::Term(term) => parts_of_form(&mut term.form),
        }
    }

    /// Visits everything in it and then itself.
    pub fn inside_out(mut self, visit: &mut impl FnMut(Part<'_>)) {
        self.parts().into_iter().for_each(|part| part.inside_out(visit));
        if let Self::Term(term) = &mut self {
            term.typing = term.form.typing();
        }
        visit(self);
    }
}

fn parts_of_step(step: &mut Step) -> Vec<Part<'_>> {
    match step {
        Step::Let(item) => vec![Part::Term(&mut item.value)],
        Step::Assign(target, _, value) => vec![Part::Term(target), Part::Term(value)],
        Step::LetResults(_, term)
        | Step::Term(term)
        | Step::Return(Some(term))
        | Step::Wait(term)
        | Step::WaitUntil(term) => vec![Part::Term(term)],
        Step::Loop(syntax) => {
            let heading = [&mut syntax.over.first]
                .into_iter()
                .chain(&mut syntax.over.last)
                .chain(&mut syntax.limit);
            heading.map(Part::Term).chain([Part::Block(&mut syntax.body)]).collect()
        }
        Step::Emit(_, arguments) => arguments.iter_mut().map(Part::Term).collect(),
        _ => Vec::new(),
    }
}

fn parts_of_form(form: &mut Form) -> Vec<Part<'_>> {
    match form {
        Form::Negate(inner)
        | Form::Not(inner)
        | Form::Cast(inner, _)
        | Form::Field(inner, _)
        | Form::Labelled(_, inner)
        | Form::Repeat(inner, _) => vec![Part::Term(inner)],
        Form::Binary(_, left, right) | Form::Index(left, right) => {
            vec![Part::Term(left), Part::Term(right)]
        }
        Form::Call(call) => {
            call.receiver.iter_mut().chain(&mut call.arguments).map(Part::Term).collect()
        }
        Form::Apply(function, arguments) => {
            [&mut **function].into_iter().chain(arguments).map(Part::Term).collect()
        }
        Form::Tuple(parts) | Form::Array(parts) | Form::Record(_, parts) => {
            parts.iter_mut().map(Part::Term).collect()
        }
        Form::Otherwise(entity, block) => vec![Part::Term(entity), Part::Block(block)],
        Form::Block(_, block) => vec![Part::Block(block)],
        Form::If(arms, last) => {
            let arms =
                arms.iter_mut().flat_map(|(test, block)| [Part::Term(test), Part::Block(block)]);
            arms.chain(last.as_deref_mut().map(Part::Block)).collect()
        }
        Form::Match(subject, arms) => {
            let bodies = arms.iter_mut().map(|arm| Part::Block(&mut arm.body));
            [Part::Term(subject)].into_iter().chain(bodies).collect()
        }
        _ => Vec::new(),
    }
}
