//! Prints a generated program as `.ctl`: here its declarations.

mod code;

use std::fmt;

use super::externs::EXTERNS;
use super::tree::{
    Block, Case, Controller, FIRST_FIELD, Function, Home, Invariant, Program, State, Variable,
};
use super::types::{ENUMS, FLAGS, Group, STEP, STRUCTS, Shape, Type, VECTOR};
use code::{block, each, expression, literal, most, tail};

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        declarations(&self.program).iter().try_for_each(|text| writeln!(out, "{text}"))
    }
}

fn declarations(program: &Program) -> Vec<String> {
    let flags = list(FLAGS, |(name, bit)| format!("{name} = {bit:#X}"));
    let mut lines = vec![
        format!("use math;\nflags Mask: u16 {{ {flags} }}"),
        match program.schedule {
            "" => String::new(),
            name => format!("schedule {name};"),
        },
    ];
    lines.extend(program.pools.iter().enumerate().map(|(index, slots)| {
        match pool_name(program, index) {
            Some(name) => format!("pool {name} {slots};"),
            None => format!("pool {slots};"),
        }
    }));
    lines.push(super::data::declarations());
    lines.extend(ENUMS.iter().chain(&STRUCTS).chain([&STEP]).filter_map(type_declaration));
    lines.extend(fields(program, Group::Everyone, "entity"));
    let aliases = program.aliases.iter();
    lines.extend(aliases.map(|(alias, field)| format!("alias {} = {};", alias.name, field.name)));
    lines.extend(program.globals.iter().map(|variable| global(variable)));
    for (index, types) in program.events.iter().enumerate() {
        lines.push(format!("event event{index}({});", parameters(types)));
    }
    for (index, declared) in EXTERNS.iter().enumerate() {
        let (parameters, results) = (parameters(declared.parameters), results(declared.results));
        lines.push(format!("extern fn host{index}({parameters}){results};"));
    }
    lines.extend(program.functions.iter().enumerate().map(function));
    lines.push(format!("start {}", block(&program.start)));
    for (index, declared) in program.controllers.iter().enumerate() {
        let parts = parts(program, Group::Controller(index), declared);
        lines.push(format!("controller Kind{index} {} {parts}", heading(program, declared)));
    }
    for (index, declared) in program.behaviours.iter().enumerate() {
        let group = Group::Behaviour(index);
        lines.push(format!("behaviour {} {}", group_name(group), parts(program, group, declared)));
    }
    lines.extend(program.invariants.iter().map(invariant));
    lines
}

fn joined<T>(items: impl IntoIterator<Item = T>, glue: &str, show: impl Fn(T) -> String) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(glue)
}

pub fn list<T>(items: impl IntoIterator<Item = T>, show: impl Fn(T) -> String) -> String {
    joined(items, ", ", show)
}

fn tuple<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    if let [only] = items { show(only) } else { format!("({})", list(items, show)) }
}

fn braced(lines: impl IntoIterator<Item = String>) -> String {
    let inside = joined(lines, "", |line| format!("\n{line}").replace('\n', "\n    "));
    if inside.is_empty() { "{}".to_owned() } else { format!("{{{inside}\n}}") }
}

pub fn group_name(group: Group) -> String {
    match group {
        Group::Everyone => "entities".to_owned(),
        Group::Controller(index) => format!("Kind{index}"),
        Group::Behaviour(index) => format!("Habit{index}"),
        Group::Pool(index) => format!("Pool{index}"),
    }
}

pub fn type_name(of: &Type) -> String {
    match of {
        Type::Flags => "Mask".to_owned(),
        Type::RefTo(group) => format!("ref {}", group_name(*group)),
        Type::Enum(declared) => declared.name.to_owned(),
        Type::Struct(declared) => declared.name.to_owned(),
        Type::Function(it) => {
            format!("fn({}){}", list(it.parameters, type_name), results(it.results))
        }
        _ => format!("{of:?}").to_lowercase(),
    }
}

fn type_declaration(of: &Type) -> Option<String> {
    match of {
        Type::Enum(declared) => {
            let member = |(position, &(name, number)): (usize, &(&str, i32))| {
                let implied = declared.members[..position].last().map_or(0, |last| last.1 + 1);
                if number == implied { name.to_owned() } else { format!("{name} = {number}") }
            };
            let members = list(declared.members.iter().enumerate(), member);
            Some(format!("enum {} {{ {members} }}", declared.name))
        }
        _ if *of == VECTOR => None,
        _ => {
            let members = list(of.members(), |it| format!("{}: {}", it.name, shape_name(it.shape)));
            Some(format!("struct {} {{ {members} }}", type_name(of)))
        }
    }
}

