//! Mission counters, as a scenario writes them and a replay stores them.

use std::collections::BTreeMap;

use camwheel_lab::{Error, Result, kit::Table, suggestion};
use camwheel_runtime::{
    World,
    earthsiege::{self, bindings::Globals},
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Game;

/// The length of the global `mission_counters`.
const COUNTERS: u8 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Operation {
    Zero = 1,
    #[default]
    Add = 2,
    #[serde(rename = "store_1")]
    Store1 = 13,
    #[serde(rename = "store_2")]
    Store2,
    #[serde(rename = "store_3")]
    Store3,
    #[serde(rename = "store_4")]
    Store4,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Action {
    counter: u8,
    #[serde(default)]
    operation: Operation,
}

/// The key `groups`: each one's action, by its name.
pub(super) type Groups = BTreeMap<String, Action>;

/// What is counted when a HERC is put out of action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credit {
    /// Its number, from 1 in the order of the names, and its action.
    group: Option<(u8, Action)>,
    own: Option<Action>,
}

impl Credit {
    pub(super) fn new(group: Option<&str>, own: Option<Action>, groups: &Groups) -> Result<Self> {
        let find = |name: &str| {
            let found = (1..=u8::MAX).zip(groups).find(|(_, (known, _))| *known == name);
            found.map(|(number, (_, &action))| (number, action)).ok_or_else(|| {
                let hint = suggestion::hint(name, groups.keys().map(String::as_str));
                let hint = hint.as_deref().unwrap_or("the key `groups` names them");
                Error::wrong(format_args!("no group is named `{name}`; {hint}"))
            })
        };
        let group = group.map(find).transpose()?;
        match own
            .into_iter()
            .chain(group.map(|(_, action)| action))
            .find(|action| action.counter >= COUNTERS)
        {
            Some(Action { counter, .. }) => Err(Error::wrong(format_args!(
                "there is no counter {counter}: they are 0 to {}",
                COUNTERS - 1
            ))),
            None => Ok(Self { group, own }),
        }
    }

    pub(super) fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

impl From<Credit> for earthsiege::Credit {
    fn from(Credit { group, own }: Credit) -> Self {
        let native = |action: Option<Action>| {
            action.map_or(earthsiege::Action::NONE, |Action { counter, operation }| {
                earthsiege::Action { counter: counter.into(), operation: operation as i16 }
            })
        };
        let (group, group_action) = group.unzip();
        Self {
            group: group.unwrap_or(0),
            group_action: native(group_action),
            own_action: native(own),
        }
    }
}

/// The table `counters`, of those that the scenario uses. None if it uses none.
pub(super) fn report(game: &Game<'_>, world: &World<'_>) -> Option<Table> {
    let actions =
        game.hercs().flat_map(|(one, ..)| [one.credit.group_action, one.credit.own_action]);
    let used: Vec<i16> = actions.map(|action| action.counter).collect();
    let counters =
        (0..).zip(world.mission_counters().iter()).filter(|(counter, _)| used.contains(counter));
    let table = Table::new("counters", &["counter", "value"]);
    let table = counters
        .fold(table, |table, (counter, value)| table.with_row([json!(counter), json!(value)]));
    (!table.rows.is_empty()).then_some(table)
}
