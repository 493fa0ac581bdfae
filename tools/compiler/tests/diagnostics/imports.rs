//! Programs of several files, on disk.

use std::fs;
use std::io::ErrorKind;

use camwheel_compiler::debug::DebugFile;
use camwheel_compiler::testing::Tests;
use camwheel_compiler::{Analysis, Diagnostics, FileResolver, Source, analyse};

/// Analyses the first of these files.
fn project(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Analysis, Diagnostics> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name.as_ref()), text).unwrap();
    }
    let resolver = FileResolver::new().with_module("game", "entity { hosted: u8 }");
    analyse(Source::read(folder.path().join(files[0].0.as_ref())).unwrap(), &resolver)
}

#[test]
fn modules_come_first_and_each_file_is_included_once() {
    let analysis = project(&[
        (
            "main.ctl",
            r#"entity { own: u8 } use "parts/a.ctl"; use "./b.ctl"; use "c.ctl"; use math;"#,
        ),
        ("parts/a.ctl", r#"entity { a: u8 } use "../b.ctl"; use "../main.ctl";"#),
        ("b.ctl", "entity { b: u8 }"),
        ("c.ctl", "entity { c: u8 } use game; use game;"),
    ])
    .unwrap();
    let fields: Vec<_> = analysis.program.fields.iter().map(|field| &field.name).collect();
    assert_eq!(fields, ["hosted", "b", "a", "c", "own"]);
    assert_eq!(analysis.program.modules, ["game"]);
}

#[test]
fn an_images_source_is_read_again_although_two_paths_led_to_one_file() {
    let file = |name: &str, text: &str| DebugFile { name: name.to_owned(), text: text.to_owned() };
    // As it is compiled from inside the folder `game`.
    let root = file("main.ctl", r#"use "common.ctl"; use "../shared/b.ctl";"#);
    let common = file("common.ctl", "const ONE = 1;");
    let shared = r#"use "../game/common.ctl"; test "t" { assert(ONE == 1, "one"); }"#;
    let tests = Tests::of(&root, &[common.clone(), file("../shared/b.ctl", shared)], &[]).unwrap();
    assert_eq!(tests.all().len(), 1);

    let errors = Tests::of(&root, &[common, file("elsewhere.ctl", shared)], &[]).err().unwrap();
    assert!(errors.to_string().contains("leads to `elsewhere.ctl`"), "{errors}");
}

#[test]
fn an_error_names_the_file_that_holds_it() {
    let errors =
        project(&[("main.ctl", r#"use "b.ctl";"#), ("b.ctl", "\nconst A = B;")]).unwrap_err();
    assert!(errors.items()[0].file().ends_with("b.ctl"));
    assert_eq!(errors.items()[0].line(), 2);
}

#[test]
fn an_unreadable_import_is_the_only_error() {
    for (name, cause) in [("absent.ctl", "absent.ctl"), ("binary.ctl", "not UTF-8")] {
        let main = format!("use \"{name}\"; start {{ from_there(); }}").into_bytes();
        let errors = project(&[("main.ctl", main), ("binary.ctl", vec![0xFF])]).unwrap_err();
        assert!(matches!(errors.items(), [only] if only.message().contains(cause)), "{errors}");
    }
}

#[test]
fn the_size_of_an_imported_file_is_limited() {
    let with = |bytes| project(&[("main.ctl", "use \"b.ctl\";"), ("b.ctl", &" ".repeat(bytes))]);
    assert!(with(1 << 20).is_ok());
    assert!(with((1 << 20) + 1).unwrap_err().is_limit());
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(2 << 20).unwrap();
    assert_eq!(Source::read(huge.path()).unwrap_err().kind(), ErrorKind::FileTooLarge);
}

#[test]
fn the_number_of_files_is_limited() {
    let chain = |count: usize| {
        let file = |n| (format!("{n}.ctl"), format!("use \"{}.ctl\";", (n + 1) % count));
        project(&(0..count).map(file).collect::<Vec<_>>())
    };
    assert_eq!(chain(256).unwrap().files.len(), 256);
    assert!(chain(257).unwrap_err().is_limit());
}

#[test]
fn a_private_name_belongs_to_its_file() {
    let part = "private const SIZE = 2; private fn size() -> i32 { SIZE } const PART = SIZE;";
    let main = r#"use "b.ctl"; const SIZE = 5; fn size() {} const BOTH = SIZE * 10 + PART;"#;
    let program = project(&[("main.ctl", main), ("b.ctl", part)]).unwrap().program;
    let constants: Vec<_> =
        program.constants.iter().map(|it| (it.name.as_str(), it.value)).collect();
    assert_eq!(constants, [("PART", 2), ("SIZE", 5), ("BOTH", 52)]);

    let errors =
        project(&[("main.ctl", r#"use "b.ctl"; const A = SIZE;"#), ("b.ctl", part)]).unwrap_err();
    assert!(errors.to_string().contains("`SIZE` is private to its file"), "{errors}");
    assert!(project(&[("main.ctl", "private const A = 1; const A = 2;")]).is_err());
    assert!(project(&[("main.ctl", "const A = 1; private const A = 2;")]).is_err());
}

#[test]
fn a_program_may_reuse_the_name_of_a_modules_helper_and_the_module_keeps_its_own() {
    let module =
        "const STEP = 1; const TWICE = STEP * 2; fn bob(n: i32) {} fn walk() { bob(STEP); }
        global score: u8; export fn reset() {}";
    let resolver = FileResolver::new().with_module("game", module);
    let check =
        |text: &str| analyse(Source::new("main.ctl", format!("use game; {text}")), &resolver);
    let program =
        check("const STEP = 7; const SUM = STEP + TWICE; fn bob() {} start { bob(); walk(); }");
    let constants = program.unwrap().program.constants;
    assert_eq!(Vec::from_iter(constants.iter().map(|it| it.value)), [2, 7, 9]);
    for taken in ["global score: u8;", "fn score() {}", "fn reset() {}"] {
        assert!(check(taken).unwrap_err().to_string().contains("declared twice"), "{taken}");
    }
}

#[test]
fn a_module_and_a_program_each_see_their_own_field_of_one_name() {
    let module = "entity { size: u8 } fn grow() { self.size += 1; }
        controller Lamp { fields { glow: bool } state S { light(); } } fn light() { self.glow = true; }";
    let program = "use game; entity { glow: fixed } fn dim() { self.glow = 0.5; }
        controller Crate { fields { size: fixed } state S { self.size = 0.5; grow(); dim(); } }";
    let resolver = FileResolver::new().with_module("game", module);
    let program = analyse(Source::new("main.ctl", program), &resolver).unwrap().program;
    assert_eq!(program.fields.len() + program.controllers[1].fields.len(), 3);
}
