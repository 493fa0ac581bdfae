//! `camwheel fmt`.

use std::{fs, process::Output};

use camwheel_compiler::limits::MAX_FILE_BYTES;

use crate::sandbox::{Outcome, Sandbox};

const UNTIDY: &str = "// Größe\nconst  A=1;fn f(){\nA}";
const TIDY: &str = "// Größe\nconst A = 1;\n\nfn f() {\n    A\n}\n";

fn held(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(name)).unwrap()
}

#[test]
fn the_projects_own_controllers_are_formatted() {
    let mut command = Sandbox::new().command(
        "fmt --check corpus runtime/src tests/examples tools/cli/src/starter tools/games/src",
    );
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    Outcome::from(command.output().unwrap()).succeeds();
}

#[test]
fn check_names_what_would_change_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", UNTIDY).write("b.ctl", TIDY);
    let outcome = sandbox.run("fmt --check a.ctl b.ctl").fails(1, "1 of 2 files would be changed");
    assert_eq!((&*outcome.stdout, &*held(&sandbox, "a.ctl")), ("a.ctl\n", UNTIDY));
    assert_eq!(sandbox.run("fmt a.ctl b.ctl").succeeds().stdout, "");
    assert_eq!(held(&sandbox, "a.ctl"), TIDY);
    sandbox.run("fmt --check a.ctl b.ctl").succeeds();
}

#[test]
fn a_folder_is_searched_but_for_hidden_files_and_a_builds_output() {
    let sandbox = Sandbox::new();
    for folder in ["game/deep", "game/.git", "game/target", "game/node_modules", "empty"] {
        fs::create_dir_all(sandbox.path(folder)).unwrap();
    }
    let (formatted, left) = (
        ["game/a.ctl", "game/deep/B.CTL"],
        ["game/.git/c.ctl", "game/target/d.ctl", "game/e.rs", "game/node_modules/f.ctl"],
    );
    for name in formatted.iter().chain(&left) {
        sandbox.write(name, UNTIDY);
    }
    sandbox.write("game/target/CACHEDIR.TAG", "").run("fmt game").succeeds();
    assert_eq!(formatted.map(|name| held(&sandbox, name)), [TIDY; 2]);
    assert_eq!(left.map(|name| held(&sandbox, name)), [UNTIDY; 4]);
    sandbox.run("fmt --check empty").fails(2, "no .ctl file in this folder");
}

#[test]
fn stdin_goes_to_stdout_whole() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.type_into("fmt -", UNTIDY).succeeds().stdout, TIDY);
    let coloured = "// \u{1B}[1m\n";
    assert_eq!(sandbox.type_into("fmt -", coloured).succeeds().stdout, coloured);
    assert_eq!(sandbox.type_into("fmt --check -", TIDY).succeeds().stdout, "");
    assert_eq!(sandbox.type_into("fmt --check -", UNTIDY).fails(1, "1 of 1").stdout, "<stdin>\n");
    assert_eq!(sandbox.type_into("fmt -", "fn f( {").fails(1, "<stdin>:1:7").stdout, "");
}

#[test]
fn a_bad_file_is_left_and_does_not_stop_the_others() {
    let sandbox = Sandbox::new();
    let (broken, rust) = ("const  A=;", "fn  main(){}");
    sandbox.write("broken.ctl", broken).write("main.rs", rust).write("good.ctl", UNTIDY);
    sandbox.run("fmt broken.ctl good.ctl").fails(1, "broken.ctl:1:10").fails(1, "1 of 2 files");
    assert_eq!(held(&sandbox, "good.ctl"), TIDY);

    sandbox.write("good.ctl", UNTIDY).write("latin.ctl", b"// Gr\xF6\xDFe");
    sandbox.write("halved.ctl", b"\xFF\xFE/\0/\0\x00\xD8");
    sandbox
        .run("fmt main.rs missing.ctl latin.ctl halved.ctl broken.ctl good.ctl")
        .fails(2, "main.rs: it is not a .ctl file")
        .fails(2, "missing.ctl: cannot read it")
        .fails(2, "latin.ctl: line 1 is not UTF-8")
        .fails(2, "halved.ctl: it is not valid in the encoding")
        .fails(2, "5 of 6 files could not be formatted");
    let names = ["broken.ctl", "main.rs", "good.ctl"];
    assert_eq!(names.map(|name| held(&sandbox, name)), [broken, rust, TIDY]);
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let encodings: [fn(String) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let sandbox = Sandbox::new();
    for encoded in encodings {
        for line_end in ["\n", "\r\n", "\r"] {
            let saved = |text: &str| encoded(text.replace('\n', line_end));
            let path = sandbox.write("a.ctl", saved(UNTIDY)).path("a.ctl");
            let Output { stdout, .. } =
                sandbox.command("fmt -").stdin(fs::File::open(&path).unwrap()).output().unwrap();
            sandbox.run("fmt a.ctl").succeeds();
            assert_eq!([stdout, fs::read(path).unwrap()], [saved(TIDY), saved(TIDY)]);
            sandbox.run("fmt --check a.ctl").succeeds();
        }
    }
}

#[test]
fn a_file_is_formatted_up_to_the_limit_and_never_past_it() {
    let sandbox = Sandbox::new();
    let file = |end: &str, length: usize| format!("//{}{end}", "x".repeat(length - 2 - end.len()));
    sandbox.write("a.ctl", file("\n", MAX_FILE_BYTES)).run("fmt a.ctl").succeeds();
    sandbox.write("a.ctl", file("\n", MAX_FILE_BYTES + 1)).run("fmt a.ctl").fails(2, "too large");
    sandbox.write("a.ctl", file("", MAX_FILE_BYTES)).run("fmt a.ctl").fails(2, "it is formatted");
    sandbox.write("a.ctl", file("\r\n//", MAX_FILE_BYTES)).run("fmt a.ctl").fails(2, "would pass");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept_and_a_tidy_file_is_not_touched() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    let sandbox = Sandbox::new();
    let path = sandbox.write("real.ctl", UNTIDY).path("real.ctl");
    let set_mode = |mode| fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
    symlink("real.ctl", sandbox.path("link.ctl")).unwrap();
    symlink(".", sandbox.path("circle")).unwrap();

    set_mode(0o444);
    sandbox.run("fmt link.ctl").fails(2, "it is read-only");
    assert_eq!(held(&sandbox, "real.ctl"), UNTIDY);

    set_mode(0o640);
    sandbox.run("fmt link.ctl").succeeds();
    let written = fs::metadata(&path).unwrap();
    assert!(sandbox.path("link.ctl").is_symlink());
    assert_eq!((&*held(&sandbox, "real.ctl"), written.mode() & 0o777), (TIDY, 0o640));

    set_mode(0o444);
    sandbox.run("fmt .").succeeds();
    assert_eq!(fs::metadata(&path).unwrap().ino(), written.ino());
}
