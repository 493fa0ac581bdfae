//! A user's Serious Sam Advance cartridge file.

use std::path::Path;

use camwheel_lab::{
    console::Console,
    error::{Error, Result},
    files,
    kit::Original,
};
use camwheel_runtime::ssa::{Cartridge, Level};

const ORIGINAL_SHA256: &str = "f3eafb3cb3a7e19d4a0daad87a6d60e9250b2a4e1075779aca8af1b1e3981258";

/// What a patched cartridge may replace.
pub const CARTRIDGE: files::Kind = files::Kind::Other("a cartridge of this game", |path| {
    files::read(path, Cartridge::MAX_SIZE).is_ok_and(|bytes| Cartridge::new(&bytes).is_ok())
});

/// Checks that the file read from `path` is the right game.
pub fn open<'a>(path: &Path, file: &'a Original) -> Result<Cartridge<'a>> {
    Cartridge::new(file.bytes()).map_err(|error| Error::file(path, error))
}

/// The same, and leaves a note if it is not exactly the released cartridge.
pub fn open_aloud<'a>(
    path: &Path,
    file: &'a Original,
    console: &mut dyn Console,
) -> Result<Cartridge<'a>> {
    let cartridge = open(path, file)?;
    if file.sha256() != ORIGINAL_SHA256 {
        let guess = if file.bytes().len() < Cartridge::ORIGINAL_SIZE {
            "it is shorter, so it may be truncated"
        } else {
            "treating it as a hack"
        };
        console.note(format_args!(
            "{} has the right game code but not the released cartridge's hash; {guess}",
            path.display()
        ));
    }
    Ok(cartridge)
}

/// Leaves a note if the file read from `path` is not the released cartridge, and one if any table takes a stand-in.
pub fn note_stand_ins(path: &Path, file: &Original, console: &mut dyn Console) -> Result {
    let cartridge = open_aloud(path, file, console)?;
    let blank: Vec<String> = cartridge.blank_tables().map(|table| table.to_string()).collect();
    if !blank.is_empty() {
        let (path, blank) = (path.display(), blank.join(", "));
        console
            .note(format_args!("{path} has blank tables, for which stand-ins are used: {blank}"));
    }
    Ok(())
}

/// The level that `--level` names.
pub fn level_numbered(number: u32) -> Result<Level> {
    let level = u8::try_from(number).ok().and_then(Level::new);
    level.ok_or_else(|| Error::unable(format_args!("levels are 1 to {}", Level::COUNT)))
}
