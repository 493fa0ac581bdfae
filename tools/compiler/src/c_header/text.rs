//! Comments and numbers, as C spells them.

use camwheel_vm::ValueType;

use crate::bindings::harmless;

/// A comment and its line end, or nothing for a blank text. Nothing in the text can end it, nest in it or be a trigraph.
pub(super) fn comment(text: &str) -> String {
    let defuse = |line: &str| {
        let mut defused = String::new();
        for character in harmless(line).trim().chars() {
            if matches!(
                (defused.chars().last(), character),
                (Some('*'), '/') | (Some('/'), '*') | (Some('?'), '?')
            ) {
                defused.push(' ');
            }
            defused.push(character);
        }
        defused
    };
    match &text.trim().lines().map(defuse).collect::<Vec<_>>()[..] {
        [] => String::new(),
        lines => format!("/* {} */\n", lines.join("\n * ").replace(" \n", "\n")),
    }
}

/// A word, as a constant expression that is safe beside any operator.
pub(super) fn literal(value_type: ValueType, word: i32) -> String {
    match (value_type, word) {
        (ValueType::Bool, _) => (word != 0).to_string(),
        (ValueType::U32, _) => format!("{}u", word.cast_unsigned()),
        // C has no negative literals, and 2147483648 is not an `int32_t`.
        (_, i32::MIN) => "INT32_MIN".to_owned(),
        (_, ..0) => format!("({word})"),
        _ => word.to_string(),
    }
}

/// A string literal. Whatever could mean something else is written in octal.
pub(super) fn string(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'.' | b'_' | b'-' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
            char::from(byte).to_string()
        }
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

/// A function that the header defines, with `engine` as its first parameter.
pub(super) fn function(result: &str, name: &str, parameters: &[String], body: &[String]) -> String {
    let body: String = body.iter().map(|line| format!("    {line}\n")).collect();
    format!("static inline {result} {name}({}) {{\n{body}}}", after_engine(parameters))
}

pub(super) fn after_engine(parameters: &[String]) -> String {
    parameters.iter().fold("camwheel *engine".to_owned(), |list, next| format!("{list}, {next}"))
}
