//! The table of pools in an image, and in assembly text.

use super::{TURRETS, brawl, image, load};
use camwheel_compiler::{Source, assemble, disassemble, image_constants};
use camwheel_runtime::{Budget, LoadError, Program};
use camwheel_tests::mutants::written;
use camwheel_vm::image::Image;

fn assembled(text: &str) -> Result<Vec<u8>, String> {
    assemble(Source::new("test.asm", text)).map_err(|errors| errors.to_string())
}

#[test]
fn a_disassembly_gives_the_same_image() {
    let packed = "packed entity { a: bool, b: u8, c: [bool; 40], d: i16 }
        controller A { packed fields { p: bool, q: [u8; 5] } state S { self.p = self.c[self.b]; } }
        controller B { fields { p: i32 } packed fields { r: i8 } state S { self.kind = A; } }";
    for source in [TURRETS, &brawl("by_slot"), packed, "pool A 1; pool 2;", "controller A max 1 {}"]
    {
        let bytes = image(source);
        let text = disassemble(&load(&bytes));
        assert_eq!(assembled(&text), Ok(bytes), "{text}");
    }
}

#[test]
fn a_program_without_pools_has_no_table() {
    assert!(load(&image("pool 5; entity { x: i32 } controller A {}")).image().pools.is_empty());
}

#[test]
fn the_assembler_names_each_mistake() {
    let parts = |count| ".pool_part 1, 3\n".repeat(count);
    assert!(assembled(&parts(8)).is_ok());
    assert!(assembled(".pool_part 65534, 3\n.pool_part 1, 256").is_ok());
    for (text, mistake) in [
        (&*parts(9), "more than 8 pools"),
        (".pool_part 65534, 3\n.pool_part 2, 3", "does not fit the pool's slots"),
        (".pool_part 2, 3\n.pool 3", "`.pool` must be at most 2"),
        (".pool_part 2, 3\n.default_pool 1", "`.default_pool` must be at most 0"),
        (".pool_part 2, 3\n.field x: i32", "the fields need 4"),
        (".pool_part 2, 3\n.common_words 4", "`.common_words` must be at most 3"),
        (".pool_part 2, 3\n.version 1", "version 1 has one pool"),
        (".kinds 2", "this kind has no controller"),
        (".kinds 1, 1", "given twice"),
        (".kinds 1 in 1", "does not fit a pool's number"),
        (".kinds 1 max 0", "does not fit a `max`"),
        (".field a: u8 at 3 bit 4", "not aligned"),
        (".field a: u8 at 3 bit 8\n.field b: bool at 3 bit 15", "overlaps `a`"),
    ] {
        let errors =
            assembled(&format!("{text}\n.routine r\n.entry controller 1\nend")).unwrap_err();
        assert!(errors.contains(mistake), "{errors}");
    }
}

#[test]
fn a_table_that_claims_too_little_or_names_nothing_is_refused() {
    let bytes = assembled(
        ".pool_part 4, 5\n.pool_part 6, 3\n.kinds 1 max 2\n.kinds 3 in 1
        .routine a\n.entry controller 1\nframe r9\nend
        .routine b\n.entry controller 2\nend\n.routine c\n.entry controller 3\nend",
    )
    .unwrap();
    let image = Image::parse(&bytes).unwrap();
    let verify = |pools: &[u8]| {
        let bytes = written(&Image { pools, ..image });
        Program::load(&bytes, &Budget::UNLIMITED).map(|program| program.frame_instructions())
    };
    assert_eq!(verify(image.pools), Ok(2 * 2 + 2 + 6));
    // The header has 8 bytes, the pools 4 each from 8, the controllers 8 each from 16, and the kinds 4 each from 40.
    for (at, value, error) in [
        (0, 2, LoadError::BadSections),
        (2, 2, LoadError::BadSections),
        (2, 4, LoadError::BadSections),
        (8, 5, LoadError::BadSections),
        (10, 6, LoadError::BadSections),
        (6, 9, LoadError::BadSections),
        (16, 1, LoadError::BadPools),
        (20, 1, LoadError::BadPools),
        (28, 3, LoadError::BadPools),
        (32, 2, LoadError::BadPools),
        (40, 0, LoadError::BadPools),
        (42, 1, LoadError::BadPools),
        (42, 3, LoadError::BadPools),
    ] {
        let mut pools = image.pools.to_vec();
        pools[at] = value;
        assert_eq!(verify(&pools), Err(error), "byte {at}");
    }
    assert_eq!(verify(&image.pools[..48]), Err(LoadError::BadPools));
    assert_eq!(verify(&[image.pools, &[4, 0, 0, 0]].concat()), Err(LoadError::BadPools));
}

#[test]
fn the_constants_name_the_least_scheduler() {
    for (source, scheduler) in [
        ("controller A {}", "Scheduler::FAIR;"),
        ("controller A { fields { a: i32 } }", "Scheduler::FAIR.with_own_fields();"),
        (TURRETS, "Scheduler::FAIR.with_pools();"),
    ] {
        assert!(image_constants(&image(source)).unwrap().contains(scheduler), "{source}");
    }
}
