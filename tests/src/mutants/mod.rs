//! Valid code, changed at random and given honest costs, so that it wanders far from what a compiler writes.

use std::collections::BTreeMap;

use camwheel_compiler::{FileResolver, Source, assemble, compile};
use camwheel_vm::image::{Image, Label, Routine};
use camwheel_vm::instruction::{Encoded, Instruction, Opcode, Operand};
use camwheel_vm::verifier::{KnownCosts, measure};
use camwheel_vm::{Budget, CodeIndex, Program};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

/// Assembly text with a little of everything: calls, the three kinds of loop, a switch, and every way to reach memory.
pub const SAMPLE: &str = include_str!("sample.asm");

/// How many changes pile up before the code starts afresh.
const LIFETIME: usize = 100;

/// The images that are mutated: [`SAMPLE`], and one from the compiler.
pub fn ancestors() -> [Vec<u8>; 2] {
    let walkers = Source::new("walkers.ctl", include_str!("walkers.ctl"));
    [
        assemble(Source::new("sample.asm", SAMPLE)).expect("it assembles"),
        compile(walkers, &FileResolver::new()).expect("it compiles").image,
    ]
}

/// The mutants that load, out of so many tries. They are the same every time.
pub fn mutants(ancestor: &[u8], tries: usize) -> Vec<Vec<u8>> {
    let budget =
        Budget { call_instructions: 2000, frame_instructions: 10_000, ..Budget::UNLIMITED };
    let image = Image { debug: &[], ..Image::parse(ancestor).expect("it is an image") };
    let changes = prop::collection::vec((0..9_u8, any::<Index>(), any::<Index>(), -4..=4), 1..3);
    let mut runner = TestRunner::deterministic();
    let (mut parent, mut loaded) = (Vec::new(), Vec::new());
    for generation in 0..tries {
        if generation % LIFETIME == 0 {
            parent = image.code.to_vec();
        }
        let mut code = parent.clone();
        let changes = changes.new_tree(&mut runner).expect("nothing is filtered out").current();
        changes.into_iter().for_each(|change| mutate(&mut code, change));
        if let Some(mutant) = relinked(&image, &code)
            && Program::load(&mutant, &budget).is_ok()
        {
            parent = code;
            loaded.push(mutant);
        }
    }
    loaded
}

/// The stored form, with a length and checksum that fit it.
pub fn written(image: &Image<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    image.write(|piece| bytes.extend_from_slice(piece));
    bytes
}

/// Claims a label for every instruction.
#[derive(Default)]
struct Claims {
    labels: BTreeMap<CodeIndex, Label>,
    routines: BTreeMap<CodeIndex, Routine>,
}

impl KnownCosts for Claims {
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
