//! A change of state in `before` or `after` that happens again at every update, so that the state never gets on.

use std::collections::HashMap;

use super::footprint::{Footprint, Footprints, Places};
use super::walk::Node;
use crate::check::controllers::Controller;
use crate::check::declarations::Declared;
use crate::diagnostic::Report;
use crate::source::Span;
use crate::syntax::ast::{Form, Statement, Step, Term};

/// How a state begins.
#[derive(Clone, Copy)]
struct Opening {
    name: Span,
    is_empty: bool,
    /// Of its statements up to the first that waits.
    footprint: Footprint,
}

struct Restarts<'c, 'a> {
    footprints: &'c Footprints<'c, 'a>,
    report: &'c mut Report,
    states: HashMap<&'a str, Opening>,
    /// What may change between two updates, whatever the state: a test of it need not hold again.
    changing: Places,
    is_before: bool,
}

pub fn warn<'a>(declared: &Declared<'a>, footprints: &Footprints<'_, 'a>, report: &mut Report) {
    // A global that some state resets is a signal, which passes.
    let mut signals = Places::state();
    let controllers = Vec::from_iter(
        declared.controllers.iter().enumerate().map(|(index, it)| (it, declared.parts_of(index))),
    );
    for part in controllers.iter().flat_map(|(_, parts)| parts) {
        let states = part.states.iter().map(|state| &state.body);
        for body in states.chain(&part.before).chain(&part.after) {
            signals |= footprints.of(Node::Block(body)).resets;
        }
    }
    for (controller, parts) in controllers {
        let befores = parts.iter().flat_map(|part| &part.before).map(|body| (body, true));
        let afters = parts.iter().flat_map(|part| &part.after).map(|body| (body, false));
        let (bodies, mut changing) = (befores.chain(afters), signals);
        for (body, _) in bodies.clone() {
            changing |= footprints.of(Node::Block(body)).writes;
        }
        let states = openings(controller, footprints);
        let mut restarts = Restarts { footprints, report, states, changing, is_before: true };
        for (body, is_before) in bodies {
            restarts.is_before = is_before;
            restarts.node(Node::Block(body), &Footprint::default());
        }
    }
}

fn openings<'a>(controller: &Controller<'a>, footprints: &Footprints) -> HashMap<&'a str, Opening> {
    let openings = controller.bodies.iter().map(|&(state, _)| {
        let (parts, mut footprint) = (Node::Block(&state.body).parts(), Footprint::default());
        for &part in &parts {
            if !footprint.waits {
                footprint |= footprints.of(part);
            }
        }
        (
            state.name.text.as_str(),
            Opening { name: state.name.span, is_empty: parts.is_empty(), footprint },
        )
    });
    openings.collect()
}

impl Restarts<'_, '_> {
    /// `guard` is the footprint of all that decides whether the node is reached. Gives the node's own.
    fn node(&mut self, node: Node<'_>, guard: &Footprint) -> Footprint {
        if let Node::Statement(statement) = node {
            self.statement(statement, guard);
        }
        let (parts, mut guard, mut whole) = (node.parts(), *guard, self.footprints.own(node));
        let has_branches = parts.iter().any(|part| matches!(part, Node::Block(_)));
        for part in parts {
            let footprint = self.node(part, &guard);
            let decides = match part {
                Node::Statement(Statement {
                    step: Step::Let(_) | Step::LetResults(..), ..
                }) => true,
                Node::Statement(_) => footprint.may_leave,
                Node::Term(_) => has_branches,
                Node::Block(_) => false,
            };
            if decides {
                guard |= footprint;
            }
            whole |= footprint;
        }
        whole
    }

    fn statement(&mut self, statement: &Statement, guard: &Footprint) {
        let is_own_state = |place: &Term| matches!(&place.form, Form::Field(owner, field) if matches!(owner.form, Form::This) && field.text == "state");
        let target = match &statement.step {
            Step::Goto(target) | Step::Become(target) => target,
            Step::Assign(place, None, target) if is_own_state(place) => target,
            _ => return,
        };
        let name = match &target.form {
            Form::Name(name) => name,
            Form::Field(_, name) => &name.text,
            _ => return,
        };
        let Some(&Opening { name: declared, is_empty, footprint }) = self.states.get(name.as_str())
        else {
            return;
        };
        if guard.is_fleeting || guard.reads.meets(self.changing) {
            return;
        }
        if self.is_before && matches!(statement.step, Step::Goto(_)) {
            if !is_empty {
                let message = format!(
                    "`{name}` never runs while this `goto` is reached: in `before`, it skips the state's body"
                );
                let mut help = format!("add `self.state != {name}` to the condition");
                if !footprint.waits {
                    help += &format!(", or write `become {name};`");
                }
                self.report.warning_with(
                    statement.span,
                    message,
                    (declared, "this state is skipped"),
                    help,
                );
            }
        } else if footprint.waits && !guard.reads.meets(footprint.writes) {
            let message = format!(
                "this starts `{name}` again at every update that reaches it, so its `wait` never ends"
            );
            let help = format!("add `self.state != {name}` to the condition");
            self.report.warning_with(statement.span, message, (declared, "this state waits"), help);
        }
    }
}
