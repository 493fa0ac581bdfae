//! Beneath a Steel Sky's own modules, as text.

use camwheel_lab::{
    program::Legend,
    script::{Decoder, Listing, Section, assemble},
};
use camwheel_tests::{Result, sky};

pub fn survives_dump_and_assemble(module: usize) -> Result {
    let program = sky::plan(module)?.program()?;
    let legend = Legend::of(&program)?;
    let decoder = Decoder::all(&program, &legend.debug).pop().ok_or("no format is declared")?;
    let mut text = String::new();
    Listing::new(decoder, &[]).dump(None, &[], &mut |piece| {
        text.push_str(piece);
        Ok(())
    })?;
    assert!(text.contains("QUIT") && !text.contains(".bytes"), "it is not all instructions");

    let sections = Section::all(&text).map_err(|mistake| mistake.message)?;
    let assembled = assemble(decoder, &sections[0]).map_err(|mistakes| format!("{mistakes:?}"))?;
    assert!(assembled.bytes == decoder.bytes(), "the bytes differ");
    Ok(())
}
