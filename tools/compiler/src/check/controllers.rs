//! Controllers, and the behaviours that they share. A behaviour's code is checked anew as part of each controller.

use std::collections::{HashMap, HashSet};
use std::slice;

use super::constants::Series;
use super::declarations::{Declared, Namespace, Symbol};
use super::graph::{self, Cycle, Edge};
use super::renumber::Renumbering;
use super::scope::{BodyRole, Context, Facts};
use super::statements::Ending;
use super::types::{Owner, Type};
use super::{Checker, fold};
use crate::limits::{MAX_BEHAVIOUR_BYTES, MAX_BEHAVIOURS, MAX_STATES};
use crate::source::Span;
use crate::syntax::ast::{self, Name, Reaction, Term};
use crate::tree::{
    self, Action, Base, Block, Body, Comparison, Expression, Place, STATE_FIELD, State,
};

pub struct Controller<'a> {
    pub syntax: &'a ast::Controller,
    /// The constant that holds its kinds.
    pub kinds: usize,
    pub behaviours: Vec<usize>,
    /// Its pool and its `max`, which may be given apart from it.
    pub pool: Option<&'a Name>,
    pub most: Option<&'a Term>,
    /// The constant that holds each state's number.
    pub states: Namespace<'a, usize>,
    /// Its own states, then its behaviours', each with that constant or with `None` for the catch-all.
    pub bodies: Vec<(&'a ast::State, Option<usize>)>,
}

pub struct Behaviour<'a> {
    pub syntax: &'a ast::Controller,
    pub controllers: Vec<usize>,
}

impl<'a> Checker<'a> {
    pub(super) fn declare_behaviour(&mut self, syntax: &'a ast::Controller) -> Symbol {
        self.declared.behaviours.push(Behaviour { syntax, controllers: Vec::new() });
        Symbol::Behaviour(self.declared.behaviours.len() - 1)
    }

    pub(super) fn declare_controller(&mut self, syntax: &'a ast::Controller) -> Symbol {
        let index = self.declared.controllers.len();
        let mut previous = self.declared.controllers.last().map(|last| last.kinds);
        let kinds = self.add_numbered(&syntax.name, &syntax.kinds, Series::Kind, &mut previous);
        let behaviours = self.adopt_behaviours(syntax, index).unwrap_or_default();
        let (mut states, mut bodies, mut previous) = (Namespace::new(), Vec::new(), None);
        let mut catch_all = Namespace::new();
        for state @ ast::State { name, number, .. } in self.states_of(syntax, &behaviours) {
            if name.text == "_" {
                if let Some(number) = number {
                    let help = "remove it: `state _` runs for every unlisted number";
                    self.report.error(number.span, "`state _` takes no number", help);
                }
                self.define(&mut catch_all, name, ());
                bodies.push((state, None));
                continue;
            }
            let terms = number.as_ref().map_or(&[][..], slice::from_ref);
            let series = match bodies.len() {
                place if place < syntax.states.len() => Series::State(index),
                place => Series::SharedState(index, place),
            };
            let constant = self.add_numbered(name, terms, series, &mut previous);
            if !states.contains_key(name.text.as_str()) {
                self.declared.state_owners.entry(&name.text).or_default().push(index);
            }
            self.define(&mut states, name, constant);
            bodies.push((state, Some(constant)));
        }
        let (pool, most) = (syntax.pool.as_ref(), syntax.most.as_ref());
        self.declared.controllers.push(Controller {
            syntax,
            kinds,
            behaviours,
            pool,
            most,
            states,
            bodies,
        });
        Symbol::Controller(index)
    }

