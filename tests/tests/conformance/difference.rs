//! Finding where two JSON values part.

use serde_json::Value;

/// The key whose numbers have a tolerance of their own.
const SCORE_KEY: &str = "score_loss";

/// The absolute differences that are let pass. Everything but numbers is compared exactly.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub numbers: Option<f64>,
    pub score: Option<f64>,
}

impl Tolerance {
    fn under(self, key: &str) -> Self {
        Self { numbers: self.score.filter(|_| key == SCORE_KEY).or(self.numbers), ..self }
    }

    fn allows(self, expected: &Value, actual: &Value) -> bool {
        match (self.numbers, expected.as_f64(), actual.as_f64()) {
            (Some(limit), Some(expected), Some(actual)) => (expected - actual).abs() <= limit,
            _ => false,
        }
    }
}

/// The path to the first difference and both values there, such as `.frames[2].slot: expected 4, got 5`.
pub fn first(
    expected: Option<&Value>,
    actual: Option<&Value>,
    tolerance: Tolerance,
) -> Option<String> {
    match (expected, actual) {
        _ if expected == actual => None,
        (Some(expected), Some(actual)) if tolerance.allows(expected, actual) => None,
        (Some(Value::Array(expected)), Some(Value::Array(actual))) => {
            (0..expected.len().max(actual.len())).find_map(|index| {
                let rest = first(expected.get(index), actual.get(index), tolerance)?;
                Some(format!("[{index}]{rest}"))
            })
        }
        (Some(Value::Object(expected)), Some(Value::Object(actual))) => {
            expected.keys().chain(actual.keys()).find_map(|key| {
                let rest = first(expected.get(key), actual.get(key), tolerance.under(key))?;
                Some(format!(".{key}{rest}"))
            })
        }
        _ => {
            let show = |value: Option<&Value>| value.map_or("nothing".to_owned(), Value::to_string);
            Some(format!(": expected {}, got {}", show(expected), show(actual)))
        }
    }
}
