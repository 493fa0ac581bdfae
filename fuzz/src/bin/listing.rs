//! Scripts as text. The input is a program with a script format, and then after a line `---` any text. The program's
//! data must survive being dumped and assembled, and the text gives bytes or mistakes.

#![no_main]

use camwheel_compiler::{Source, compile};
use camwheel_fuzz::NoDisk;
use camwheel_lab::{
    program::Legend,
    script::{Analysis, Decoder, Listing, Section, assemble},
};
use camwheel_vm::{Budget, Program};

fn round_trip(decoder: Decoder<'_>) {
    let mut text = String::new();
    let mut print = |piece: &str| {
        text += piece;
        Ok(())
    };
    Listing::new(decoder, &[]).dump(None, &[], &mut print).unwrap();
    let again = assemble(decoder, &Section::all(&text).unwrap()[0]);
    assert!(again.is_ok_and(|again| again.bytes == decoder.bytes()), "{text}");
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = String::from_utf8_lossy(bytes);
    let (source, text) = input.split_once("\n---\n").unwrap_or((&input, ""));
    let Ok(compiled) = compile(Source::new("fuzzed.ctl", source), &NoDisk) else { return };
    let program = Program::load(&compiled.image, &Budget::UNLIMITED).unwrap();
    let legend = Legend::of(&program).unwrap();
    for decoder in Decoder::all(&program, &legend.debug) {
        round_trip(decoder);
        Analysis::new(decoder, &[]);
        for section in Section::all(text).unwrap_or_default() {
            assert!(assemble(decoder, &section).err().is_none_or(|mistakes| !mistakes.is_empty()));
        }
    }
});
