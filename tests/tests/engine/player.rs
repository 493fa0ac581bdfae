//! Serious Sam Advance's player, which no vector covers. The numbers are worked out from its rules.

mod levels;
mod movement;
mod selection;
mod things;
mod weapons;

use camwheel_lab::{console::Transcript, scenario::Scenario};
use camwheel_runtime::ssa::Ssa;
use camwheel_runtime::ssa::bindings::{Event, Fields, Globals, Type};
use camwheel_runtime::{Engine, Entity, Fixed, Observer, World};
use camwheel_tests::{Result, ssa};

const START: &str = "{ type = 'player_start', x = 0, y = 0 }";

/// A run of `player/level.toml`.
struct Play {
    engine: Engine<'static, Ssa<'static>>,
    events: Events,
}

#[derive(Default)]
struct Events(Vec<Event>);

impl Observer for Events {
    fn event(&mut self, _: &World<'_>, event: camwheel_runtime::Event<'_>) {
        self.0.extend(Event::decode(event));
    }
}

impl Play {
    /// With these things in the map.
    fn new(ticks: i64, things: &[&str]) -> Result<Self> {
        Self::with(ticks, things, &[])
    }

    /// With these params and options too.
    fn with(ticks: i64, things: &[&str], settings: &[(&str, &[i32])]) -> Result<Self> {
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
        for (name, words) in settings {
            ssa::global(&engine, name)?.fill_from(words.iter().copied());
        }
        engine.start(&mut ())?;
        Ok(Self { engine, events: Events::default() })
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
        (0..frames).try_for_each(|_| Ok(self.engine.step(&mut self.events)?))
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

    /// Owns a weapon, with this many rounds.
    fn give(&self, weapon: u8, rounds: u16) {
        let world = self.engine.world();
        world.weapons_owned().set(0, world.weapons_owned().get(0).unwrap() | 1 << weapon);
        world.ammunition().set(usize::from(weapon - 1), rounds);
    }

    fn owned(&self) -> Vec<u8> {
        let bits = self.engine.world().weapons_owned().get(0).unwrap();
        (1..=10).filter(|weapon| bits >> weapon & 1 != 0).collect()
    }

    fn in_hand(&self) -> Result<u8> {
        Ok(self.get("weapon_in_hand")? as u8)
    }

    /// What `pick` finds among the events so far.
    fn heard<T>(&self, pick: impl Fn(&Event) -> Option<T>) -> Vec<T> {
        self.events.0.iter().filter_map(pick).collect()
    }

    fn sounds(&self) -> Vec<u16> {
        self.heard(|event| if let Event::Sound { id } = event { Some(*id) } else { None })
    }

    fn notices(&self) -> Vec<u8> {
        self.heard(|event| if let Event::Notice { id } = event { Some(*id) } else { None })
    }

    fn particles(&self) -> Vec<u8> {
        self.heard(
            |event| if let Event::Particle { number, .. } = event { Some(*number) } else { None },
        )
    }

    fn rounds(&self, weapon: u8) -> Option<u16> {
        self.engine.world().ammunition().get(usize::from(weapon - 1))
    }
}
