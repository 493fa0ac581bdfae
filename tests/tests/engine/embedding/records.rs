//! Packed fields, a controller's own fields, structs and enums, through generated bindings.

use camwheel_compiler::{FileResolver, Source, bindings, compile};
use camwheel_runtime::{
    Budget, Context, Engine, Entity, Events, Fault, Fixed, Game, Interface, IntrinsicId, Program,
    Ref, SetupError, SymbolClass, Word, state_words,
};
use camwheel_tests::workspace_path;

mod towers {
    include!(concat!(env!("OUT_DIR"), "/towers.rs"));
}
use towers::{Declared, Event, Fields, Globals, Mode, Shot, Turret};

const SOURCE: &str = include_str!("../../../embedding/towers.ctl");

#[derive(Debug)]
struct Host;

impl towers::Intrinsics for Host {
    fn next(
        &mut self,
        _: &mut Context<'_>,
        mode: Mode,
        from_x: i16,
        from_y: i16,
    ) -> Result<(Mode, i16, i16), Fault> {
        let next = match mode {
            Mode::Idle => Mode::TakingAim,
            Mode::TakingAim => Mode::Firing,
            Mode::Firing | Mode::None => Mode::Idle,
        };
        Ok((next, from_y, from_x))
    }
}

impl Game for Host {
    fn interface(&self) -> Interface<'static> {
        towers::INTERFACE
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        towers::dispatch(self, intrinsic, context)
    }
}

/// The host, with the program after these replacements.
fn edited(edits: &[(&str, &str)]) -> Engine<'static, Host> {
    let text = edits.iter().fold(SOURCE.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    let source = Source::new(workspace_path("tests/embedding/towers.ctl").to_string_lossy(), text);
    let image = compile(source, &FileResolver::new()).unwrap_or_else(|it| panic!("{it}")).image;
    let program = Program::load(image.leak(), &Budget::UNLIMITED).unwrap();
    let words = vec![0; state_words(program.shape()) + towers::INTERFACE.link_words()];
    let mut engine = Engine::new(program, words.leak(), Host).unwrap();
    engine.start(&mut ()).unwrap();
    engine
}

/// Spawns an entity of a controller's last kind.
fn spawn(engine: &mut Engine<'static, Host>, controller: &str) -> Ref {
    let kinds = engine.program().symbols().filter(|it| it.class == SymbolClass::Controller);
    let kind = kinds.filter(|it| it.name() == controller).last().unwrap().index;
    engine.act(&mut (), |_, frame| frame.context().spawn(kind).unwrap().id())
}

fn entity<'a>(engine: &'a Engine<'_, Host>, id: Ref) -> Entity<'a> {
    engine.world().pool().entity(id).unwrap()
}

const PLACES: &[&[(&str, &str)]] = &[
    &[],
    &[("packed entity {", "packed entity { early: bool, earlier: u8,")],
    &[
        ("packed fields {", "packed fields { early: u8,"),
        ("controller Turret", "controller First {} controller Turret"),
    ],
    &[
        ("packed entity", "entity"),
        ("[bool; 300]", "[bool; 30]"),
        ("[299]", "[29]"),
        ("packed fields", "fields"),
    ],
    &[("    fields { speed", "    packed fields { speed"), ("7 | 9", "17 | 19")],
];

#[test]
fn host_and_program_see_each_others_values_wherever_the_program_has_them() {
    for edits in PLACES {
        let mut engine = edited(edits);
        let ids = [spawn(&mut engine, "Turret"), spawn(&mut engine, "Shot")];
        let (world, [tower, bullet]) = (engine.world(), ids.map(|id| entity(&engine, id)));
        assert!(Turret::of(world, bullet).is_none() && Shot::of(world, tower).is_none());
        let turret = Turret::of(world, tower).unwrap();
        tower.set_is_lit(true);
        tower.set_warmth(-100);
        tower.seen().fill_from([true; 400]);
        tower.marks().fill_from([1, -2, 3, -4, 5, -6]);
        tower.set_at_x_(-7);
        tower.set_at_y(8);
        tower.set_at_x(200);
        tower.set_mode(Mode::TakingAim);
        turret.set_gun(255);
        assert_eq!(turret.ammo().set(2, -300), Some(0));
        assert_eq!(turret.ammo().set(3, 1), None);
        turret.set_target_y(-1);
        Shot::of(world, bullet).unwrap().set_of(9);

        let mut events = Vec::new();
        let hear = |event: camwheel_runtime::Event<'_>| events.extend(Event::decode(event));
        engine.step(&mut Events(hear)).unwrap();
        assert_eq!(events, [Event::Moved { to_x: 8, to_y: -7, mode: Mode::Firing }], "{edits:?}");
        let (world, [tower, bullet]) = (engine.world(), ids.map(|id| entity(&engine, id)));
        let (turret, shot) = (Turret::of(world, tower).unwrap(), Shot::of(world, bullet).unwrap());
        assert_eq!((world.aim_x(), world.aim_y()), (-106, -301), "{edits:?}");
        assert_eq!((turret.gun(), turret.is_jammed(), turret.target_x()), (0, true, 0));
        assert_eq!((turret.entity().heat(), tower.at_x(), tower.mode()), (-100, 200, Mode::Firing));
        assert!(
            tower.marks().iter().eq([1, -2, 3, -4, 5, -6]) && turret.ammo().iter().eq([0, 0, -300])
        );
        assert_eq!((shot.speed(), shot.trail().get(1)), (Fixed::ONE, Some(9)));
    }
}

