//! Takes down a run in the field, with no heap, for `camwheel replay`, `view` and `debug` to play again.
//!
//! A [`Recorder`] is an observer. Give it to every `start`, `step` and `act` of the run.
//!
//! ```
//! use camwheel_compiler::{FileResolver, Source, compile};
//! use camwheel_runtime::recording::{Buffer, Recorder, Status, memory_words};
//! use camwheel_runtime::{Budget, Engine, Program, state_words};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let source = Source::new("dice.ctl", "global roll: i32; start { roll = random(6); }");
//! let image = compile(source, &FileResolver::new())?.image;
//! let program = Program::load(&image, &Budget::UNLIMITED)?;
//! let mut state = vec![0; state_words(program.shape())];
//! let mut engine = Engine::new(program, &mut state, ())?;
//!
//! let (mut memory, mut bytes) = (vec![0; memory_words(program.shape())], [0; 256]);
//! let mut recorder = Recorder::new(&engine, &mut memory, Buffer::new(&mut bytes))?;
//! engine.world().set_seed(7);
//! engine.start(&mut recorder)?;
//! engine.step(&mut recorder)?;
//! assert_eq!(recorder.status(), Status::Recording);
//! assert!(recorder.sink().bytes().starts_with(b"CAMR"));
//! # Ok(())
//! # }
//! ```

mod format;
mod reader;
mod recorder;
mod sink;

#[doc(hidden)]
pub use format::{MAGIC, Record, ShortHash};
#[doc(hidden)]
pub use reader::{ReadError, Reader, Remainder};
pub use recorder::{Recorder, Status, TooLittleMemory, memory_words};
pub use sink::{Buffer, Sink};