/// The blocks that declare an owner's fields.
fn fields(program: &Program, owner: Group, keyword: &str) -> Vec<String> {
    let own = Vec::from_iter(program.fields[FIRST_FIELD..].iter().filter(|it| it.owner == owner));
    let blocks = own.chunk_by(|one, next| one.is_packed == next.is_packed).map(|fields| {
        let packed = if fields[0].is_packed { "packed " } else { "" };
        format!("{packed}{keyword} {{ {} }}", list(fields, |field| typed(field)))
    });
    blocks.collect()
}

pub fn parameters(types: &[Type]) -> String {
    list(types.iter().enumerate(), |(index, of)| format!("p{index}: {}", type_name(of)))
}

fn results(types: &[Type]) -> String {
    if types.is_empty() { String::new() } else { format!(" -> {}", tuple(types, type_name)) }
}

fn shape_name(shape: Shape<'_>) -> String {
    let lengths = shape.dimensions.iter().rev();
    lengths.fold(type_name(&shape.of), |inner, length| format!("[{inner}; {length}]"))
}

fn typed(variable: &Variable) -> String {
    format!("{}: {}", variable.name, shape_name(variable.shape()))
}

fn global(variable: &Variable) -> String {
    let keyword = format!("{:?}", variable.home).to_lowercase();
    match variable.home {
        Home::Option => format!("option {};", variable.name),
        Home::Param | Home::Const => {
            let value = constant(variable.shape(), &variable.initial);
            format!("{keyword} {} = {value};", typed(variable))
        }
        _ => format!("{keyword} {};", typed(variable)),
    }
}

fn constant(shape: Shape<'_>, words: &[i32]) -> String {
    if !shape.dimensions.is_empty() {
        let row = shape.element();
        return format!("[{}]", list(words.chunks(row.words()), |words| constant(row, words)));
    }
    if !shape.of.is_struct() {
        return literal(shape.of, words[0]);
    }
    // The members go backward, and most that are zero are left out.
    let members = shape.of.members().iter().enumerate().rev().filter_map(|(index, member)| {
        let words = &words[shape.of.words_before(index)..][..member.shape.words()];
        let is_shown = index == 0 || words.iter().any(|&word| word != 0);
        is_shown.then(|| format!("{}: {}", member.name, constant(member.shape, words)))
    });
    format!("{} {{ {} }}", type_name(&shape.of), list(members, |member| member))
}

fn function((index, function): (usize, &Function)) -> String {
    let keyword = match function {
        Function { is_export: true, .. } => "export fn",
        Function { is_task: true, .. } => "task",
        _ => "fn",
    };
    let this = function.this.filter(|_| function.declares_self);
    let this = this.map(|group| format!("self: {}", type_name(&group.ref_type())));
    let parameters = function.parameters.iter().map(|parameter| typed(parameter));
    let parameters = list(this.into_iter().chain(parameters), |parameter| parameter);
    let (results, most) = (results(&function.results), most(function.most_calls));
    format!("{keyword} function{index}({parameters}){results}{most} {}", block(&function.body))
}

fn pool_name(program: &Program, index: usize) -> Option<String> {
    (index != program.default_pool).then(|| group_name(Group::Pool(index)))
}

fn heading(program: &Program, controller: &Controller) -> String {
    let mut clauses = vec![format!("= {}", joined(&controller.kinds, " | ", u16::to_string))];
    if !controller.behaviours.is_empty() {
        let names = list(&controller.behaviours, |&index| group_name(Group::Behaviour(index)));
        clauses.push(format!(": {names}"));
    }
    clauses.extend(pool_name(program, controller.pool).map(|name| format!("in {name}")));
    clauses.extend(controller.most.map(|most| format!("max {most}")));
    // They may come in any order.
    let turns = controller.states.len() % clauses.len();
    clauses.rotate_left(turns);
    clauses.join(" ")
}

fn parts(program: &Program, group: Group, controller: &Controller) -> String {
    let part = |name, body: &Block| (!body.is_empty()).then(|| format!("{name} {}", block(body)));
    let mut parts = fields(program, group, "fields");
    parts.extend(part("before", &controller.before));
    for (condition, state) in &controller.reactions {
        parts.push(format!("on {} => State{};", expression(condition), state.0));
    }
    for State { name, number, body } in &controller.states {
        let name = name.map_or("_".to_owned(), |name| format!("State{}", name.0));
        let number = number.map(|number| format!(" = {number}")).unwrap_or_default();
        parts.push(format!("state {name}{number} {}", block(body)));
    }
    parts.extend(part("after", &controller.after));
    braced(parts)
}

fn invariant(invariant: &Invariant) -> String {
    let quirk = if invariant.is_quirk { "quirk " } else { "" };
    let over = invariant.each.as_ref().map(each).unwrap_or_default();
    format!("{quirk}invariant {:?} {over} {{ {} }}", invariant.name, tail(&invariant.condition))
}
