//! Rhai, unchecked, on its `grain` bytecode VM, with an array entity bound as `this`.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Result, anyhow, ensure};
use rhai::grain::{Compiler, Vm};
use rhai::{CallFnOptions, Dynamic, Scope};

use crate::engine::{Engine, Entry, Sample, inline_constants, time_frames};
use crate::host::{Host, Inputs};
use crate::shots;
use crate::workload::Workload;

pub struct Rhai;

impl Engine for Rhai {
    fn name(&self) -> &'static str {
        "rhai"
    }

    /// It is so slow that each sample is long already.
    fn samples(&self, round: u32) -> u32 {
        u32::from(round.is_multiple_of(2))
    }

    fn run(&self, workload: Workload, _: Entry, frames: u32) -> Result<Sample> {
        let host = Rc::new(RefCell::new(Host::new()));
        let engine = engine_over(&host);
        // A Rhai function cannot see the script's constants.
        let tree = engine.compile(inline_constants(program(workload), "const ", " = "))?;
        let program = Compiler::new().compile(&tree);
        ensure!(program.residual_count() == 0, "some of the script was left to the tree walker");
        let (mut machine, mut scope) = (Vm::new(&engine), Scope::new());
        let mut entities: Vec<Dynamic> =
            workload.starting_entities().into_iter().map(Dynamic::from_iter).collect();

        let time = time_frames(frames, |Inputs { px, py }| {
            for entity in &mut entities {
                let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(entity);
                let _: Dynamic = machine
                    .call_fn_with_options(options, &mut scope, &program, "update", (px, py))
                    .map_err(|error| anyhow!("{error}"))?;
            }
            Ok(())
        })?;

        let entities: Result<Vec<Vec<i32>>, _> =
            entities.into_iter().map(Dynamic::into_typed_array).collect();
        let entities = entities.map_err(|found| anyhow!("an entity holds a {found}"))?;
        Ok(Sample { time, checksum: host.borrow().checksum(entities) })
    }
}

fn program(workload: Workload) -> &'static str {
    match workload {
        Workload::Tick => include_str!("../../workloads/tick.rhai"),
        Workload::Swarm => include_str!("../../workloads/swarm.rhai"),
        Workload::Enemy => include_str!("../../workloads/enemy.rhai"),
        Workload::Loop => include_str!("../../workloads/loop.rhai"),
        Workload::Projectiles => include_str!("../../workloads/projectiles.rhai"),
    }
}

fn engine_over(host: &Rc<RefCell<Host>>) -> rhai::Engine {
    let mut engine = rhai::Engine::new();
    let [rand, damage, play, blast, show, remove] = std::array::from_fn(|_| Rc::clone(host));
    engine
        .register_fn("rand", move || rand.borrow_mut().rand())
        .register_fn("ground", Host::ground)
        .register_fn("probe", Host::probe)
        .register_fn("damage", move |target, amount| damage.borrow_mut().damage(target, amount))
        .register_fn("try_move", shots::try_move)
        .register_fn("vertical_step", shots::vertical_step)
        .register_fn("play", move |animation, period| play.borrow_mut().play(animation, period))
        .register_fn("blast", move |x, y, reach, amount| {
            blast.borrow_mut().blast(x, y, reach, amount)
        })
        .register_fn("show_particle", move |number, x, y, z| {
            show.borrow_mut().show_particle(number, x, y, z)
        })
        .register_fn("remove", move || remove.borrow_mut().remove());
    engine
}
