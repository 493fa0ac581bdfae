//! What the conformance vectors cannot see: quirk reports, the kinds of fault, and the encoding.

extern crate std;

use std::{vec, vec::Vec};

use proptest::{collection, prelude::*, test_runner::RngSeed};

use super::*;

const BASE: Address = Address(0x0800_0000);
const TYPES: [[u8; 8]; 65] = [[0; 8]; 65];
const END: Record = Record::new(Opcode::End);

#[derive(Default)]
struct Quirks(Vec<(Quirk, Address)>);

impl Host for Quirks {
    fn spawn(&mut self, _: &Spawn) -> Option<i16> {
        Some(0)
    }
    fn command_mover(&mut self, _: MoverCommand, _: MoverId) {}
    fn quirk(&mut self, quirk: Quirk, record: Address) {
        self.0.push((quirk, record));
    }
}

/// An image with a three-entry spawn list at its base, then records. Each record is the start of a script.
struct Level {
    bytes: Vec<u8>,
    starts: Vec<[u8; 4]>,
}

impl Level {
    fn new(type_index: u16, records: &[Record]) -> Self {
        let entry = SpawnEntry { x: 1, y: 1, type_index, heading: 0 };
        let mut bytes =
            [entry, entry, entry, SpawnEntry::default()].map(SpawnEntry::to_bytes).concat();
        let mut starts = Vec::new();
        for record in records {
            starts.push(BASE.plus(bytes.len()).0.to_le_bytes());
            bytes.extend(record.to_bytes());
        }
        Self { bytes, starts }
    }

    fn scripts(&self) -> Scripts<'_> {
        Scripts::new(Memory::new(BASE, &self.bytes), &self.starts, &TYPES)
    }

    /// Starts each list's scripts before a frame of its own, and gives the quirks met.
    fn play(&self, frames: &[&[u16]]) -> Result<Vec<(Quirk, Address)>, Fault> {
        let (mut machine, mut quirks) = (Machine::new(), Quirks::default());
        for ids in frames {
            ids.iter().for_each(|&id| machine.start(&self.scripts(), ScriptId(id)).unwrap());
            machine.run_frame(&self.scripts(), 1, &mut quirks)?;
        }
        Ok(quirks.0)
    }
}

fn record(opcode: Opcode, argument: u32) -> Record {
    Record { pointer: BASE, argument, ..Record::new(opcode) }
}

fn encoded(machine: &Machine) -> Vec<u32> {
    let mut words = Vec::new();
    machine.encode(|word| words.push(word));
    words
}

#[test]
fn stale_scratch_is_reported_once_and_only_where_it_skips_a_set_up() {
    use Opcode::{Delay, Nothing, Spawn};
    for (moved, heir, expected) in [
        (Delay, Delay, Some(Quirk::StaleDelay)),
        (Spawn, Spawn, Some(Quirk::StaleSpawn)),
        (Delay, Spawn, None),
        (Spawn, Delay, None),
    ] {
        let level =
            Level::new(0, &[record(Nothing, 0), END, record(moved, 1), END, record(heir, 2), END]);
        let heir = level.scripts().address(ScriptId(5)).unwrap();
        let quirks = level.play(&[&[1, 3], &[], &[5], &[], &[]]).unwrap();
        assert_eq!(quirks, Vec::from_iter(expected.map(|quirk| (quirk, heir))));
    }
}

#[test]
fn only_an_untriggered_low_byte_of_zero_is_reported_as_group_zero() {
    for (tag, reported) in [(0, true), (0x200, true), (0x100, false), (1, false)] {
        let quirks = Level::new(0, &[record(Opcode::Spawn, tag)]).play(&[&[1]]).unwrap();
        assert_eq!(matches!(quirks[..], [(Quirk::GroupZero, _)]), reported, "tag {tag}");
    }
}

