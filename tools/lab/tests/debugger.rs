//! The debugger's core, driven with no terminal.

use std::{collections::VecDeque, num::NonZeroU32};

use camwheel_compiler::{FileResolver, Source, compile};
use camwheel_lab::{
    debug::{
        Binding, BreakpointId, Change, Command, Debugger, Expression, FrontEnd, LineId, Paused,
        Place, Point, Reason, Stop, Writer,
    },
    error::Result,
    run::{Class, Plan},
};
use camwheel_runtime::Slot;

const PROGRAM: &str = "flags Body: u8 { SOLID, HIT, NONE = 0x40 }
enum Cause: u8 { NONE, RAM }
const STEPS = [[1, 2], [3, 4]];
const HALF = 0.5;
entity { body: Body, cause: Cause, n: i32, friend: ref }
global total: i32;
event hurt(cause: Cause);
fn twice(x: i32) -> i32 {
    let doubled = x * 2;
    doubled
}
start { let e = spawn(Counter) else { return; }; e.body = Body.SOLID | Body.HIT; }
controller Counter {
    state Count {
        let cause = Cause.RAM;
        self.n += twice(frame as i32);
        if frame == 2 { self.cause = cause; emit hurt(cause); }
        total = 12 / (4 - frame as i32);
    }
}";

const ONCE: NonZeroU32 = NonZeroU32::MIN;

type Turn<'a> = &'a dyn Fn(&Stop, &mut Paused<'_>) -> Command;

struct Script<'a> {
    turns: VecDeque<Turn<'a>>,
    interrupts: bool,
}

impl FrontEnd for Script<'_> {
    fn stopped(&mut self, stop: &Stop, paused: &mut Paused<'_>) -> Result<Command> {
        Ok(self.turns.pop_front().expect("no more stops")(stop, paused))
    }

    fn interrupts(&mut self, _: &mut Paused<'_>) -> bool {
        self.interrupts
    }
}

/// Has each turn answer one stop.
fn drive(interrupts: bool, turns: &[Turn<'_>]) {
    let image = compile(Source::new("a.ctl", PROGRAM), &FileResolver::new()).unwrap().image;
    let mut script = Script { turns: turns.iter().copied().collect(), interrupts };
    Debugger::new(&Plan::new(image), None).unwrap().run(&mut script).unwrap();
    assert_eq!(script.turns.len(), 0);
}

fn on_line(number: u32) -> Place {
    Place::Line(LineId { file: 0, number })
}

fn line(paused: &Paused<'_>) -> u32 {
    paused.site().unwrap().line.unwrap().number
}

fn parsed(text: &str) -> Expression {
    text.parse().unwrap()
}

fn shown(bindings: &[Binding]) -> Vec<String> {
    bindings.iter().map(|it| format!("{}={}", it.name, it.value)).collect()
}

#[test]
fn a_breakpoint_gives_the_stack_and_each_calls_variables() {
    drive(
        false,
        &[
            &|stop, paused| {
                assert_eq!(stop.point, Point::BeforeStart);
                let set = paused.add_breakpoint(on_line(10), Some(parsed("x == 2"))).unwrap();
                assert_eq!(set.site.unwrap().line.unwrap().number, 10);
                Command::Continue
            },
            &|stop, paused| {
                assert!(matches!(stop.reasons[..], [Reason::Breakpoint(BreakpointId(1))]));
                let stack = paused.stack().into_iter();
                let stack =
                    stack.map(|call| (call.routine.unwrap(), call.site.line.unwrap().number));
                assert_eq!(Vec::from_iter(stack), [("twice".into(), 10), ("Counter".into(), 16)]);
                assert_eq!(shown(&paused.locals(0)), ["x=2", "doubled=4"]);
                assert_eq!(shown(&paused.locals(1)), ["cause=RAM"]);
                assert_eq!(paused.evaluate(&parsed("cause"), 1).unwrap().to_string(), "RAM");
                assert_eq!(shown(&paused.globals()), ["total=4"]);
                let pool = paused.pools().remove(0);
                assert_eq!(
                    (pool.live, pool.next_free),
                    (vec![paused.this().unwrap()], Some(Slot(1)))
                );
                let fields = shown(&paused.fields(Slot(0)).unwrap());
                assert_eq!(fields, ["body=SOLID | HIT", "cause=NONE", "n=2", "friend=none"]);
                assert!(paused.fields(Slot(100)).is_err());
                Command::Quit
            },
        ],
    );
}

#[test]
fn watchpoints_events_and_why_name_the_writer_and_the_values() {
    drive(
        false,
        &[
            &|_, paused| {
                paused.add_breakpoint(Place::Change(parsed("0.cause")), None).unwrap();
                paused
                    .add_breakpoint(Place::Event("hurt".into()), Some(parsed("cause == RAM")))
                    .unwrap();
                Command::Continue
            },
            &|stop, paused| {
                let [Reason::Changed { old, new, by: by @ Writer::Code(site), .. }] =
                    &stop.reasons[..]
                else {
                    panic!("{stop:?}")
                };
                assert_eq!(format!("{old} {new} {}", site.line.unwrap().number), "NONE RAM 17");
                let write = paused.why(&parsed("self.cause")).unwrap().last_write.unwrap();
                assert_eq!(
                    (write.change, write.frame, &write.by),
                    (Change::Overwritten(old.clone()), 2, by)
                );
                let write = paused.why(&parsed("friend")).unwrap().last_write.unwrap();
                assert_eq!((write.change, write.frame), (Change::Spawned, 0));
                Command::Continue
            },
            &|stop, paused| {
                let [Reason::Event(BreakpointId(2), event)] = &stop.reasons[..] else {
                    panic!("{stop:?}")
                };
                assert_eq!(shown(&event.arguments), ["cause=RAM"]);
                assert!(paused.remove_breakpoints(&[BreakpointId(1), BreakpointId(3)]).is_err());
                assert_eq!(paused.breakpoints().count(), 2);
                Command::Quit
            },
        ],
    );
}

#[test]
fn from_a_fault_it_steps_back_by_lines_and_cannot_go_on() {
    let at = |frame, number, command| {
        move |_: &Stop, paused: &mut Paused<'_>| {
            assert_eq!((paused.frame(), line(paused)), (frame, number));
            command
        }
    };
    drive(
        false,
        &[
            &|_, _| Command::Continue,
            &|stop, paused| {
                let [Reason::Finding(finding)] = &stop.reasons[..] else { panic!("{stop:?}") };
                assert_eq!(finding.signature.class, Class::Fault);
                assert!(matches!(stop.point, Point::Ended(_)) && !paused.can(Command::Finish));
                Command::Finish
            },
            &at(4, 18, Command::StepBack),
            &at(4, 18, Command::StepBack),
            &at(4, 17, Command::StepBack),
            &at(4, 10, Command::Back(ONCE)),
            &|stop, paused| {
                assert_eq!(
                    (&stop.point, paused.frame(), paused.site()),
                    (&Point::EndOfFrame, 3, None)
                );
                Command::Quit
            },
        ],
    );
}

