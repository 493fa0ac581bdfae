//! Generates a program's declarations, and its host's script.

use std::rc::Rc;

use super::{Generator, Scope, TYPES};
use crate::generated::tree::{
    Action, Block, Case, Controller, Expression, FIRST_FIELD, Form, Function, Home, Invariant,
    Promise, Statement, Type, Variable, words_of,
};

impl Generator<'_, '_> {
    pub(super) fn case(mut self) -> Case {
        self.program.capacity = self.pick(&[4, 1, 2, 3, 6, 9]);
        self.program.schedule = self.pick(&["", "fair", "swap_last", "oldest_first", "by_slot"]);
        // The script is drawn late, so its bytes are set aside before a large program can use them up.
        let script_bytes = self.bytes.bytes(self.bytes.len() / 16).unwrap_or_default();
        self.variables();
        self.program.events = self.several(1, 3, |it| it.several(0, 8, Self::host_type));
        self.program.controllers =
            (0..self.between(1, self.size.controllers)).map(|index| self.outline(index)).collect();
        for _ in 0..self.between(0, self.size.functions) {
            let function = self.function();
            self.program.functions.push(function);
        }
        for index in 0..self.program.controllers.len() {
            self.program.controllers[index] = self.controller(index);
        }
        self.program.start = self.body(Scope::default(), 4);
        for (name, is_quirk) in [("a quirk", true), ("a rule", false)] {
            if self.chance(40) {
                let invariant = self.invariant(name, is_quirk);
                self.program.invariants.push(invariant);
            }
        }
        *self.bytes = arbitrary::Unstructured::new(script_bytes);
        let (seed, options) = (self.word(Type::U32).cast_unsigned(), self.settings(Home::Option));
        Case { seed, options, script: self.script(), program: self.program }
    }

    fn host_type(&mut self) -> Type {
        self.pick(&TYPES)
    }

    fn variables(&mut self) {
        self.add(Some("kind"), Home::Field, Type::U16, Vec::new());
        self.add(Some("state"), Home::Field, Type::U8, Vec::new());
        for home in [Home::Field, Home::Global] {
            // The host writes the first, and any expression can fall back on one of these.
            for of in [Type::I32, Type::Ref, Type::U32, Type::Flags] {
                self.add(None, home, of, Vec::new());
            }
            // Now and then a long array pushes the rest out of an operand's reach.
            if home == Home::Global && self.chance(20) {
                self.add(None, home, Type::I32, vec![70]);
            }
            for _ in 0..self.between(1, 7) {
                let (of, dimensions) = (self.pick(&TYPES), self.dimensions(30));
                self.add(None, home, of, dimensions);
            }
        }
        for _ in 0..self.between(0, 6) {
            let home =
                self.pick(&[Home::Const, Home::Const, Home::Input, Home::Param, Home::Option]);
            let of = match self.pick(&TYPES) {
                _ if home == Home::Option => Type::Bool,
                Type::Ref => Type::I32,
                of => of,
            };
            let dimensions =
                self.dimensions(if matches!(home, Home::Const | Home::Param) { 60 } else { 0 });
            self.add(None, home, of, dimensions);
        }
        if self.chance(30) {
            let position = self.between(FIRST_FIELD, self.program.fields.len() - 1);
            let field = self.program.fields[position].clone();
            let alias = Variable { name: "second_name".to_owned(), ..(*field).clone() };
            self.program.aliases.push((Rc::new(alias), field));
        }
    }

    fn add(&mut self, name: Option<&str>, home: Home, of: Type, dimensions: Vec<usize>) {
        let words =
            if matches!(home, Home::Const | Home::Param) { dimensions.iter().product() } else { 0 };
        let initial = self.several(words, words, |it| it.word(of));
        let list =
            if home == Home::Field { &mut self.program.fields } else { &mut self.program.globals };
        let (offset, promise) = (words_of(list), Promise::Nothing);
        let name = name.map_or(format!("{home:?}{}", list.len()).to_lowercase(), str::to_owned);
        list.push(Rc::new(Variable { name, of, dimensions, home, offset, initial, promise }));
    }

    /// A controller's kinds and states, without their code.
    fn outline(&mut self, index: usize) -> Controller {
        let first = self.pick(&[1, 0x100, 0xFF00]) + 16 * index as u16;
        let kinds = (0..self.pick(&[1, 1, 2, 3])).map(|step| first + 2 * step).collect();
        let mut numbers = self
            .pick::<&[u8]>(&[&[0, 1, 2, 3, 4], &[2, 0, 1, 255, 3], &[0, 200, 3, 90, 1]])
            .to_vec();
        numbers.truncate(self.between(1, self.size.states));
        let mut states: Vec<_> =
            numbers.iter().map(|&number| (Some(number), Block::new())).collect();
        if !numbers.contains(&0) || self.chance(40) {
            states.push((None, Block::new()));
        }
        Controller { kinds, states, ..Controller::default() }
    }

