//! The `log` statement, and what the runtime tells the `log` crate.

use std::cell::RefCell;

use camwheel_compiler::{Source, assemble, disassemble, strip};
use camwheel_runtime::{Engine, Event, Events, ExportId, LogMessage, Logs, StateHash, state_words};

use crate::explanations::with_debug;
use crate::hostless::{image, load};

/// What `start` and some frames say, and the hash that they leave.
pub fn play(image: &[u8], frames: u32) -> (Vec<String>, StateHash) {
    let (program, mut said) = (load(image), Vec::new());
    let mut words = vec![0; state_words(program.shape())];
    let mut engine = Engine::new(program, &mut words, ()).unwrap();
    let mut logs = Logs::new(&program, |it: LogMessage<'_>| said.push(it.text().to_string()));
    engine.start(&mut logs).unwrap();
    (0..frames).for_each(|_| engine.step(&mut logs).unwrap());
    (said, engine.hash())
}

const VALUES: &str = r#"
    enum Cause: u8 { SHOT, RAM }
    flags Body: u16 { SOLID, SHOOTABLE }
    entity { hp: i16, x: fixed, cause: Cause, body: Body, other: ref, grid: [[u8; 2]; 2] }
    global padding: [u8; 300];
    global large: u32;
    start {
        let e = spawn(Thing) else { return; };
        e.hp = -5; e.x = 1.5; e.cause = Cause.RAM; e.body = Body.SOLID | Body.SHOOTABLE; e.grid[1][0] = 7;
        large = 4000000000;
    }
    controller Thing { state S {
        log("{} {} {} {} {} {}", self.hp, self.x, self.hp < 0, large, self, self.other);
        log("{}, {}, {}, {}, {}", self.cause, 9 as Cause, self.body, 0x41 as Body, 0 as Body);
        log("{{{}}} \"é\"\t{}", self.grid, frame);
    } }"#;

#[test]
fn a_value_shows_by_its_type() {
    let expected = [
        "-5 1.5 true 4000000000 slot 0 none",
        "RAM, 9, SOLID | SHOOTABLE, SOLID | 0x40, 0",
        "{[[0, 0], [7, 0]]} \"é\"\t1",
    ];
    assert_eq!(play(&image(VALUES), 1).0, expected);
    assert_eq!(play(&image("start { log(\"\u{1B}[2J\u{9B}\"); }"), 0).0, ["\\u{1b}[2J\\u{9b}"]);
}

/// `SAY(x)` stands for a `log` in one program, and for an event in its twin.
const PATHS: &str = "
    entity { n: i32 }
    event said(value: i32);
    fn small(x: i32) { SAY(x); }
    fn looping(x: i32) -> i32 { for i in 0..3 { if i == x { SAY(10 + i); continue; } SAY(i); } x }
    start { SAY(1); let _ = spawn(T); let _ = spawn(T); SAY(2); }
    controller T {
        before { if frame % 3 == 0 { SAY(3); } }
        state A {
            let old = self.n;
            self.n += 1;
            SAY(old); SAY(self.n);
            if self.n > 1 { SAY(4); } else { SAY(5); }
            match self.n { 1 => { SAY(6); } 2 => {} 3 => { SAY(7); } 4 => { small(8); } _ => { SAY(9); } }
            let result = looping(self.n % 4);
            SAY(result);
            for i in 0..2 { SAY(i); wait 1; SAY(old); }
            wait until frame % 2 == 0;
            small(old);
            for e in T { e.peek(); }
        }
        after { if self.n == 2 { SAY(12); return; } }
    }
    fn peek() { SAY(self.n); }";

#[test]
fn a_log_is_heard_exactly_where_an_event_would_be() {
    let twin = image(&PATHS.replace("SAY(", "emit said("));
    let (mut words, mut expected) = (vec![0; state_words(load(&twin).shape())], Vec::new());
    let mut engine = Engine::new(load(&twin), &mut words, ()).unwrap();
    let mut events = Events(|event: Event<'_>| expected.push(event.arguments[0].to_string()));
    engine.start(&mut events).unwrap();
    (0..30).for_each(|_| engine.step(&mut events).unwrap());

    let logging = image(&PATHS.replace("SAY(", "log(\"{}\", "));
    let (said, hash) = play(&logging, 30);
    assert!(said.len() > 200);
    assert_eq!(said, expected);
    assert_eq!(play(&strip(&load(&logging)), 30), (Vec::new(), hash));
    let listing = Source::new("test.asm", disassemble(&load(&logging)));
    assert_eq!(assemble(listing).unwrap(), logging);
}

#[test]
fn stripping_leaves_the_program_that_never_had_a_log() {
    let with = |log: &str| {
        let source = format!(
            "entity {{ hp: i16 }} global score: u32;
             controller T {{ state S {{ let old = self.hp * 2; {log} self.hp -= old; {log} score += old as u32; }} }}"
        );
        strip(&load(&image(&source)))
    };
    assert_eq!(with("log(\"hp {} {} {} {}\", self.hp, old, score, 7);"), with(""));
}

#[test]
fn an_invariant_may_log_and_a_function_named_log_is_still_called() {
    let invariant = "fn twice(x: u32) -> u32 { x * 2 } invariant \"i\" { log(\"{}\", twice(frame as u32)); true }";
    assert_eq!(play(&image(invariant), 2).0, ["2", "4"]);
    let own = "fn log(x: i32) -> i32 { x / 2 } start { assert(log(8) == 4, \"called\"); }";
    assert!(play(&image(own), 0).0.is_empty());
}

#[test]
fn damaged_debug_data_changes_no_run() {
    let whole = image(VALUES);
    let (debug, hash) = (load(&whole).image().debug, play(&whole, 1).1);
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..500 {
        let mut bytes = debug.to_vec();
        bytes[random.usize(..debug.len())] = *random.choice(b"\\\"[]{},:u9-\xFF").unwrap();
        assert_eq!(play(&with_debug(&whole, &bytes), 1).1, hash);
    }
}

thread_local! {
    /// Other tests run beside this one, so only a thread that listens is heard.
    static HEARD: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

struct Listener;

impl log::Log for Listener {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        HEARD.with_borrow(Option::is_some)
    }

    fn log(&self, record: &log::Record<'_>) {
        let line = || format!("{} {} {}", record.level(), record.target(), record.args());
        HEARD.with_borrow_mut(|heard| heard.iter_mut().for_each(|heard| heard.push(line())));
    }

    fn flush(&self) {}
}

#[test]
fn a_host_with_a_logger_hears_everything_and_its_observer_misses_nothing() {
    let image = image(
        "pool 1; event ticked();
         export fn greet(times: u8) { log(\"hello {}\", times); }
         start { let _ = spawn(T); let _ = spawn(T); }
         controller T { state S { log(\"tick\"); emit ticked(); assert(frame < 2, \"early\"); } }
         quirk invariant \"empty\" for e in T { false }",
    );
    log::set_logger(&Listener).unwrap();
    log::set_max_level(log::LevelFilter::Info);
    HEARD.set(Some(Vec::new()));
    let (mut words, mut events) = (vec![0; state_words(load(&image).shape())], 0);
    let mut engine = Engine::new(load(&image), &mut words, ()).unwrap();
    let mut observer = Events(|_: Event<'_>| events += 1);
    engine.start(&mut observer).unwrap();
    engine.act(&mut observer, |game, frame| frame.call(game, ExportId(0), &[3])).unwrap();
    engine.step(&mut observer).unwrap();
    engine.step(&mut observer).unwrap_err();
    log::set_max_level(log::LevelFilter::Off);
    let expected = [
        "INFO camwheel::engine loaded program ",
        "WARN camwheel::engine frame 0: no entity of kind 0x01 is spawned, since the pool is full",
        "INFO camwheel::program frame 0, test.ctl:2: hello 3",
        "INFO camwheel::program frame 1, slot 0, test.ctl:4: tick",
        "INFO camwheel::engine frame 1: known quirk: invariant \"empty\" is broken, in slot 0",
        "INFO camwheel::program frame 2, slot 0, test.ctl:4: tick",
        "ERROR camwheel::engine assertion failed: early\n  in frame 2, slot 0, controller T",
    ];
    let heard = HEARD.take().unwrap();
    assert_eq!((heard.len(), events), (expected.len(), 2), "{heard:#?}");
    heard.iter().zip(expected).for_each(|(line, start)| assert!(line.starts_with(start), "{line}"));
}
