//! Red Planet's bundled controllers on its host, with vehicles that a test places.

use std::sync::LazyLock;

use camwheel_compiler::{Source, compile};
use camwheel_runtime::{
    Budget, Engine, Entity, Events, ExportId, Fixed, Observer, Program, Ref, SymbolClass, World,
    red_planet::{
        RedPlanet,
        bindings::{Event, Fields},
    },
    state_words,
};

use crate::Result;

static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let source = Source::new("red_planet.ctl", include_str!("red_planet.ctl"));
    compile(source, &camwheel_games::lab().resolver()).expect("the controllers compile").image
});

/// An empty arena.
pub struct Field {
    engine: Engine<'static, RedPlanet>,
    /// All that has been emitted.
    pub events: Vec<Event>,
}

fn logger(events: &mut Vec<Event>) -> impl Observer {
    Events(|event: camwheel_runtime::Event<'_>| events.extend(Event::decode(event)))
}

impl Field {
    /// Starts the game, once its params have been set.
    pub fn new(set_params: impl FnOnce(&World<'_>)) -> Result<Self> {
        let program = Program::load(&IMAGE, &Budget::UNLIMITED)?;
        let words = vec![0; state_words(program.image().shape)].leak();
        let mut engine = Engine::new(program, words, RedPlanet::new())?;
        set_params(engine.world());
        engine.start(&mut ())?;
        Ok(Self { engine, events: Vec::new() })
    }

    /// The state.
    pub fn world(&self) -> &World<'static> {
        self.engine.world()
    }

    /// Calls an export of `red_planet.ctl`.
    pub fn call(&mut self, name: &str, arguments: &[i32]) -> Result<i32> {
        let mut symbols = self.engine.program().image().symbols();
        let export = symbols.find(|one| one.class == SymbolClass::Export && one.name() == name);
        let export = ExportId(export.ok_or("there is no such export")?.index);
        let mut observer = logger(&mut self.events);
        Ok(self.engine.act(&mut observer, |game, frame| frame.call(game, export, arguments))?[0])
    }

    /// A new player, in its drop zone.
    pub fn add(&mut self, team: u8, role: u8) -> Result<Entity<'static>> {
        let vehicle = Ref::from_word(self.call("add", &[team.into(), role.into()])?);
        Ok(self.world().pool().entity(vehicle)?)
    }

    /// Has a vehicle strike the static world.
    pub fn impact(&mut self, vehicle: Entity<'_>, speed: f64, normal_y: f64) -> Result {
        let normal = [(1.0 - normal_y * normal_y).sqrt(), normal_y, 0.0];
        vehicle.normal().fill_from(normal.map(Fixed::from_num));
        vehicle.set_closing_speed(Fixed::from_num(speed));
        self.call("hit_wall", &[vehicle.id().to_word()]).map(drop)
    }

    /// Plays some frames, with their invariants.
    pub fn play(&mut self, frames: u32) -> Result {
        let mut observer = logger(&mut self.events);
        Ok((0..frames).try_for_each(|_| self.engine.step(&mut observer))?)
    }
}
