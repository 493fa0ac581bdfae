//! Doors and lifts, over bare heights.

use camwheel_runtime::ssa::{
    map::{Heights, SectorId},
    movers::{Mover, MoverFlags, Movers},
};
use camwheel_tests::Result;
use camwheel_vm::level_script::{MoverCommand, MoverId};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Case;

#[derive(Deserialize)]
struct Input {
    sectors: Vec<(i16, i16)>,
    movers: Vec<Record>,
    ops: Vec<Vec<Value>>,
}

#[derive(Deserialize)]
struct Record {
    sector: u16,
    flags: u16,
    lower: i16,
    upper: i16,
    speed: u16,
}

pub fn run(case: &Case) -> Result<Value> {
    let input: Input = case.input()?;
    let records = Vec::from_iter(input.movers.iter().map(
        |&Record { sector, flags, lower, upper, speed }| {
            let (sector, flags) = (SectorId(sector), MoverFlags::from_bits_retain(flags));
            Mover { sector, flags, lower, upper, speed }.to_bytes()
        },
    ));
    let mut heights = Heights::from_pairs(&input.sectors).ok_or("too many sectors")?;
    let mut movers = Movers::new();
    movers.load(&records, &mut heights)?;
    let initial = state(&movers, &heights);

    let mut results = Vec::new();
    for op in &input.ops {
        let mut sounds = Vec::new();
        let sound = |sound| sounds.push(sound);
        match op.as_slice() {
            [name, ticks] if name == "step" => {
                movers.step(&records, &mut heights, u8::deserialize(ticks)?, sound)
            }
            [name, front, back] if name == "use" => {
                // -1 stands for no sector.
                let [front, back] =
                    [front, back].map(|side| u16::deserialize(side).ok().map(SectorId));
                movers.use_line(&records, front, back, sound);
            }
            [name, mover] => {
                use MoverCommand::{Close, Lock, Open, Unlock};
                let command =
                    [Open, Close, Lock, Unlock].into_iter().find(|command| name == command.name());
                let command = command.ok_or_else(|| format!("unknown command {name}"))?;
                movers.command(&records, command, MoverId(u32::deserialize(mover)?), sound)?;
            }
            _ => return Err(format!("unknown op {op:?}").into()),
        }
        let mut result = state(&movers, &heights);
        result["sounds"] = json!(sounds);
        results.push(result);
    }
    Ok(json!({ "initial": initial, "results": results }))
}

fn state(movers: &Movers, heights: &Heights) -> Value {
    json!({
        "sectors": heights.pairs(),
        "flags": Vec::from_iter(movers.flags().iter().map(MoverFlags::bits)),
        "closing": Vec::from_iter(movers.closing().iter().map(|sector| sector.0)),
    })
}
