//! Images that are taken on trust, as firmware takes one that was verified while it was built.

use std::panic::{self, AssertUnwindSafe};

use camwheel_compiler::verified_program;
use camwheel_runtime::{Engine, Observer, World, state_words};
use camwheel_tests::generated::{ByMatch, BySiblingCalls};
use camwheel_vm::image::Image;
use camwheel_vm::{Budget, CodeIndex, LoadError, Program};

use super::mutants::Doubler;
use super::{SAMPLE, assembled, edited, written};

#[test]
fn no_text_is_made_of_an_image_that_loading_refuses() {
    let bytes = assembled(SAMPLE);
    let refusal = |bytes: &[u8], budget| verified_program(bytes, &budget).err();
    assert_eq!(refusal(&bytes, Budget::UNLIMITED), None);
    let damaged = edited(&bytes, |bytes| bytes[40] ^= 1);
    assert_eq!(refusal(&damaged, Budget::UNLIMITED), Some(LoadError::WrongChecksum));
    let tight = Budget { update_instructions: 1, ..Budget::UNLIMITED };
    assert!(matches!(refusal(&bytes, tight), Some(LoadError::OverBudget(_))));
}

/// Leaves a run that goes on for too long, by unwinding with itself.
struct Patience(u32);

impl Observer for Patience {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn instruction(&mut self, _: &World<'_>, _: CodeIndex) {
        self.0 = self.0.checked_sub(1).unwrap_or_else(|| panic::resume_unwind(Box::new(Self(0))));
    }
}

/// Whether it could be set up.
fn play(program: Program<'_>, game: Doubler, observer: &mut impl Observer) -> bool {
    let mut words = vec![0; state_words(program.shape())];
    let Ok(mut engine) = Engine::new(program, &mut words, game) else { return false };
    for played in [engine.start(observer), engine.step(observer), engine.step(observer)] {
        _ = played.map_err(|failure| engine.explain(failure).to_string());
    }
    _ = engine.hash();
    true
}

#[test]
fn damage_after_verifying_causes_no_panic() {
    let bytes = written(&Image { debug: &[], ..Image::parse(&assembled(SAMPLE)).unwrap() });
    let game = Doubler::of(Program::load(&bytes, &Budget::UNLIMITED).unwrap());
    let mut played = 0;
    for at in 0..bytes.len() {
        for change in [0x01, 0x10, 0x80, 0xFF] {
            let damaged = edited(&bytes, |bytes| bytes[at] ^= change);
            let Some(program) = Program::assume_verified(&damaged, 0, 0, false) else { continue };
            let watched = AssertUnwindSafe(|| play(program, game, &mut Patience(5_000)));
            match panic::catch_unwind(watched) {
                Ok(true) => {
                    assert!(
                        play(program, game, &mut ByMatch)
                            && play(program, game, &mut BySiblingCalls)
                    );
                    played += 1;
                }
                Ok(false) => {}
                Err(cause) => assert!(cause.is::<Patience>(), "byte {at}, changed by {change}"),
            }
        }
    }
    assert!(played > bytes.len() * 2, "{played}");
}
