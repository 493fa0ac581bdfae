//! The compiler, on any text. It gives either errors that can be shown, or an image that loads and reassembles.
//! Whatever compiles can be formatted, to the same code, and formatting that again changes nothing.

#![no_main]

use camwheel_compiler::{Diagnostic, Source, assemble, compile, disassemble, format, strip};
use camwheel_fuzz::NoDisk;
use camwheel_vm::{Budget, Program};

fn source(text: &str) -> Source {
    Source::new("fuzzed.ctl", text)
}

fn is_ours(error: &Diagnostic) -> bool {
    error.help().contains("a bug in Camwheel")
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let formatted = format(source(&text));
    match &formatted {
        Ok(tidy) => assert_eq!(&format(source(tidy)).unwrap(), tidy),
        Err(errors) => assert!(!errors.items().iter().any(is_ours), "{errors}"),
    }
    match compile(source(&text), &NoDisk) {
        Ok(compiled) => {
            _ = compiled.warnings.to_string();
            let program = Program::load(&compiled.image, &Budget::UNLIMITED).unwrap();
            let again = assemble(Source::new("fuzzed.asm", disassemble(&program))).unwrap();
            assert!(again == compiled.image, "the image changes when it is reassembled");
            let tidy = compile(source(&formatted.unwrap()), &NoDisk).unwrap().image;
            let tidy = Program::load(&tidy, &Budget::UNLIMITED).unwrap();
            assert!(strip(&tidy) == strip(&program), "the code changes when it is formatted");
        }
        Err(errors) => {
            assert!(!errors.is_empty() && !errors.to_string().is_empty());
            assert!(!errors.items().iter().any(is_ours), "{errors}");
        }
    }
});
