//! The fuzzer's shortcuts, which must change nothing that it finds.

use camwheel_compiler::{FileResolver, Source, compile};
use camwheel_lab::{
    Result,
    fuzz::{Report, Settings, Variety, Witness, campaign},
    kit::{AnyKit, GameData, Plain, Profile},
    program::Legend,
    replay::Replay,
    run::{Checker, Class, FailedSpawn, Finding, Plan, Run, Storage},
};
use camwheel_runtime::{
    Budget, CodeIndex, Context, Engine, Failure, Fault, Frame, Game, Interface, IntrinsicId,
    Observer, Program, World, state_words,
};
use camwheel_vm::{Dispatcher, instruction::Instruction};

/// Its stale accesses come late, in code that has run soundly many times by then.
const LATE: &str = r#"entity { n: i32, friend: ref }
input key: u8;
global total: i32;
global stage: i32;
fn touch() { self.n += 1; }
fn quit(at: u8) { if frame > 70 && key == at { release(self); } }
start {
    let a = spawn(Own) else { return; };
    let b = spawn(Called) else { return; };
    let c = spawn(Walker) else { return; };
    let d = spawn(Excused) else { return; };
    c.friend = a;
    d.friend = b;
    spawn(Lock) else { return; };
    spawn(Prey) else { return; };
}
controller Own { state Go {
    if frame > 70 && key == 1 { release(self); }
    self.n += 1;
} }
controller Called { state Go { quit(2); touch(); } }
controller Excused { state Go { quit(3); quirk "meant" { touch(); } } }
controller Prey { state Go { wait 1; } }
controller Walker { state Go {
    self.friend.touch();
    for e in Prey {
        if frame > 70 && key == 4 { release(e); }
        total += e.n;
    }
} }
controller Lock { state Go {
    if stage == 0 && frame > 40 && key == 9 { stage = 1; }
    else if stage == 1 && frame > 80 && key == 17 { stage = 2; }
    else if stage == 2 { total = 1 / (stage - 2); }
} }
invariant "friends count" for e in Excused { e.friend.n >= 0 }
quirk invariant "there is prey" { count(Prey) == 1 }
"#;

const SOUND: &str = "input key: u8;
global total: i32;
start { spawn(Adder) else { return; }; }
controller Adder { state Add { if frame > 70 && key == 5 { total += 1; } } }";

fn image(source: &str) -> Vec<u8> {
    compile(Source::new("a.ctl", source), &FileResolver::new()).unwrap().image
}

#[derive(Default)]
struct Found(Vec<(Finding, Replay)>);

impl Witness for Found {
    fn progress(&mut self, _: u32) {}

    fn finding(&mut self, finding: &Finding, replay: &Replay) -> Result {
        self.0.push((finding.clone(), replay.clone()));
        Ok(())
    }
}

