//! The level-script machine of Serious Sam Advance, executing the original 20-byte records in place.
//!
//! [`Scripts`] borrows a level's immutable data, [`Machine`] is everything that changes, and a [`Host`] carries out
//! spawns and door commands. The behaviour is recovered, quirks included. Where the original would read or write
//! stray memory, a call gives a [`Rejection`] or a frame gives a [`Fault`].
//!
//! ```
//! use camwheel_vm::level_script::*;
//!
//! struct Doors(Vec<(MoverCommand, MoverId)>);
//!
//! impl Host for Doors {
//!     fn spawn(&mut self, _: &Spawn) -> Option<i16> {
//!         None
//!     }
//!     fn command_mover(&mut self, command: MoverCommand, mover: MoverId) {
//!         self.0.push((command, mover));
//!     }
//! }
//!
//! let open = Record { argument: 3, ..Record::new(Opcode::Mover(MoverCommand::Open)) };
//! let records = [open.to_bytes(), Record::new(Opcode::End).to_bytes()];
//! let base = Address(0x0800_0000);
//! let starts = [base.0.to_le_bytes()];
//! let scripts = Scripts::new(Memory::new(base, records.as_flattened()), &starts, &[]);
//!
//! let (mut machine, mut doors) = (Machine::new(), Doors(Vec::new()));
//! machine.start(&scripts, ScriptId(1))?;
//! while !machine.threads().is_empty() {
//!     machine.run_frame(&scripts, 1, &mut doors)?;
//! }
//! assert_eq!(doors.0, [(MoverCommand::Open, MoverId(3))]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod encoding;
mod error;
mod format;
mod frame;
mod host;
mod machine;
mod memory;
#[cfg(test)]
mod tests;

pub use error::{DecodeError, Fault, FaultKind, Rejection};
pub use format::{
    Address, Group, MoverCommand, MoverId, Opcode, Record, ScriptId, SpawnEntry, SpawnType, Tag,
};
pub use host::{Host, Particle, Quirk, Spawn};
pub use machine::{Machine, Mode, Thread};
pub use memory::{Memory, Scripts};
