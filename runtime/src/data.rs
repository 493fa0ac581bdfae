//! What an engine does about a program's `data`. Firmware links it only if its [`Scheduler`](crate::Scheduler) names it.

use crate::{BackEnd, Engine, Game, Name, SetupError, presence};
use camwheel_vm::image::Checksum;
use camwheel_vm::{DataInstructions, Program};

/// The code for a program that has `data`.
#[derive(Debug)]
pub(crate) struct DataCode {
    pub check: fn(&Program<'_>) -> Result<(), SetupError>,
    pub instructions: DataInstructions,
}

pub(crate) const DATA_CODE: DataCode =
    DataCode { check, instructions: camwheel_vm::run_data_instruction };

fn check(program: &Program<'_>) -> Result<(), SetupError> {
    presence::DATA.note();
    let mut declared = 0;
    for data in program.data().filter(|data| data.is_supplied) {
        let (name, most_bytes) = (Name::new(data.name.as_bytes()), data.most_bytes());
        match data.bytes {
            None => return Err(SetupError::DataNotSupplied(name)),
            Some(bytes) if bytes.len() > most_bytes => {
                return Err(SetupError::DataTooLong { name, most_bytes });
            }
            Some(_) => declared += 1,
        }
    }
    if program.supplied().len() > declared {
        Err(SetupError::UndeclaredData { declared })
    } else {
        Ok(())
    }
}

impl<G: Game, B: BackEnd> Engine<'_, G, B> {
    /// Identifies all that the state refers to outside the image: the game's own data, and the supplied bytes, in which a
    /// script's position means something.
    #[doc(hidden)]
    pub fn data_fingerprint(&self) -> u32 {
        // Most programs have none, and then the sum is 0 and costs nothing to take again.
        if self.supplied_checksum.get() == 0 {
            self.supplied_checksum.set(self.supplied_checksums().last().unwrap_or(0));
        }
        self.game().fingerprint().wrapping_add(self.supplied_checksum.get())
    }

    /// Whether it was this before an edit declared more data, after the rest.
    pub(crate) fn had_data_fingerprint(&self, fingerprint: u32) -> bool {
        let sum = fingerprint.wrapping_sub(self.game().fingerprint());
        sum == 0 || self.supplied_checksums().any(|so_far| so_far == sum)
    }

    /// Of the first data, of the first two, and so on.
    fn supplied_checksums(&self) -> impl Iterator<Item = u32> {
        self.program().supplied().iter().scan(Checksum::default(), |so_far, bytes| {
            *so_far = so_far.then(&(bytes.len() as u32).to_le_bytes()).then(bytes);
            Some(so_far.0)
        })
    }
}
