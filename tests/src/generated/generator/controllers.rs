//! Generates controllers and behaviours: first their outlines, which all other code may name, and last their code.

use super::{Generator, Scope};
use crate::generated::tree::{Controller, Expression, Form, Home, State, StateName};
use crate::generated::types::{Group, Type};

/// The names of behaviours' states begin here, apart from every controller's.
const FIRST_SHARED_STATE: u8 = 240;

fn names(controller: &Controller) -> Vec<StateName> {
    controller.states.iter().filter_map(|state| state.name).collect()
}

impl Generator<'_, '_> {
    pub(super) fn outline_controllers(&mut self) {
        for index in 0..self.extras(self.size.behaviours) as u8 {
            let state = |step| State {
                name: Some(StateName(FIRST_SHARED_STATE + 2 * index + step)),
                ..State::default()
            };
            let states = (0..self.pick(&[1, 0, 1, 2])).map(state).collect();
            self.program.behaviours.push(Controller { states, ..Controller::default() });
        }
        self.program.controllers =
            (0..self.between(1, self.size.controllers)).map(|index| self.outline(index)).collect();
        let types = self.several(0, 2, |it| it.owner().ref_type());
        self.own_types.extend(types);
    }

    /// A controller's heading and states, without their code.
    fn outline(&mut self, index: usize) -> Controller {
        let first = self.pick(&[1, 0x100, 0xFF00]) + 16 * index as u16;
        let kinds = (0..self.pick(&[1, 1, 2, 3])).map(|step| first + 2 * step).collect();
        // The first has every behaviour, so that none is left unchecked.
        let all = 0..self.program.behaviours.len();
        let mut behaviours = Vec::from_iter(all.filter(|_| index == 0 || self.chance(40)));
        self.shuffle(&mut behaviours);
        // The last of these leaves no room for the states of behaviours.
        let numberings: [&[u8]; 4] =
            [&[0, 1, 2, 3], &[0, 2, 3, 9], &[0, 200, 3, 1], &[2, 0, 255, 1]];
        let numbers = self.pick(&numberings[..if behaviours.is_empty() { 4 } else { 3 }]);
        let (mut states, mut implied) = (Vec::new(), Some(0));
        for &number in &numbers[..self.between(1, self.size.states)] {
            let written = Some(number).filter(|&number| Some(number) != implied);
            states.push(State {
                name: Some(StateName(number)),
                number: written,
                ..State::default()
            });
            implied = number.checked_add(1);
        }
        if self.chance(40) {
            let shared =
                behaviours.iter().flat_map(|&it| self.program.behaviours[it].states.clone());
            states.extend(self.pick_any(Vec::from_iter(shared)));
        }
        if states.iter().all(|state| state.name != Some(StateName(0))) || self.chance(30) {
            states.push(State::default());
        }
        let pool = self.between(0, self.program.pools.len() - 1);
        let most = self.chance(25).then(|| self.pick(&[2, 1, 3, 20]));
        Controller { kinds, behaviours, pool, most, states, ..Controller::default() }
    }

    fn owners(&self) -> Vec<Group> {
        let controllers = (0..self.program.controllers.len()).map(Group::Controller);
        controllers.chain((0..self.program.behaviours.len()).map(Group::Behaviour)).collect()
    }

    /// A controller or a behaviour.
    pub(super) fn owner(&mut self) -> Group {
        self.pick(&self.owners())
    }

    /// What a loop may visit.
    pub(super) fn group(&mut self) -> Group {
        let controller = self.between(0, self.program.controllers.len() - 1);
        let pool = self.program.controllers[controller].pool;
        match self.between(0, 9) {
            0..=2 => Group::Everyone,
            3..=5 if pool != self.program.default_pool => Group::Pool(pool),
            _ => self.owner(),
        }
    }

    pub(super) fn own_fields(&mut self) {
        self.shares_field_names = self.chance(30);
        let (most, shares_names) = (self.pick(&[0, 2, 3]), self.shares_field_names);
        for owner in self.owners() {
            let is_packed = self.chance(50);
            for position in 0..self.between(0, most) {
                let (of, dimensions) = self.stored_shape(is_packed);
                self.add(Home::Field, of, dimensions, |field| {
                    (field.owner, field.is_packed) = (owner, is_packed);
                    if shares_names && matches!(owner, Group::Controller(_)) {
                        field.name = format!("own{position}");
                    }
                });
            }
        }
    }

    pub(super) fn fill_controllers(&mut self) {
        for index in 0..self.program.behaviours.len() {
            let behaviour = self.program.behaviours[index].clone();
            // Every controller that has it has this state.
            let known = [vec![StateName(0)], names(&behaviour)].concat();
            self.program.behaviours[index] = self.filled(behaviour, Group::Behaviour(index), known);
        }
        for index in 0..self.program.controllers.len() {
            let controller = self.program.controllers[index].clone();
            let mut known = names(&controller);
            known.retain(|name| name.0 & 0xF8 != FIRST_SHARED_STATE);
            if self.chance(50) {
                known.reverse();
            }
            known.extend(
                controller.behaviours.iter().flat_map(|&it| names(&self.program.behaviours[it])),
            );
            self.program.controllers[index] =
                self.filled(controller, Group::Controller(index), known);
        }
    }

    /// Its code names the `known` states. `become` only goes onward among them, so it makes no cycle.
    fn filled(
        &mut self,
        mut controller: Controller,
        this: Group,
        known: Vec<StateName>,
    ) -> Controller {
        let plain = Scope { this: Some(this), goto_states: known.clone(), ..Scope::default() };
        if self.chance(30) {
            controller.before =
                self.body(Scope { become_states: known.clone(), ..plain.clone() }, 3);
        }
        let most_reactions = self.pick(&[0, 1, 2]);
        controller.reactions = self.several(0, most_reactions, |it| {
            it.scope = Scope { this: Some(this), turns: 1, ..Scope::default() };
            it.operators_left = 3;
            // One that held too often would keep every wait from ending.
            let seldom = Expression::new(Type::I32, Form::Frame)
                .with("%", 5)
                .with("==", it.pick(&[3, 3, 4]));
            (it.typed(Type::Bool, 2).binary("&&", seldom), it.pick(&known))
        });
        for State { name, body, .. } in &mut controller.states {
            let onward =
                known.iter().position(|&other| Some(other) == *name).map_or(0, |own| own + 1);
            let become_states = known[onward..].to_vec();
            *body = self.body(Scope { can_wait: true, become_states, ..plain.clone() }, 7);
            if self.chance(60) {
                body.extend(self.leave());
            }
        }
        if self.chance(30) {
            controller.after = self.body(plain, 3);
        }
        controller
    }
}
