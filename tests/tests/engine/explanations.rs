//! A host's own messages, from an image's debug section.

use camwheel_compiler::{FileResolver, Source, compile, debug::DebugData, strip};
use camwheel_runtime::{
    CodeIndex, Context, Engine, Explanation, Failure, Fault, Game, Interface, IntrinsicId,
    SourceLine, Symbol, SymbolClass, state_words,
};
use camwheel_tests::mutants::written;
use camwheel_vm::image::Image;

use crate::hostless::load;

const FUSE: &str = "entity { length: i8 }
start { let fuse = spawn(Fuse) else { return; }; fuse.length = 2; }
controller Fuse = 8 {
    state Lit { goto Burning; }
    state Burning {
        self.length -= 1;
\t    assert(self.length > 0, \"a fuse burns déjà\");   // \\ \"so\"\t
    }
}";

fn image(source: &str) -> Vec<u8> {
    compile(Source::new("fuse.ctl", source), &FileResolver::new()).unwrap().image
}

fn fail(image: &[u8], game: impl Game) -> (Failure, String) {
    let mut words = vec![0; state_words(load(image).shape())];
    let mut engine = Engine::new(load(image), &mut words, game).unwrap();
    let played = engine.start(&mut ()).and_then(|()| (0..9).try_for_each(|_| engine.step(&mut ())));
    let failure = played.unwrap_err();
    (failure, engine.explain(failure).to_string())
}

pub fn with_debug(image: &[u8], debug: &[u8]) -> Vec<u8> {
    written(&Image { debug, ..Image::parse(image).unwrap() })
}

#[test]
fn an_assertion_has_its_text_controller_state_and_line() {
    assert_eq!(
        fail(&image(FUSE), ()).1,
        "assertion failed: a fuse burns déjà
  in frame 3, slot 0, controller Fuse (kind 0x08), state Burning (1)
  at fuse.ctl:7: assert(self.length > 0, \"a fuse burns déjà\");   // \\ \"so\""
    );
}

#[test]
fn a_stripped_image_keeps_the_text_and_the_controller() {
    let whole = image(FUSE);
    let (failure, told) = fail(&strip(&load(&whole)), ());
    let expected = format!(
        "assertion failed: a fuse burns déjà
  in frame 3, slot 0, controller Fuse (kind 0x08), state 1
  at instruction {}, which has no source line",
        failure.at.unwrap().0
    );
    assert_eq!(told, expected);
    assert_eq!(Explanation::new(&load(&whole), failure, 3).line().unwrap().number, 7);
}

#[test]
fn an_invariant_is_named() {
    let told = fail(&image("invariant \"early\" { frame < 2 }"), ()).1;
    assert!(told.starts_with("invariant \"early\" is broken\n  in frame 2\n"), "{told}");
}

#[test]
fn a_fault_inside_an_intrinsic_names_it() {
    struct Tiles;
    impl Game for Tiles {
        fn interface(&self) -> Interface<'static> {
            const SYMBOLS: &[Symbol<'_>] = &[
                Symbol::item(SymbolClass::Intrinsic, 0, "rest", "()"),
                Symbol::item(SymbolClass::Intrinsic, 1, "dig", "()"),
            ];
            Interface(SYMBOLS)
        }

        fn call(&mut self, intrinsic: IntrinsicId, _: &mut Context<'_>) -> Result<(), Fault> {
            if intrinsic.0 == 1 { Err(Fault::host_value("no such tile", 7)) } else { Ok(()) }
        }
    }
    let image = image("extern fn rest(); extern fn dig();\nstart { rest(); dig(); }");
    assert_eq!(
        fail(&image, Tiles).1,
        "no such tile: 7\n  in a call of the intrinsic `dig`\n  in `start`\n  at fuse.ctl:2: start { rest(); dig(); }"
    );
}

#[test]
fn every_line_is_the_compilers_however_the_json_is_laid_out() {
    let two_files = Source::read("embedding/gallery.ctl").unwrap();
    for plain in [compile(two_files, &FileResolver::new()).unwrap().image, image(FUSE)] {
        let program = load(&plain);
        let debug = DebugData::of(program.image()).unwrap();
        let mut json = serde_json::json!({ "later": [{ "lines": "]}\\\"" }, null, 1.5] });
        let known = serde_json::to_value(&debug).unwrap().as_object().unwrap().clone();
        json.as_object_mut().unwrap().extend(known);
        let spaced = with_debug(&plain, &serde_json::to_vec_pretty(&json).unwrap());
        for at in (0..program.image().code.len() as u16).map(CodeIndex) {
            let line = debug.line(at).unwrap();
            let expected = format!("{}:{}: {}", line.file, line.number, line.text.trim());
            for program in [program, load(&spaced)] {
                assert_eq!(SourceLine::of(&program, at).unwrap().to_string(), expected);
            }
        }
    }
}

#[test]
fn a_damaged_debug_section_loses_only_names() {
    let whole = image(FUSE);
    let (failure, debug) = (fail(&whole, ()).0, Image::parse(&whole).unwrap().debug);
    let mut random = fastrand::Rng::with_seed(1);
    let cut = (0..debug.len()).map(|length| debug[..length].to_vec());
    let changed = (0..2000).map(|_| {
        let mut bytes = debug.to_vec();
        for _ in 0..3 {
            bytes[random.usize(..debug.len())] = *random.choice(b"\\\"[]{},:u9-\xFF").unwrap();
        }
        bytes
    });
    let deep = [b"{\"a\":".to_vec(), vec![b'['; 100_000]].concat();
    for debug in cut.chain(changed).chain([deep]) {
        let image = with_debug(&whole, &debug);
        let told = Explanation::new(&load(&image), failure, 3).to_string();
        assert!(told.contains("burns déjà\n  in frame 3, slot 0, controller Fuse"), "{told}");
    }
}
