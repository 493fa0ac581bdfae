//! The level-script machine, step by step, under a host that only counts free slots.

use camwheel_tests::Result;
use camwheel_vm::level_script::{
    Address, Host, Machine, Memory, MoverCommand, MoverId, Particle, ScriptId, Scripts, Spawn,
    SpawnType, Tag,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Case;

const POOL_SLOTS: u32 = 100;

#[derive(Deserialize)]
struct Input {
    base: u32,
    image: String,
    scripts: Vec<u32>,
    types: Vec<[u16; 4]>,
    fallback_z: i16,
    steps: Vec<Vec<Value>>,
}

struct Recorder {
    free_slots: u32,
    floor: i16,
    fallback_z: i16,
    events: Vec<Value>,
}

impl Host for Recorder {
    fn spawn(&mut self, spawn: &Spawn) -> Option<i16> {
        self.free_slots = self.free_slots.checked_sub(1)?;
        let Spawn { kind, state, x, y, facing, tag, animation, period } = *spawn;
        self.events.push(json!(["spawn", {
            "type": kind, "state": state, "x": x, "y": y, "z": self.floor, "facing": facing,
            "tag": tag.0, "animation": animation, "period": period,
        }]));
        Some(self.floor)
    }

    fn command_mover(&mut self, command: MoverCommand, mover: MoverId) {
        self.events.push(json!([command.name(), mover.0]));
    }

    fn particle(&mut self, Particle { x, y, z }: Particle) {
        self.events.push(json!(["particle", Particle::KIND, x, y, z.unwrap_or(self.fallback_z)]));
    }
}

pub fn run(case: &Case) -> Result<Value> {
    let input: Input = case.input()?;
    let image = hex::decode(&input.image)?;
    let starts: Vec<[u8; 4]> = input.scripts.iter().map(|start| start.to_le_bytes()).collect();
    let mut types = [[0; SpawnType::SIZE]; SpawnType::COUNT];
    for (stored, &[kind, state, animation, period]) in types.iter_mut().zip(&input.types) {
        *stored = SpawnType { kind, state, animation, period }.to_bytes();
    }
    let scripts = Scripts::new(Memory::new(Address(input.base), &image), &starts, &types);

    let mut machine = Machine::new();
    let mut host = Recorder {
        free_slots: POOL_SLOTS,
        floor: 0,
        fallback_z: input.fallback_z,
        events: Vec::new(),
    };
    let mut results = Vec::new();
    for step in &input.steps {
        let (name, arguments) = step.split_first().ok_or("an empty step")?;
        let number = u16::deserialize;
        let mut result = Value::Null;
        match (name.as_str(), arguments) {
            (Some("start"), [id]) => {
                result = machine.start(&scripts, ScriptId(number(id)?)).is_ok().into()
            }
            (Some("enter"), [sector, flags]) => {
                result = machine.enter(&scripts, number(sector)?, number(flags)?).is_ok().into();
            }
            (Some("defeat"), [tag]) => result = machine.defeat(Tag(number(tag)?)).is_ok().into(),
            (Some("free_slots"), [count]) => host.free_slots = u32::deserialize(count)?,
            (Some("floor"), [height]) => host.floor = i16::deserialize(height)?,
            (Some("reset"), []) => machine.reset(),
            (Some("frame"), [ticks]) => {
                let faulted =
                    machine.run_frame(&scripts, u8::deserialize(ticks)?, &mut host).is_err();
                result = frame_result(&machine, input.base, std::mem::take(&mut host.events));
                if faulted {
                    result["fault"] = true.into();
                    results.push(result);
                    break;
                }
            }
            _ => return Err(format!("unknown step {}", json!(step)).into()),
        }
        results.push(result);
    }
    let groups: Vec<(u16, u8)> =
        machine.groups().map(|(group, count)| (group.number(), count)).collect();
    Ok(json!({ "results": results, "groups": groups, "group_zero": machine.group_zero() }))
}

fn frame_result(machine: &Machine, base: u32, events: Vec<Value>) -> Value {
    let offsets =
        machine.threads().iter().map(|thread| i64::from(thread.record.0) - i64::from(base));
    let mut result = json!({ "events": events, "pcs": Vec::from_iter(offsets) });
    if machine.exit_requested() {
        result["exit_toggle"] = u8::from(machine.exit_toggle()).into();
    }
    result
}
