//! A program with one of its `test` blocks as an export, which goes on from its last wait each time that it is called.
//!
//! The test's waits are expanded as a controller's are. It has no entity, so the fields in which they would keep their
//! words are then replaced by hidden globals.

use super::code::{Code, Kind, Operation, Value};
use super::lower::{Lowering, RESUME_SHIFT};
use super::{Excess, Refusal, Unit, fitted, optimise, waits};
use crate::testing::TestImage;
use crate::tree::{Body, Export, FIRST_FIELD, Location, Program, Signature, Test};
use crate::{Diagnostics, Source};
use camwheel_vm::image::Occasion;
use camwheel_vm::instruction::{Opcode, Operand};
use camwheel_vm::{FIRST_GLOBAL, KIND_FIELD, STATE_FIELD, WINDOW_WORDS};

/// The most globals that leave an address for every word that a wait can keep.
pub const MOST_WORDS_BESIDE_A_TEST: u32 =
    u16::MAX as u32 - FIRST_GLOBAL as u32 - WINDOW_WORDS as u32;
/// No declaration can have this name.
const EXPORT_NAME: &str = "test block";
/// The pool's word, which no wait uses, holds the position of the latest wait in [`TestImage::waits`].
const LATEST_WAIT_FIELD: u8 = 0;
/// What the expansion finds when it checks that `self` is still of its kind.
const KIND: u16 = 0;

pub(crate) fn generate_test(
    program: &Program,
    test: &Test,
    files: &[Source],
) -> Result<TestImage, Diagnostics> {
    let (first_hidden, export) = (program.global_words(), program.exports.len() as u16);
    if first_hidden > MOST_WORDS_BESIDE_A_TEST {
        return Err(Excess::TestGlobals.at(test.body.location).diagnose(files));
    }
    let program = with_room_for_a_test(program);
    let attempt = |aim| {
        let mut unit = Unit::compile(&program, aim, None)?;
        let waits = unit.test(&test.body, first_hidden, export)?;
        Ok::<_, Refusal>((unit.package(files)?.0, waits))
    };
    let (image, waits) = fitted(&program, attempt).map_err(|refusal| refusal.diagnose(files))?;
    let global = |field: u8| first_hidden as u16 + u16::from(field);
    let (is_waiting, latest_wait) = (global(STATE_FIELD), global(LATEST_WAIT_FIELD));
    Ok(TestImage { image, export, is_waiting, latest_wait, waits })
}

fn with_room_for_a_test(program: &Program) -> Program {
    let mut program = program.clone();
    program.tables.append(&mut program.test_tables);
    program.goal_globals += WINDOW_WORDS as u32;
    let signature = Signature {
        name: EXPORT_NAME.to_owned(),
        documentation: String::new(),
        parameters: Vec::new(),
        parameter_spans: Vec::new(),
        results: Vec::new(),
    };
    program.exports.push(Export { signature, function: None });
    program
}

impl<'p> Unit<'p> {
    /// Gives the place of each wait.
    fn test(
        &mut self,
        body: &'p Body,
        first_hidden: u32,
        export: u16,
    ) -> Result<Vec<Location>, Refusal> {
        // A copy of `e.f()` would name the fields of `e`, which could not be told from those of the waits.
        self.functions.iter_mut().for_each(|function| function.to_inline = None);
        let mut code = self.lower(body.location, |lowering| resumable(lowering, body))?;
        let waits = note_waits(&mut code);
        waits::expand(&mut code, &[KIND], FIRST_FIELD)
            .map_err(|excess| excess.at(body.location))?;
        move_fields_to_globals(&mut code, first_hidden);
        optimise::improve(&mut code);
        self.entrance("test", body.location, code, Occasion::Export, vec![export])?;
        Ok(waits)
    }
}

/// The body, after a test of whether it has begun already.
fn resumable<'p>(lowering: Lowering<'_, 'p>, body: &'p Body) -> Code {
    let mut code = lowering.start(body);
    let own = std::mem::take(&mut code.operations);
    let exit = own.iter().rev().find_map(Operation::label).expect("a routine marks its exit");
    let beginning = code.label();
    code.origin.location = body.location;
    let is_new = [Value::Field(STATE_FIELD), Value::Constant(1 << RESUME_SHIFT)];
    code.add(Opcode::IfLess, &is_new).to(beginning);
    code.push(Operation::of(Kind::Resume, code.origin)).to(exit);
    code.mark(beginning);
    code.operations.extend(own);
    code
}

fn note_waits(code: &mut Code) -> Vec<Location> {
    let mut waits = Vec::new();
    for operation in std::mem::take(&mut code.operations) {
        if let Kind::Suspend { .. } = operation.kind {
            code.origin = operation.origin;
            code.copy(Value::Field(LATEST_WAIT_FIELD), Value::Constant(waits.len() as i32));
            waits.push(operation.origin.location);
        }
        code.push(operation);
    }
    waits
}

fn move_fields_to_globals(code: &mut Code, first_hidden: u32) {
    let address = |field: u8| (u32::from(FIRST_GLOBAL) + first_hidden + u32::from(field)) as i32;
    let operations = std::mem::take(&mut code.operations).into_iter();
    for mut operation in operations.filter(|operation| !operation.is(Opcode::IfReleased)) {
        code.origin = operation.origin;
        for input in &mut operation.inputs {
            *input = match *input {
                Value::Field(KIND_FIELD) => code.snapshot(Value::Constant(KIND.into())),
                Value::Field(field) => {
                    code.compute(Opcode::Load, &[], &[(Operand::Address, address(field))])
                }
                other => other,
            };
        }
        let Some(Value::Field(field)) = operation.out else {
            code.push(operation);
            continue;
        };
        let word = code.temporary();
        code.push(operation).writing(word);
        code.add(Opcode::Store, &[word]).with(Operand::Address, address(field));
    }
}
