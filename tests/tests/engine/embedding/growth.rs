//! A host whose interface has grown runs the images that were built before it did.

use camwheel_compiler::{FileResolver, Source, compile, image_constants, strip};
use camwheel_lab::replay::Replay;
use camwheel_runtime::{
    BackEnd, Budget, Context, Engine, Events, Fault, Game, Interface, IntrinsicId, Program, Ref,
    SetupError, Symbol, SymbolClass, ValueType, state_words,
};
use camwheel_tests::{mutants::written, workspace_path};
use camwheel_vm::image::Image;

use super::try_engine;

mod young {
    include!(concat!(env!("OUT_DIR"), "/young.rs"));
}
mod grown {
    include!(concat!(env!("OUT_DIR"), "/grown.rs"));
}
mod translated {
    include!(concat!(env!("OUT_DIR"), "/walkers.rs"));
}
use grown::Declared;

static WALKERS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/walkers.cwi"));
const GROWN: &str = include_str!("../../../embedding/grown.ctl");

fn walkers() -> Program<'static> {
    Program::load(WALKERS, &Budget::UNLIMITED).unwrap()
}

/// One host's source, built against the bindings in `$bindings`.
macro_rules! host {
    ($module:ident, $bindings:ident, $($more:item)*) => {
        mod $module {
            use super::{*, $bindings::{self as bindings, Event, Fields, Globals}};

            #[derive(Debug)]
            pub struct Host;

            impl bindings::Intrinsics for Host {
                fn advance(&mut self, context: &mut Context<'_>, body: Ref) -> Result<i32, Fault> {
                    let (world, body) = (context.world(), context.entity(body)?);
                    body.set_x(body.x() + world.push() * world.steps().get(1).unwrap());
                    world.set_total(world.total() + 1);
                    Ok(body.x())
                }

                fn mark(&mut self, context: &mut Context<'_>, body: Ref, index: u8) -> Result<(), Fault> {
                    let mark = 40 + context.entity(body)?.marks().get(index.into()).unwrap();
                    context.entity(body)?.marks().set(index.into(), mark);
                    Event::Marked { mark }.emit(context);
                    Ok(())
                }

                $($more)*
            }

            impl Game for Host {
                fn interface(&self) -> Interface<'static> {
                    bindings::INTERFACE
                }

                fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
                    bindings::dispatch(self, intrinsic, context)
                }
            }

            /// Each event as the program numbers it and as the host decodes it, each hash, and the last snapshot.
            pub fn play(program: Program<'_>, words: &mut [i32]) -> (Vec<String>, Vec<u64>, Vec<u8>) {
                play_on(Engine::new(program, words, Host).unwrap())
            }

            pub fn play_on(mut engine: Engine<'_, Host, impl BackEnd>) -> (Vec<String>, Vec<u64>, Vec<u8>) {
                let (mut events, mut hashes) = (Vec::new(), Vec::new());
                let mut observer = Events(|event: camwheel_runtime::Event<'_>| {
                    events.push(format!("{} {:?}", event.id.0, Event::decode(event)))
                });
                engine.act(&mut observer, |host, frame| {
                    let x = bindings::double(host, frame, 50).unwrap();
                    bindings::place(host, frame, x).unwrap();
                });
                for frame in 1..=5 {
                    engine.world().set_push(frame);
                    engine.step(&mut observer).unwrap();
                    hashes.push(engine.hash().0);
                }
                (events, hashes, engine.snapshot(&mut [0; 8192]).unwrap().to_vec())
            }
        }
    };
}

host!(before, young,);
host!(
    after,
    grown,
    fn bounce(&mut self, _: &mut Context<'_>) -> Result<(), Fault> {
        Err(Fault::host("bounced"))
    }
);

