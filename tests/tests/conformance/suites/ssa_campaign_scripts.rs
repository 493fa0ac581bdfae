//! The real scripts, read from a cartridge image and run as `camwheel script run` runs them.

use std::{num::NonZeroU32, sync::LazyLock};

use camwheel_games::ssa::scripts::stand_in::{self, DEFAULT_FRAME_LIMIT, Settings};
use camwheel_runtime::ssa::{Cartridge, Level};
use camwheel_tests::{Result, cartridge::CartridgeImage, original_data};
use camwheel_vm::level_script::ScriptId;
use serde::Deserialize;
use serde_json::Value;

use crate::Case;

static IMAGE: LazyLock<std::result::Result<CartridgeImage, String>> =
    LazyLock::new(|| original_data::script_cartridge().map_err(|error| error.to_string()));

#[derive(Deserialize)]
struct Input {
    level: u8,
    scripts: Vec<u16>,
    ticks: u8,
    lifetime: NonZeroU32,
}

pub fn run(case: &Case) -> Result<Value> {
    let Input { level, scripts, ticks, lifetime } = case.input()?;
    let cartridge = Cartridge::new(&IMAGE.as_ref().map_err(String::as_str)?.bytes)?;
    let level = Level::new(level).ok_or("no such level")?;
    let ids: Vec<ScriptId> = scripts.into_iter().map(ScriptId).collect();
    let settings = Settings { ticks, lifetime, frame_limit: DEFAULT_FRAME_LIMIT };
    let run = stand_in::run(cartridge.scripts(level), &ids, settings)?;
    match run.failure() {
        Some(failure) => Err(failure.into()),
        None => Ok(serde_json::to_value(run)?),
    }
}
