//! Runs workloads on LuaJIT for the main executable, which starts this one.
//!
//! Each line of input, `WORKLOAD ENTRY FRAMES`, is answered with `NANOSECONDS CHECKSUM`.

#![allow(dead_code, reason = "the shared files also serve the other engines")]

#[path = "../../src/engine.rs"]
mod engine;
mod flavour;
#[path = "../../src/host.rs"]
mod host;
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

fn main() -> Result<()> {
    for request in io::stdin().lines() {
        let request = request?;
        let [workload, entry, frames] = request.split(' ').collect::<Vec<_>>()[..] else {
            bail!("expected `WORKLOAD ENTRY FRAMES`, but found `{request}`");
        };
        let entry = Entry::ALL.into_iter().find(|known| known.name() == entry);
        let entry = entry.context("the entry must be `each` or `batched`")?;
        let sample = lua::LinkedLua.run(Workload::named(workload)?, entry, frames.parse()?)?;
        println!("{} {}", sample.time.as_nanos(), sample.checksum);
    }
    Ok(())
}
