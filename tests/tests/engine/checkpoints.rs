//! Going back within one process.

use camwheel_compiler::strip;
use camwheel_runtime::recording::{Recorder, Status};
use camwheel_runtime::{
    CheckpointError, Context, Engine, Failure, Fault, Frame, Game, Interface, IntrinsicId,
    Observer, Program, Schedule, StateHash, checkpoint_words, state_words,
};

use crate::hostless::{load, program};

/// Entities that come and go at random.
const CROWD: &str = r#"
    pool 37;
    entity { id: i32 }
    global made: i32;
    fn add() { let e = spawn(T) else { return; }; made += 1; e.id = made; }
    start { for i in 0..20 { add(); } }
    controller T { state S {
        assert(frame != 90, "it ends here");
        made += self.id % 3;
        if random(3) == 0 { add(); }
        if random(4) == 0 { release(self); }
    } }"#;

/// A game whose state grows by a word a frame.
#[derive(Default)]
struct Diary {
    level: u32,
    frames: Vec<i32>,
}

impl Game for Diary {
    fn interface(&self) -> Interface<'static> {
        Interface(&[])
    }

    fn call(&mut self, _: IntrinsicId, _: &mut Context<'_>) -> Result<(), Fault> {
        Err(Fault::Internal)
    }

    fn play(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        self.frames.push(self.frames.len() as i32);
        frame.run_entities(self)
    }

    fn encode(&self, write: &mut impl FnMut(i32)) {
        self.frames.iter().copied().for_each(write);
    }

    fn decode(&mut self, words: &mut impl Iterator<Item = i32>) -> bool {
        let frames = Vec::from_iter(words);
        frames.is_sorted().then(|| self.frames = frames).is_some()
    }

    fn fingerprint(&self) -> u32 {
        self.level
    }
}

fn crowd(schedule: Schedule) -> Program<'static> {
    program(&format!("schedule {}; {CROWD}", schedule.name()))
}

fn engine(program: Program<'static>) -> Engine<'static, Diary> {
    Engine::new(program, vec![0; state_words(program.shape())].leak(), Diary::default()).unwrap()
}

/// After five frames, which nothing has looked at, so that a schedule's order is still unsorted.
fn under_way(schedule: Schedule) -> (Engine<'static, Diary>, Vec<i32>) {
    let mut engine = engine(crowd(schedule));
    engine.start(&mut ()).unwrap();
    (0..5).for_each(|_| engine.step(&mut ()).unwrap());
    let checkpoint = engine.checkpoint(&mut [0; 999]).unwrap().to_vec();
    (engine, checkpoint)
}

fn play(engine: &mut Engine<'_, Diary>) -> Vec<StateHash> {
    Vec::from_iter((0..20).map(|_| {
        engine.step(&mut ()).unwrap();
        assert_eq!(engine.check(), Ok(()));
        engine.hash()
    }))
}

#[test]
fn every_schedule_plays_on_alike_in_this_engine_or_another() {
    for &schedule in Schedule::ALL {
        let (mut first, mut checkpoint) = under_way(schedule);
        assert_eq!(checkpoint.len(), first.checkpoint_words());
        assert_eq!(checkpoint.len(), checkpoint_words(first.program().shape()) + 5);
        let (hashes, totals) = (play(&mut first), first.world().totals());
        checkpoint.extend([7; 3]);
        for mut engine in [engine(load(strip(first.program()).leak())), first] {
            engine.roll_back(&checkpoint).unwrap();
            assert_eq!(play(&mut engine), hashes, "{schedule:?}");
            assert_eq!(engine.world().totals(), totals);
        }
    }
}

#[test]
fn what_is_refused_changes_nothing() {
    use CheckpointError::*;
    let (mut engine, checkpoint) = under_way(Schedule::Fair);
    engine.step(&mut ()).unwrap();
    let (hash, length, mut outgrown) = (engine.hash(), checkpoint.len(), checkpoint.clone());
    assert_eq!(engine.checkpoint(&mut outgrown), Err(BufferTooSmall(length + 1)));
    assert_eq!(outgrown, checkpoint);
    assert_eq!(engine.checkpoint(&mut []), Err(BufferTooSmall(length + 1)));

    assert_eq!(engine.roll_back(&[]), Err(NotACheckpoint));
    assert_eq!(engine.roll_back(&[0; 999]), Err(NotACheckpoint));
    assert_eq!(engine.roll_back(&checkpoint[..length - 1]), Err(BufferTooSmall(length)));
    assert_eq!(engine.roll_back(&under_way(Schedule::SwapLast).1), Err(OtherProgram));
    outgrown[length - 1] = -1;
    assert_eq!(engine.roll_back(&outgrown), Err(RefusedByGame));
    engine.game_mut().level = 2;
    assert_eq!(engine.roll_back(&checkpoint), Err(OtherGameData));
    assert_eq!(engine.hash(), hash);
}

#[test]
fn a_failed_run_has_none_but_can_go_back_to_one() {
    let (mut engine, mut checkpoint) = under_way(Schedule::Fair);
    engine.world().set_frame(89);
    engine.step(&mut ()).unwrap_err();
    assert_eq!(engine.checkpoint(&mut [0; 999]), Err(CheckpointError::AfterFailure));
    engine.roll_back(&checkpoint).unwrap();
    let before = checkpoint.clone();
    assert_eq!(engine.checkpoint(&mut checkpoint), Ok(&before[..]));
}

#[test]
fn changed_words_cause_no_panic() {
    for &schedule in Schedule::ALL {
        let (mut engine, checkpoint) = under_way(schedule);
        let mut taken = 0;
        for index in 0..checkpoint.len() {
            for word in [-1, i32::MAX, i32::MIN, 38, 0xFFFF] {
                let mut changed = checkpoint.clone();
                changed[index] = word;
                if engine.roll_back(&changed).is_ok() {
                    _ = (engine.step(&mut ()), engine.hash(), engine.check());
                    taken += 1;
                }
            }
        }
        assert!(taken > checkpoint.len());
    }
}

/// Netcode goes back, plays the same frames again unobserved, and so returns to the frame that the recorder expects.
#[test]
fn a_recorder_stops_even_if_the_run_comes_back_to_its_frame() {
    for is_snapshot in [false, true] {
        let (mut engine, mut memory) = (engine(crowd(Schedule::Fair)), [0; 9]);
        let mut recorder = Recorder::new(&engine, &mut memory, |_: &[u8]| true).unwrap();
        engine.start(&mut recorder).unwrap();
        let checkpoint = engine.checkpoint(&mut [0; 999]).unwrap().to_vec();
        let snapshot = engine.snapshot(&mut [0; 3999]).unwrap().to_vec();
        engine.step(&mut recorder).unwrap();
        assert_eq!(recorder.status(), Status::Recording);
        match is_snapshot {
            true => engine.restore(&snapshot).unwrap(),
            false => engine.roll_back(&checkpoint).unwrap(),
        }
        engine.step(&mut ()).unwrap();
        engine.step(&mut recorder).unwrap();
        assert_eq!(recorder.status(), Status::Interrupted);
    }
}

#[test]
fn a_programs_fingerprint_is_its_images() {
    let whole = crowd(Schedule::Fair);
    assert!(!whole.image().debug.is_empty());
    assert_eq!(whole.fingerprint(), whole.image().fingerprint());
    assert_eq!(whole.fingerprint(), load(&strip(&whole)).fingerprint());
}
