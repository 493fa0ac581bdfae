//! An engine and its kit, behind `dyn`, so that the tools are written once for every game.

use camwheel_runtime::{
    CheckpointError, Engine, Entity, ExportId, Extras, Failure, Fault, Game, Interface, Mismatch,
    Observer, Program, SetupError, SnapshotError, StateHash, SymbolClass, World, fail_spawn,
    state_words,
};
use camwheel_vm::MAX_ARGUMENTS;

use super::{
    Carried, Lookout, Plan, Storage, driver::checked_words, meter::Meter, panics, scene::Scene,
    watcher::Erased,
};
use crate::{
    error::{Error, Result},
    kit::{Autopilot, Kit, NO_GAME, Scenery, Setting, Stall, Table, printable},
    program::{Legend, Variable},
};

/// What is played next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Start,
    Frame,
    Call(ExportId, [i32; MAX_ARGUMENTS as usize]),
}

/// Who watches. Each variant has an interpreter of its own for each game.
pub enum Watch<'w, 'a> {
    Freely(Erased<'w, false>, Option<&'w mut Meter>),
    Closely(Erased<'w, true>, Option<&'w mut Meter>),
    /// The fuzzer's observers, compiled into the interpreter.
    Fuzzing(&'w mut Lookout<'a>),
}

impl<'w> Watch<'w, '_> {
    /// As closely as the observer needs.
    pub(super) fn by<O: Observer>(observer: &'w mut O, meter: Option<&'w mut Meter>) -> Self {
        if O::WATCHES_INSTRUCTIONS {
            Self::Closely(Erased(observer), meter)
        } else {
            Self::Freely(Erased(observer), meter)
        }
    }
}

/// A game that is being played. Each method is that of [`Engine`] or [`Kit`].
#[allow(missing_docs)]
pub trait Session {
    fn play(&mut self, stage: Stage, watch: &mut Watch<'_, '_>)
    -> std::result::Result<(), Failure>;
    /// The game's own, not the program's.
    fn outcome(&self) -> Option<&'static str>;
    fn hash(&self) -> StateHash;
    /// Of the game's data, and the program's that is supplied.
    fn fingerprint(&self) -> u32;
    fn check(&self) -> std::result::Result<(), &'static str>;
    fn snapshot(&self) -> std::result::Result<Vec<u8>, SnapshotError>;
    /// `saved_by` is a program with the layout of a version 1 snapshot.
    fn restore(
        &mut self,
        snapshot: &[u8],
        saved_by: Option<Program<'_>>,
    ) -> std::result::Result<Vec<Carried>, SnapshotError>;
    fn checkpoint(&self) -> std::result::Result<Vec<i32>, CheckpointError>;
    fn roll_back(&mut self, checkpoint: &[i32]) -> std::result::Result<(), CheckpointError>;
    /// Whether an autopilot plays anybody.
    fn has_autopilot(&self) -> bool;
    /// Refuses a game that has none.
    fn engage_autopilot(&mut self) -> Result;
    fn take_from_autopilot(&mut self, input: &str);
    fn has_stalled(&self) -> bool;
    fn stall(&self, legend: &Legend<'_>) -> Option<Stall>;
    fn result(&self) -> Option<String>;
    fn name(&self, entity: Entity<'_>) -> Option<String>;
    fn tables(&self) -> Vec<Table>;
    fn scenery(&self) -> Scenery;
    fn backdrop(&self) -> Scenery;
    fn threads(&self) -> Vec<String>;
    fn milestone(&self) -> Option<u32>;
    fn stuck_scripts(&self) -> Vec<(String, String)>;
    fn interface(&self) -> Interface<'static>;
}

/// The one kind of [`Session`].
pub(crate) struct Hosted<'a, K: Kit> {
    kit: &'static K,
    plan: &'a Plan,
    program: Program<'a>,
    engine: Engine<'a, K::Game<'a>>,
    scene: Scene<'a>,
    autopilot: Option<Box<dyn Autopilot<K::Game<'a>> + 'a>>,
}

impl<'a, K: Kit> Hosted<'a, K> {
    /// Joins the program to its game, and sets the seed, options and params.
    pub fn new(
        kit: &'static K,
        plan: &'a Plan,
        program: Program<'a>,
        Storage { state, scratch }: &'a mut Storage,
    ) -> Result<Self> {
        let game = kit.game(Setting { program, data: &plan.game, scratch })?;
        state.resize(state_words(program.shape()) + game.interface().link_words(), 0);
        let engine = Engine::new(program, state, game).map_err(|error| refusal(error, plan))?;
        let world = engine.world();
        set_up(plan, &program, world, kit.params(&plan.game)?)?;
        kit.check_params(engine.game(), world)?;
        let scene = Scene::new(plan, &program)?;
        let mut hosted = Self { kit, plan, program, engine, scene, autopilot: None };
        if plan.autopilot {
            hosted.engage_autopilot()?;
            plan.steered_inputs().for_each(|input| hosted.take_from_autopilot(input));
        }
        Ok(hosted)
    }