#[test]
fn what_the_program_lacks_is_zero_and_spoils_no_neighbour() {
    let mut engine = edited(&[("[bool; 300]", "[bool; 3]"), ("[299]", "[2]"), ("gun", "cannon")]);
    let id = spawn(&mut engine, "Turret");
    let (world, tower) = (engine.world(), entity(&engine, id));
    tower.seen().fill_from([true; 3]);
    let hash = engine.hash();
    let turret = Turret::of(world, tower).unwrap();
    turret.set_gun(9);
    tower.seen().fill_from([true; 300]);
    assert_eq!((tower.seen().set(3, true), tower.seen().set(300, true)), (Some(false), None));
    assert_eq!((turret.gun(), tower.seen().iter().filter(|&it| it).count()), (0, 3));
    assert_eq!(engine.hash(), hash);
    assert!(!Declared::TURRET_GUN.is_in(world) && Declared::TURRET_AMMO.is_in(world));
}

#[test]
fn a_program_may_not_pack_a_common_field_that_its_host_has_not() {
    #[derive(Debug)]
    struct Plain;
    impl Game for Plain {
        fn interface(&self) -> Interface<'static> {
            super::wide::INTERFACE
        }

        fn call(&mut self, _: IntrinsicId, _: &mut Context<'_>) -> Result<(), Fault> {
            Err(Fault::Internal)
        }
    }
    let is_narrow = |it: &&camwheel_runtime::Symbol<'_>| {
        it.class == SymbolClass::Field && it.value_type.bits() < 32
    };
    let field = super::wide::INTERFACE.0.iter().find(is_narrow).unwrap();
    let field = format!("{}: {}", field.name(), field.signature());
    let image = crate::hostless::image(&format!("packed entity {{ {field} }}"));
    let refused = Engine::new(crate::hostless::load(&image), &mut [0; 4000], Plain).err();
    let Some(SetupError::Interface(mismatch)) = refused else { panic!("{refused:?}") };
    let expected = format!("it has `packed field {field}` where the host has `field {field}`");
    assert!(mismatch.to_string().ends_with(&expected), "{mismatch}");
}

#[test]
fn an_enum_takes_any_word_and_a_modules_own_names_give_way() {
    assert_eq!([5, -1, 99].map(Mode::from_word), [Mode::Firing, Mode::None, Mode::Idle]);
    assert_eq!([Mode::from_number(1), Mode::from_number(99)], [Some(Mode::TakingAim), None]);
    assert_eq!((towers::USUAL, Mode::Shooting.to_word()), (Mode::Firing, 5));
    assert_eq!((towers::HOME_X, towers::HOME_Y), (3, -4));
    assert_eq!((towers::Mode_::Down.to_word(), towers::Turret_::Right.to_word()), (1, 1));
}

#[test]
fn bindings_name_256_common_fields() {
    let source = |fields: usize| {
        let declared = String::from_iter((0..fields).map(|n| format!("flag{n}: bool, ")));
        Source::new("many.ctl", format!("packed entity {{ {declared} }}"))
    };
    assert!(bindings(source(256), &FileResolver::new()).unwrap().contains("fn set_flag255"));
    let refusal = bindings(source(257), &FileResolver::new()).unwrap_err();
    assert!(refusal.is_limit() && refusal.to_string().contains("256 fields"), "{refusal}");
}
