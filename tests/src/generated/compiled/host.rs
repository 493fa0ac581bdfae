//! Runs a compiled case on the real engine.

use std::sync::LazyLock;

use camwheel_runtime::{
    Context, Engine, Event, ExportId, Failure, Field, Game, Global, Interface, IntrinsicId,
    Observer, Program, Quirk, Ref, StateHash, Symbol, SymbolClass, World, state_words,
};
use camwheel_vm::FIRST_FIELD;

use super::cells::Cells;
use crate::generated::externs::{EXTERNS, Effect, STATES, digest};
use crate::generated::print::{list, parameters, type_name};
use crate::generated::snapshot::{Fault, Record, Snapshot};
use crate::generated::tree::{Action, Case, Variable};

static SYMBOLS: LazyLock<Vec<Symbol<'static>>> = LazyLock::new(|| {
    let symbols = (0..).zip(&EXTERNS).map(|(index, declared)| {
        let mut signature = format!("({})", parameters(declared.parameters));
        if !declared.results.is_empty() {
            signature += &format!(" -> ({})", list(declared.results, type_name));
        }
        Symbol::item(SymbolClass::Intrinsic, index, format!("host{index}").leak(), signature.leak())
    });
    symbols.collect()
});

#[derive(Default)]
struct Host {
    calls: i32,
}

impl Game for Host {
    fn interface(&self) -> Interface<'static> {
        Interface(&SYMBOLS)
    }

    fn call(
        &mut self,
        id: IntrinsicId,
        context: &mut Context<'_>,
    ) -> Result<(), camwheel_vm::Fault> {
        let declared = &EXTERNS[usize::from(id.0)];
        let arguments: Vec<i32> =
            (0..declared.parameters.len()).map(|index| context.argument(index)).collect();
        let (digest, target) = (digest(self.calls, &arguments), context.argument::<Ref>(0));
        self.calls += 1;
        context.emit(camwheel_vm::EventId(FIRST_EXTERN_EVENT + id.0), &arguments);
        let mut spawned = Ref::NONE;
        match declared.effect {
            Effect::WriteFirstGlobal => context.world().set(Global::at(0), digest),
            Effect::Spawn => {
                spawned = context.spawn(context.argument(0)).map_or(spawned, |it| it.id())
            }
            _ if !context.pool().is_alive(target) => {}
            Effect::WriteFirstField => context.entity(target)?.set(Field::at(FIRST_FIELD), digest),
            Effect::WriteState => {
                context.entity(target)?.set_state(digest.rem_euclid(STATES) as u8)
            }
            Effect::Release => context.release(target)?,
            Effect::Nothing => {}
        }
        for (index, word) in declared.results(digest, spawned.to_word()).into_iter().enumerate() {
            context.set_result(index, word);
        }
        Ok(())
    }
}

/// The host reports its calls as events from this number on, which keeps them in order with the program's.
const FIRST_EXTERN_EVENT: u16 = 1000;

#[derive(Default)]
struct Recorder(Vec<Record>);

impl Observer for Recorder {
    fn event(&mut self, _: &World<'_>, Event { id, arguments, .. }: Event<'_>) {
        self.0.push(match id.0.checked_sub(FIRST_EXTERN_EVENT) {
            Some(index) => Record::Extern(index.into(), arguments.to_vec()),
            None => Record::Event(id.0.into(), arguments.to_vec()),
        });
    }

    fn quirk(&mut self, _: &World<'_>, quirk: Quirk) {
        if let Quirk::Invariant(_, culprit) = quirk {
            self.0.push(Record::Quirk(culprit.to_word()));
        }
    }
}