    pub fn world(&self) -> World<'a> {
        *self.engine.world()
    }

    fn play_under(
        &mut self,
        stage: Stage,
        observer: &mut impl Observer,
    ) -> std::result::Result<(), Failure> {
        if stage == Stage::Start {
            return self.engine.act(observer, |game, frame| {
                // The bodies are the scene itself, so none of them is ever the spawn that fails.
                let nth = fail_spawn(frame.world(), 0);
                let bodies = self.scene.spawn(&mut frame.context())?;
                fail_spawn(frame.world(), nth);
                self.kit.start(game, frame, self.plan, &bodies)
            });
        }
        if let Stage::Call(export, arguments) = stage {
            return self
                .engine
                .act(observer, |game, frame| frame.call(game, export, &arguments).map(drop));
        }
        if let Some(autopilot) = &mut self.autopilot {
            autopilot.steer(self.engine.game(), self.engine.world());
        }
        self.engine.step(observer)
    }
}

fn set_up(
    plan: &Plan,
    program: &Program<'_>,
    world: &World<'_>,
    games_params: Vec<(&str, Vec<i32>)>,
) -> Result {
    world.set_seed(plan.seed);
    let options = plan.options.iter().map(|name| (SymbolClass::Option, &**name, &[1][..]));
    // A game's data may hold more than a program reads, as when the image is older than the host.
    let games = (games_params.iter().map(|(name, words)| (*name, words)))
        .filter(|(name, _)| Variable::find(program, SymbolClass::Param, name).is_ok());
    let params = games.chain(plan.params.iter().map(|(name, words)| (&**name, words)));
    let params = params.map(|(name, words)| (SymbolClass::Param, name, &words[..]));
    for (class, name, words) in options.chain(params) {
        checked_words(program, world, class, name, words)?.fill_from(words.iter().copied());
    }
    Ok(())
}

/// Says what to do next about a program that does not fit its host.
fn refusal(error: SetupError, plan: &Plan) -> Error {
    match error {
        SetupError::Interface(Mismatch::Unprovided(_)) if plan.kit == NO_GAME => {
            Error::unable(format_args!(
                "{error}\n  this `camwheel` has no host for it, but your own game can have every tool:\n  \
                 in Rust: `camwheel new DIR` makes a project in which `cargo camwheel` has every command\n  \
                 in C: `camwheel new DIR --c` makes one that builds a library to name with `--host`"
            ))
        }
        SetupError::Interface(_) => Error::unable(format_args!(
            "{error}\n  the host is `{}`: if its interface has changed, build it again",
            plan.kit.profile().name
        )),
        _ => Error::unable(error),
    }
}

