//! `start`, controllers, invariants and goals.

use std::collections::HashMap;

use super::Checker;
use super::graph::{self, Cycle, Edge};
use super::renumber::Renumbering;
use super::scope::{Context, Facts, Role};
use super::statements::Ending;
use super::types::Type;
use crate::source::Span;
use crate::syntax::ast::{self, Declaration, Step};
use crate::tree::{Body, Controller, Invariant, State};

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
                    self.program.start = Some(self.body(block, Role::Start, None).0);
                }
                Declaration::Invariant(syntax) => {
                    let invariant = self.invariant(syntax);
                    self.program.invariants.extend(invariant);
                }
                _ => {}
            }
        }
        let mut taken = HashMap::new();
        for index in 0..self.declared.controllers.len() {
            let controller = self.controller(index, &mut taken);
            self.program.controllers.push(controller);
        }
    }

    fn body(
        &mut self,
        block: &'a ast::Block,
        role: Role,
        controller: Option<usize>,
    ) -> (Body, Facts) {
        let location = self.locate(block.span);
        self.context = Context::new(role, controller, location);
        let block = self.block(block, Ending::Drop).block;
        self.context.finish(location, block)
    }

    /// The numbers of a controller or a state, which no other may share.
    fn claim(&mut self, constant: usize, what: &str, taken: &mut HashMap<i32, Span>) -> Vec<i32> {
        let span = self.declared.constants[constant].name.span;
        let numbers =
            self.known(constant, span).map(|known| known.words.to_vec()).unwrap_or_default();
        for &number in &numbers {
            if let Some(first) = taken.insert(number, span) {
                let help = "give each its own number; one without `=` is one more than the last";
                let message = format!("{what} {number} is used twice");
                self.report.conflict(span, message, (first, "also used here"), help);
            }
        }
        numbers
    }

    fn controller(&mut self, index: usize, taken_kinds: &mut HashMap<i32, Span>) -> Controller {
        let declared = &self.declared.controllers[index];
        let (syntax, numbers) = (declared.syntax, declared.numbers.clone());
        let kinds = self.claim(declared.kinds, "kind", taken_kinds);
        let (mut states, mut edges, mut taken) = (Vec::new(), Vec::new(), HashMap::new());
        for (state, number) in syntax.states.iter().zip(numbers) {
            let number = number.and_then(|number| self.claim(number, "state", &mut taken).pop());
            let (body, facts) = self.body(&state.body, Role::State, Some(index));
            states.push(State {
                name: state.name.text.clone(),
                number: number.map(|it| it as u8),
                body,
            });
            edges.push(facts.becomes);
        }
        let mut part = |block: &'a Option<ast::Block>, role| {
            block.as_ref().map(|block| self.body(block, role, Some(index)).0)
        };
        let (mut before, after) =
            (part(&syntax.before, Role::Before), part(&syntax.after, Role::After));
        let positions = self.order_states(&states, &edges);
        for body in states.iter_mut().map(|state| &mut state.body).chain(&mut before) {
            Renumbering::States(&positions).block(&mut body.block);
        }
        Controller {
            name: syntax.name.text.clone(),
            location: self.locate(syntax.name.span),
            kinds: kinds.into_iter().map(|kind| kind as u16).collect(),
            pool: 0,
            most: None,
            fields: Vec::new(),
            words: self.program.entity_words(),
            before,
            states: graph::arrange(states, &positions),
            after,
        }
    }

    /// Each state's position, such that `become` only leads onward.
    fn order_states(&mut self, states: &[State], edges: &[Vec<Edge>]) -> Vec<usize> {
        let (mut order, cycles) = graph::targets_first(edges, (0..edges.len()).rev());
        for Cycle { nodes, span } in cycles {
            let (to, cycle) =
                (&states[nodes[0]].name, graph::spell_cycle(&nodes, |node| &states[node].name));
            let message = format!("`become` goes round in a circle: {cycle}");
            let help = format!("an update must end: `goto {to};` goes there at the next one");
            self.report.error(span, message, help);
        }
        order.reverse();
        graph::positions(&order)
    }

    fn invariant(&mut self, syntax: &'a ast::Invariant) -> Option<Invariant> {
        let location = self.locate(syntax.name.span);
        let (role, noun) = match syntax.deadline {
            Some(_) => (Role::Goal, "goal"),
            None => (Role::Invariant, "invariant"),
        };
        self.context = Context::new(role, None, location);
        let each = syntax.each.as_ref().and_then(|(name, kinds)| {
            let kinds = self.kinds(kinds);
            Some((self.loop_variable(name, kinds.is_some().then_some(Type::REF))?, kinds?))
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
