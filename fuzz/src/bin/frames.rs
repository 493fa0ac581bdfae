//! Whole frames of every bundled scenario, under any inputs, quotas and options. None faults or breaks an invariant.

#![no_main]

use arbitrary::Arbitrary;
use camwheel_fuzz::{Value, scenario::Scenario};
use camwheel_lab::{
    program::Variable,
    run::{Ending, Plan, Quota, Run, Storage, TimedInput},
};
use camwheel_runtime::{SymbolClass, ValueType};

const MOST_FRAMES: u32 = 1000;
/// Far longer frames break what the originals take for granted.
const MOST_TICKS: i32 = 12;

#[derive(Arbitrary, Debug)]
struct Case {
    scenario: Scenario,
    /// Whether the scenario keeps its autopilot, which gets further than random inputs do.
    autopilot: bool,
    seed: u32,
    /// A bit for each of the program's options.
    options: u32,
    steps: Vec<Step>,
}

#[derive(Arbitrary, Debug)]
enum Step {
    Play { frames: u8 },
    Input { which: u8, element: u8, value: Value },
    Quota { most_alive: Value },
}

fn plan(case: &Case) -> Plan {
    let bundled = case.scenario.plan();
    let program = bundled.program().unwrap();
    let autopilot = bundled.autopilot && case.autopilot;
    let mut plan = Plan { seed: case.seed, autopilot, frames: 1, ..bundled.clone() };
    let options = Variable::all(&program, SymbolClass::Option).zip((0..u32::BITS).cycle());
    let chosen = options.filter(|(_, bit)| case.options >> bit & 1 == 1);
    plan.options = chosen.map(|(option, _)| option.symbol.name().to_owned()).collect();
    let inputs = Variable::all(&program, SymbolClass::Input).map(|input| input.symbol);
    let inputs = Vec::from_iter(inputs.filter(|input| input.value_type != ValueType::Ref));

    for step in &case.steps {
        let frame = plan.frames;
        match *step {
            Step::Play { frames } => plan.frames = MOST_FRAMES.min(frame + u32::from(frames)),
            Step::Input { which, element, value: Value(word) } => {
                let Some(input) = inputs.iter().cycle().nth(which.into()) else { continue };
                let name = input.name().to_owned();
                let latest = plan.inputs.iter().rfind(|timed| timed.name == name);
                let mut words = latest.map_or(vec![0; input.words.into()], |it| it.words.clone());
                words[usize::from(u16::from(element) % input.words)] = if name == "ticks" {
                    word.clamp(1, MOST_TICKS)
                } else {
                    input.value_type.wrap(word)
                };
                plan.inputs.push(TimedInput { frame, name, words });
            }
            Step::Quota { most_alive } => {
                plan.quotas.push(Quota { frame, most_alive: most_alive.0 as u16 });
            }
        }
    }
    plan.quotas.sort_by_key(|quota| quota.frame);
    plan
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    let (plan, mut storage) = (plan(&case), Storage::default());
    let mut run = Run::new(&plan, &mut storage).unwrap();
    while run.ending().is_none() {
        let ending = run.advance(&mut ());
        let frame = run.world().frame();
        if let Some(Ending::Failed(failure)) = ending {
            panic!("frame {frame} of {case:?}: {failure}");
        }
        assert_eq!(run.session().check(), Ok(()), "frame {frame} of {case:?}");
    }
});
