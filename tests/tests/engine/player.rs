//! Serious Sam Advance's player, which no vector covers. The numbers are worked by hand from its rules.

mod movement;
mod things;
mod weapons;

use camwheel_lab::{console::Transcript, scenario::Scenario};
use camwheel_runtime::ssa::Ssa;
use camwheel_runtime::ssa::bindings::{Fields, Globals, Type};
use camwheel_runtime::{Engine, Entity, Fixed};
use camwheel_tests::{Result, ssa};

const START: &str = "{ type = 'player_start', x = 0, y = 0 }";

/// A run of `player/level.toml`.
struct Play {
    engine: Engine<'static, Ssa<'static>>,
}

impl Play {
    /// With these things in the map.
    fn new(ticks: i64, things: &[&str]) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("level.toml");
        let level = include_str!("player/level.toml");
        std::fs::write(&path, format!("{level}things = [{}]", things.join(", ")))?;
        let plan = Box::leak(Box::new(
            Scenario::read(camwheel_games::lab(), &path, &mut Transcript::default())?.plan,
        ));
        let Some(level) = plan.game.get::<camwheel_games::ssa::Level>() else {
            return Err("it is not a level".into());
        };
        let mut engine = ssa::engine(plan.program()?, *level.game()?.stage())?;
        ssa::set_global(&engine, "ticks", ticks)?;
        engine.start(&mut ())?;
        Ok(Self { engine })
    }

    fn set(&self, name: &str, value: i64) -> Result {
        ssa::set_global(&self.engine, name, value)
    }

    fn get(&self, name: &str) -> Result<i32> {
        Ok(ssa::global(&self.engine, name)?.get(0).ok_or("it is empty")?)
    }

    fn speed(&self, name: &str) -> Result<f64> {
        Ok(Fixed::from_bits(self.get(name)?).to_num())
    }

    fn step(&mut self, frames: usize) -> Result {
        (0..frames).try_for_each(|_| Ok(self.engine.step(&mut ())?))
    }

    /// What `look` sees after each of the next frames.
    fn watch<T>(&mut self, frames: usize, look: impl Fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        (0..frames).map(|_| self.step(1).and_then(|()| look(self))).collect()
    }

    fn all(&self, kind: u16) -> Vec<Entity<'_>> {
        self.engine.world().pool().live().filter(|body| body.kind() == kind).collect()
    }

    fn player(&self) -> Entity<'_> {
        self.all(Type::PLAYER_1)[0]
    }

    fn script_starts(&self) -> usize {
        self.all(Type::PICKUP).iter().filter(|pickup| pickup.x() == -960).count()
    }

    fn rounds(&self, weapon: u8) -> Option<u16> {
        self.engine.world().ammunition().get(usize::from(weapon - 1))
    }
}
