//! The description of a run.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    path::Path,
};

use camwheel_runtime::{Budget, Program, SymbolClass};
use serde::{Deserialize, Serialize};

use super::{DEFAULT_MAX_INSTRUCTIONS, DataFile, Deed, RefInput, Supplies};
use crate::{
    error::{Error, Result},
    fuzz::Variety,
    kit::{AnyKit, GameData, NO_GAME, View},
    live::controls::KeyTable,
    program::{Legend, Variable},
};

const DEFAULT_FRAMES: u32 = 600;

/// Everything that decides a run. Variables go by name, so a plan still fits its program after an edit.
///
/// Replays store it, so the names of its fields, and of theirs, are part of that format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The program.
    #[serde(with = "hex")]
    pub image: Vec<u8>,
    /// Its host. A replay finds it again by the tag of its data.
    #[serde(skip, default = "no_game")]
    pub kit: &'static dyn AnyKit,
    /// The host's data.
    pub game: GameData,
    /// The bytes of each `data` that the image does not hold.
    #[serde(default, skip_serializing_if = "Supplies::is_empty")]
    pub data: Supplies,
    /// A state that the run takes up in place of its bodies, its seed and `start`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resumes: Option<SavedState>,
    /// What is in the pool before `start` runs, in order.
    pub bodies: Vec<Body>,
    /// The first state of the generator behind `random`.
    pub seed: u32,
    /// The options that are on.
    pub options: BTreeSet<String>,
    /// The words of each param that is replaced. These win over a cartridge's.
    pub params: BTreeMap<String, Vec<i32>>,
    /// In any order. Of two for one input and frame, the later wins.
    pub inputs: Vec<TimedInput>,
    /// The pool pressure, in order of frame.
    pub quotas: Vec<Quota>,
    /// The inputs that name entities, in order of frame.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ref_inputs: Vec<RefInput>,
    /// In order of frame, and at most one in each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failed_spawns: Vec<FailedSpawn>,
    /// What else the host does between frames, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deeds: Vec<Deed>,
    /// Whether the game's autopilot plays, from frame 1, each player for whom `inputs` has nothing.
    pub autopilot: bool,
    /// The run ends after this frame, if not before.
    pub frames: u32,
    /// What its scenario says of how it is drawn. That decides no run, but the page of a replay needs it.
    #[serde(default, skip_serializing_if = "View::is_unsaid")]
    pub view: View<String>,
    /// A frame or `start` that runs more is refused. It is not stored, so that only whoever plays a replay can raise it.
    #[serde(skip, default = "default_max_instructions")]
    pub max_instructions: u64,
    /// What the fuzzer is asked to vary in it. That decides no run, and is not stored.
    #[serde(skip)]
    pub variety: Variety,
    /// The keys that a person plays it with. They decide no run either.
    #[serde(skip)]
    pub keys: KeyTable,
}

fn no_game() -> &'static dyn AnyKit {
    NO_GAME
}

fn default_max_instructions() -> u64 {
    DEFAULT_MAX_INSTRUCTIONS
}

/// The end of a frame, from which a run can go on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedState {
    /// The frame.
    pub frame: u32,
    /// Its snapshot, which may be of the program before an edit.
    #[serde(with = "hex")]
    pub snapshot: Vec<u8>,
}

/// A value that an input takes, and holds until the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimedInput {
    /// The first frame that sees it. At 0, `start` sees it too.
    pub frame: u32,
    /// The input.
    pub name: String,
    /// Its value.
    pub words: Vec<i32>,
}

/// A limit on spawns, which holds until the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quota {
    /// The first frame that has it, from 1.
    pub frame: u32,
    /// Spawns fail while this many entities are alive.
    pub most_alive: u16,
}

/// A spawn that fails though there is room for it, while the others succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailedSpawn {
    /// 0 for `start`. The calls that follow a frame are part of it.
    pub frame: u32,
    /// Which of that frame's spawns, from 1. The plan's bodies are not counted, nor are spawns that find no room.
    pub nth: u16,
}

