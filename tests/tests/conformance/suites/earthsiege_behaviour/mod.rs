//! The bundled dispatcher and orders, as bytecode on the game's host.

use std::sync::LazyLock;

use camwheel_compiler::{Source, compile};
use camwheel_games::earthsiege::{Battle, Game};
use camwheel_runtime::{
    Budget, Engine, Entity, Event, Events, ExportId, Failure, Fault, Program, SymbolClass,
    earthsiege::bindings::{Fields, Globals, Injury, Type},
    state_words,
};
use camwheel_tests::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Case;

const PHASES: [&str; 3] = ["reconsider", "advance", "decide"];

static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let source = Source::new("scripted.ctl", include_str!("scripted.ctl"));
    compile(source, &camwheel_games::lab().resolver()).expect("the scripted phases compile").image
});

static BATTLE: LazyLock<Battle> = LazyLock::new(|| Battle::stand_in().expect("our designs fit"));

/// An engine that is never started, so its only actors are those of the vector.
struct Bench(Engine<'static, Game<'static>>);

impl Bench {
    fn new() -> Result<Self> {
        let program = Program::load(&IMAGE, &Budget::UNLIMITED)?;
        let words = vec![0; state_words(program.image().shape)].leak();
        let engine = Engine::new(program, words, BATTLE.game()?);
        Ok(Self(engine?))
    }

    fn spawn(&mut self, kind: u16) -> Result<Entity<'static>> {
        let spawned = self.0.act(&mut (), |_, frame| frame.context().spawn(kind).map(Entity::id));
        Ok(self.0.world().pool().entity(spawned.ok_or("the pool is full")?)?)
    }

    fn index(&self, class: SymbolClass, name: &str) -> u16 {
        let mut symbols = self.0.program().image().symbols();
        let found = symbols.find(|symbol| symbol.class == class && symbol.name() == name);
        found.expect("scripted.ctl declares it").index
    }

    /// Gives the export's result, and the phases that ran.
    fn call(
        &mut self,
        name: &str,
        actor: Entity<'_>,
        arguments: &[i32],
    ) -> std::result::Result<(i32, Vec<Value>), Failure> {
        let export = ExportId(self.index(SymbolClass::Export, name));
        let called = self.index(SymbolClass::Event, "called");
        let arguments = [&[actor.id().to_word()], arguments].concat();
        let mut calls = Vec::new();
        let mut observer = Events(|event: Event<'_>| {
            if event.id.0 == called {
                calls.push(json!([PHASES[event.arguments[0] as usize], event.arguments[1]]));
            }
        });
        let results =
            self.0.act(&mut observer, |game, frame| frame.call(game, export, &arguments))?;
        Ok((results[0], calls))
    }
}

#[derive(Deserialize)]
struct Script {
    actors: usize,
    stagger: u16,
    ops: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    actor: usize,
    #[serde(flatten)]
    op: Op,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Op {
    Enter {
        state: i32,
    },
    Skip,
    Dispatch {
        ratio: i16,
        reconsider_enters: Option<i32>,
        advance_enters: Option<i32>,
        decide_enters: Option<i32>,
        #[serde(default)]
        finished: bool,
    },
}

pub fn dispatcher(case: &Case) -> Result<Value> {
    let script: Script = case.input()?;
    let mut bench = Bench::new()?;
    bench.0.world().set_stagger(script.stagger);
    let actors: Vec<_> =
        (0..script.actors).map(|_| bench.spawn(Type::HERC)).collect::<Result<_>>()?;
    let mut steps = Vec::new();
    for Step { actor, op } in script.ops {
        let actor = *actors.get(actor).ok_or("no such actor")?;
        let mut calls = None;
        match op {
            Op::Enter { state } => _ = bench.call("enter_behaviour", actor, &[state])?,
            Op::Skip => actor.set_skip_decision(true),
            Op::Dispatch { ratio, reconsider_enters, advance_enters, decide_enters, finished } => {
                bench.0.world().set_ratio(ratio);
                let enters = [reconsider_enters, advance_enters, decide_enters];
                let arguments = [&enters.map(|state| state.unwrap_or(-1))[..], &[finished.into()]];
                calls = Some(bench.call("dispatch_with", actor, &arguments.concat())?.1);
            }
        }
        let mut step = json!({
            "state": actor.has_behaviour().then(|| actor.behaviour()),
            "countdown": actor.countdown(),
            "ticks": actor.ticks(),
            "first_entry": actor.first_entry(),
            "updated": actor.updated(),
            "skip_decision": actor.skip_decision(),
            "stagger": bench.0.world().stagger(),
        });
        if let Some(calls) = calls {
            step["calls"] = calls.into();
        }
        steps.push(step);
    }
    Ok(json!({ "steps": steps }))
}

#[derive(Deserialize)]
#[serde(tag = "query", rename_all = "snake_case")]
enum Query {
    HercState { player: bool, order: i16, torso_yaw_limit: i16 },
    FlyerState { order: i16 },
    Status { state: u8, disabled: bool, dead: bool, command: u8 },
}

pub fn orders(case: &Case) -> Result<Value> {
    let mut bench = Bench::new()?;
    let actor = bench.spawn(Type::HERC)?;
    match case.input()? {
        Query::HercState { player, order, torso_yaw_limit } => {
            actor.set_is_player(player);
            actor.set_order(order);
            actor.set_torso_yaw_limit(torso_yaw_limit);
        }
        Query::FlyerState { order } => {
            actor.set_kind(Type::FLYER);
            actor.set_order(order);
        }
        Query::Status { state, disabled, dead, command } => {
            let mut injuries = Injury::empty();
            injuries.set(Injury::DISABLED, disabled);
            injuries.set(Injury::DEAD, dead);
            actor.set_injuries(injuries);
            actor.set_behaviour(state);
            actor.set_command(command);
            return Ok(json!({ "status": bench.call("status_of", actor, &[])?.0 }));
        }
    }
    match bench.call("give_orders", actor, &[]) {
        Ok(_) => Ok(json!({ "state": actor.behaviour() })),
        Err(Failure { fault: Fault::Assertion(_), .. }) => Ok(json!({ "error": true })),
        Err(failure) => Err(failure.into()),
    }
}
