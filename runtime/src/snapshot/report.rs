//! What did not come through an edit as it was.

use core::fmt;

/// One line of the report on a snapshot that has been taken into an edited program. It shows as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change<'a> {
    /// What happened.
    pub what: Happening,
    /// The controller whose entities it happened to; empty if it is not about one.
    pub controller: &'a str,
    /// The variable, state or goal; empty if it is not about one.
    pub name: &'a str,
    /// The member of an enum or a flag set; empty if it is not about one.
    pub member: &'a str,
    /// How many entities it happened to; 0 if it is not about entities.
    pub entities: u16,
}

/// What a [`Change`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Happening {
    /// A field is gone, or one controller's entities no longer have it.
    DroppedField,
    /// A global, input, option or param is gone.
    DroppedGlobal,
    /// An array has shrunk, and the elements past its end are gone.
    DroppedElements,
    /// A variable had a flag set that is gone.
    DroppedFlag,
    /// A controller or one of its kinds is gone, so its entities are released.
    DroppedEntities,
    /// A goal that was pending is gone.
    DroppedGoal,
    /// A state is gone, so its entities begin state 0.
    DroppedState,
    /// A wait cannot go on, so its state starts again.
    RestartedState,
    /// A variable keeps the number of a member that is gone, since that is zero or has a new name.
    RenamedMember,
    /// A param or an option has this run's value, which is not the snapshot's.
    ChangedSetting,
    /// Entities that had no controller have one now.
    GainedController,
    /// Entities have other refs, which every variable of type `ref` has followed.
    MovedEntities,
    /// Controllers or states have other numbers, which a plain integer that holds one has not followed.
    Renumbered,
    /// A version 1 snapshot of another image has been taken word for word, since its state has the same shape.
    AssumedLayout,
}

impl Happening {
    /// Its name in JSON and in C.
    pub const fn name(self) -> &'static str {
        match self {
            Self::DroppedField => "dropped_field",
            Self::DroppedGlobal => "dropped_global",
            Self::DroppedElements => "dropped_elements",
            Self::DroppedFlag => "dropped_flag",
            Self::DroppedEntities => "dropped_entities",
            Self::DroppedGoal => "dropped_goal",
            Self::DroppedState => "dropped_state",
            Self::RestartedState => "restarted_state",
            Self::RenamedMember => "renamed_member",
            Self::ChangedSetting => "changed_setting",
            Self::GainedController => "gained_controller",
            Self::MovedEntities => "moved_entities",
            Self::Renumbered => "renumbered",
            Self::AssumedLayout => "assumed_layout",
        }
    }
}

impl<'a> Change<'a> {
    pub(super) fn new(what: Happening, name: &'a [u8]) -> Self {
        Self { what, controller: "", name: printable(name), member: "", entities: 0 }
    }

    pub(super) fn of(self, controller: &'a [u8], entities: u16) -> Self {
        Self { controller: printable(controller), entities, ..self }
    }

    pub(super) fn about(self, member: &'a [u8]) -> Self {
        Self { member: printable(member), ..self }
    }
}

/// Names come from a file that anybody may have written, and go to a terminal.
pub(super) fn printable(bytes: &[u8]) -> &str {
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    text.split(char::is_control).next().unwrap_or_default()
}

impl fmt::Display for Change<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { what, controller, name, member, entities } = *self;
        let owner = if controller.is_empty() { "" } else { "." };
        let name = format_args!("`{controller}{owner}{name}`");
        match what {
            Happening::DroppedField => write!(out, "dropped the field {name}"),
            Happening::DroppedGlobal => write!(out, "dropped {name}, which the program no longer has"),
            Happening::DroppedElements => write!(out, "dropped the end of {name}, which has shrunk"),
            Happening::DroppedFlag => write!(out, "dropped the flag `{member}` from {name}"),
            Happening::DroppedEntities => write!(out, "dropped every `{controller}` whose controller or kind is gone"),
            Happening::DroppedGoal => write!(out, "dropped the pending goal {name}"),
            Happening::DroppedState => write!(out, "restarted in state 0, since the state {name} is gone"),
            Happening::RestartedState => write!(out, "restarted the state {name}, whose waits have changed"),
            Happening::RenamedMember => write!(out, "kept the number of `{member}` in {name}, though that member is gone"),
            Happening::ChangedSetting => write!(out, "{name} has this run's value, and not the snapshot's"),
            Happening::GainedController => write!(out, "`{controller}` now runs a kind that had no controller"),
            Happening::MovedEntities => out.write_str("gave entities other refs, which the program's variables follow"),
            Happening::Renumbered => out.write_str(
                "controllers or states have other numbers; an integer variable that holds one keeps the old number",
            ),
            Happening::AssumedLayout => out.write_str(
                "took a version 1 snapshot word for word, since it names nothing and its state has the same shape",
            ),
        }?;
        match entities {
            0 => Ok(()),
            1 => out.write_str(" (1 entity)"),
            _ => write!(out, " ({entities} entities)"),
        }
    }
}