/// The snapshot and the state hash after each action, up to the first fault. `after` follows each action.
pub fn run<O: Observer>(
    case: &Case,
    program: Program<'_>,
    observer: O,
    mut after: impl FnMut(&mut O, &Action),
) -> Vec<(Snapshot, StateHash)> {
    let mut words = vec![0; state_words(program.image().shape)];
    let engine =
        Engine::new(program, &mut words, Host::default()).expect("it declares the host's externs");
    let cells = Cells::new(&case.program, &program);
    let mut run = Run { case, engine, cells, observers: (observer, Recorder::default()) };
    run.engine.world().set_seed(case.seed);
    case.options.iter().for_each(|(option, word)| run.set(option, *word));
    let mut history = Vec::new();
    for action in &case.script {
        let result = run.perform(action).map_err(|failure| translate(&program, failure));
        after(&mut run.observers.0, action);
        let has_faulted = result.is_err();
        history.push((run.snapshot(result), run.engine.hash()));
        if has_faulted {
            break;
        }
    }
    history
}

/// The symbol of a global or an export.
pub fn symbol<'a>(program: &Program<'a>, name: &str) -> Symbol<'a> {
    let found = program.image().symbols().find(|symbol| symbol.name() == name);
    found.unwrap_or_else(|| panic!("the image has no symbol for {name}"))
}

struct Run<'a, O> {
    case: &'a Case,
    engine: Engine<'a, Host>,
    cells: Cells<'a>,
    observers: (O, Recorder),
}

impl<O: Observer> Run<'_, O> {
    fn set(&self, variable: &Variable, word: i32) {
        self.engine.world().set(self.cells.global(&variable.name), word);
    }

    fn perform(&mut self, action: &Action) -> Result<Vec<i32>, Failure> {
        match action {
            Action::Start => self.engine.start(&mut self.observers)?,
            Action::Input(input, word) => self.set(input, *word),
            Action::Frame => self.engine.step(&mut self.observers)?,
            Action::Spawn(kind) => {
                return self.engine.act(&mut self.observers, |_, frame| {
                    Ok(vec![frame.context().spawn(*kind).map_or(0, |it| it.id().to_word())])
                });
            }
            Action::Export(index, arguments) => {
                let id = ExportId(symbol(self.engine.program(), &format!("function{index}")).index);
                let words = self
                    .engine
                    .act(&mut self.observers, |host, frame| frame.call(host, id, arguments))?;
                let results = &self.case.program.functions[*index].results;
                return Ok(words[..results.iter().map(|of| of.words()).sum()].to_vec());
            }
        }
        Ok(Vec::new())
    }

    fn snapshot(&mut self, result: Result<Vec<i32>, Fault>) -> Snapshot {
        let world = self.engine.world();
        let entities = world.pool().live().map(|it| (it.id().to_word(), self.cells.of_entity(it)));
        Snapshot {
            result,
            entities: entities.collect(),
            globals: self.cells.of_globals(world),
            outcome: self.engine.outcome().map(str::to_owned),
            records: std::mem::take(&mut self.observers.1.0),
        }
    }
}

fn translate(program: &Program<'_>, failure: Failure) -> Fault {
    use camwheel_vm::Fault as Real;
    match failure.fault {
        Real::DivisionByZero => Fault::DivisionByZero,
        Real::BadIndex { index, .. } => Fault::BadIndex(index),
        Real::NoEntity => Fault::NoEntity,
        Real::AlreadyReleased(_) => Fault::AlreadyReleased,
        Real::EmptyRandomRange(count) => Fault::EmptyRandomRange(count),
        Real::KindOfOtherPool(_) => Fault::KindOfOtherPool,
        Real::KindAtItsMax(_) => Fault::KindAtItsMax,
        Real::LoopLimit => Fault::LoopLimit,
        Real::OutsideData { address } => Fault::OutsideData(address as i32),
        Real::Assertion(id) => match program.message(id).unwrap_or_default() {
            message if message.ends_with("is called is `none`") => Fault::NoFunction,
            message if message.contains("is no member of") => Fault::NoMember,
            message if message.contains("than its `max") => Fault::TooManyCalls,
            message => Fault::Assertion(message.to_owned()),
        },
        Real::Invariant(culprit) => Fault::Invariant(culprit.to_word()),
        _ => Fault::Other(failure.to_string()),
    }
}
