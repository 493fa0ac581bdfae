//! Earthsiege's combat library. Every chassis reaches it through the game's file formats.

pub mod files;
pub mod geometry;
pub mod rules;
pub mod scenario;

use camwheel_tests::Result;
use serde::de::DeserializeOwned;
use serde_json::Value;

fn field<T: DeserializeOwned>(object: &Value, name: &str) -> Result<T> {
    Ok(T::deserialize(&object[name]).map_err(|error| format!("{name}: {error}"))?)
}