#[test]
fn an_old_image_has_the_same_events_hashes_and_snapshot_in_the_same_words() {
    let then = before::play(walkers(), &mut [0; grown::STATE_WORDS]);
    assert_eq!(after::play(walkers(), &mut [0; grown::STATE_WORDS]), then);
    let mut words = [0; grown::STATE_WORDS];
    let engine = Engine::new(walkers(), &mut words, after::Host).unwrap();
    assert_eq!(after::play_on(engine.with_native(translated::Native).unwrap()), then);
    assert_eq!(then.0[..2], ["2 None", "0 Some(Moved { x: 102 })"]);
    assert_eq!(then.0.last().unwrap(), "1 Some(Marked { mark: 80 })");
}

#[test]
fn what_an_image_lacks_reads_as_its_default_and_takes_no_writes() {
    use grown::{Event, Fields, Globals};

    let mut words = [0; grown::STATE_WORDS];
    let mut engine = Engine::new(walkers(), &mut words, after::Host).unwrap();
    engine.restore(&before::play(walkers(), &mut [0; grown::STATE_WORDS]).2).unwrap();
    let (world, hash) = (*engine.world(), engine.hash());
    let walker = world.pool().live().next().unwrap();
    walker.set_shield(9);
    walker.trail().fill_from([9; 2]);
    assert_eq!([2, 3, 4].map(|index| walker.marks().set(index, 9)), [Some(0), Some(0), None]);
    world.set_hard(true);
    world.set_jump(true);
    world.set_lives(9);
    world.steps().set(2, 9);
    world.history().fill_from([9; 3]);
    assert_eq!(engine.hash(), hash);

    assert_eq!((walker.shield(), walker.place_x(), walker.sort()), (0, 112, 4));
    assert_eq!(Vec::from_iter(walker.marks().iter()), [0, 80, 0, 0]);
    assert_eq!(Vec::from_iter(walker.trail().iter()), [0, 0]);
    assert_eq!((world.hard(), world.jump(), world.lives(), world.total()), (false, false, 3, 3));
    assert_eq!(Vec::from_iter(world.steps().iter()), [1, 2, 30]);

    let mut heard = 0;
    let failure =
        engine.act(&mut Events(|_: camwheel_runtime::Event<'_>| heard += 1), |host, frame| {
            Event::Jumped { height: 1 }.emit(&mut frame.context());
            assert!(frame.defines(grown::PLACE_EXPORT) && !frame.defines(grown::RESET_EXPORT));
            grown::reset(host, frame).unwrap_err()
        });
    assert_eq!((heard, failure.fault), (0, Fault::UndefinedExport(grown::RESET_EXPORT)));
    assert!(engine.explain(failure).to_string().contains("`reset`"));
}

#[test]
fn a_host_can_ask_what_an_image_lacks() {
    let lacking = Vec::from_iter(grown::INTERFACE.lacking(&walkers()).map(|symbol| symbol.name()));
    let expected = "shield trail history jump hard lives jumped bounce reset";
    assert_eq!(lacking.join(" "), expected);

    let mut words = [0; grown::STATE_WORDS];
    let old = Engine::new(walkers(), &mut words, after::Host).unwrap();
    let new = try_engine(GROWN, after::Host).unwrap();
    for link in [Declared::SHIELD, Declared::LIVES, Declared::JUMPED, Declared::RESET] {
        assert!(!link.is_in(old.world()) && link.is_in(new.world()), "{link:?}");
    }
    for link in [Declared::X, Declared::STEPS, Declared::MOVED, Declared::PLACE] {
        assert!(link.is_in(old.world()), "{link:?}");
    }
}

#[test]
fn a_program_may_declare_only_the_intrinsics_that_it_calls() {
    let mut engine = try_engine("extern fn bounce(); start { bounce(); }", after::Host).unwrap();
    assert_eq!(engine.start(&mut ()).unwrap_err().fault, Fault::host("bounced"));
}

#[test]
fn an_array_may_only_gain_rows() {
    for marks in ["[u8; 5]", "[i8; 2]", "[[u8; 2]; 2]", "i8"] {
        let refusal = try_engine(&format!("entity {{ marks: {marks} }}"), after::Host).unwrap_err();
        let message = format!("`field marks: {marks}` where the host has `field marks: [u8; 4]`");
        assert!(refusal.contains(&message), "{refusal}");
    }
    // A whole variable may have become the first row.
    try_engine("entity { marks: u8 }", after::Host).unwrap();
}