/// An entity that the host places.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    /// Its type.
    pub kind: u16,
    /// Its first state.
    pub state: u8,
    /// The words of each field that is given. A ref is a body's number from 1, or 0 for none.
    pub fields: BTreeMap<String, Vec<i32>>,
}

impl Plan {
    /// A run of a program that needs no host, with nothing set.
    pub fn new(image: Vec<u8>) -> Self {
        Self {
            image,
            kit: NO_GAME,
            game: GameData::empty(NO_GAME.profile().name),
            data: Supplies::default(),
            resumes: None,
            bodies: Vec::new(),
            seed: 0,
            options: BTreeSet::new(),
            params: BTreeMap::new(),
            inputs: Vec::new(),
            quotas: Vec::new(),
            ref_inputs: Vec::new(),
            failed_spawns: Vec::new(),
            deeds: Vec::new(),
            autopilot: false,
            frames: DEFAULT_FRAMES,
            view: View::default(),
            max_instructions: DEFAULT_MAX_INSTRUCTIONS,
            variety: Variety::default(),
            keys: KeyTable::default(),
        }
    }

    /// A run in a game, at that game's usual ticks.
    pub fn in_game(image: Vec<u8>, kit: &'static dyn AnyKit, game: GameData) -> Self {
        let mut plan = Self { kit, game, ..Self::new(image) };
        if let Some(clock) = &kit.profile().clock {
            plan.hold_ticks(vec![clock.usual]);
        }
        plan
    }

    /// The frame of the state that it begins with: 0, for what `start` leaves, unless it [resumes](Self::resumes).
    pub fn first_frame(&self) -> u32 {
        self.resumes.as_ref().map_or(0, |saved| saved.frame)
    }

    /// The names of the inputs that it sets, but for the game's clock. One may come more than once.
    pub(crate) fn steered_inputs(&self) -> impl Iterator<Item = &str> {
        let names = self.inputs.iter().map(|input| &*input.name);
        names.filter(|&name| name != self.kit.profile().clock_input())
    }

    /// Verifies the image, and gives it what data the plan has.
    pub fn program(&self) -> Result<Program<'_>> {
        let program = Program::load(&self.image, &Budget::UNLIMITED).map_err(Error::unable)?;
        Ok(self.data.lend_to(program))
    }

    /// The same, but it refuses a program that lacks any of its data, and says how to supply that.
    pub fn program_with_data(&self) -> Result<Program<'_>> {
        let program = self.program()?;
        self.data.check(&program).map(|()| program)
    }

    /// Supplies one of the program's `data` from a file, or from just a range of it.
    pub fn supply_data(&mut self, name: &str, path: &Path, range: Option<Range<u64>>) -> Result {
        let program = Program::load(&self.image, &Budget::UNLIMITED).map_err(Error::unable)?;
        self.data.read(&program, name, &DataFile { path: path.to_owned(), range })
    }

    fn read(&self, class: SymbolClass, name: &str, value: &str) -> Result<Vec<i32>> {
        let program = self.program()?;
        Legend::of(&program)?.name(Variable::find(&program, class, name)?).parse(value)
    }

    /// Replaces a param with a value written as text.
    pub fn set_param(&mut self, name: &str, value: &str) -> Result {
        let words = self.read(SymbolClass::Param, name, value)?;
        self.params.insert(name.to_owned(), words);
        Ok(())
    }

    /// Gives an input a value written as text, from a frame on.
    pub fn set_input(&mut self, name: &str, value: &str, frame: u32) -> Result {
        let words = self.read(SymbolClass::Input, name, value)?;
        self.inputs.push(TimedInput { frame, name: name.to_owned(), words });
        Ok(())
    }

    /// Gives the game's clock one value, written as text, for the whole run.
    pub fn set_ticks(&mut self, value: &str) -> Result {
        let name = self.kit.profile().clock_input();
        let words = self.read(SymbolClass::Input, name, value)?;
        self.hold_ticks(words);
        Ok(())
    }

    pub(crate) fn hold_ticks(&mut self, words: Vec<i32>) {
        let name = self.kit.profile().clock_input();
        self.inputs.retain(|input| input.name != name);
        self.inputs.push(TimedInput { frame: 0, name: name.to_owned(), words });
    }
}
