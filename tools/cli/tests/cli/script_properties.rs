//! Dump and patch on random cartridges, whose scripts and lists overlap and may be broken.

use camwheel_compiler::Source;
use camwheel_games::ssa::level_text;
use camwheel_games::ssa::scripts::{dump::dump, patch::patch};
use camwheel_runtime::ssa::{Cartridge, Level};
use camwheel_tests::cartridge::{BASE, CartridgeImage};
use camwheel_vm::level_script::{Address, Opcode, Record, SpawnEntry, SpawnType};
use fastrand::Rng;

const RECORDS: Address = BASE.plus(0x1000);
const LISTS: Address = BASE.plus(0x2000);

fn random_image(random: &mut Rng) -> CartridgeImage {
    let address = |random: &mut Rng, base: Address, step: usize| match random.u8(..16) {
        0 => Address(random.u32(..)),
        1 => base.plus(random.usize(..200)),
        2 => RECORDS.plus(4 * random.usize(..100)),
        _ => base.plus(step * random.usize(..30)),
    };
    let word = |random: &mut Rng| {
        [0, 0, random.u32(..9), random.u32(..600), random.u32(..)][random.usize(..5)]
    };
    let starts = [(); 2].map(|()| [(); 4].map(|()| address(random, RECORDS, Record::SIZE)));
    let mut image = CartridgeImage::new(&starts);
    for index in 0..40 {
        let record = Record {
            opcode: Opcode::from_word(
                [1, 1, 10, random.u32(..12), random.u32(..12)][random.usize(..5)],
            ),
            pointer: address(random, LISTS, SpawnEntry::SIZE),
            argument: word(random),
            unused: word(random),
            interval: word(random),
        };
        let [x, y, type_index, heading] = [(); 4].map(|()| word(random) as u16);
        let entry = SpawnEntry { x: x as i16, y: y as i16, type_index, heading };
        image
            .put_records(RECORDS.plus(index * Record::SIZE), &[record])
            .put(LISTS.plus(index * SpawnEntry::SIZE), &entry.to_bytes())
            .put_spawn_type(
                index,
                SpawnType { kind: random.u16(200..220), ..SpawnType::default() },
            );
    }
    image
}

/// What a text says, wherever its lists lie and however they are shared.
fn meaning(cartridge: &Cartridge<'_>, text: &str) -> Vec<(u16, Record, Option<Vec<SpawnEntry>>)> {
    let scripts = cartridge.scripts(Level::new(1).unwrap());
    let types = level_text::TypeNames::new((0..).map_while(|index| scripts.spawn_type(index).ok()));
    let text = level_text::parse(Source::new("text", text), &types, &[4, 4]).unwrap();
    let text = &text.levels[0];
    let steps =
        text.scripts.iter().flat_map(|script| script.steps.iter().map(|step| (script.id.0, step)));
    steps
        .map(|(id, step)| (id, step.record, step.list.map(|list| text.lists[list].clone())))
        .collect()
}

/// Deletes, copies or changes some of the lines that neither open nor close anything.
fn edit(random: &mut Rng, text: &str) -> String {
    let is_fixed =
        |line: &str| ["{", "}", "level", " end", " exit"].iter().any(|part| line.contains(part));
    let edit_line = |line: &str| match random.u8(..12) {
        _ if is_fixed(line) => line.to_owned(),
        0 => String::new(),
        1 if random.bool() => line.repeat(2),
        2..5 => line.replace("heading 0x0", "heading 0x1").replace("open", "lock"),
        _ => line.to_owned(),
    };
    text.split_inclusive('\n').map(edit_line).collect()
}

#[test]
fn a_dump_patches_to_the_same_bytes_and_an_edit_changes_only_what_it_says() {
    let [first, second] = [1, 2].map(|number| Level::new(number).unwrap());
    let (mut in_place, mut appended) = (0, 0);
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let image = random_image(random);
        let old = Cartridge::new(&image.bytes).unwrap();
        let text = dump(old.scripts(first), first).unwrap();
        assert!(
            patch(&old, Source::new("text", &text)).unwrap().bytes == image.bytes,
            "seed {seed}"
        );

        let edited = edit(random, &text);
        let patched = patch(&old, Source::new("text", &edited)).unwrap();
        let new = Cartridge::new(&patched.bytes).unwrap();
        assert_eq!(
            meaning(&new, &dump(new.scripts(first), first).unwrap()),
            meaning(&old, &edited),
            "seed {seed}"
        );
        assert_eq!(
            dump(new.scripts(second), second).unwrap(),
            dump(old.scripts(second), second).unwrap(),
            "seed {seed}"
        );
        appended += patched.changes.iter().filter(|change| change.is_appended).count();
        in_place += patched.changes.iter().filter(|change| !change.is_appended).count();
    }
    assert!(in_place > 20 && appended > 20, "{in_place} in place, {appended} appended");
}
