//! Prints statements and expressions, with only the parentheses that Rust's precedence needs.

use super::{braced, group_name, joined, list, tuple, type_name, typed};
use crate::generated::tree::{
    Argument, Block, Call, Callee, Each, Expression, Form, Header, Patterns, Place, Promise,
    Statement, Step,
};
use crate::generated::types::{FLAGS, Type};

const COMPARISON: u8 = 3;
const CAST: u8 = 10;
const PREFIX: u8 = 11;
const SUFFIX: u8 = 12;

pub fn each(each: &Each) -> String {
    format!("for {} in {}", each.variable.name, group_name(each.group))
}

pub fn block(statements: &Block) -> String {
    braced(statements.iter().map(statement))
}

fn statement(step: &Statement) -> String {
    match step {
        // The annotation is left out wherever the value implies it.
        Statement::Let(variable, value) if implies(value, variable.of) => {
            format!("let {} = {};", variable.name, expression(value))
        }
        Statement::Let(variable, value) => {
            format!("let {} = {};", typed(variable), expression(value))
        }
        Statement::LetElse(variable, value, leave) => {
            format!("let {} = {} else {};", variable.name, operand(value, CAST), block(leave))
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
        Statement::Goto(state) => format!("goto State{};", state.0),
        Statement::Become(state) => format!("become State{};", state.0),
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

fn implies(value: &Expression, of: Type) -> bool {
    let Form::Read(place) = &value.form else { return false };
    // The compiler may know the kind of a ref that is never assigned.
    let is_exact = of.group().is_none() || place.variable.promise == Promise::Nothing;
    is_exact && place.shape().dimensions.is_empty() && place.shape().of.widened() == of
}

pub fn most(limit: Option<usize>) -> String {
    limit.map(|limit| format!(" max {limit}")).unwrap_or_default()
}

fn header(header: &Header) -> String {
    match header {
        Header::Range { variable, bounds: [first, last], inclusive, limit } => {
            let dots = if *inclusive { "..=" } else { ".." };
            let limit = most(*limit);
            format!(
                "for {} in {}{dots}{}{limit}",
                variable.name,
                expression(first),
                expression(last)
            )
        }
        Header::While(Expression { form: Form::Literal(1), .. }, None) => "loop".to_owned(),
        Header::While(condition, limit) => {
            format!("while {}{}", expression(condition), most(*limit))
        }
        Header::Elements(variable, array) => format!("for {} in {}", variable.name, place(array)),
        Header::Values(variable, values) => {
            format!("for {} in [{}]", variable.name, list(values, expression))
        }
        Header::Each(over) => each(over),
    }
}

fn selection<T>(
    subject: &Expression,
    arms: &[(Patterns, T)],
    last: &T,
    show: impl Fn(&T) -> String,
) -> String {
    let pattern = |&(first, last): &(i64, i64)| match subject.of {
        Type::Enum(_) => literal(subject.of, first as i32),
        _ if first == last => first.to_string(),
        _ => format!("{first}..={last}"),
    };
    let arm = |patterns: &Patterns| joined(patterns, " | ", pattern);
    let rest = match subject.of {
        // Half of the matches on an enum spell out every member.
        Type::Enum(declared) if arms.len() % 2 == 1 => {
            let members = declared.members.iter().map(|it| (it.1.into(), it.1.into()));
            arm(&members.filter(|it| !arms.iter().any(|arm| arm.0.contains(it))).collect())
        }
        _ => "_".to_owned(),
    };
    let arms = arms.iter().map(|(patterns, body)| (arm(patterns), body)).chain([(rest, last)]);
    let arms = arms.map(|(patterns, body)| format!("{patterns} => {},", show(body)));
    format!("match {} {}", expression(subject), braced(arms))
}

fn through(entity: Option<&Expression>) -> String {
    entity.map(|entity| operand(entity, SUFFIX) + ".").unwrap_or_default()
}

fn place(place: &Place) -> String {
    let mut text = through(place.owner.as_deref()) + &place.variable.name;
    let mut shape = place.variable.shape();
    for step in &place.steps {
        text += &match step {
            Step::Index(index) => format!("[{}]", expression(index)),
            Step::Member(member) => format!(".{}", shape.of.members()[*member].name),
        };
        shape = step.apply(shape);
    }
    text
}

fn call(call: &Call) -> String {
    let name = match &call.callee {
        Callee::Function(index) => format!("function{index}"),
        Callee::Extern(index) => format!("host{index}"),
        Callee::Value(holder) => place(holder),
    };
    let argument = |Argument { name, value, .. }: &Argument| match name {
        Some(name) => labelled(name, value),
        None => expression(value),
    };
    format!("{}{name}({})", through(call.receiver.as_deref()), list(&call.arguments, argument))
}

fn labelled(name: &str, value: &Expression) -> String {
    format!("{name}: {}", expression(value))
}

pub fn literal(of: Type, word: i32) -> String {
    match of {
        Type::Bool => (word != 0).to_string(),
        Type::Function(_) if word != 0 => format!("function{}", word - 1),
        Type::Ref | Type::RefTo(_) | Type::Function(_) => "none".to_owned(),
        Type::Enum(declared) => {
            let member = declared.members.iter().find(|member| member.1 == word);
            format!("{}.{}", declared.name, member.expect("a literal is a member").0)
        }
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
        Form::Binary(..) | Form::IsKindOf(..) => COMPARISON,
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
pub fn tail(value: &Expression) -> String {
    let text = expression(value);
    let begins_braced = ["if ", "match ", "{"].iter().any(|start| text.starts_with(start));
    if begins_braced && precedence(value) < PREFIX { format!("({text})") } else { text }
}

pub fn expression(value: &Expression) -> String {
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
        Form::Count(group) => format!("count({})", group_name(*group)),
        Form::IsKindOf(kind, group) => format!("{} == {}", operand(kind, CAST), group_name(*group)),
        Form::Length(array) => format!("len({})", place(array)),
        Form::MemberCount(of) => format!("len({})", type_name(of)),
        Form::Record(given) => {
            let members =
                list(given, |(member, it)| labelled(value.of.members()[*member].name, it));
            format!("{} {{ {members} }}", type_name(&value.of))
        }
        Form::Member(whole, member) => {
            format!("{}.{}", operand(whole, SUFFIX), whole.of.members()[*member].name)
        }
        Form::Spawn(controller, given) => {
            let fields = list(given, |(field, it)| labelled(&field.name, it));
            format!("spawn(Kind{controller} {{ {fields} }})")
        }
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