#[test]
fn links_that_the_registers_cannot_hold_follow_the_state() {
    let mut image = Image::parse(WALKERS).unwrap();
    image.shape.registers = walkers().idle_registers().end as u8 - 1;
    let bytes = written(&image);
    let crowded = Program::load(&bytes, &Budget::UNLIMITED).unwrap();

    let mut words = vec![0; state_words(crowded.shape())];
    let then = before::play(crowded, &mut words);
    let Err(SetupError::TooFewWords { needed }) = Engine::new(crowded, &mut words, after::Host)
    else {
        panic!("the links found room")
    };
    assert!(needed <= words.len() + grown::INTERFACE.link_words());
    assert_eq!(after::play(crowded, &mut vec![0; needed]), then);
}

#[test]
fn a_host_that_reaches_fields_by_position_refuses_any_other() {
    const SYMBOLS: &[Symbol<'_>] =
        &[Symbol::variable(SymbolClass::Field, 3, "x", "i32", ValueType::I32, 1)];
    let check = |text: &str| {
        let image = compile(Source::new("test.ctl", text), &FileResolver::new()).unwrap().image;
        Interface(SYMBOLS).check(&Program::load(&image, &Budget::UNLIMITED).unwrap())
    };
    assert_eq!(check("entity { x: i32, y: i32 }"), Ok(()));
    let refusal = check("entity { y: i32, x: i32 }").unwrap_err().to_string();
    assert!(refusal.contains("`field x: i32`, or has it in another place"), "{refusal}");
}

#[test]
fn a_refusal_outlives_its_image() {
    fn start(text: &str) -> Result<(), Box<dyn std::error::Error>> {
        let image = compile(Source::new("test.ctl", text), &FileResolver::new())?.image;
        Engine::new(Program::load(&image, &Budget::UNLIMITED)?, &mut [0; 2000], ())?;
        Ok(())
    }
    let refusal = |name: &str| start(&format!("extern fn {name}();")).unwrap_err().to_string();
    assert!(refusal("vent").contains("`extern vent()`"));
    assert!(refusal(&"v".repeat(200)).contains("vvv...`"));
}

#[test]
fn an_images_constants_name_its_kinds_and_states() {
    use grown::program::{Kind, WalkerState};

    assert_eq!((Kind::WALKER, Kind::ROCK, Kind::ROCK_KINDS), (4, 7, &[7, 9][..]));
    assert_eq!((WalkerState::WALKING, WalkerState::LYING_DOWN), (0, 5));
    assert_eq!((grown::Kind::LIGHT, grown::SHAPE), (7, walkers().shape()));
    let stripped = image_constants(&strip(&walkers())).unwrap();
    assert!(stripped.contains("WALKER") && !stripped.contains("WALKING"));
}

/// Each stored image has a field renamed that its game's native code leaves alone. To the game, the image is then one
/// from before that field was added, with a field of its own in the middle of the interface's.
#[test]
fn each_games_stored_replay_keeps_its_hashes_when_the_game_has_a_field_more() {
    for (name, field) in [
        ("level", "drain_period"),
        ("duel", "skip_decision"),
        ("football", "multiplier"),
        ("mech-fight", "roster_slot"),
    ] {
        let path = workspace_path(format!("tests/stored/1/{name}.replay"));
        let (mut replay, _) = Replay::open(camwheel_games::lab(), &path, &[]).unwrap();
        let image = Image::parse(&replay.plan.image).unwrap();
        let mut symbols = image.symbols.to_vec();
        let at = symbols.windows(field.len()).position(|name| name == field.as_bytes()).unwrap();
        symbols[at] = b'_';
        replay.plan.image = written(&Image { symbols: &symbols, ..image });
        assert!(replay.divergence(u32::MAX).unwrap().is_none(), "{name}");
    }
}
