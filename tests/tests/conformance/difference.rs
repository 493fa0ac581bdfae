//! Finding where two JSON values part.

use serde_json::Value;

/// The path to the first difference and both values there, such as `.frames[2].slot: expected 4, got 5`.
pub fn first(expected: Option<&Value>, actual: Option<&Value>) -> Option<String> {
    match (expected, actual) {
        _ if expected == actual => None,
        (Some(Value::Array(expected)), Some(Value::Array(actual))) => {
            (0..expected.len().max(actual.len())).find_map(|index| {
                Some(format!("[{index}]{}", first(expected.get(index), actual.get(index))?))
            })
        }
        (Some(Value::Object(expected)), Some(Value::Object(actual))) => expected
            .keys()
            .chain(actual.keys())
            .find_map(|key| Some(format!(".{key}{}", first(expected.get(key), actual.get(key))?))),
        _ => {
            let show = |value: Option<&Value>| value.map_or("nothing".to_owned(), Value::to_string);
            Some(format!(": expected {}, got {}", show(expected), show(actual)))
        }
    }
}