#[test]
fn each_guard_has_its_own_fault() {
    let fault = |level: Level| level.play(&[&[1]]).err().map(|fault| fault.kind);
    let spawn_from = |pointer| Level::new(0, &[Record { pointer, ..record(Opcode::Spawn, 1) }]);
    let start_at =
        |address: Address| Level { starts: vec![address.0.to_le_bytes()], ..Level::new(0, &[]) };

    assert_eq!(fault(Level::new(63, &[record(Opcode::Spawn, 1)])), None);
    assert_eq!(
        fault(Level::new(64, &[record(Opcode::Spawn, 1)])),
        Some(FaultKind::NoSuchSpawnType(64))
    );
    assert_eq!(fault(Level::new(0, &[record(Opcode::Wait, 256)])), None);
    assert_eq!(
        fault(Level::new(0, &[record(Opcode::Wait, 257)])),
        Some(FaultKind::NoSuchGroup(257))
    );
    assert_eq!(fault(spawn_from(BASE.plus(1))), Some(FaultKind::MisalignedEntry(BASE.plus(1))));
    assert_eq!(fault(spawn_from(BASE.plus(44))), None);
    assert_eq!(fault(spawn_from(BASE.plus(46))), Some(FaultKind::EntryOutsideImage(BASE.plus(46))));
    assert_eq!(fault(start_at(BASE.plus(2))), Some(FaultKind::MisalignedRecord));
    assert_eq!(fault(start_at(BASE.plus(12))), None);
    assert_eq!(fault(start_at(BASE.plus(16))), Some(FaultKind::RecordOutsideImage));
    assert_eq!(fault(start_at(Address(0))), Some(FaultKind::RecordOutsideImage));
}

#[test]
fn the_encoding_is_pinned() {
    static FRESH: Machine = Machine::new();
    assert_eq!(encoded(&FRESH), [0, 0, 0]);

    let (level, mut machine) = (Level::new(0, &[record(Opcode::Spawn, 13)]), Machine::new());
    machine.enter(&level.scripts(), 33, 0x101).unwrap();
    machine.run_frame(&level.scripts(), 1, &mut Quirks::default()).unwrap();
    let first_run = [0x0040_000F, 0x0010_0001, 0x0800_0020, 0x0800_0008, 13, 2];
    assert_eq!(encoded(&machine), [&first_run[..], &[1, 0x100], &[0]].concat());
}

#[test]
fn the_decoder_names_what_it_refuses() {
    for (words, error) in [
        (&[0, 0][..], DecodeError::Truncated),
        (&[1, 0, 0, 0], DecodeError::NotCanonical),
        (&[0, 0, 1 << 29, 1], DecodeError::NotCanonical),
        (&[1, 1 << 26, 0, 0], DecodeError::NotCanonical),
        (&[1, 6 << 20, 0, 0], DecodeError::TooManyThreads),
        (&[1, 3, 0, 0], DecodeError::ImpossibleMode),
        (&[1, 4, 0, 0], DecodeError::ImpossibleMode),
        (&[1, 1 << 25, 0, 0], DecodeError::ToggleWithoutExit),
    ] {
        assert_eq!(Machine::decode(&mut words.iter().copied()), Err(error), "{words:x?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn stored_forms_survive_a_round_trip(opcode in 0..12_u8, mut record: [u8; 20], entry: [u8; 8]) {
        record[..4].copy_from_slice(&[opcode, 0, 0, 0]);
        prop_assert_eq!(Record::from_bytes(&record).to_bytes(), record);
        prop_assert_eq!(SpawnEntry::from_bytes(&entry).to_bytes(), entry);
        prop_assert_eq!(SpawnType::from_bytes(&entry).to_bytes(), entry);
    }

    #[test]
    fn every_state_reached_decodes_to_itself_and_to_nothing_else(
        records in collection::vec((1..=10_u32, prop_oneof![0..3_u32, any::<u32>()], 0..4_u32), 12),
        steps in collection::vec((0..16_u8, 0..14_u16, any::<u8>(), any::<usize>()), 60),
    ) {
        let records = Vec::from_iter(records.iter().map(|&(opcode, argument, interval)| {
            Record { interval, ..record(Opcode::from_word(opcode), argument) }
        }));
        let (level, mut machine) = (Level::new(0, &records), Machine::new());
        let scripts = level.scripts();
        for (step, id, byte, flipped_bit) in steps {
            match step {
                0 => machine.reset(),
                1 => _ = machine.defeat(Tag(byte.into())),
                2..=5 => _ = machine.enter(&scripts, byte.into(), Tag::TRIGGER | id),
                _ => _ = machine.run_frame(&scripts, byte, &mut Quirks::default()),
            }
            let mut words = encoded(&machine);
            prop_assert!(words.len() <= Machine::MAX_ENCODED_WORDS);
            prop_assert_eq!(Machine::decode(&mut words.iter().copied()), Ok(machine.clone()));

            let word = flipped_bit / 32 % words.len();
            words[word] ^= 1 << (flipped_bit % 32);
            if let Ok(other) = Machine::decode(&mut words.iter().copied()) {
                prop_assert!(words.starts_with(&encoded(&other)));
            }
        }
    }
}
