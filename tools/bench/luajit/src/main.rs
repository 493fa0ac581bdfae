//! Runs workloads on LuaJIT for the main executable, which starts this one.
//!
//! Each line of input, `ENGINE WORKLOAD ENTRY FRAMES`, is answered with `NANOSECONDS CHECKSUM`.

#![allow(dead_code, reason = "the shared files also serve the other engines")]

#[path = "../../src/engine.rs"]
mod engine;
mod flavour;
#[path = "../../src/host.rs"]
mod host;
mod jit;
#[path = "../../src/engines/lua.rs"]
mod lua;
#[path = "../../src/shots.rs"]
mod shots;
#[path = "../../src/workload.rs"]
mod workload;

use std::io;

use anyhow::{Context, Result, bail};

use crate::engine::{Engine, Entry};
use crate::workload::Workload;

const ENGINES: [&dyn Engine; 2] = [&lua::LinkedLua, &jit::Jit];

fn main() -> Result<()> {
    for request in io::stdin().lines() {
        let request = request?;
        let [engine, workload, entry, frames] = request.split(' ').collect::<Vec<_>>()[..] else {
            bail!("expected `ENGINE WORKLOAD ENTRY FRAMES`, but found `{request}`");
        };
        let engine = ENGINES.into_iter().find(|known| known.name() == engine);
        let engine = engine.context("the engine must be `luajit-off` or `luajit-on`")?;
        let entry = Entry::ALL.into_iter().find(|known| known.name() == entry);
        let entry = entry.context("the entry must be `each` or `batched`")?;
        let sample = engine.run(Workload::named(workload)?, entry, frames.parse()?)?;
        println!("{} {}", sample.time.as_nanos(), sample.checksum);
    }
    Ok(())
}
