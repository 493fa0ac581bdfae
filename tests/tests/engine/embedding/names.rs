//! Bindings whose names Rust would trip over. That this file compiles is half of its test.

use camwheel_compiler::{FileResolver, Source, bindings};
use camwheel_runtime::{Context, Fault, Game, Interface, IntrinsicId, Ref};
use camwheel_tests::{read_text, workspace_path};

/// Public, so that an item without documentation is a warning.
#[deny(missing_docs)]
pub mod awkward {
    include!(concat!(env!("OUT_DIR"), "/awkward.rs"));
}
use awkward::{Event, Event_, Fields, Globals, Option_};

mod empty {
    include!(concat!(env!("OUT_DIR"), "/empty.rs"));
}

struct Host;

impl awkward::Intrinsics for Host {
    fn move_(&mut self, _: &mut Context<'_>, a: u8, b: u8, c: u8) -> Result<u8, Fault> {
        Ok(a * 100 + b * 10 + c)
    }

    fn clone(&mut self, _: &mut Context<'_>) -> Result<(u8, u8), Fault> {
        Ok((1, 2))
    }
}

impl Game for Host {
    fn interface(&self) -> Interface<'static> {
        awkward::INTERFACE
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        awkward::dispatch(self, intrinsic, context)
    }
}

#[test]
fn a_taken_name_gains_an_underscore() {
    assert_eq!((awkward::INTERFACE_, awkward::INTERFACE__, awkward::N1), (1, 2, Ref::NONE));
    assert_eq!([Event_::A, Event_::A_, Event_::N1].map(|flag| flag.bits()), [1, 2, -128]);
    assert_eq!((awkward::Self_::TYPE, awkward::Self_::SELF, awkward::Word_::LOW), (0, 1, -1));
    assert_ne!(Event::Decode_, Event::Some);

    let mut engine =
        super::try_engine(include_str!("../../../embedding/awkward.ctl"), Host).unwrap();
    engine.act(&mut (), |host, frame| {
        assert_eq!(awkward::dispatch_(host, frame, 1, 2, 3), Ok(123));
        let (world, entity) = (frame.world(), frame.context().spawn(1).unwrap().id());
        let entity = world.pool().entity(entity).unwrap();
        entity.set_type(1);
        entity.set_id(2);
        entity.set_x_(3);
        entity.set_set_x(4);
        entity.set_x__(5);
        entity.set_position(6);
        let read = [
            entity.type_(),
            entity.id_(),
            entity.x(),
            entity.set_x(),
            entity.x_(),
            entity.position(),
        ];
        assert_eq!(read, [1, 2, 3, 4, 5, 6]);
        world.set_seed_(7);
        world.set_totals(Option_::TOP);
        assert_eq!((world.seed(), world.totals_().bits()), (7, 1 << 31));
    });
}

#[test]
fn an_empty_interface_asks_for_nothing() {
    assert!(empty::INTERFACE.0.is_empty());
}

#[test]
fn an_example_in_a_comment_does_not_become_a_test() {
    let generated = include_str!(concat!(env!("OUT_DIR"), "/awkward.rs"));
    assert!(generated.contains("/// ```text\n") && generated.contains("/// nor is this"));
}

/// The generator keeps its own list of these methods, because the compiler cannot depend on the runtime.
#[test]
fn no_public_method_of_the_runtime_hides_an_accessor() {
    for (file, owner, declaration) in [
        ("runtime/src/entity.rs", "impl<'a> Entity<'a> {", "entity { NAME: [u8; 1] }"),
        ("runtime/src/world.rs", "impl<'a> World<'a> {", "global NAME: [u8; 1];"),
    ] {
        let source = read_text(&workspace_path(file)).unwrap();
        let (_, methods) = source.split_once(owner).unwrap();
        let methods = methods.lines().take_while(|line| *line != "}");
        let names = methods.filter_map(|line| line.trim().strip_prefix("pub ")?.split_once("fn "));
        let mut checked = 0;
        for name in names.filter_map(|(_, rest)| rest.split(['(', '<']).next()) {
            // The language keeps a few of these names for itself.
            let source = Source::new("test.ctl", declaration.replace("NAME", name));
            if let Ok(generated) = bindings(source, &FileResolver::new()) {
                assert!(
                    generated.contains(&format!("fn {name}_(self)")),
                    "add `{name}` to bindings/names.rs"
                );
                checked += 1;
            }
        }
        assert!(checked >= 7, "{file}");
    }
}
