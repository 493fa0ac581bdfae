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
    quota: u16,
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
            quota: program.image().shape.capacity,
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
                plan.inputs.push(latest.clone());
            }
        }
        if std::mem::replace(&mut self.quota, world.spawn_quota()) != self.quota {
            plan.quotas.push(Quota { frame, most_alive: self.quota });
        }
        plan.frames = frame;
        self.replay.hashes.push(run.hash().to_string());
    }

    /// The replay of the frames so far.
    pub fn finish(self) -> Replay {
        self.replay
    }
}