impl<K: Kit> Session for Hosted<'_, K> {
    fn play(
        &mut self,
        stage: Stage,
        watch: &mut Watch<'_, '_>,
    ) -> std::result::Result<(), Failure> {
        let played = panics::caught(|| match watch {
            Watch::Freely(observer, None) => self.play_under(stage, observer),
            Watch::Freely(observer, Some(meter)) => {
                self.play_under(stage, &mut (&mut **meter, observer))
            }
            Watch::Closely(observer, None) => self.play_under(stage, observer),
            Watch::Closely(observer, Some(meter)) => {
                self.play_under(stage, &mut (&mut **meter, observer))
            }
            Watch::Fuzzing(lookout) => self.play_under(stage, *lookout),
        });
        played.unwrap_or_else(|message| {
            let (failure, world) = (Failure::from(Fault::host(message)), self.engine.world());
            Err(world.pool().entity(world.this()).map_or(failure, |this| failure.of(this)))
        })
    }

    fn outcome(&self) -> Option<&'static str> {
        self.engine.game().outcome()
    }

    fn fingerprint(&self) -> u32 {
        self.engine.data_fingerprint()
    }

    fn hash(&self) -> StateHash {
        self.engine.hash()
    }

    fn check(&self) -> std::result::Result<(), &'static str> {
        self.engine.check()
    }

    fn snapshot(&self) -> std::result::Result<Vec<u8>, SnapshotError> {
        let mut bytes = vec![0; self.engine.snapshot_bytes()];
        self.engine.snapshot(&mut bytes)?;
        Ok(bytes)
    }

    fn restore(
        &mut self,
        snapshot: &[u8],
        saved_by: Option<Program<'_>>,
    ) -> std::result::Result<Vec<Carried>, SnapshotError> {
        let (extras, mut report) = (Extras { saved_by, follower: None }, Vec::new());
        self.engine.restore_with(snapshot, extras, &mut |change| report.push(change.into()))?;
        saved_by.inspect(|saved_by| self.kit.complete_released(self.engine.world(), saved_by));
        Ok(report)
    }

    fn checkpoint(&self) -> std::result::Result<Vec<i32>, CheckpointError> {
        let mut words = vec![0; self.engine.checkpoint_words()];
        self.engine.checkpoint(&mut words)?;
        Ok(words)
    }

    fn roll_back(&mut self, checkpoint: &[i32]) -> std::result::Result<(), CheckpointError> {
        self.engine.roll_back(checkpoint)
    }

    fn has_autopilot(&self) -> bool {
        self.autopilot.is_some()
    }

    fn engage_autopilot(&mut self) -> Result {
        let name = self.kit.profile().name;
        let lacking = || Error::unable(format_args!("the game `{name}` has no autopilot"));
        let autopilot =
            self.kit.autopilot(self.engine.game(), &self.program, self.engine.world())?;
        self.autopilot = Some(autopilot.ok_or_else(lacking)?);
        Ok(())
    }

    fn take_from_autopilot(&mut self, input: &str) {
        self.autopilot.take_if(|autopilot| !autopilot.give_way(input));
    }

    fn has_stalled(&self) -> bool {
        self.autopilot.as_ref().is_some_and(|autopilot| autopilot.has_stalled())
    }

    fn stall(&self, legend: &Legend<'_>) -> Option<Stall> {
        Some(self.autopilot.as_ref()?.stall(self.engine.game(), self.engine.world(), legend))
    }

    fn result(&self) -> Option<String> {
        let result =
            self.kit.result(self.engine.game(), self.engine.program(), self.engine.world());
        result.as_deref().map(printable)
    }

    fn name(&self, entity: Entity<'_>) -> Option<String> {
        self.kit.name(self.engine.game(), self.engine.program(), self.engine.world(), entity)
    }

    fn tables(&self) -> Vec<Table> {
        let pool = self.engine.world().pool();
        let mut tables = self.kit.tables(self.engine.game(), self.engine.world());
        for cell in tables.iter_mut().flat_map(|table| &mut table.rows).flatten() {
            let entity = cell.entity.filter(|&entity| cell.name.is_none() && pool.is_alive(entity));
            if let Some(entity) = entity.and_then(|entity| pool.entity(entity).ok()) {
                cell.name = self.name(entity);
            }
        }
        tables
    }

    fn scenery(&self) -> Scenery {
        let mut scenery = Scenery::default();
        self.kit.scenery(self.engine.game(), self.engine.world(), &mut scenery);
        scenery
    }

    fn backdrop(&self) -> Scenery {
        let mut scenery = Scenery::default();
        self.kit.backdrop(self.engine.game(), self.engine.world(), &mut scenery);
        scenery
    }

    fn threads(&self) -> Vec<String> {
        self.kit.threads(self.engine.game())
    }

    fn stuck_scripts(&self) -> Vec<(String, String)> {
        self.kit.stuck_scripts(self.engine.game(), self.engine.world())
    }

    fn interface(&self) -> Interface<'static> {
        self.engine.game().interface()
    }

    fn milestone(&self) -> Option<u32> {
        self.kit.milestone(self.engine.game())
    }
}
