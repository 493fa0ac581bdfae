//! Hosts written against generated bindings. `build.rs` generates those from the files in `embedding/`.

mod data;
mod growth;
mod manual;
mod names;
mod records;

pub(crate) use camwheel_runtime as renamed_runtime;
use camwheel_runtime::{
    Context, Engine, Events, Fault, Fixed, Game, Interface, IntrinsicId, Role, state_words,
};

use crate::hostless::program;

mod wide {
    include!(concat!(env!("OUT_DIR"), "/wide.rs"));
}
use wide::{Body, Event, Fields, Globals, Weapon};

const INTERFACE: &str = include_str!("../../embedding/wide.ctl");
const PROGRAM: &str = include_str!("../../embedding/wide_program.ctl");

#[derive(Debug)]
struct Host;

/// Intrinsics that give their arguments as the digits of a number, after a 9.
macro_rules! digits {
    ($($name:ident($($digit:ident),*))*) => {$(
        fn $name(&mut self, _: &mut Context<'_>, $($digit: i32),*) -> Result<i32, Fault> {
            Ok([9, $($digit),*].into_iter().fold(0, |number, digit| number * 10 + digit))
        }
    )*};
}

impl wide::Intrinsics for Host {
    digits! {
        zero() one(a) two(a, b) three(a, b, c) four(a, b, c, d) five(a, b, c, d, e)
        six(a, b, c, d, e, f) seven(a, b, c, d, e, f, g)
    }

    fn reverse(
        &mut self,
        _: &mut Context<'_>,
        a: bool,
        b: i8,
        c: u8,
        d: i16,
        e: u16,
        f: u32,
        g: Fixed,
        h: Body,
    ) -> Result<(Body, Fixed, u32, u16, i16, u8, i8, bool), Fault> {
        Ok((h, g, f, e, d, c, b, a))
    }

    fn ignite(&mut self, context: &mut Context<'_>) -> Result<(), Fault> {
        let this = context.this()?;
        this.set_body(this.body() & !Body::SOLID | Body::BURNING);
        Event::Tick.emit(context);
        Ok(())
    }

    fn refuse(&mut self, _: &mut Context<'_>, code: i32) -> Result<(), Fault> {
        Err(Fault::host_value("refused", code))
    }
}

impl Game for Host {
    fn interface(&self) -> Interface<'static> {
        wide::INTERFACE
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        wide::dispatch(self, intrinsic, context)
    }

    fn role(&self, kind: u16) -> Role {
        match kind {
            wide::DECORATION => Role::Passive,
            wide::MONSTER => Role::Required,
            _ => Role::Optional,
        }
    }
}

/// An engine that lives as long as the tests do, or why there is none.
fn try_engine<G: Game>(text: &str, game: G) -> Result<Engine<'static, G>, String> {
    let program = program(text);
    let words = vec![0; state_words(program.image().shape)];
    Engine::new(program, words.leak(), game).map_err(|error| error.to_string())
}

fn engine() -> Engine<'static, Host> {
    try_engine(&PROGRAM.replace("use \"wide.ctl\";", INTERFACE), Host).unwrap()
}

