//! The level-script machine, on any records. Its groups match a separate count, a refused call changes nothing, and
//! every state survives being encoded.

#![no_main]

use arbitrary::Arbitrary;
use camwheel_fuzz::Value;
use camwheel_vm::level_script::{
    Address, Group, Host, Machine, Memory, MoverCommand, MoverId, Opcode, Record, Rejection,
    ScriptId, Scripts, Spawn, SpawnType, Tag,
};

const BASE: Address = Address(0x0800_0000);

#[derive(Arbitrary, Debug)]
struct Case {
    starts: [Pointer; 4],
    /// An opcode, a list, an argument and an interval.
    records: Vec<(Value, Pointer, Value, Value)>,
    lists: Vec<[Value; 4]>,
    steps: Vec<Step>,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Pointer {
    Record(u8),
    Entry(u8),
    Offset(Value),
}

#[derive(Arbitrary, Debug)]
enum Step {
    Frames { count: u8, ticks: u8 },
    Start(Value),
    Enter { sector: Value, flags: u16 },
    Defeat(Value),
    FreeSlots(u8),
    Reset,
}

struct Counter {
    free_slots: u8,
    /// By a tag's low byte.
    members: [u8; 256],
}

impl Host for Counter {
    fn spawn(&mut self, spawn: &Spawn) -> Option<i16> {
        self.free_slots = self.free_slots.checked_sub(1)?;
        if spawn.tag.script().is_none() {
            let members = &mut self.members[usize::from(spawn.tag.0 as u8)];
            *members = members.wrapping_add(1);
        }
        Some(0)
    }

    fn command_mover(&mut self, _: MoverCommand, _: MoverId) {}
}

impl Case {
    fn address(&self, pointer: Pointer) -> Address {
        let (records, entries) = (self.records.len(), self.lists.len());
        BASE.plus(match pointer {
            Pointer::Record(index) => usize::from(index) % (records + 1) * Record::SIZE,
            Pointer::Entry(index) => {
                records * Record::SIZE + usize::from(index) % (entries + 1) * size_of::<[u16; 4]>()
            }
            Pointer::Offset(offset) => offset.0 as u32 as usize,
        })
    }

    fn bytes(&self) -> Vec<u8> {
        let records = self.records.iter().flat_map(|&(opcode, list, argument, interval)| {
            let (pointer, argument, interval) =
                (self.address(list), argument.0 as u32, interval.0 as u32);
            let opcode = Opcode::from_word(opcode.0 as u32);
            Record { pointer, argument, interval, ..Record::new(opcode) }.to_bytes()
        });
        let halves = self.lists.as_flattened().iter();
        records.chain(halves.flat_map(|half| (half.0 as u16).to_le_bytes())).collect()
    }
}

fn perform(
    step: &Step,
    machine: &mut Machine,
    scripts: &Scripts<'_>,
    host: &mut Counter,
) -> Result<(), Rejection> {
    match *step {
        Step::Frames { count, ticks } => {
            (0..=count % 16).for_each(|_| _ = machine.run_frame(scripts, ticks, host));
        }
        Step::Start(id) => machine.start(scripts, ScriptId(id.0 as u16))?,
        Step::Enter { sector, flags } => machine.enter(scripts, sector.0 as u16, flags)?,
        Step::Defeat(tag) => {
            let tag = Tag(tag.0 as u16);
            machine.defeat(tag)?;
            if let Some(group) = tag.group() {
                let members = &mut host.members[usize::from(group.number())];
                *members = members.wrapping_sub(1);
            }
        }
        Step::FreeSlots(count) => host.free_slots = count,
        Step::Reset => {
            machine.reset();
            host.members[1..].fill(0);
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    let (bytes, types) = (case.bytes(), [[1; SpawnType::SIZE]; 12]);
    let starts = case.starts.map(|start| case.address(start).0.to_le_bytes());
    let scripts = Scripts::new(Memory::new(BASE, &bytes), &starts, &types);
    let (mut machine, mut host) = (Machine::new(), Counter { free_slots: 2, members: [0; 256] });
    machine.start(&scripts, ScriptId(1)).unwrap();
    for step in &case.steps {
        let before = machine.clone();
        if perform(step, &mut machine, &scripts, &mut host).is_err() {
            assert_eq!(machine, before);
        }
        let mut words = Vec::new();
        machine.encode(|word| words.push(word));
        assert_eq!(Machine::decode(&mut words.into_iter()).as_ref(), Ok(&machine));
    }
    let counted = |number| Group::new(number).map_or(machine.group_zero(), |it| machine.group(it));
    assert_eq!(Vec::from_iter((0..256).map(counted)), host.members);
});
