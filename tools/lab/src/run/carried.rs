//! The report on a snapshot that has been taken into an edited program.

use std::fmt;

use camwheel_runtime::Change;
use serde::Serialize;

/// Something that did not come through as it was: a [`Change`] that owns its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Carried {
    /// The [name](camwheel_runtime::Happening::name) of what happened.
    pub what: &'static str,
    /// The controller whose entities it happened to.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub controller: String,
    /// The variable, state or goal.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The member of an enum or a flag set.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub member: String,
    /// How many entities it happened to; 0 if it is not about entities.
    pub entities: u16,
    /// All of that as a sentence.
    pub text: String,
}

impl From<Change<'_>> for Carried {
    fn from(change: Change<'_>) -> Self {
        let [controller, name, member] =
            [change.controller, change.name, change.member].map(str::to_owned);
        Self {
            what: change.what.name(),
            controller,
            name,
            member,
            entities: change.entities,
            text: change.to_string(),
        }
    }
}

impl fmt::Display for Carried {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}
