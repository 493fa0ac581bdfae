//! A user's Serious Sam Advance cartridge file.

use std::path::{Path, PathBuf};

use camwheel_runtime::ssa::{Cartridge, Level};
use sha2::{Digest, Sha256};

use camwheel_lab::{
    console::Console,
    error::{Error, Result},
    files,
    kit::Original,
};

const ORIGINAL_SHA256: &str = "f3eafb3cb3a7e19d4a0daad87a6d60e9250b2a4e1075779aca8af1b1e3981258";

/// What a patched cartridge may replace.
pub const CARTRIDGE: files::Kind = files::Kind::Other("a cartridge of this game", |path| {
    files::read(path, Cartridge::MAX_SIZE).is_ok_and(|bytes| Cartridge::new(&bytes).is_ok())
});

/// The bytes of a file that should be a cartridge.
pub struct CartridgeFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl CartridgeFile {
    /// Reads the file, unless it is larger than any cartridge.
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(path, files::read(path, Cartridge::MAX_SIZE)?))
    }

    pub(super) fn new(path: &Path, bytes: Vec<u8>) -> Self {
        Self { path: path.to_owned(), bytes }
    }

    /// Checks that the file is the right game.
    pub(super) fn cartridge(&self) -> Result<Cartridge<'_>> {
        Cartridge::new(&self.bytes).map_err(|error| Error::file(&self.path, error))
    }

    /// The whole file's SHA-256, in hexadecimal.
    pub fn sha256(&self) -> String {
        hex::encode(Sha256::digest(&self.bytes))
    }

    /// Checks that the file is the right game, and leaves a note if it is not exactly the released cartridge.
    pub fn load(&self, console: &mut dyn Console) -> Result<Cartridge<'_>> {
        let cartridge = self.cartridge()?;
        note_unless_released(&self.path, self.bytes.len(), &self.sha256(), console);
        Ok(cartridge)
    }
}

/// Leaves a note if the file read from `path` is not the released cartridge, and one if any table takes a stand-in.
pub(super) fn note_stand_ins(path: &Path, file: &Original, console: &mut dyn Console) -> Result {
    let cartridge = Cartridge::new(file.bytes()).map_err(|error| Error::file(path, error))?;
    note_unless_released(path, file.bytes().len(), &file.sha256(), console);
    let blank: Vec<String> = cartridge.blank_tables().map(|table| table.to_string()).collect();
    if !blank.is_empty() {
        let (path, blank) = (path.display(), blank.join(", "));
        console
            .note(format_args!("{path} has blank tables, for which stand-ins are used: {blank}"));
    }
    Ok(())
}

fn note_unless_released(path: &Path, size: usize, sha256: &str, console: &mut dyn Console) {
    if sha256 != ORIGINAL_SHA256 {
        let guess = if size < Cartridge::ORIGINAL_SIZE {
            "it is shorter, so it may be truncated"
        } else {
            "treating it as a hack"
        };
        console.note(format_args!(
            "{} has the right game code but not the released cartridge's hash; {guess}",
            path.display()
        ));
    }
}

/// The level that has this number.
pub fn level_numbered(number: u32) -> std::result::Result<Level, String> {
    let level = u8::try_from(number).ok().and_then(Level::new);
    level.ok_or_else(|| format!("levels are 1 to {}", Level::COUNT))
}