    fn enter(&mut self, scope: Scope) {
        self.scope = Scope { turns: 1, results: Some(Vec::new()), ..scope };
    }

    fn body(&mut self, scope: Scope, most_statements: usize) -> Block {
        self.enter(scope);
        self.block(most_statements, self.size.depth)
    }

    fn controller(&mut self, index: usize) -> Controller {
        let mut controller = self.program.controllers[index].clone();
        let mut numbers: Vec<u8> = controller.states.iter().filter_map(|state| state.0).collect();
        if self.chance(50) {
            numbers.reverse();
        }
        let plain = Scope { has_self: true, goto_states: numbers.clone(), ..Scope::default() };
        if self.chance(35) {
            controller.before =
                self.body(Scope { become_states: numbers.clone(), ..plain.clone() }, 3);
        }
        for (number, body) in &mut controller.states {
            // `become` only goes onward in `numbers`, so it makes no cycle.
            let onward =
                numbers.iter().position(|&other| Some(other) == *number).map_or(0, |own| own + 1);
            let become_states = numbers[onward..].to_vec();
            *body = self.body(Scope { can_wait: true, become_states, ..plain.clone() }, 7);
            if self.chance(60) {
                body.extend(self.leave());
            }
        }
        if self.chance(35) {
            controller.after = self.body(plain, 3);
        }
        controller
    }

    fn function(&mut self) -> Function {
        let is_export = self.chance(20);
        let (has_self, is_pure) = (!is_export && self.chance(60), self.chance(20));
        self.enter(Scope { has_self, is_pure, ..Scope::default() });
        let most_parameters = self.pick(&[2, 3, 8]);
        let parameters = self.several(0, most_parameters, |it| {
            let (of, dimensions) = (it.pick(&TYPES), it.dimensions(if is_export { 0 } else { 8 }));
            it.declare(of, dimensions, Promise::Nothing)
        });
        let count = self.pick(&[1, 1, 1, 0, 2, 3]);
        let results = self.several(count, count, |it| it.pick(&TYPES));
        self.scope.results = Some(results.clone());
        let mut body = self.statements(4, 2);
        if !results.is_empty() {
            self.operators_left = 4;
            body.push(Statement::Return(self.values(&results, 2)));
        }
        Function {
            parameters,
            results,
            is_export,
            has_self,
            is_pure,
            cost: self.scope.cost + 1,
            body,
        }
    }

    fn invariant(&mut self, name: &'static str, is_quirk: bool) -> Invariant {
        self.scope = Scope { is_pure: true, turns: 1, ..Scope::default() };
        self.operators_left = 4;
        let each = self.chance(60).then(|| self.each());
        let mut condition = self.expression(Type::Bool, 3);
        if !is_quirk {
            let holds_until = self.between(self.size.frames / 2, self.size.frames * 2) as i32;
            condition = condition
                .binary("||", Expression::new(Type::I32, Form::Frame).with("<", holds_until));
        }
        Invariant { name, is_quirk, each, condition }
    }

    fn settings(&mut self, home: Home) -> Vec<(Rc<Variable>, i32)> {
        let globals = self.program.globals.clone().into_iter().filter(|global| global.home == home);
        globals.map(|global| (global.clone(), self.word(global.of))).collect()
    }

    fn script(&mut self) -> Vec<Action> {
        let mut script = vec![Action::Start];
        for frame in 0..self.size.frames {
            let inputs = self.settings(Home::Input).into_iter();
            script.extend(inputs.map(|(input, word)| Action::Input(input, word)));
            if frame < 3 || self.chance(25) {
                script.push(Action::Spawn(self.kind()));
            }
            script.extend(self.export_call());
            script.push(Action::Frame);
        }
        script
    }

    fn export_call(&mut self) -> Option<Action> {
        let index = self.between(0, self.program.functions.len());
        let function = self.program.functions.get(index).filter(|function| function.is_export)?;
        let arguments =
            function.parameters.clone().into_iter().map(|parameter| match parameter.of {
                // None, or a slot's first occupant.
                Type::Ref => self.between(0, self.program.capacity.into()) as i32,
                of => self.word(of),
            });
        Some(Action::Export(index, arguments.collect()))
    }
}
