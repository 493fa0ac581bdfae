//! Taking down a run as it is played, whoever sets its inputs.

use camwheel_runtime::{Global, SymbolClass};

use super::Replay;
use crate::{
    error::Result,
    fuzz::Variety,
    program::Variable,
    run::{Plan, Quota, Run, TimedInput},
};

/// Makes a [`Replay`] of a run that it sees from `start` on.
#[derive(Debug)]
pub struct Recorder {
    replay: Replay,
    /// Each input's first word among the globals, and its latest change.
    inputs: Vec<(u16, TimedInput)>,
    /// The words in all the changes.
    input_words: usize,
    capacity: u16,
}

impl Recorder {
    /// For a run of this plan that has not started.
    pub fn new(plan: &Plan) -> Result<Self> {
        let program = plan.program()?;
        // The plan goes on choosing these for itself.
        let is_picked = |name: &str| plan.ref_inputs.iter().any(|input| input.name == name);
        let inputs = Variable::all(&program, SymbolClass::Input);
        let inputs = inputs.filter(|input| !is_picked(input.symbol.name())).map(
            |Variable { symbol, .. }| {
                (
                    symbol.index,
                    TimedInput {
                        frame: 0,
                        name: symbol.name().to_owned(),
                        words: vec![0; symbol.words.into()],
                    },
                )
            },
        );
        let plan = Plan {
            inputs: Vec::new(),
            quotas: Vec::new(),
            autopilot: false,
            variety: Variety::default(),
            keys: Default::default(),
            ..plan.clone()
        };
        Ok(Self {
            replay: Replay { finding: None, needs: Vec::new(), plan, hashes: Vec::new() },
            inputs: inputs.collect(),
            input_words: 0,
            capacity: program.image().shape.capacity,
        })
    }

    /// Takes the frame that has just been played. Bytecode cannot write an input, so they are still as it saw them.
    pub fn end_frame(&mut self, run: &Run<'_>) {
        let (world, plan) = (run.world(), &mut self.replay.plan);
        let frame = world.frame();
        for (first, latest) in &mut self.inputs {
            let words = world.array(Global::<i32>::at(*first), latest.words.len() as u16);
            if words.iter().ne(latest.words.iter().copied()) {
                (latest.frame, latest.words) = (frame, words.iter().collect());
                self.input_words += latest.words.len();
                plan.inputs.push(latest.clone());
            }
        }
        let most_alive = world.spawn_quota();
        if most_alive != plan.quotas.last().map_or(self.capacity, |quota| quota.most_alive) {
            plan.quotas.push(Quota { frame, most_alive });
        }
        plan.frames = frame;
        self.replay.hashes.push(run.hash().to_string());
    }

    /// Forgets the frames after this one, which it has taken.
    pub(crate) fn cut_after(&mut self, last: u32) {
        let Replay { plan, hashes, .. } = &mut self.replay;
        hashes.truncate((last - plan.first_frame()) as usize + 1);
        plan.frames = last;
        plan.inputs.retain(|input| input.frame <= last);
        plan.quotas.retain(|quota| quota.frame <= last);
        self.input_words = plan.inputs.iter().map(|input| input.words.len()).sum();
        for (_, latest) in &mut self.inputs {
            match plan.inputs.iter().rfind(|input| input.name == latest.name) {
                Some(input) => latest.clone_from(input),
                None => latest.words.fill(0),
            }
        }
    }

    /// The replay of the frames so far.
    pub(crate) fn replay(&self) -> &Replay {
        &self.replay
    }

    /// How many hashes and words of input it holds.
    pub(crate) fn entries(&self) -> usize {
        self.replay.hashes.len() + self.input_words
    }

    /// The replay of the frames so far.
    pub fn finish(self) -> Replay {
        self.replay
    }
}
