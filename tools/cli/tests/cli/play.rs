//! A live session, driven as its page drives it.

use camwheel_lab::{
    console::Transcript,
    live::{Memory, Session, TabId},
    replay::Replay,
    run::Plan,
    target::Target,
};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const WALKER: &str = "input steer: i8; global x: i32; entity { age: i32 }
const SPEED = 1;
start { let _ = spawn(Walker); }
controller Walker { state Walking { x += steer * SPEED; self.age += 1; assert(x < 1000, \"too far\"); } }";
const TAB: TabId = TabId(1);

struct Page {
    sandbox: Sandbox,
    session: Session,
    name: &'static str,
    saves: u32,
}

fn open(sandbox: &Sandbox, name: &str) -> camwheel_lab::Result<Target> {
    let path = if name.contains('.') { sandbox.path(name) } else { name.into() };
    let target = Target::open(camwheel_games::lab(), &path, &mut Transcript::default())?;
    Ok(Target { plan: Plan { frames: u32::MAX, ..target.plan }, ..target })
}

impl Page {
    fn new(name: &'static str, memory: Memory) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("walker.ctl", WALKER).write(
            "walk.toml",
            "controllers = ['walker.ctl']\ninputs = [{ frame = 1, steer = 1 }, { frame = 20, steer = 5 }]",
        );
        let session = Session::new(name, open(&sandbox, name).unwrap(), &sandbox.path(""), memory);
        Self { session: session.unwrap(), sandbox, name, saves: 0 }
    }

    fn walker() -> Self {
        Self::new("walker.ctl", Memory::default())
    }

    fn ask(&mut self, tab: TabId, request: Value) -> Value {
        let update = self.session.answer(tab, &request.to_string(), &mut Transcript::default());
        serde_json::from_str(&update.unwrap()).unwrap()
    }

    fn status(&mut self) -> Value {
        self.ask(TAB, json!({ "do": "look" }))["status"].take()
    }

    fn play(&mut self, from: u32, to: u32, inputs: Value) -> Value {
        let mut update = Value::Null;
        for from in (from..to).step_by(10) {
            let frames = 10.min(to - from);
            update = self.ask(TAB, json!({ "do": "advance", "from": from, "frames": frames, "inputs": inputs, "claims": true }));
        }
        update
    }

    fn edit(&mut self, source: &str) -> Value {
        let target = open(self.sandbox.write("walker.ctl", source), self.name);
        self.session.reload(target, "", &mut Transcript::default());
        self.status()
    }

    fn save(&mut self) -> String {
        assert_eq!(self.ask(TAB, json!({ "do": "save" }))["status"]["notice"]["kind"], "saved");
        self.saves += 1;
        format!("{}-{}.replay", self.name.split('.').next().unwrap(), self.saves)
    }

    fn is_moving(&mut self, frame: u32) -> bool {
        let file = self.save();
        let (replay, _) =
            Replay::open(camwheel_games::lab(), &self.sandbox.path(&file), &[]).unwrap();
        let latest = replay.plan.inputs.iter().rfind(|it| it.name == "move" && it.frame <= frame);
        latest.unwrap().words != [0]
    }

    /// The last frame and `x`, as `replay` has them.
    fn replayed(&mut self) -> [i64; 2] {
        let file = self.save();
        let summary = self.sandbox.run(&format!("replay {file} --json")).succeeds().json();
        [&summary["frames"], &summary["globals"]["x"]].map(|value| value.as_i64().unwrap())
    }
}

#[test]
fn going_back_and_playing_on_replaces_the_later_frames() {
    let mut page = Page::walker();
    page.play(0, 300, json!({ "steer": 1 }));
    page.play(300, 400, json!({ "steer": 2 }));
    assert_eq!(page.replayed(), [400, 500]);
    let update = page.play(280, 285, json!({ "steer": -1 }));
    assert_eq!(update["reels"][0]["at"], 281);
    assert_eq!(page.replayed(), [285, 275]);
    page.play(0, 3, json!({}));
    assert_eq!(page.replayed(), [3, 0]);
}

#[test]
fn an_edit_takes_over_the_state_and_its_replay_suits_every_tool() {
    let mut page = Page::walker();
    page.play(0, 30, json!({ "steer": 1 }));
    let edited = WALKER.replace("SPEED = 1", "SPEED = 10").replace("age", "years");
    let notice = page.edit(&edited)["notice"].take();
    assert!(notice["lines"][0].as_str().unwrap().contains("age"), "{notice}");
    page.play(30, 35, json!({ "steer": 1 }));
    assert_eq!(page.replayed(), [35, 80]);

    let sandbox = &page.sandbox;
    sandbox.run("view walker-1.replay -o page.html").succeeds();
    sandbox.run("replay walker-1.replay --with walker.ctl").succeeds();
    sandbox.run("replay .").succeeds();
    sandbox.run("fuzz walker.ctl --runs 2 --frames 2 --corpus .").succeeds();
    let debugged = sandbox.type_into("debug walker-1.replay", "goto 33\nback\nprint x\nquit");
    assert!(debugged.succeeds().stdout.contains("50"));
}

#[test]
fn going_back_past_an_edit_plays_on_with_the_new_program() {
    let mut page = Page::walker();
    page.play(0, 30, json!({ "steer": 1 }));
    page.edit(&WALKER.replace("SPEED = 1", "SPEED = 10"));
    page.play(30, 40, json!({ "steer": 1 }));
    let update = page.play(10, 12, json!({ "steer": 1 }));
    assert_eq!(update["kept"], json!([1, 3]));
    assert_eq!(page.replayed(), [12, 30]);
}

#[test]
fn an_edit_that_is_undone_before_a_frame_loses_nothing() {
    let mut page = Page::walker();
    page.play(0, 30, json!({ "steer": 1 }));
    page.edit(&WALKER.replace("x:", "y:").replace("x +", "y +").replace("x <", "y <"));
    page.edit(WALKER);
    assert_eq!(page.replayed(), [30, 30]);
}

#[test]
fn the_old_program_plays_on_after_a_compile_error_or_a_refusal() {
    let mut page = Page::walker();
    page.play(0, 200, json!({ "steer": 1 }));
    let error = page.edit(&WALKER.replace("x += steer", "x += stear"))["error"].take();
    assert!(error.as_str().is_some_and(|text| text.contains("stear") && !text.contains('\x1b')));
    assert_eq!(page.edit(WALKER)["error"], Value::Null);

    let narrow = WALKER.replace("x: i32", "x: i8").replace("SPEED = 1", "SPEED = 2");
    assert!(page.edit(&narrow)["error"].as_str().unwrap().contains("until you restart"));
    page.play(200, 210, json!({ "steer": 1 }));
    assert_eq!(page.replayed(), [210, 210]);
    assert_eq!(page.ask(TAB, json!({ "do": "restart" }))["status"]["error"], Value::Null);
    page.play(0, 5, json!({ "steer": 1 }));
    assert_eq!(page.replayed(), [5, 10]);
}

#[test]
fn a_fault_ends_play_at_its_line_and_an_edit_goes_on_from_the_frame_before() {
    let mut page = Page::walker();
    let update = page.play(0, 10, json!({ "steer": 125 }));
    let incident = &update["reels"][0]["findings"][0]["incident"];
    assert_eq!([&incident["frame"], &incident["line"]], [8, 4]);
    assert_eq!(update["status"]["ending"], "fault");
    let file = page.save();
    page.sandbox.run(&format!("replay {file}")).fails(1, "too far");

    assert_eq!(page.edit(&WALKER.replace("1000", "9000"))["ending"], Value::Null);
    page.play(7, 10, json!({ "steer": 125 }));
    assert_eq!(page.replayed(), [10, 1250]);
}

#[test]
fn a_scenario_keeps_an_input_until_the_person_takes_it() {
    let mut page = Page::new("walk.toml", Memory::default());
    page.play(0, 21, json!({}));
    assert_eq!(page.replayed(), [21, 29]);
    page.play(10, 30, json!({ "steer": 0 }));
    assert_eq!(page.replayed(), [30, 10]);
}

#[test]
fn the_autopilot_plays_as_in_a_run_until_it_is_taken_over() {
    let mut page = Page::new("demo", Memory::default());
    assert_eq!(page.play(0, 40, json!({}))["status"]["autopilot"], "on");
    let file = page.save();
    let hash = |command: &str| page.sandbox.run(command).succeeds().json()["hash"].take();
    assert_eq!(hash(&format!("replay {file} --json")), hash("run demo --frames 40 --json"));

    assert_eq!(page.play(40, 50, json!({ "jump": 0 }))["status"]["autopilot"], "off");
    assert_eq!(page.ask(TAB, json!({ "do": "autopilot" }))["status"]["autopilot"], "on");
    page.play(50, 60, json!({}));
    assert_eq!([40, 41, 50, 60].map(|frame| page.is_moving(frame)), [true, false, false, true]);

    page.play(60, 61, json!({ "jump": 0 }));
    page.play(40, 41, json!({ "jump": 0 }));
    assert!(!page.is_moving(41), "the autopilot's key stays down after going back");
}

#[test]
fn only_the_tab_that_last_asked_to_play_drives() {
    let (mut page, other) = (Page::walker(), TabId(2));
    page.play(0, 20, json!({ "steer": 1 }));
    let update = page.ask(other, json!({ "do": "advance", "from": 0, "frames": 5 }));
    assert_eq!(update["status"]["isDriver"], false);
    assert_eq!(update["reels"][0]["frames"].as_array().unwrap().len(), 21);
    page.ask(other, json!({ "do": "advance", "from": 20, "frames": 5, "claims": true }));
    page.session.close(other);
    let update = page.ask(TAB, json!({ "do": "advance", "from": 20, "frames": 1 }));
    assert_eq!(update["reels"][0]["at"], 21);
    assert_eq!(page.replayed(), [25, 25]);
}

#[test]
fn a_bad_request_is_refused_and_changes_nothing() {
    let mut page = Page::walker();
    let advance = |inputs| json!({ "do": "advance", "from": 0, "frames": 5, "inputs": inputs, "claims": true });
    let requests = [
        json!("look"),
        json!({ "do": "format" }),
        json!({ "do": "autopilot" }),
        advance(json!({ "steer": 128 })),
        advance(json!({ "steer[1]": 1 })),
    ];
    for (serial, request) in (1..).zip(requests) {
        let notice = page.ask(TAB, request)["status"]["notice"].take();
        assert_eq!((&notice["kind"], &notice["serial"]), (&json!("refused"), &json!(serial)));
    }
    page.ask(
        TAB,
        json!({ "do": "advance", "from": 0, "frames": u32::MAX, "inputs": { "gone": 1 } }),
    );
    assert_eq!(page.replayed(), [64, 0]);
}

#[test]
fn a_long_session_forgets_its_oldest_frames_and_still_saves() {
    let memory =
        Memory { reel_numbers: 1000, numbers: 4000, replay_entries: 700, ..Memory::default() };
    let mut page = Page::new("walker.ctl", memory);
    page.play(0, 900, json!({ "steer": 1 }));
    let all = page.ask(TabId(2), json!({ "do": "look" }));
    let reels = all["reels"].as_array().unwrap();
    let frames: usize = reels.iter().map(|reel| reel["frames"].as_array().unwrap().len()).sum();
    assert!((100..250).contains(&frames), "{frames}");
    assert_eq!(page.replayed(), [900, 900]);

    let first = reels[0]["header"]["firstFrame"].as_u64().unwrap() as u32;
    assert_eq!(page.play(first - 1, first, json!({}))["status"]["notice"]["kind"], "refused");
    page.play(first, first + 2, json!({ "steer": 0 }));
    assert_eq!(page.replayed(), [i64::from(first) + 2, first.into()]);
}

#[test]
fn many_edits_keep_only_so_many_reels() {
    let mut page = Page::new("walker.ctl", Memory { reels: 3, ..Memory::default() });
    for speed in 1..=6 {
        page.edit(&WALKER.replace("SPEED = 1", &format!("SPEED = {speed}")));
        let update = page.play(speed - 1, speed, json!({ "steer": 1 }));
        assert_eq!(update["kept"].as_array().unwrap().len() as u32, speed.min(3));
    }
    assert_eq!(page.replayed(), [6, 21]);
}
