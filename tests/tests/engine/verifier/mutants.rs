//! Valid code, changed at random and given honest costs. Whatever still loads must behave.

use std::collections::BTreeMap;

use camwheel_compiler::{FileResolver, Source, compile, disassemble, strip};
use camwheel_runtime::{
    Context, Engine, Failure, Game, Interface, Observer, StateHash, Symbol, SymbolClass, World,
    state_words,
};
use camwheel_vm::image::{Cost, Image, Label, Routine};
use camwheel_vm::instruction::{Encoded, Instruction, Opcode, Operand};
use camwheel_vm::verifier::{Ledger, measure};
use camwheel_vm::{Budget, CodeIndex, Dispatcher, Fault, IntrinsicId, Program, Slot};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::{SAMPLE, assembled, written};

const FRAMES: usize = 4;

/// Provides whatever intrinsics a program asks for: each doubles its first argument.
struct Doubler(&'static [Symbol<'static>]);

impl Game for Doubler {
    fn interface(&self) -> Interface<'static> {
        Interface(self.0)
    }

    fn call(&mut self, _: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        context.set_result(0, context.argument::<i32>(0).wrapping_mul(2));
        Ok(())
    }
}

struct Matching;

impl Observer for Matching {
    const DISPATCHER: Dispatcher = Dispatcher::Match;
}

pub struct Sibling;

impl Observer for Sibling {
    const DISPATCHER: Dispatcher = Dispatcher::SiblingCalls;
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
    let intrinsics =
        program.image().symbols().filter(|symbol| symbol.class == SymbolClass::Intrinsic);
    let owned = |symbol: Symbol<'_>| Symbol {
        name: symbol.name.to_vec().leak(),
        signature: symbol.signature.to_vec().leak(),
        class: symbol.class,
        index: symbol.index,
        value_type: symbol.value_type,
        words: symbol.words,
    };
    let game = Doubler(intrinsics.map(owned).collect::<Vec<_>>().leak());
    let mut words = vec![0; state_words(program.image().shape)];
    let mut engine = Engine::new(program, &mut words, game).unwrap();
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
    assert_eq!(play(program, &mut Matching), watched);
    assert_eq!(play(program, &mut Sibling), watched);
    assert!(
        watched
            .iter()
            .all(|(result, _)| result.err().map(|failure| failure.fault) != Some(Fault::Internal))
    );
}

/// Claims a label for every instruction.
#[derive(Default)]
struct Claims {
    labels: BTreeMap<CodeIndex, Label>,
    routines: BTreeMap<CodeIndex, Routine>,
}

impl Ledger for Claims {
    fn label(&self, at: CodeIndex) -> Option<Label> {
        self.labels.get(&at).copied()
    }

    fn routine(&self, start: CodeIndex) -> Option<Routine> {
        self.routines.get(&start).copied()
    }

    fn settle(&mut self, found: Label) -> bool {
        self.labels.insert(found.at, found).is_none()
    }
}

fn relinked(image: &Image<'_>, code: &[Encoded]) -> Option<Vec<u8>> {
    let mut claims = Claims::default();
    let ends = image.routines().skip(1).map(|next| next.start.0.into()).chain([code.len()]);
    for (routine, end) in image.routines().zip(ends) {
        let cost = measure(&code[..end], image.tables, routine, image.shape, &mut claims).ok()?;
        claims.routines.insert(routine.start, Routine { cost, ..routine });
    }
    let routines: Vec<_> = claims.routines.into_values().map(Routine::encode).collect();
    let labels: Vec<_> = claims.labels.into_values().map(Label::encode).collect();
    Some(written(&Image { code, routines: &routines, labels: &labels, ..*image }))
}

