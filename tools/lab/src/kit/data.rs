//! A game's data, whatever its type.

use std::{any::Any, borrow::Cow, fmt, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, de::DeserializeOwned, ser};
use serde_json::{Value, json};

use crate::error::{Error, Result};

/// All of a game's data that a run never changes, such as a level. A replay stores it as JSON, under its tag.
#[derive(Clone, Debug)]
pub struct GameData {
    tag: Cow<'static, str>,
    content: Option<Arc<dyn Content>>,
}

trait Content: Any + fmt::Debug + Send + Sync {
    fn to_json(&self) -> serde_json::Result<Value>;
}

impl<T: Any + fmt::Debug + Send + Sync + Serialize> Content for T {
    fn to_json(&self) -> serde_json::Result<Value> {
        serde_json::to_value(self)
    }
}

impl GameData {
    /// For a game that needs none. The tag is its name.
    pub fn empty(tag: &'static str) -> Self {
        Self { tag: tag.into(), content: None }
    }

    /// `tag` says what sort of data it is, and no other game may use it.
    pub fn new(
        tag: &'static str,
        content: impl Any + fmt::Debug + Send + Sync + Serialize,
    ) -> Self {
        Self { tag: tag.into(), content: Some(Arc::new(content)) }
    }

    /// What sort of data it is.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// The data, if it has this type.
    pub fn get<T: Any>(&self) -> Option<&T> {
        (self.content.as_deref()? as &dyn Any).downcast_ref()
    }

    /// The data as a replay has stored it, read as this type.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(self.get::<Value>().unwrap_or(&Value::Null))
            .map_err(|error| Error::unable(format_args!("the replay is corrupt: {error}")))
    }

    fn to_json(&self) -> serde_json::Result<Value> {
        Ok(match self.content.as_deref() {
            Some(content) => json!({ self.tag(): content.to_json()? }),
            None => self.tag().into(),
        })
    }
}

impl PartialEq for GameData {
    fn eq(&self, other: &Self) -> bool {
        self.to_json().ok() == other.to_json().ok()
    }
}

impl Serialize for GameData {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        self.to_json().map_err(ser::Error::custom)?.serialize(out)
    }
}

/// It stays JSON until its kit [restores](super::Kit::restore) it.
impl<'de> Deserialize<'de> for GameData {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        let data = match Value::deserialize(from)? {
            Value::String(tag) => Some(Self { tag: tag.into(), content: None }),
            Value::Object(entries) if entries.len() == 1 => entries
                .into_iter()
                .next()
                .map(|(tag, content)| Self { tag: tag.into(), content: Some(Arc::new(content)) }),
            _ => None,
        };
        data.ok_or_else(|| de::Error::custom("`game` is neither a name nor one game's data"))
    }
}
