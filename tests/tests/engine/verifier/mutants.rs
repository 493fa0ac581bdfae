//! Valid code, changed at random and given honest costs. Whatever still loads must behave.

use camwheel_compiler::{disassemble, strip};
use camwheel_runtime::{
    Context, Engine, Failure, Game, Interface, Observer, StateHash, Symbol, SymbolClass, World,
    state_words,
};
use camwheel_tests::generated::{ByMatch, BySiblingCalls};
use camwheel_tests::mutants::{ancestors, mutants};
use camwheel_vm::image::{Cost, Image};
use camwheel_vm::instruction::{Instruction, Opcode};
use camwheel_vm::{Budget, CodeIndex, Fault, IntrinsicId, Program, Slot};

use super::assembled;

const FRAMES: usize = 4;

/// Provides whatever intrinsics a program asks for: each doubles its first argument.
#[derive(Clone, Copy)]
pub struct Doubler(&'static [Symbol<'static>]);

impl Doubler {
    pub fn of(program: Program<'_>) -> Self {
        let intrinsics =
            program.image().symbols().filter(|symbol| symbol.class == SymbolClass::Intrinsic);
        let owned = |symbol: Symbol<'_>| Symbol {
            first_bit: symbol.first_bit,
            name: symbol.name.to_vec().leak(),
            signature: symbol.signature.to_vec().leak(),
            class: symbol.class,
            index: symbol.index,
            value_type: symbol.value_type,
            words: symbol.words,
        };
        Self(intrinsics.map(owned).collect::<Vec<_>>().leak())
    }
}

impl Game for Doubler {
    fn interface(&self) -> Interface<'static> {
        Interface(self.0)
    }

    fn call(&mut self, _: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        context.set_result(0, context.argument::<i32>(0).wrapping_mul(2));
        Ok(())
    }
}

/// Holds each run of an entry to its routine's stated cost.
pub struct Meter<'a> {
    image: Image<'a>,
    pub bound: Cost,
    pub spent: Cost,
}

impl<'a> Meter<'a> {
    pub fn new(program: Program<'a>) -> Self {
        Self { image: *program.image(), bound: Cost::default(), spent: Cost::default() }
    }
}

impl Observer for Meter<'_> {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn instruction(&mut self, world: &World<'_>, at: CodeIndex) {
        if let Some(routine) = self.image.routine(at).filter(|routine| !routine.is_function) {
            (self.bound, self.spent) = (routine.cost, Cost::default());
        }
        let opcode = Instruction(self.image.code[usize::from(at.0)]).opcode();
        self.spent.instructions += 1;
        if opcode.is_some_and(Opcode::walks_the_pool) {
            self.spent.instructions += u32::from(world.pool().live_count());
        }
        self.spent.intrinsic_calls += u32::from(opcode == Some(Opcode::Intrinsic));
        assert!(self.spent.instructions <= self.bound.instructions);
        assert!(self.spent.intrinsic_calls <= self.bound.intrinsic_calls);
    }
}

/// The result and hash after `start` and after each frame. It goes on past faults.
pub fn play(
    program: Program<'_>,
    observer: &mut impl Observer,
) -> Vec<(Result<(), Failure>, StateHash)> {
    let mut words = vec![0; state_words(program.image().shape)];
    let mut engine = Engine::new(program, &mut words, Doubler::of(program)).unwrap();
    let mut history = vec![(engine.start(observer), engine.hash())];
    history.extend((0..FRAMES).map(|_| (engine.step(observer), engine.hash())));

    // A write to a pool word would upset these.
    let pool = engine.world().pool();
    assert!(pool.live().all(|entity| pool.is_alive(entity.id())));
    assert!(pool.free().all(|slot| pool.occupant(slot).is_none()));
    let mut slots: Vec<_> = pool.live().map(|entity| entity.slot()).chain(pool.free()).collect();
    slots.sort();
    assert!(slots.into_iter().eq((0..pool.capacity()).map(Slot)));
    history
}

/// The dispatchers agree, the bounds hold, and nothing happens that the verifier rules out.
pub fn check(program: Program<'_>) {
    let watched = play(program, &mut Meter::new(program));
    assert_eq!(play(program, &mut ByMatch), watched);
    assert_eq!(play(program, &mut BySiblingCalls), watched);
    assert!(
        watched
            .iter()
            .all(|(result, _)| result.err().map(|failure| failure.fault) != Some(Fault::Internal))
    );
}

#[test]
fn a_compiled_program_reassembles_with_and_without_its_debug_data() {
    let [_, compiled] = ancestors();
    let program = Program::load(&compiled, &Budget::UNLIMITED).unwrap();
    let listing = disassemble(&program);
    assert!(listing.contains("// walkers.ctl:8: while n > 0 max 10"), "{listing}");
    assert_eq!(assembled(&listing), compiled);
    let stripped = strip(&program);
    assert_eq!(
        assembled(&disassemble(&Program::load(&stripped, &Budget::UNLIMITED).unwrap())),
        stripped
    );
}

#[test]
fn mutants_that_load_keep_to_their_bounds_on_both_dispatchers() {
    const TRIES: usize = 3000;
    for ancestor in ancestors() {
        let mutants = mutants(&ancestor, TRIES);
        assert!(mutants.len() > TRIES / 5, "only {} mutants loaded", mutants.len());
        mutants.iter().for_each(|it| check(Program::load(it, &Budget::UNLIMITED).unwrap()));
    }
}