fn recorder(events: &mut Vec<Option<Event>>) -> Events<impl FnMut(camwheel_runtime::Event<'_>)> {
    Events(|event: camwheel_runtime::Event<'_>| events.push(Event::decode(event)))
}

#[test]
fn constants_keep_their_types_and_values() {
    assert_eq!(wide::GRAVITY, Fixed::from_num(-0.25));
    assert_eq!((wide::EVERYTHING, wide::LOWEST, wide::LOUD), (u32::MAX, i8::MIN, true));
    assert_eq!((Weapon::COLT, Weapon::ROCKET_LAUNCHER), (0_u8, 7));
    assert_eq!((wide::ABLAZE, wide::ABLAZE.bits()), (Body::SOLID | Body::BURNING, 0x8001_u16));
}

#[test]
fn intrinsics_get_their_arguments_in_order() {
    let mut engine = engine();
    engine.act(&mut (), wide::call_each).unwrap();
    let results: Vec<_> = engine.world().results().iter().collect();
    assert_eq!(results, [9, 91, 912, 9123, 91234, 912345, 9123456, 91234567]);
}

#[test]
fn every_type_crosses_an_export_an_intrinsic_and_an_event() {
    let (a, b, c, d, e, f) = (true, -128, 255, -32768, 65535, u32::MAX - 1);
    let (g, h) = (Fixed::from_num(-1.5), Body::from_bits_retain(0x8100));
    let (mut engine, mut events) = (engine(), Vec::new());
    let results = engine.act(&mut recorder(&mut events), |host, frame| {
        wide::echo(host, frame, a, b, c, d, e, f, g, h)
    });
    assert_eq!(results, Ok((h, g, b)));
    let report = Event::Report { a, b, c, d, e, f, g, h };
    engine.act(&mut recorder(&mut events), |_, frame| report.emit(&mut frame.context()));
    assert_eq!(
        events,
        [Some(report), None, Some(report)],
        "the program's own event is not decoded"
    );
}

#[test]
fn inputs_options_and_params_reach_the_program() {
    let mut engine = engine();
    let world = *engine.world();
    let mut score = || engine.act(&mut (), wide::score).unwrap();
    assert_eq!(score(), 65);
    world.set_hard_mode(true);
    assert_eq!(score(), 95);
    world.damage().fill_from([1, 2000]);
    world.set_bonus(300);
    world.set_stick(-7);
    assert_eq!(score(), 2293);
}

#[test]
fn a_refusal_and_a_missing_body_are_failures() {
    engine().act(&mut (), |host, frame| {
        assert_eq!(wide::fail(host, frame).unwrap_err().fault, Fault::host_value("refused", 42));
        assert!(frame.defines(wide::FAIL_EXPORT) && !frame.defines(wide::UNWRITTEN_EXPORT));
        let fault = wide::unwritten(host, frame).unwrap_err().fault;
        assert_eq!(fault, Fault::UndefinedExport(wide::UNWRITTEN_EXPORT));
    });
}

#[test]
fn fields_are_shared_and_a_passive_kind_does_not_run() {
    let (mut engine, mut events) = (engine(), Vec::new());
    let ids = engine.act(&mut (), |_, frame| {
        [1, wide::DECORATION, 9].map(|kind| frame.context().spawn(kind).unwrap().id())
    });
    let [torch, decoration, _] = ids.map(|id| engine.world().pool().entity(id).unwrap());
    torch.set_angle(0xC001);
    torch.set_body(Body::from_bits_retain(0x0101));
    torch.set_target(decoration.id());
    engine.step(&mut recorder(&mut events)).unwrap();
    assert_eq!(
        (torch.heading(), torch.body().bits(), torch.target()),
        (1, 0x8100, decoration.id())
    );
    assert_eq!(torch.trail().iter().collect::<Vec<_>>(), [0, 0, -3, 0]);
    assert_eq!((decoration.angle(), events), (0, vec![Some(Event::Tick)]));
}

#[test]
fn between_frames_nobody_is_self() {
    let mut engine = engine();
    engine.act(&mut (), |_, frame| frame.context().spawn(1).map(drop)).unwrap();
    engine.step(&mut ()).unwrap();
    assert_eq!(engine.act(&mut (), |_, frame| frame.context().this().err()), Some(Fault::NoEntity));
}

#[test]
fn a_required_kind_needs_a_controller() {
    let mut engine = engine();
    engine.act(&mut (), |_, frame| frame.context().spawn(wide::MONSTER).map(drop)).unwrap();
    assert_eq!(engine.step(&mut ()).unwrap_err().fault, Fault::NoController(wide::MONSTER));
}

#[test]
fn each_mismatch_names_its_difference() {
    for (from, to, message) in [
        (
            "angle: u16",
            "angle: i16",
            "it has `field angle: i16` where the host has `field angle: u16`",
        ),
        (
            "[[i8; 2]; 2]",
            "[i8; 4]",
            "it has `field trail: [i8; 4]` where the host has `field trail: [[i8; 2]; 2]`",
        ),
        (
            "input stick",
            "global stick",
            "it has `global stick: i8` where the host has `input stick: i8`",
        ),
        (
            "event tick;",
            "event tick(n: u8);",
            "it has `event tick(n: u8)` where the host has `event tick()`",
        ),
        (
            "zero() -> i32",
            "zero()",
            "it has `extern zero()` where the host has `extern zero() -> (i32)`",
        ),
        ("unwritten();", "unwritten(n: u8);", "where the host has `export unwritten()`"),
        (
            "export fn fail();",
            "export fn fail(); extern fn more();",
            "needs `extern more()`, which the host does not provide",
        ),
    ] {
        let refusal = try_engine(&INTERFACE.replace(from, to), Host).unwrap_err();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_failed_frame_or_export_has_no_snapshot_until_the_state_is_whole_again() {
    use camwheel_runtime::{ExportId, SnapshotError};

    let text = "global n: i32; start { let _ = spawn(A); } export fn crash() { n = 1 / (n - n); }
        controller A { state S { n += 1; assert(n != 2, \"two\"); } }";
    let program = program(text);
    let mut state = vec![0; state_words(program.shape())];
    let mut engine = Engine::new(program, &mut state, ()).unwrap();
    let snapshot = |engine: &Engine<'_, ()>| engine.snapshot(&mut [0; 8192]).map(<[u8]>::to_vec);
    engine.start(&mut ()).unwrap();
    engine.step(&mut ()).unwrap();
    let sound = snapshot(&engine).unwrap();

    engine.step(&mut ()).unwrap_err();
    assert_eq!(snapshot(&engine), Err(SnapshotError::AfterFailure));
    engine.restore(&sound).unwrap();
    assert_eq!(snapshot(&engine), Ok(sound));
    engine.act(&mut (), |game, frame| frame.call(game, ExportId(0), &[])).unwrap_err();
    assert_eq!(snapshot(&engine), Err(SnapshotError::AfterFailure));
}
