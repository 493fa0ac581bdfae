//! Generates a program's declarations, and its host's script.

use std::rc::Rc;

use super::{Generator, Scope};
use crate::generated::constructs::LONG_TABLE;
use crate::generated::tree::{
    Action, Block, Case, Expression, FIRST_FIELD, Form, Home, Invariant, Variable, words_of,
};
use crate::generated::types::{ENUMS, STRUCTS, Shape, Type};

/// The parameters, or results, of an event or an export.
pub const MAX_HOST_WORDS: usize = 8;

/// Whether the host can give and take it.
pub fn suits_host(of: Type) -> bool {
    let is_flat = of.members().iter().all(|member| member.shape.words() == 1);
    is_flat && !of.holds(|word| matches!(word, Type::RefTo(_) | Type::Function(_)))
}

impl Generator<'_, '_> {
    pub(super) fn case(mut self) -> Case {
        self.program.pools = match self.chance(40) {
            true => self.several(2, 3, |it| it.pick(&[2, 1, 3, 4])),
            false => vec![self.pick(&[4, 1, 2, 3, 6, 9])],
        };
        self.program.default_pool = self.between(0, self.program.pools.len() - 1);
        self.program.schedule = self.pick(&["", "fair", "swap_last", "oldest_first", "by_slot"]);
        // The script is drawn late, so its bytes are set aside before a large program can use them up.
        let script_bytes = self.bytes.bytes(self.bytes.len() / 16).unwrap_or_default();
        self.own_types = (0..self.extras(3)).map(|_| self.pick(&STRUCTS)).collect();
        let enums = self.several(0, 2, |it| it.pick(&ENUMS));
        self.own_types.extend(enums);
        self.outline_controllers();
        self.variables();
        self.program.events = self.several(1, 3, |it| it.host_types(MAX_HOST_WORDS));
        self.functions();
        self.fill_controllers();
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

    pub(super) fn host_types(&mut self, most: usize) -> Vec<Type> {
        let mut types = self.several(0, most, |it| it.type_that(suits_host));
        while types.iter().map(|of| of.words()).sum::<usize>() > MAX_HOST_WORDS {
            types.pop();
        }
        types
    }

    fn variables(&mut self) {
        for (name, of) in [("kind", Type::U16), ("state", Type::U8)] {
            self.add(Home::Field, of, Vec::new(), |it| it.name = name.to_owned());
        }
        for home in [Home::Field, Home::Global] {
            let mut is_packed = home == Home::Field && self.chance(25);
            // The host writes the first, and any expression can fall back on one of these.
            for of in [Type::I32, Type::Ref, Type::U32, Type::Flags] {
                self.add(home, of, Vec::new(), |it| it.is_packed = is_packed);
            }
            // Now and then a long array pushes the rest out of an operand's reach.
            if home == Home::Global && self.chance(20) {
                self.add(home, Type::I32, vec![70], |_| {});
            }
            for _ in 0..self.between(1, self.size.variables) {
                is_packed ^= home == Home::Field && self.chance(25);
                let (of, dimensions) = self.stored_shape(is_packed);
                self.add(home, of, dimensions, |it| it.is_packed = is_packed);
            }
        }
        for _ in 0..self.between(0, self.size.variables - 1) {
            let home =
                self.pick(&[Home::Const, Home::Const, Home::Input, Home::Param, Home::Option]);
            let is_table = matches!(home, Home::Const | Home::Param);
            let of = match home {
                Home::Option => Type::Bool,
                _ => self.type_that(|of| {
                    !of.holds(|word| word.group().is_some()) && (is_table || !of.is_struct())
                }),
            };
            let mut dimensions = self.dimensions(of, if is_table { 70 } else { 0 }, 15);
            let is_narrow =
                of.words() <= 4 && of.holds(|word| word.widened() != word || word == Type::Bool);
            if home == Home::Const && is_narrow && self.chance(70) {
                dimensions =
                    self.pick::<&[usize]>(&[&[LONG_TABLE + 1], &[4, LONG_TABLE / 4]]).to_vec();
            }
            self.add(home, of, dimensions, |_| {});
        }
        if self.chance(30) {
            let position = self.between(FIRST_FIELD, self.program.fields.len() - 1);
            let field = self.program.fields[position].clone();
            let alias = Variable { name: "second_name".to_owned(), ..(*field).clone() };
            self.program.aliases.push((Rc::new(alias), field));
        }
        self.own_fields();
    }

    /// That of a field or a global. Most of those that are packed are narrow.
    pub(super) fn stored_shape(&mut self, is_packed: bool) -> (Type, Vec<usize>) {
        if is_packed && self.chance(60) {
            let of = self.pick(&[Type::Bool, Type::I8, Type::U8, Type::I16, Type::U16]);
            return (of, self.dimensions(of, 45, if of == Type::Bool { 40 } else { 15 }));
        }
        let of = self.any_type();
        (of, self.dimensions(of, 30, if of.is_struct() { 18 } else { 6 }))
    }

    pub(super) fn add(
        &mut self,
        home: Home,
        of: Type,
        dimensions: Vec<usize>,
        adjust: impl FnOnce(&mut Variable),
    ) -> Rc<Variable> {
        let mut initial = Vec::new();
        if matches!(home, Home::Const | Home::Param) {
            let types = Shape { of, dimensions: &dimensions }.word_types();
            initial.extend(types.into_iter().map(|of| self.word(of)));
        }
        let list =
            if home == Home::Field { &mut self.program.fields } else { &mut self.program.globals };
        let name = format!("{home:?}{}", list.len()).to_lowercase();
        let mut variable =
            Variable { initial, ..Variable::new(name, home, words_of(list), of, dimensions) };
        adjust(&mut variable);
        let variable = Rc::new(variable);
        list.push(variable.clone());
        variable
    }

    pub(super) fn enter(&mut self, scope: Scope) {
        self.scope = Scope { turns: 1, results: Some(Vec::new()), ..scope };
    }

    pub(super) fn body(&mut self, scope: Scope, most_statements: usize) -> Block {
        self.enter(scope);
        self.block(most_statements, self.size.depth)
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
        let types = Vec::from_iter(function.parameters.iter().flat_map(|it| it.of.word_types()));
        let arguments = types.into_iter().map(|of| match of {
            // None, or a slot's first occupant.
            Type::Ref => self.between(0, self.program.capacity()) as i32,
            of => self.word(of),
        });
        Some(Action::Export(index, arguments.collect()))
    }
}
