//! Plays one seeded script on either back end, going on past faults.

use camwheel_runtime::{
    BackEnd, Budget, Engine, ExportId, Failure, Global, Observer, Program, StateHash, SymbolClass,
    Translation, state_words,
};
use fastrand::Rng;

use crate::host::{Heard, Log, Meddler};

const FRAMES: usize = 30;
const SUPPLIED: &[u8] = b"\x80\x01\xFE\x7F\x00\xC3\x5A\xFF\x10";

pub type Interpreter = Engine<'static, Meddler>;

/// An image and its translation.
pub struct Subject {
    pub name: &'static str,
    image: &'static [u8],
    make_native: fn(Interpreter) -> Box<dyn Run>,
}

/// What a host does.
#[derive(Debug)]
pub enum Action {
    Start,
    Frame,
    Set(Global<i32>, i32),
    Spawn(u16),
    Export(ExportId, Vec<i32>, usize),
}

/// All that shows of one action.
#[derive(Debug, PartialEq)]
pub struct Effect {
    pub result: Result<Vec<i32>, Failure>,
    heard: Vec<Heard>,
    hash: StateHash,
    outcome: Option<&'static str>,
}

/// An engine with either back end.
pub trait Run {
    fn perform(&mut self, action: &Action) -> Effect;
    /// `None` after a fault.
    fn save(&self) -> Option<Vec<u8>>;
    fn load(&mut self, snapshot: &[u8]);
}

impl<B: BackEnd> Run for Engine<'static, Meddler, B> {
    fn perform(&mut self, action: &Action) -> Effect {
        let mut log = Log::default();
        let result = perform(self, action, &mut log);
        Effect { result, heard: log.0, hash: self.hash(), outcome: self.outcome() }
    }

    fn save(&self) -> Option<Vec<u8>> {
        self.snapshot(&mut vec![0; self.snapshot_bytes()]).ok().map(Vec::from)
    }

    fn load(&mut self, snapshot: &[u8]) {
        self.restore(snapshot).unwrap();
    }
}

pub fn perform<B: BackEnd>(
    engine: &mut Engine<'static, Meddler, B>,
    action: &Action,
    observer: &mut impl Observer,
) -> Result<Vec<i32>, Failure> {
    match action {
        Action::Start => engine.start(observer)?,
        Action::Frame => engine.step(observer)?,
        Action::Set(input, word) => engine.world().set(*input, *word),
        Action::Spawn(kind) => engine.act(observer, |_, frame| _ = frame.context().spawn(*kind)),
        Action::Export(id, arguments, results) => {
            let words = engine.act(observer, |game, frame| frame.call(game, *id, arguments))?;
            return Ok(words[..*results].to_vec());
        }
    }
    Ok(Vec::new())
}

pub fn native(run: Interpreter, translation: impl Translation) -> Box<dyn Run> {
    Box::new(run.with_native(translation).unwrap())
}

impl Subject {
    pub const fn new(
        name: &'static str,
        image: &'static [u8],
        make_native: fn(Interpreter) -> Box<dyn Run>,
    ) -> Self {
        Self { name, image, make_native }
    }

    pub fn program(&self) -> Program<'static> {
        Program::load(self.image, &Budget::UNLIMITED).unwrap()
    }

    pub fn interpreted(&self, seed: u32) -> Interpreter {
        let supplied = self.program().data().filter(|data| data.is_supplied).map(|_| SUPPLIED);
        let program = self.program().with_data(Vec::from_iter(supplied).leak());
        let words = vec![0; state_words(program.shape())].leak();
        let engine = Engine::new(program, words, Meddler::of(&program)).unwrap();
        engine.world().set_seed(seed);
        engine
    }

    pub fn native(&self, seed: u32) -> Box<dyn Run> {
        (self.make_native)(self.interpreted(seed))
    }

    pub fn script(&self, seed: u32) -> Vec<Action> {
        let mut random = Rng::with_seed(seed.into());
        let symbols = Vec::from_iter(self.program().image().symbols());
        let mut script = vec![Action::Start];
        for _ in 0..FRAMES {
            for symbol in &symbols {
                match symbol.class {
                    _ if random.u8(..4) != 0 => {}
                    SymbolClass::Option if is_tame(seed) => {}
                    SymbolClass::Input | SymbolClass::Option => {
                        script.push(Action::Set(
                            Global::at(symbol.index),
                            word(&mut random, is_tame(seed)),
                        ));
                    }
                    SymbolClass::Controller => script.push(Action::Spawn(symbol.index)),
                    SymbolClass::Export => {
                        let arguments =
                            symbol.parameters().map(|_| word(&mut random, is_tame(seed)));
                        let results = symbol.results().count();
                        script.push(Action::Export(
                            ExportId(symbol.index),
                            arguments.collect(),
                            results,
                        ));
                    }
                    _ => {}
                }
            }
            script.push(Action::Frame);
        }
        script
    }
}

/// Whether a script leaves options alone, and gives only words that fit every type. The state of any other may not be restored.
pub fn is_tame(seed: u32) -> bool {
    seed.is_multiple_of(2)
}

fn word(random: &mut Rng, is_tame: bool) -> i32 {
    match random.u8(..5) {
        _ if is_tame => random.i32(0..2),
        0 => random.i32(..),
        1 => random.choice([i32::MIN, -1, i32::MAX]).unwrap(),
        _ => random.i32(0..2),
    }
}
