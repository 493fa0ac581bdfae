//! Prints a generated program as `.ctl`, with only the parentheses that Rust's precedence needs.

use std::fmt;

use super::externs::EXTERNS;
use super::tree::{
    Block, Call, Callee, Case, Controller, Each, Expression, FIRST_FIELD, FLAGS, Form, Function,
    Header, Home, Invariant, Patterns, Place, Program, Statement, Type, Variable,
};

const COMPARISON: u8 = 3;
const CAST: u8 = 10;
const PREFIX: u8 = 11;
const SUFFIX: u8 = 12;

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        declarations(&self.program).iter().try_for_each(|text| writeln!(out, "{text}"))
    }
}

fn declarations(program: &Program) -> Vec<String> {
    let flags = list(FLAGS, |(name, bit)| format!("{name} = {bit:#X}"));
    let mut lines = vec![
        format!("use math;\npool {};\nflags Mask: u16 {{ {flags} }}", program.capacity),
        match program.schedule {
            "" => String::new(),
            name => format!("schedule {name};"),
        },
        format!("entity {{ {} }}", list(&program.fields[FIRST_FIELD..], |field| typed(field))),
    ];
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
    lines.extend(program.controllers.iter().enumerate().map(controller));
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

pub fn type_name(of: &Type) -> String {
    if *of == Type::Flags { "Mask".to_owned() } else { format!("{of:?}").to_lowercase() }
}

pub fn parameters(types: &[Type]) -> String {
    list(types.iter().enumerate(), |(index, of)| format!("p{index}: {}", type_name(of)))
}

fn results(types: &[Type]) -> String {
    if types.is_empty() { String::new() } else { format!(" -> {}", tuple(types, type_name)) }
}

fn typed(variable: &Variable) -> String {
    let lengths = variable.dimensions.iter().rev();
    let of = lengths.fold(type_name(&variable.of), |inner, length| format!("[{inner}; {length}]"));
    format!("{}: {of}", variable.name)
}

fn global(variable: &Variable) -> String {
    let keyword = format!("{:?}", variable.home).to_lowercase();
    match variable.home {
        Home::Option => format!("option {};", variable.name),
        Home::Param | Home::Const => {
            let value = table(variable.of, &variable.dimensions, &variable.initial);
            format!("{keyword} {} = {value};", typed(variable))
        }
        _ => format!("{keyword} {};", typed(variable)),
    }
}

fn table(of: Type, dimensions: &[usize], words: &[i32]) -> String {
    let Some((length, inner)) = dimensions.split_first() else { return literal(of, words[0]) };
    format!("[{}]", list(words.chunks(words.len() / length), |row| table(of, inner, row)))
}

fn function((index, function): (usize, &Function)) -> String {
    let export = if function.is_export { "export " } else { "" };
    let parameters = list(&function.parameters, |parameter| typed(parameter));
    let (results, body) = (results(&function.results), block(&function.body));
    format!("{export}fn function{index}({parameters}){results} {body}")
}

fn controller((index, controller): (usize, &Controller)) -> String {
    let part = |name, body: &Block| (!body.is_empty()).then(|| format!("{name} {}", block(body)));
    let mut implied = 0;
    let states = controller.states.iter().map(|(number, body)| {
        let Some(number) = number.map(u32::from) else { return format!("state _ {}", block(body)) };
        let value = if number == implied { String::new() } else { format!(" = {number}") };
        implied = number + 1;
        format!("state State{number}{value} {}", block(body))
    });
    let (before, after) = (part("before", &controller.before), part("after", &controller.after));
    let parts = braced(before.into_iter().chain(states).chain(after));
    format!("controller Kind{index} = {} {parts}", joined(&controller.kinds, " | ", u16::to_string))
}

fn invariant(invariant: &Invariant) -> String {
    let quirk = if invariant.is_quirk { "quirk " } else { "" };
    let over = invariant.each.as_ref().map(each).unwrap_or_default();
    format!("{quirk}invariant {:?} {over} {{ {} }}", invariant.name, tail(&invariant.condition))
}

fn kinds(controller: Option<usize>) -> String {
    controller.map_or("entities".to_owned(), |index| format!("Kind{index}"))
}

fn each(each: &Each) -> String {
    format!("for {} in {}", each.variable.name, kinds(each.controller))
}

fn block(statements: &Block) -> String {
    braced(statements.iter().map(statement))
}

fn statement(step: &Statement) -> String {
    match step {
        // The annotation is left out wherever the value implies it.
        Statement::Let(variable, value) if variable.of == value.of && is_scalar_read(value) => {
            format!("let {} = {};", variable.name, expression(value))
        }
        Statement::Let(variable, value) => {
            format!("let {} = {};", typed(variable), expression(value))
        }
        Statement::LetElse(variable, value, leave) => {
            format!("let {} = {} else {};", variable.name, operand(value, SUFFIX), block(leave))
        }
        Statement::Call(variables, called) if variables.is_empty() => format!("{};", call(called)),
        Statement::Call(variables, called) => {
            format!("let {} = {};", tuple(variables, |it| it.name.clone()), call(called))
        }
        Statement::Assign(target, value) => format!("{} = {};", place(target), expression(value)),
        Statement::Update(target, method @ ("set" | "clear"), value) => {
            format!("{}.{method}({});", place(target), expression(value))
        }
        Statement::Update(target, operator, value) => {
            format!("{} {operator}= {};", place(target), expression(value))
        }
        Statement::Scope { is_quirk: true, body } => format!("quirk \"known\" {}", block(body)),
        Statement::Scope { body, .. } => block(body),
        Statement::If(arms, last) => {
            let arms = joined(arms, " else ", |(condition, body)| {
                format!("if {} {}", expression(condition), block(body))
            });
            if last.is_empty() { arms } else { format!("{arms} else {}", block(last)) }
        }
        Statement::Match(subject, arms, last) => selection(subject, arms, last, block),
        Statement::Loop(head, body) => format!("{} {}", header(head), block(body)),
        Statement::Break => "break;".to_owned(),
        Statement::Continue => "continue;".to_owned(),
        Statement::Return(values) if values.is_empty() => "return;".to_owned(),
        Statement::Return(values) => format!("return {};", tuple(values, expression)),
        Statement::Goto(state) => format!("goto State{state};"),
        Statement::Become(state) => format!("become State{state};"),
        Statement::Wait(updates) => format!("wait {};", expression(updates)),
        Statement::WaitUntil(condition) => format!("wait until {};", expression(condition)),
        Statement::Release(entity) => format!("release({});", expression(entity)),
        Statement::Emit(event, values) => {
            format!("emit event{event}({});", list(values, expression))
        }
        Statement::Assert(condition, message) => {
            format!("assert({}, {message:?});", expression(condition))
        }
        Statement::Stop(outcome) => format!("stop {outcome:?};"),
    }
}

fn is_scalar_read(value: &Expression) -> bool {
    matches!(&value.form, Form::Read(place) if place.indices.len() == place.variable.dimensions.len())
}

fn header(header: &Header) -> String {
    match header {
        Header::Range { variable, bounds: [first, last], inclusive, limit } => {
            let dots = if *inclusive { "..=" } else { ".." };
            let limit = limit.map(|limit| format!(" max {limit}")).unwrap_or_default();
            format!(
                "for {} in {}{dots}{}{limit}",
                variable.name,
                expression(first),
                expression(last)
            )
        }
        Header::While(condition, limit) => format!("while {} max {limit}", expression(condition)),
        Header::Each(over) => each(over),
    }
}

fn selection<T>(
    subject: &Expression,
    arms: &[(Patterns, T)],
    last: &T,
    show: impl Fn(&T) -> String,
) -> String {
    let pattern = |&(first, last): &(i64, i64)| {
        if first == last { first.to_string() } else { format!("{first}..={last}") }
    };
    let arms = arms
        .iter()
        .map(|(patterns, arm)| format!("{} => {},", joined(patterns, " | ", pattern), show(arm)));
    format!(
        "match {} {}",
        expression(subject),
        braced(arms.chain([format!("_ => {},", show(last))]))
    )
}

fn through(entity: Option<&Expression>) -> String {
    entity.map(|entity| operand(entity, SUFFIX) + ".").unwrap_or_default()
}

fn place(place: &Place) -> String {
    let indices = joined(&place.indices, "", |index| format!("[{}]", expression(index)));
    format!("{}{}{indices}", through(place.owner.as_deref()), place.variable.name)
}

fn call(call: &Call) -> String {
    let name = match call.callee {
        Callee::Function(index) => format!("function{index}"),
        Callee::Extern(index) => format!("host{index}"),
    };
    format!("{}{name}({})", through(call.receiver.as_deref()), list(&call.arguments, expression))
}

fn literal(of: Type, word: i32) -> String {
    match of {
        Type::Bool => (word != 0).to_string(),
        Type::Ref => "none".to_owned(),
        Type::Flags => {
            let members = FLAGS.iter().filter(|(_, bit)| word & bit != 0);
            joined(members, " | ", |(name, _)| format!("Mask.{name}"))
        }
        // Six places are the fewest that always round back to the same 65536th.
        Type::Fixed => format!("{:.6}", f64::from(word) / 65536.0),
        Type::U32 => format!("{word:#X}"),
        _ => word.to_string(),
    }
}

fn precedence(value: &Expression) -> u8 {
    match value.form {
        Form::Binary("||", _) => 1,
        Form::Binary("&&", _) => 2,
        Form::Binary("|", _) => 4,
        Form::Binary("^", _) => 5,
        Form::Binary("&", _) => 6,
        Form::Binary("<<" | ">>", _) => 7,
        Form::Binary("+" | "-", _) => 8,
        Form::Binary("*" | "/" | "%", _) => 9,
        Form::Binary(..) => COMPARISON,
        Form::Cast(..) => CAST,
        Form::Unary(..) | Form::Literal(..0) | Form::If(_) | Form::Match(..) | Form::Block(..) => {
            PREFIX
        }
        _ => SUFFIX,
    }
}

fn operand(value: &Expression, least: u8) -> String {
    let text = expression(value);
    if precedence(value) < least { format!("({text})") } else { text }
}

/// An expression where a statement could begin, and would end at its first closing brace.
fn tail(value: &Expression) -> String {
    let text = expression(value);
    let begins_braced = ["if ", "match ", "{"].iter().any(|start| text.starts_with(start));
    if begins_braced && precedence(value) < PREFIX { format!("({text})") } else { text }
}

fn expression(value: &Expression) -> String {
    match &value.form {
        Form::Literal(word) => literal(value.of, *word),
        Form::This => "self".to_owned(),
        Form::Frame => "frame".to_owned(),
        Form::Read(source) => place(source),
        Form::Array(elements) => format!("[{}]", list(elements, expression)),
        Form::Repeat(element, length) => format!("[{}; {length}]", expression(element)),
        Form::Unary(operator, inner) => format!("{operator}{}", operand(inner, PREFIX)),
        Form::Binary(operator, sides) => {
            let own = precedence(value);
            let left = operand(&sides[0], own + u8::from(own == COMPARISON));
            format!("{left} {operator} {}", operand(&sides[1], own + 1))
        }
        Form::Cast(inner, to) => format!("{} as {}", operand(inner, CAST), type_name(to)),
        Form::Builtin("has", sides) => {
            format!("{}has({})", through(sides.first()), expression(&sides[1]))
        }
        Form::Builtin(name, arguments) => format!("{name}({})", list(arguments, expression)),
        Form::Count(controller) => format!("count({})", kinds(*controller)),
        Form::Call(called) => call(called),
        Form::If(parts) => {
            let [condition, first, second] = &**parts;
            format!(
                "if {} {{ {} }} else {{ {} }}",
                expression(condition),
                tail(first),
                tail(second)
            )
        }
        Form::Match(subject, arms, last) => selection(subject, arms, last, tail),
        Form::Block(statements, last) => {
            braced(statements.iter().map(statement).chain([tail(last)]))
        }
    }
}