    fn adopt_behaviours(
        &mut self,
        syntax: &'a ast::Controller,
        index: usize,
    ) -> Option<Vec<usize>> {
        let (what, help) = ("behaviours of a controller", "join some of them");
        self.report.within(
            syntax.name.span,
            syntax.behaviours.len(),
            MAX_BEHAVIOURS,
            what,
            help,
        )?;
        let (mut names, mut behaviours) = (Namespace::new(), Vec::new());
        for name in &syntax.behaviours {
            self.define(&mut names, name, ());
            let Some(Symbol::Behaviour(found)) = self.symbol(&name.text, name.span) else {
                // Its states and fields are unknown, so errors about those would mislead.
                self.unknown_behaviour(name);
                self.is_incomplete = true;
                continue;
            };
            let behaviour = &mut self.declared.behaviours[found];
            if behaviour.controllers.last() != Some(&index) {
                behaviour.controllers.push(index);
                behaviours.push(found);
                self.behaviour_bytes += behaviour.syntax.span.range().len();
            }
            let what = "bytes of behaviours, counted for each controller";
            let help = "move some of their code into functions";
            self.report.within(name.span, self.behaviour_bytes, MAX_BEHAVIOUR_BYTES, what, help)?;
        }
        Some(behaviours)
    }

    pub(super) fn named_controller(&mut self, name: &Name, otherwise: &str) -> Option<usize> {
        if let Some(Symbol::Controller(index)) = self.symbol(&name.text, name.span) {
            return Some(index);
        }
        self.unknown("controller", &name.text, name.span, otherwise, |checker| {
            checker.declared.controllers.iter().map(|it| it.syntax.name.text.as_str()).collect()
        })
    }

    fn unknown_behaviour(&mut self, name: &Name) -> Option<()> {
        let otherwise = "declare it with `behaviour Name { … }`";
        self.unknown("behaviour", &name.text, name.span, otherwise, |checker| {
            checker.declared.behaviours.iter().map(|it| it.syntax.name.text.as_str()).collect()
        })
    }