/// Makes one change at `at`. `choice` picks the other instruction, the opcode or the operand.
fn mutate(code: &mut [Encoded], (manner, at, choice, amount): (u8, Index, Index, i32)) {
    let (at, other) = (at.index(code.len()), choice.index(code.len()));
    let old = Instruction(code[at]);
    let operands = old.opcode().map_or(&[][..], Opcode::operands);
    let set = |instruction: Instruction, operand, value| {
        instruction.with(operand, value).unwrap_or(instruction)
    };
    match manner {
        0 => code.swap(at, other),
        1 => code[at] = code[other],
        2 => code[at][1] ^= 1 << choice.index(3),
        3 | 4 => {
            let opcode = *choice.get(Opcode::ALL);
            let keep = |new, &operand: &Operand| set(new, operand, old.get(operand));
            code[at] = opcode.operands().iter().fold(Instruction::new(opcode), keep).0;
        }
        _ if operands.is_empty() => {}
        _ => {
            let operand = *choice.get(operands);
            code[at] = set(old, operand, old.get(operand).wrapping_add(amount)).0;
        }
    }
}

const CONTROLLERS: &str = "
    pool 6;
    entity { x: i32, marks: [u8; 3], other: ref }
    global total: i32;
    extern fn twice(x: i32) -> i32;
    fn digits(n: i32) -> i32 {
        let count = 0;
        while n > 0 max 10 { n /= 10; count += twice(1); }
        return count;
    }
    start { for i in 0..4 { let e = spawn(Walker) else { break; }; e.x = i * 37; } }
    controller Walker = 1 {
        state Look {
            for e in Walker { if e.x > self.x { self.other = e; total += digits(e.x); } }
            become Walk;
        }
        state Walk {
            for i in 0..3 { self.marks[i] = random(9); wait 1; }
            match self.x & 3 { 0 => { release(self); } 1 | 2 => { goto Look; } _ => { } }
        }
    }
    invariant \"walkers stay right\" for e in Walker { e.x >= 0 }
";

#[test]
fn a_compiled_program_reassembles_with_and_without_its_debug_data() {
    let compiled =
        compile(Source::new("walk.ctl", CONTROLLERS), &FileResolver::new()).unwrap().image;
    let program = Program::load(&compiled, &Budget::UNLIMITED).unwrap();
    let listing = disassemble(&program);
    assert!(listing.contains("// walk.ctl:8: while n > 0 max 10"), "{listing}");
    assert_eq!(assembled(&listing), compiled);
    let stripped = strip(&program);
    assert_eq!(
        assembled(&disassemble(&Program::load(&stripped, &Budget::UNLIMITED).unwrap())),
        stripped
    );
}

#[test]
fn mutants_that_load_keep_to_their_bounds_on_both_dispatchers() {
    const GENERATIONS: usize = 3000;
    const LIFETIME: usize = 100;
    let budget =
        Budget { call_instructions: 2000, frame_instructions: 10_000, ..Budget::UNLIMITED };
    let compiled =
        compile(Source::new("walk.ctl", CONTROLLERS), &FileResolver::new()).unwrap().image;
    let changes = prop::collection::vec((0..9_u8, any::<Index>(), any::<Index>(), -4..=4), 1..3);
    let mut runner = TestRunner::deterministic();
    for bytes in [assembled(SAMPLE), compiled] {
        let image = Image { debug: &[], ..Image::parse(&bytes).unwrap() };
        let (mut parent, mut loaded) = (Vec::new(), 0);
        // Changes pile up for a while, so that code wanders far from what a compiler writes.
        for generation in 0..GENERATIONS {
            if generation % LIFETIME == 0 {
                parent = image.code.to_vec();
            }
            let mut code = parent.clone();
            let changes = changes.new_tree(&mut runner).unwrap().current();
            changes.into_iter().for_each(|change| mutate(&mut code, change));
            let Some(mutant) = relinked(&image, &code) else { continue };
            let Ok(program) = Program::load(&mutant, &budget) else { continue };
            check(program);
            (parent, loaded) = (code, loaded + 1);
        }
        assert!(loaded > GENERATIONS / 5, "only {loaded} mutants loaded");
    }
}