#[test]
fn a_step_back_from_the_first_line_is_before_start() {
    drive(
        false,
        &[&|_, _| Command::Step(ONCE), &|_, _| Command::StepBack, &|stop, _| {
            assert_eq!(stop.point, Point::BeforeStart);
            Command::Quit
        }],
    );
}

#[test]
fn a_front_end_can_interrupt_the_run() {
    drive(
        true,
        &[&|_, _| Command::Continue, &|stop, _| {
            assert!(matches!(
                (&stop.point, &stop.reasons[..]),
                (Point::EndOfFrame, [Reason::Interrupted])
            ));
            Command::Quit
        }],
    );
}

#[test]
fn expressions_take_names_and_operators() {
    let values = [
        ("STEPS", "[[1, 2], [3, 4]]"),
        ("STEPS[1][0.n - 1] * 2 + 1", "9"),
        ("0.body & !SOLID", "HIT"),
        ("0.body | 0x80", "SOLID | HIT | 0x80"),
        ("0.body & 2 == 2", "true"),
        ("NONE | 0.body", "SOLID | HIT | NONE"),
        ("0.cause == NONE && NONE == 0.cause", "true"),
        ("Cause.RAM", "RAM"),
        ("RAM + 1", "2"),
        ("(1 + 2) << 2 >> 1 ^ 0b11", "5"),
        ("-7 / 2 + -7 % 4", "-6"),
        ("0xFFFFFFFF >> 28", "15"),
        ("0xFFFFFFFF > 1", "true"),
        ("HALF * 3 + 1", "2.5"),
        ("1 / HALF * HALF / 4", "0.25"),
        ("0.friend && 0.friend.n", "false"),
        ("0.friend == none && !0.friend && !(0.body & 4)", "true"),
        ("0.state == Counter.Count && 0.kind == Counter", "true"),
    ];
    let refusals = [
        ("NONE", "`Body.NONE` or `Cause.NONE`"),
        ("Cause.RAN", "did you mean `RAM`"),
        ("Cause", "is a type"),
        ("STEPS[2]", "no element 2"),
        ("STEPS[HALF]", "an index cannot be a `fixed`"),
        ("STEPS + 1", "such as `STEPS[0]`"),
        ("1 / (0.n - 2)", "division by zero"),
        ("HALF & 1", "does not apply"),
        ("1 < 2 < 3", "do not chain"),
        ("total = 1", "`==`"),
        ("(1", "expected `)`"),
        ("1 é", "cannot read `é`"),
        (&"(".repeat(100_000), "at most 256"),
    ];
    drive(
        false,
        &[&|_, _| Command::Goto(1), &|_, paused| {
            let evaluate = |text: &str| paused.evaluate(&text.parse()?, 0);
            for (text, expected) in values {
                assert_eq!(evaluate(text).unwrap().to_string(), expected, "{text}");
            }
            for (text, phrase) in refusals {
                let refusal = evaluate(text).unwrap_err().to_string();
                assert!(refusal.contains(phrase), "{text}: {refusal}");
            }
            Command::Quit
        }],
    );
}
