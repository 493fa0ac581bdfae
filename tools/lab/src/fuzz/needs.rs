//! What a finding's run has that the target's own has not, in words.

use std::collections::BTreeSet;

use camwheel_runtime::{CodeIndex, Entity, Observer, SymbolClass, World};

use crate::{
    error::Result,
    program::{Legend, Variable},
    run::{FailedSpawn, Plan, Run, Storage},
};

/// The most calls, failed spawns or quotas that are told one by one.
const MOST_OF_A_SORT: usize = 6;

/// A phrase for each option, param, quota, failed spawn and call of `found`, which is a variation of `target`.
pub fn of(found: &Plan, target: &Plan, legend: &Legend<'_>) -> Result<Vec<String>> {
    let (mut storage, mut usual_storage) = (Storage::default(), Storage::default());
    let (mut run, usual) = (Run::new(found, &mut storage)?, Run::new(target, &mut usual_storage)?);
    let options = BTreeSet::symmetric_difference(&found.options, &target.options).map(|name| {
        format!("the option {name} {}", if found.options.contains(name) { "on" } else { "off" })
    });
    let mut needs: Vec<String> = options.collect();
    for param in legend.variables(SymbolClass::Param) {
        let words = |run: &Run<'_>| Vec::from_iter(Variable::words(&param, run.world()).iter());
        if words(&run) != words(&usual) {
            needs.push(format!(
                "the param {} = {}",
                param.symbol.name(),
                param.within(run.world())
            ));
        }
    }
    let quotas = found.quotas.iter().map(|quota| {
        let limit = match quota.most_alive {
            0 => "every spawn to fail".to_owned(),
            most if most >= legend.program.shape().capacity => "the whole pool again".to_owned(),
            most => format!("a pool that is full at {most} alive"),
        };
        format!("{limit}, from frame {}", quota.frame)
    });
    needs.extend(first_few(quotas.collect(), "quotas"));
    let spawns = found.failed_spawns.iter().map(|&failed| spawn(found, failed, legend));
    needs.extend(first_few(spawns.collect::<Result<_>>()?, "failed spawns"));
    let mut calls = Vec::new();
    while !found.deeds.is_empty() && run.ending().is_none() {
        run.advance(&mut ());
        for (export, words) in run.calls() {
            let mut symbols = run.program().symbols();
            let export = symbols
                .find(|symbol| (symbol.class, symbol.index) == (SymbolClass::Export, export.0));
            calls.extend(export.map(|export| {
                let given = (0..=u8::MAX).zip(export.parameters()).zip(words);
                let arguments = given.map(|((position, (name, value_type)), &word)| {
                    let group = legend.group_of_argument(export.index, position);
                    format!("{name}: {}", legend.named(value_type, group, word))
                });
                let (arguments, frame) =
                    (Vec::from_iter(arguments).join(", "), run.world().frame());
                format!("the call {}({arguments}) after {}", export.name(), frame_name(frame))
            }));
        }
    }
    needs.extend(first_few(calls, "calls"));
    Ok(needs)
}

fn frame_name(frame: u32) -> String {
    if frame == 0 { "`start`".to_owned() } else { format!("frame {frame}") }
}

/// The last is kept too, since it is nearest to the finding.
fn first_few(mut phrases: Vec<String>, sort: &str) -> Vec<String> {
    if phrases.len() > MOST_OF_A_SORT {
        let left_out = MOST_OF_A_SORT - 2..phrases.len() - 1;
        phrases.splice(left_out.clone(), [format!("{} more {sort}", left_out.len())]);
    }
    phrases
}

/// Names a spawn that fails, by playing up to it and letting it succeed.
fn spawn(found: &Plan, failed: FailedSpawn, legend: &Legend<'_>) -> Result<String> {
    let mut plan = Plan { frames: failed.frame, ..found.clone() };
    plan.failed_spawns.retain(|earlier| earlier.frame < failed.frame);
    let bodies = if failed.frame == 0 { plan.bodies.len() } else { 0 };
    let left = bodies + usize::from(failed.nth);
    let mut spotter = Spotter { frame: failed.frame, left, at: None, spotted: None };
    let mut storage = Storage::default();
    let mut run = Run::new(&plan, &mut storage)?;
    while run.advance(&mut spotter).is_none() {}
    let mut phrase = format!("spawn {} of {} to fail", failed.nth, frame_name(failed.frame));
    if let Some((kind, at)) = spotter.spotted {
        let name = legend.controller(kind).map_or_else(|| format!("kind {kind:#04X}"), Into::into);
        phrase += &format!(": that of {name}");
        if let Some(line) = at.and_then(|at| legend.debug.line(at)) {
            phrase += &format!(", at {}:{}", line.file, line.number);
        }
    }
    Ok(phrase)
}

/// Watches for one spawn of a frame.
struct Spotter {
    frame: u32,
    left: usize,
    /// The latest instruction, unless its update is over.
    at: Option<CodeIndex>,
    spotted: Option<(u16, Option<CodeIndex>)>,
}

impl Observer for Spotter {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn instruction(&mut self, _: &World<'_>, at: CodeIndex) {
        self.at = Some(at);
    }

    fn updated(&mut self, _: &World<'_>, _: Entity<'_>, _: u16) {
        self.at = None;
    }

    fn spawned(&mut self, world: &World<'_>, entity: Entity<'_>) {
        if world.frame() == self.frame && self.left > 0 {
            self.left -= 1;
            self.spotted = (self.left == 0).then_some((entity.kind(), self.at));
        }
    }
}