    /// A controller's own state takes the place of a behaviour's of the same name.
    fn states_of(&self, syntax: &'a ast::Controller, behaviours: &[usize]) -> Vec<&'a ast::State> {
        let own: HashSet<&str> = syntax.states.iter().map(|it| &*it.name.text).collect();
        let shared = behaviours.iter().flat_map(|&it| &self.declared.behaviours[it].syntax.states);
        syntax.states.iter().chain(shared.filter(|it| !own.contains(&*it.name.text))).collect()
    }

    /// One more than the greatest of a controller's first states, which is the number of a behaviour's next.
    pub(super) fn free_state(
        &mut self,
        controller: usize,
        earlier: usize,
        span: Span,
    ) -> Option<i64> {
        let bodies = self.declared.controllers[controller].bodies.iter();
        let states = Vec::from_iter(bodies.take(earlier.min(MAX_STATES)).filter_map(|it| it.1));
        states.into_iter().try_fold(0, |free, state| {
            Some(free.max(i64::from(self.known(state, span)?.words[0]) + 1))
        })
    }

    pub(super) fn check_controllers(&mut self) {
        let (mut taken, mut limited) = (HashMap::new(), 0);
        for index in 0..self.declared.controllers.len() {
            let controller = self.controller(index, &mut taken, &mut limited);
            self.program.controllers.push(controller);
        }
        for behaviour in self.declared.behaviours.iter().filter(|it| it.controllers.is_empty()) {
            let name = &behaviour.syntax.name;
            if !self.declared.names.is_in_module(name.span) {
                let message = "no controller has this behaviour, so its code is not checked";
                let help = format!("write `controller Name: {} {{ … }}`", name.text);
                self.report.warning(name.span, message, help);
            }
        }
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

    fn controller(
        &mut self,
        index: usize,
        taken_kinds: &mut HashMap<i32, Span>,
        limited: &mut usize,
    ) -> tree::Controller {
        let declared = &self.declared.controllers[index];
        let (&Controller { syntax, pool, most, .. }, bodies) = (declared, declared.bodies.clone());
        let kinds = self.claim(declared.kinds, "kind", taken_kinds);
        let (mut states, mut edges, mut taken) = (Vec::new(), Vec::new(), HashMap::new());
        for (state, number) in bodies {
            let number = number.and_then(|number| self.claim(number, "state", &mut taken).pop());
            let (body, facts) = self.part(index, BodyRole::State, &[&state.body], &[]).unzip();
            let (name, number) = (state.name.text.clone(), number.map(|it| it as u8));
            states.push(State { name, number, body: body.unwrap_or_default() });
            edges.push(facts.unwrap_or_default().becomes);
        }
        let parts = self.declared.parts_of(index);
        let blocks = |block: fn(&'a ast::Controller) -> &'a Option<ast::Block>| {
            Vec::from_iter(parts.iter().flat_map(|part| block(part)))
        };
        let reactions = Vec::from_iter(parts.iter().flat_map(|part| &part.reactions));
        let before = self.part(index, BodyRole::Before, &blocks(|part| &part.before), &reactions);
        let after = self.part(index, BodyRole::After, &blocks(|part| &part.after), &[]);
        let (mut before, after) = (before.map(|(body, _)| body), after.map(|(body, _)| body));
        let positions = self.order_states(&states, &edges);
        for body in states.iter_mut().map(|state| &mut state.body).chain(&mut before) {
            Renumbering::States(&positions).block(&mut body.block);
        }
        let (fields, words) = self.fields.of_controller(index);
        tree::Controller {
            name: syntax.name.text.clone(),
            location: self.locate(syntax.name.span),
            kinds: kinds.into_iter().map(|kind| kind as u16).collect(),
            pool: self.pool_of(pool).unwrap_or_default(),
            most: most.and_then(|term| self.most_instances(term, limited)),
            fields,
            words,
            before,
            states: graph::arrange(states, &positions),
            after,
        }
    }

    /// One body that runs these blocks in turn, and then tests these reactions. `None` if there is neither.
    fn part(
        &mut self,
        controller: usize,
        role: BodyRole,
        blocks: &[&'a ast::Block],
        reactions: &[&'a Reaction],
    ) -> Option<(Body, Facts)> {
        let first = blocks.first().map(|block| block.span);
        let location = self.locate(first.or(reactions.first().map(|it| it.condition.span))?);
        self.context = Context::new(role, location);
        self.context.controller = Some(controller);
        self.context.this = self.ref_to(Owner::Controller(controller as u32));
        let mut steps = Block::new();
        for block in blocks {
            let checked = self.block(block, Ending::Drop).block;
            match (blocks, reactions) {
                ([_], []) => steps = checked,
                _ => self.context.push(&mut steps, Action::Block(checked)),
            }
        }
        for reaction in reactions {
            self.reaction(reaction, &mut steps);
        }
        Some(self.context.finish(location, steps))
    }

    /// `on condition => State;` is `if self.state != State && condition { become State; }`.
    fn reaction(&mut self, syntax: &'a Reaction, block: &mut Block) -> Option<()> {
        self.context.location = self.locate(syntax.condition.span);
        let condition = self.stored_word(&syntax.condition, Type::BOOL);
        let (action, number) = self.state_to_become(&syntax.state, syntax.state.span)?;
        let state = Place::at(Base::Entity(Box::new(Expression::This)), STATE_FIELD);
        let is_elsewhere = fold::compare(
            Comparison::NotEqual,
            Expression::Read(state),
            Expression::Constant(number),
        );
        let mut enter = Block::new();
        self.context.push(&mut enter, action);
        let arm = (self.context.location, fold::both(is_elsewhere, condition?), enter);
        self.context.push(block, Action::If(vec![arm], Block::new()));
        Some(())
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
}

impl<'a> Declared<'a> {
    /// A controller's behaviours, then itself.
    pub fn parts_of(&self, controller: usize) -> Vec<&'a ast::Controller> {
        let Controller { syntax, behaviours, .. } = &self.controllers[controller];
        behaviours.iter().map(|&it| self.behaviours[it].syntax).chain([*syntax]).collect()
    }
}
