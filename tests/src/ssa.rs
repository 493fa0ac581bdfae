//! Setting up Serious Sam Advance for a test.

use camwheel_compiler::{FileResolver, Source, compile};
use camwheel_runtime::ssa::{INTERFACE_TEXT, Ssa, Stage};
use camwheel_runtime::{
    Array, Budget, Engine, Entity, ExportId, Field, Global, Observer, Program, Symbol, SymbolClass,
    ValueType, state_words,
};
use camwheel_vm::{KIND_FIELD, STATE_FIELD};

use crate::Result;

/// Compiles a program that may use the game's interface and the bundled modules.
pub fn program(text: &str) -> Result<Program<'static>> {
    let modules = camwheel_corpus::MODULES.iter().copied().chain([("ssa", INTERFACE_TEXT)]);
    let resolver = modules
        .fold(FileResolver::new(), |resolver, (name, text)| resolver.with_module(name, text));
    let image = compile(Source::new("test.ctl", text), &resolver)?.image;
    Ok(Program::load(image.leak(), &Budget::UNLIMITED)?)
}

/// An engine that has not started. Its state is leaked, as a test can afford.
pub fn engine<'a>(program: Program<'a>, stage: Stage<'a>) -> Result<Engine<'a, Ssa<'a>>> {
    let words = vec![0; state_words(program.image().shape)].leak();
    Ok(Engine::new(program, words, Ssa::new(stage)?)?)
}

fn symbol<'a>(
    engine: &Engine<'a, Ssa<'a>>,
    name: &str,
    is_wanted: fn(SymbolClass) -> bool,
) -> Result<Symbol<'a>> {
    let found = engine
        .program()
        .image()
        .symbols()
        .find(|symbol| is_wanted(symbol.class) && symbol.name == name.as_bytes());
    Ok(found.ok_or_else(|| format!("the program has no `{name}`"))?)
}

fn field_place<'a>(engine: &Engine<'a, Ssa<'a>>, name: &str) -> Result<(Field<i32>, ValueType)> {
    Ok(match name {
        "kind" => (Field::at(KIND_FIELD), ValueType::U16),
        "state" => (Field::at(STATE_FIELD), ValueType::U8),
        _ => symbol(engine, name, |class| class == SymbolClass::Field)
            .map(|found| (Field::at(found.index as u8), found.value_type))?,
    })
}

/// The word of a field, found by name.
pub fn field<'a>(engine: &Engine<'a, Ssa<'a>>, body: Entity<'_>, name: &str) -> Result<i32> {
    field_place(engine, name).map(|(place, value_type)| value_type.wrap(body.get(place)))
}

/// Writes a field, found by name, wrapping the value to its type.
pub fn set_field<'a>(
    engine: &Engine<'a, Ssa<'a>>,
    body: Entity<'_>,
    name: &str,
    value: i64,
) -> Result {
    field_place(engine, name)
        .map(|(place, value_type)| body.set(place, value_type.wrap(value as i32)))
}

/// The words of a global, input, option or param, found by name.
pub fn global<'a>(engine: &Engine<'a, Ssa<'a>>, name: &str) -> Result<Array<'a, i32>> {
    symbol(engine, name, SymbolClass::is_global)
        .map(|found| engine.world().array(Global::at(found.index), found.words))
}

/// Writes the first word of one, wrapping the value to its type.
pub fn set_global<'a>(engine: &Engine<'a, Ssa<'a>>, name: &str, value: i64) -> Result {
    let found = symbol(engine, name, SymbolClass::is_global)?;
    engine.world().set(Global::at(found.index), found.value_type.wrap(value as i32));
    Ok(())
}

/// Calls an export by name, and gives its first result.
pub fn call<'a>(
    engine: &mut Engine<'a, Ssa<'a>>,
    observer: &mut impl Observer,
    name: &str,
    arguments: &[i32],
) -> Result<i32> {
    let export = ExportId(symbol(engine, name, |class| class == SymbolClass::Export)?.index);
    Ok(engine.act(observer, |game, frame| frame.call(game, export, arguments))?[0])
}
