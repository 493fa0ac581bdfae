//! LuaJIT, with its JIT off or on. mlua links one Lua a binary, so it lives in the crate `luajit`, which the first sample
//! builds and starts. That process times its own frame loop, and ends when this one closes its input.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::engine::{Engine, Entry, Sample};
use crate::workload::Workload;

static RUNNER: Mutex<Option<Child>> = Mutex::new(None);

pub enum LuaJit {
    Off,
    On,
}

impl Engine for LuaJit {
    fn name(&self) -> &'static str {
        match self {
            Self::Off => "luajit-off",
            Self::On => "luajit-on",
        }
    }

    fn entries(&self) -> &'static [Entry] {
        match self {
            Self::Off => &Entry::ALL,
            Self::On => &[Entry::Batched],
        }
    }

    fn run(&self, workload: Workload, entry: Entry, frames: u32) -> Result<Sample> {
        const STOPPED: &str = "the LuaJIT executable did not build, or has stopped";
        let mut runner = RUNNER.lock().ok().context(STOPPED)?;
        let runner = match &mut *runner {
            Some(runner) => runner,
            absent => absent.insert(start()?),
        };
        let (input, output) = runner.stdin.as_mut().zip(runner.stdout.as_mut()).context(STOPPED)?;
        writeln!(input, "{} {} {} {frames}", self.name(), workload.name(), entry.name())
            .context(STOPPED)?;
        let mut answer = String::new();
        BufReader::new(output).read_line(&mut answer)?;
        let (nanoseconds, checksum) = answer.trim_end().split_once(' ').context(STOPPED)?;
        Ok(Sample { time: Duration::from_nanos(nanoseconds.parse()?), checksum: checksum.parse()? })
    }
}

fn start() -> Result<Child> {
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    Command::new(env!("CARGO"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["run", "--quiet", "--locked", "--manifest-path", "luajit/Cargo.toml"])
        .args(["--target-dir", "target", "--profile", profile])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start cargo to build the LuaJIT executable")
}
