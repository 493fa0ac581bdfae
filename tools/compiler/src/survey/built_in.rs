//! What to say of the names that no program declares.

use super::{Definition, Sort};
use crate::check::{BUILT_IN_FUNCTIONS, FLAG_METHODS, parameters_of_built_in};

/// A built-in function, a method of flag sets, a field of every entity, or `frame`.
pub fn built_in(name: &str) -> Option<Definition> {
    let is_function = BUILT_IN_FUNCTIONS.contains(&name) || FLAG_METHODS.contains(&name);
    let parameters = if is_function { parameters_of_built_in(name) } else { &[] };
    let (sort, heading) = match name {
        "frame" => (Sort::Global, "frame: i32".to_owned()),
        "kind" => (Sort::Field, "entity.kind: u16".to_owned()),
        "state" => (Sort::Field, "entity.state: u8".to_owned()),
        _ => (Sort::Function, format!("{name}({})", parameters.join(", "))),
    };
    Some(Definition {
        name: name.to_owned(),
        sort,
        heading,
        documentation: summary(name)?.to_owned(),
        parameters: parameters.iter().map(|&parameter| parameter.to_owned()).collect(),
    })
}

fn summary(name: &str) -> Option<&'static str> {
    Some(match name {
        "abs" => "The number without its sign.",
        "alive" => "Whether the ref's entity still holds its slot.",
        "any" => "Whether the flag set has any of the bits.",
        "assert" => "A false condition is a fault.",
        "atan2" => {
            "The `u16` angle of a `fixed` vector, with 65536 to the turn. It needs `use math;`."
        }
        "bits" => "The raw word of a `fixed`.",
        "clamp" => "`min(max(value, least), most)`.",
        "clear" => "Takes the bits out of the flag set.",
        "cos" => "The cosine of a `u16` angle, as a `fixed`. It needs `use math;`.",
        "count" => "How many entities of these kinds are alive.",
        "dot" => "The dot product of two `Vec2`. It needs `use math;`.",
        "frame" => "The number of this frame, from 1.",
        "from_bits" => "The `fixed` that has this raw word.",
        "has" => "Whether the flag set has all of the bits.",
        "hypot" => "The length of a `fixed` vector. It needs `use math;`.",
        "kind" => "The number that chooses the entity's controller.",
        "len" => "How many elements an array has, members an enum, or bytes a `data`.",
        "length" => "The length of a `Vec2`. It needs `use math;`.",
        "lerp" => "`from + (to - from) * fraction`, rounded down.",
        "log" => {
            "Prints a line in the tools, with a value for each `{}`. A stripped image leaves it out."
        }
        "max" => "The greater of two numbers.",
        "min" => "The lesser of two numbers.",
        "random" => "A number from 0 to `bound` − 1.",
        "release" => "Frees the entity's slot.",
        "set" => "Adds the bits to the flag set.",
        "sign" => "−1, 0 or 1, of the same type.",
        "sin" => "The sine of a `u16` angle, as a `fixed`. It needs `use math;`.",
        "spawn" => {
            "A new entity, or `none` if its pool is full. `spawn(Kind { field: value })` sets fields too."
        }
        "sqrt" => "The square root, rounded down; 0 for a negative number.",
        "state" => "The number of the state that the entity's next update runs.",
        _ => return None,
    })
}

#[test]
fn every_built_in_function_is_described() {
    for name in BUILT_IN_FUNCTIONS.into_iter().chain(FLAG_METHODS) {
        assert!(built_in(name).is_some(), "{name}");
    }
}
