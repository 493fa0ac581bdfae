//! The description of a run.

use std::collections::{BTreeMap, BTreeSet};

use camwheel_runtime::{Budget, Program, SymbolClass};

use super::{Player, Run};
use crate::{
    error::{Error, Result},
    program::Variable,
};

const DEFAULT_FRAMES: u32 = 600;

/// Everything that decides a run. Variables go by name, so a plan still fits its program after an edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The program.
    pub image: Vec<u8>,
    /// The first state of the generator behind `random`.
    pub seed: u32,
    /// The options that are on.
    pub options: BTreeSet<String>,
    /// The words of each param that is replaced.
    pub params: BTreeMap<String, Vec<i32>>,
    /// In any order. Of two for one input and frame, the later wins.
    pub inputs: Vec<TimedInput>,
    /// The run ends after this frame, if not before.
    pub frames: u32,
}

/// A value that an input takes, and holds until the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimedInput {
    /// The first frame that sees it. At 0, `start` sees it too.
    pub frame: u32,
    /// The input.
    pub name: String,
    /// Its value.
    pub words: Vec<i32>,
}

impl Plan {
    /// A run of a bare program, with nothing set.
    pub fn new(image: Vec<u8>) -> Self {
        Self {
            image,
            seed: 0,
            options: BTreeSet::new(),
            params: BTreeMap::new(),
            inputs: Vec::new(),
            frames: DEFAULT_FRAMES,
        }
    }

    /// Verifies the image.
    pub fn program(&self) -> Result<Program<'_>> {
        Program::load(&self.image, &Budget::UNLIMITED).map_err(Error::unable)
    }

    /// Replaces a param with a value written as text.
    pub fn set_param(&mut self, name: &str, value: &str) -> Result {
        let words = Variable::find(&self.program()?, SymbolClass::Param, name)?.parse(value)?;
        self.params.insert(name.to_owned(), words);
        Ok(())
    }

    /// Gives an input a value written as text, from a frame on.
    pub fn set_input(&mut self, name: &str, value: &str, frame: u32) -> Result {
        let words = Variable::find(&self.program()?, SymbolClass::Input, name)?.parse(value)?;
        self.inputs.push(TimedInput { frame, name: name.to_owned(), words });
        Ok(())
    }

    /// Sets the run up and hands it to `player`. This is the one place that chooses a game.
    pub fn play<P: Player>(&self, player: P) -> Result<P::Output> {
        let mut state = Vec::new();
        player.play(Run::new(self, &mut state, ())?)
    }
}
