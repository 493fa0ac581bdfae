//! The bundled torso and its copy, as bytecode on the game's host.

use std::sync::LazyLock;

use camwheel_compiler::{Source, compile};
use camwheel_lab::program::Variable;
use camwheel_runtime::{
    Array, Budget, Engine, Field, Fixed, Program, SymbolClass, Word,
    battletech::{
        BattleTech,
        bindings::{Globals, Instance},
    },
    state_words,
};
use camwheel_tests::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Case;

const MAPPER: &str = "mapper_of_mech";
const TORSO: &str = "torso_of_mech";

static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let source = Source::new("battletech_torso.ctl", include_str!("battletech_torso.ctl"));
    compile(source, &camwheel_games::lab().resolver()).expect("the game compiles").image
});

struct Bench(Engine<'static, BattleTech>);

impl Bench {
    fn new(dt: f64) -> Result<Self> {
        let program = Program::load(&IMAGE, &Budget::UNLIMITED)?;
        let words = vec![0; state_words(program.image().shape)].leak();
        let engine = Engine::new(program, words, BattleTech)?;
        engine.world().set_dt(Fixed::from_num(dt));
        Ok(Self(engine))
    }

    fn global(&self, class: SymbolClass, name: &str) -> Result<Array<'static, i32>> {
        Ok(Variable::find(self.0.program(), class, name)?.words(self.0.world()))
    }

    /// A field of the entity that a global names.
    fn field(&self, entity: &str, name: &str) -> Result<Array<'static, Fixed>> {
        let id = self.global(SymbolClass::Global, entity)?.get(0).ok_or("it has no words")?;
        let class = if name.contains('.') { SymbolClass::OwnField } else { SymbolClass::Field };
        let field = Variable::find(self.0.program(), class, name)?.symbol.index;
        let entity = self.0.world().pool().entity(Word::from_word(id))?;
        Ok(entity.array(Field::at(field.try_into()?), 1))
    }

    fn set(&self, entity: &str, name: &str, value: f64) -> Result {
        self.field(entity, name)?.fill_from([Fixed::from_num(value)]);
        Ok(())
    }

    fn of_torso(&self, name: &str) -> Result<f64> {
        Ok(self.field(TORSO, name)?.get(0).ok_or("it has no words")?.to_num())
    }
}

#[derive(Deserialize)]
struct Master {
    rates: Rates,
    limits: Limits,
    horizontal_enabled: bool,
    dt: f64,
    inputs: Vec<Held>,
}

#[derive(Deserialize)]
struct Rates {
    horizontal: f64,
    vertical: f64,
}

#[derive(Deserialize)]
struct Limits {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

#[derive(Deserialize)]
struct Held {
    twist_axis: f64,
    elevation_axis: f64,
    ticks: u32,
}

pub fn master(case: &Case) -> Result<Value> {
    let Master { rates, limits, horizontal_enabled, dt, inputs } = case.input()?;
    let mut bench = Bench::new(dt)?;
    let world = bench.0.world();
    world.set_horizontal_enabled(horizontal_enabled);
    world.set_horizontal_rate(Fixed::from_num(rates.horizontal));
    world.set_vertical_rate(Fixed::from_num(rates.vertical));
    world.set_limit_left(Fixed::from_num(limits.left));
    world.set_limit_right(Fixed::from_num(limits.right));
    world.set_limit_top(Fixed::from_num(limits.top));
    world.set_limit_bottom(Fixed::from_num(limits.bottom));
    bench.0.start(&mut ())?;

    let mut after = Vec::new();
    for held in inputs {
        bench.set(MAPPER, "Controls.twist_axis", held.twist_axis)?;
        bench.set(MAPPER, "Controls.elevation_axis", held.elevation_axis)?;
        (0..held.ticks).try_for_each(|_| bench.0.step(&mut ()))?;
        after.push(
            json!({ "twist": bench.of_torso("twist")?, "elevation": bench.of_torso("Torso.elevation")? }),
        );
    }
    Ok(json!({ "after": after }))
}

#[derive(Deserialize)]
struct Copied {
    limit_left: f64,
    limit_right: f64,
    twist: f64,
    twist_at_update: f64,
    twist_rate: f64,
    last_update: f64,
    now: f64,
    stamp: f64,
    dt: f64,
}

pub fn copy(case: &Case) -> Result<Value> {
    let input: Copied = case.input()?;
    let mut bench = Bench::new(input.dt)?;
    let instance = Instance::REPLICANT | Instance::DYNAMIC;
    bench.global(SymbolClass::Param, "instance")?.fill_from([instance.bits().into()]);
    let world = bench.0.world();
    world.set_limit_left(Fixed::from_num(input.limit_left.to_degrees()));
    world.set_limit_right(Fixed::from_num(input.limit_right.to_degrees()));
    world.set_now(Fixed::from_num(input.now));
    bench.0.start(&mut ())?;

    bench.set(TORSO, "twist", input.twist)?;
    bench.set(TORSO, "TorsoCopy.twist_at_update", input.twist_at_update)?;
    bench.set(TORSO, "twist_rate", input.twist_rate)?;
    bench.set(TORSO, "TorsoCopy.last_update", input.last_update)?;
    bench.set(TORSO, "TorsoCopy.command_stamp", input.stamp)?;
    bench.0.step(&mut ())?;
    Ok(json!({
        "twist": bench.of_torso("twist")?,
        "target": bench.of_torso("TorsoCopy.target_twist")?,
        "slewing": bench.of_torso("TorsoCopy.slewing")? != 0.0,
    }))
}
