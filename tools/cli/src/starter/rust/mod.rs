//! The Rust project: a `no_std` game, and beside it the command line for that game.

use std::path::{Path, PathBuf};

use camwheel_lab::{Error, Result, files};
use serde_json::json;

/// What sets one kind of Rust project apart. Its files are paths and texts, with blanks such as `@NAME@`.
pub struct Template {
    /// The type that implements `Game`.
    pub game: &'static str,
    /// The setters that say how it is drawn.
    pub view: &'static str,
    pub files: &'static [(&'static str, &'static str)],
}

/// A game whose front end prints its events.
pub const TEMPLATE: Template = Template {
    game: "Ground",
    view: "",
    files: &[
        (".gitignore", "/target\n"),
        ("Cargo.toml", include_str!("Cargo.toml.txt")),
        ("README.md", include_str!("README.md")),
        ("build.rs", include_str!("build.rs.txt")),
        ("controllers/game.ctl", include_str!("game.ctl")),
        ("controllers/interface.ctl", include_str!("interface.ctl")),
        ("src/lib.rs", include_str!("lib.rs.txt")),
        ("src/main.rs", include_str!("main.rs.txt")),
    ],
};

/// The command line and the target for cargo-fuzz, which every Rust project has.
const TOOL_FILES: [(&str, &str); 8] = [
    (".cargo/config.toml", include_str!("config.toml.txt")),
    ("findings/.gitkeep", ""),
    ("fuzz/.gitignore", "/artifacts\n/corpus\n/coverage\n/target\n"),
    ("fuzz/Cargo.toml", include_str!("fuzz.toml.txt")),
    ("fuzz/play.rs", include_str!("fuzz.rs.txt")),
    ("tools/Cargo.toml", include_str!("tools.toml.txt")),
    ("tools/src/lib.rs", include_str!("kit.rs.txt")),
    ("tools/src/main.rs", include_str!("tools.rs.txt")),
];

/// Names that Cargo keeps for itself, that a dependency has, or that mean no game.
const TAKEN: [&str; 8] =
    ["build", "deps", "examples", "incremental", "camwheel", "agb", "test", "none"];

/// Camwheel's other crates that the project needs, each as `camwheel-NAME`.
const CRATES: [&str; 11] = [
    "abi", "compiler", "corpus", "editor", "games", "lab", "loader", "native", "runtime", "vm",
    "web",
];
const OWN_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// The files of a project in `folder`. It depends on `git`, or else on this program's own sources.
pub fn files(
    template: &Template,
    folder: &Path,
    git: Option<&str>,
) -> Result<Vec<(&'static str, String)>> {
    let whole_path =
        std::path::absolute(folder).map_err(|error| files::unwritable(folder, error))?;
    let mut patches = String::new();
    // A packaged crate has lost the paths of its own dependencies, which are unpacked beside it.
    if git.is_none() && Path::new(OWN_FOLDER).join("Cargo.toml.orig").is_file() {
        patches += "\n[patch.crates-io]\n";
        for name in CRATES {
            patches += &format!("camwheel-{name} = {{ {} }}\n", source(&unpacked(name), None)?);
        }
    }
    let blanks = [
        ("@NAME@", package_name(&whole_path)),
        ("@GAME@", template.game.to_owned()),
        ("@VIEW@", template.view.to_owned()),
        ("@RUNTIME@", source(Path::new(camwheel_runtime::SOURCE_FOLDER), git)?),
        ("@COMPILER@", source(Path::new(camwheel_compiler::SOURCE_FOLDER), git)?),
        ("@NATIVE@", source(Path::new(camwheel_native::SOURCE_FOLDER), git)?),
        ("@TOOLS@", source(Path::new(OWN_FOLDER), git)?),
        ("@PATCHES@\n", patches),
    ];
    let filled = |text: &str| {
        blanks.iter().fold(text.to_owned(), |text, (blank, value)| text.replace(blank, value))
    };
    Ok(template.files.iter().chain(&TOOL_FILES).map(|&(name, text)| (name, filled(text))).collect())
}

fn unpacked(name: &str) -> PathBuf {
    let own = Path::new(OWN_FOLDER);
    let own_name = own.file_name().unwrap_or_default().to_string_lossy();
    own.with_file_name(own_name.replacen("camwheel", &format!("camwheel-{name}"), 1))
}

/// Where Cargo finds a crate. A JSON string is also a TOML string.
fn source(folder: &Path, git: Option<&str>) -> Result<String> {
    match git {
        Some(url) => Ok(format!("git = {}", json!(url))),
        None if folder.join("Cargo.toml").is_file() => {
            Ok(format!("path = {}", json!(folder.to_string_lossy())))
        }
        None => Err(Error::unable(format_args!(
            "Camwheel's sources are no longer in {}; name its repository with --git",
            folder.display()
        ))),
    }
}

fn package_name(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words = Vec::from_iter(
        name.split(|character: char| !character.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty()),
    );
    match words.first() {
        Some(first) if first.starts_with(char::is_alphabetic) && !TAKEN.contains(first) => {
            words.join("-")
        }
        _ => [&["game"], &words[..]].concat().join("-"),
    }
}