fn fuzz(plan: &Plan, shortcuts: bool, threads: usize) -> Result<(Report, Found)> {
    let settings = Settings { quirks: true, shortcuts, ..Settings::new(400, 120) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let mut found = Found::default();
    pool.install(|| campaign(plan, &settings, &mut found)).map(|report| (report, found))
}

/// All of a campaign that shortcuts may not change.
fn told((report, found): &(Report, Found)) -> String {
    let frames = report.frames + report.skipped_frames;
    let findings = found.0.iter().map(|(finding, replay)| (finding, replay.to_bytes().unwrap()));
    format!(
        "{:?}",
        (Report { frames, skipped_frames: 0, ..report.clone() }, Vec::from_iter(findings))
    )
}

#[test]
fn shortcuts_and_threads_change_nothing_and_each_replay_shows_its_finding() {
    let plan = Plan::new(image(LATE));
    let [quick, threaded, slow] = [(true, 1), (true, 3), (false, 1)]
        .map(|(shortcuts, threads)| fuzz(&plan, shortcuts, threads).unwrap());
    assert_eq!(told(&quick), told(&slow));
    assert_eq!(told(&quick), told(&threaded));
    assert_eq!(quick.0.skipped_frames, threaded.0.skipped_frames);
    assert!(quick.0.skipped_frames > 0 && slow.0.skipped_frames == 0);

    let of_class =
        |class| quick.1.0.iter().filter(|found| found.0.signature.class == class).count();
    let counts = [Class::Fault, Class::Stale, Class::Quirk].map(of_class);
    assert_eq!(
        counts,
        [1, 4, 2],
        "{:#?}",
        Vec::from_iter(quick.1.0.iter().map(|found| found.0.to_string()))
    );
    for (finding, replay) in &quick.1.0 {
        let mut storage = Storage::default();
        let mut run = Run::new(&replay.plan, &mut storage).unwrap();
        let legend = Legend::of(run.program()).unwrap();
        let mut checker = Checker::new(&legend, *run.program());
        while run.ending().is_none() {
            run.advance(&mut checker);
            checker.end_frame(&run);
        }
        assert!(
            checker.findings().iter().any(|again| again.to_string() == finding.to_string()),
            "{finding}"
        );
    }
}

/// Late in a run, one fault needs a call, one a ref input, one a failed spawn, and one an option.
const VARIED: &str = r#"entity { n: i32 }
input target: ref;
option hard;
global armed: bool;
export fn arm(code: u8, who: ref) { if frame > 70 && code == 9 && who != none { armed = true; } }
start { spawn(Maker) else { return; }; }
controller Spark { state Go { wait 3; release(self); } }
controller Maker { state Go {
    assert(!armed, "called");
    if frame > 100 && target != none && target != self { assert(target.n == 1, "pointed"); }
    assert(frame < 115 || !hard, "opted");
    let (first, second) = pair();
    assert(frame < 60 || first || !second, "failed");
} }
fn pair() -> (bool, bool) { let first = spawn(Spark); let second = spawn(Spark); (first != none, second != none) }"#;

#[test]
fn all_that_varies_is_safe_with_shortcuts_and_threads() {
    let variety = Variety { options: true, ..Variety::default() };
    let plan = Plan { variety, ..Plan::new(image(VARIED)) };
    let [quick, threaded, slow] = [(true, 1), (true, 3), (false, 1)]
        .map(|(shortcuts, threads)| fuzz(&plan, shortcuts, threads).unwrap());
    assert_eq!(told(&quick), told(&slow));
    assert_eq!(told(&quick), told(&threaded));
    assert!(quick.0.skipped_frames > 0);
    let mut messages = Vec::from_iter(quick.1.0.iter().map(|found| &*found.0.incident.message));
    messages.sort_unstable();
    let expected = ["called", "failed", "opted", "pointed"];
    assert_eq!(messages, expected.map(|word| format!("assertion failed: {word}")));
    for (_, replay) in &quick.1.0 {
        assert_eq!(replay.divergence(u32::MAX).unwrap(), None);
    }
}

#[test]
fn a_profile_narrows_the_calls() {
    const fn kit(calls: &'static [&'static str]) -> Plain<()> {
        Plain::new(Profile::new("narrow").with_calls(calls))
    }
    static KITS: [Plain<()>; 3] =
        [kit(&["hit(by = 0.5..3)"]), kit(&["hit(by = -1..1)"]), kit(&["hut"])];
    let source = r#"export fn hit(by: fixed) { assert(by >= 0.5 && by <= 3, "wild"); }"#;
    let [clean, faulty, misspelt] = KITS.each_ref().map(|kit| {
        let plan = Plan::in_game(image(source), kit, GameData::empty("narrow"));
        fuzz(&plan, true, 1).map(|(_, found)| found.0.len()).map_err(|error| error.to_string())
    });
    assert_eq!([clean, faulty], [Ok(0), Ok(1)]);
    assert!(misspelt.unwrap_err().contains("the profile's call `hut`"));
}

#[test]
fn a_spawn_that_never_comes_to_fail_leaves_no_mark_on_a_hash() {
    let plan = Plan { frames: 3, ..Plan::new(image(VARIED)) };
    let last_hash = |failed_spawns| {
        let (plan, mut storage) = (Plan { failed_spawns, ..plan.clone() }, Storage::default());
        let mut run = Run::new(&plan, &mut storage).unwrap();
        run.finish();
        run.hash()
    };
    let [second, third] = [2, 3].map(|nth| last_hash(vec![FailedSpawn { frame: 3, nth }]));
    assert_eq!(third, last_hash(Vec::new()));
    assert_ne!(second, third);
}

#[test]
fn a_metered_campaign_reaches_the_same() {
    let plan = Plan::new(image(SOUND));
    let max_instructions = plan.program().unwrap().frame_instructions() - 1;
    let metered = Plan { max_instructions, ..plan.clone() };
    assert_eq!(told(&fuzz(&metered, true, 1).unwrap()), told(&fuzz(&plan, false, 1).unwrap()));
}

/// It counts frames, and does not encode the count.
#[derive(Default)]
struct Forgetful(u32);

impl Game for Forgetful {
    fn interface(&self) -> Interface<'static> {
        Interface(&[])
    }

    fn call(&mut self, _: IntrinsicId, _: &mut Context<'_>) -> std::result::Result<(), Fault> {
        Err(Fault::Internal)
    }

    fn play(&mut self, frame: &mut Frame<'_, impl Observer>) -> std::result::Result<(), Failure> {
        self.0 += 1;
        frame.run_entities(self)
    }

    fn check(&self, world: &World<'_>) -> std::result::Result<(), &'static str> {
        if self.0 == world.frame() { Ok(()) } else { Err("it has lost count") }
    }
}

#[test]
fn a_game_is_resumed_only_if_it_says_that_it_can_be() {
    static SILENT: Plain<Forgetful> = Plain::new(Profile::new("silent"));
    static MISTAKEN: Plain<Forgetful> = Plain::new(Profile::new("mistaken").with_resumable(true));
    let in_game = |kit: &'static dyn AnyKit| {
        Plan::in_game(image(SOUND), kit, GameData::empty(kit.profile().name))
    };
    let silent = fuzz(&in_game(&SILENT), true, 1).unwrap();
    assert_eq!(silent.0.skipped_frames, 0);
    assert!(silent.1.0.is_empty() && silent.0.unreached.lines.is_empty());

    let refusal = fuzz(&in_game(&MISTAKEN), true, 1).err().unwrap().to_string();
    assert!(refusal.contains("`encode` leaves out"), "{refusal}");
}

/// Each instruction that it hears of, and where each reported jump went.
#[derive(Default)]
struct Heard<const BY_SIBLING_CALLS: bool>(Vec<(u16, Option<u16>)>);

impl<const BY_SIBLING_CALLS: bool> Observer for Heard<BY_SIBLING_CALLS> {
    const WATCHES_PROBES: bool = true;
    const DISPATCHER: Dispatcher =
        if BY_SIBLING_CALLS { Dispatcher::SiblingCalls } else { Dispatcher::Match };

    fn instruction(&mut self, _: &World<'_>, at: CodeIndex) {
        self.0.push((at.0, None));
    }

    fn jumped(&mut self, _: &World<'_>, from: CodeIndex, to: CodeIndex) {
        self.0.push((from.0, Some(to.0)));
    }
}

#[test]
fn both_dispatchers_report_just_what_is_probed() {
    fn play(program: Program<'_>, observer: &mut impl Observer) -> String {
        let mut words = vec![0; state_words(program.shape())];
        let mut engine = Engine::new(program, &mut words, ()).unwrap();
        engine.start(observer).unwrap();
        (0..3).for_each(|_| engine.step(observer).unwrap());
        engine.hash().to_string()
    }
    let image = image(LATE);
    let program = Program::load(&image, &Budget::UNLIMITED).unwrap();
    let heard_with = |is_probed: &dyn Fn(u16) -> bool| {
        let code = Vec::from_iter(program.image().code.iter().zip(0..).map(|(&plain, at)| {
            if is_probed(at) { Instruction(plain).with_probe().with_jump_probe().0 } else { plain }
        }));
        let probed = program.with_probes(&code).unwrap();
        let (mut matching, mut sibling) = (Heard::<false>::default(), Heard::<true>::default());
        let plain_hash = play(program, &mut ());
        assert_eq!(play(probed, &mut matching), plain_hash);
        assert_eq!(play(probed, &mut sibling), plain_hash);
        assert_eq!(matching.0, sibling.0);
        sibling.0
    };
    let all = heard_with(&|_| true);
    assert!(all.iter().any(|&(_, to)| to.is_some()));
    assert!(all.windows(2).all(|pair| pair[0].1.is_none_or(|to| pair[1] == (to, None))));
    for remainder in 0..3 {
        let expected = Vec::from_iter(all.iter().copied().filter(|heard| heard.0 % 3 == remainder));
        assert_eq!(heard_with(&|at| at % 3 == remainder), expected);
    }

    let mut changed = program.image().code.to_vec();
    changed[0][2] ^= 1;
    assert!(program.with_probes(&changed).is_none() && program.with_probes(&[]).is_none());
}

#[test]
fn a_goal_is_one_finding_whenever_it_is_missed() {
    let source = "input key: u8; goal \"door 1\" when key == 9 within 5 { false }
        goal \"door 2\" when key == 17 within 5 { key == 0 }";
    let found = fuzz(&Plan::new(image(source)), true, 1).unwrap().1.0;
    let mut told = Vec::from_iter(found.iter().map(|found| &found.0.incident.message));
    told.sort();
    let missed =
        |door| format!("goal \"door {door}\" is missed: it was due within 5 frames of frame 1");
    assert_eq!(told, [&missed(1), &missed(2)]);
}
