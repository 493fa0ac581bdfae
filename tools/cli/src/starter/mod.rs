//! The project that `camwheel new` makes.

pub mod c;

use std::{fs, io, path::Path};

use serde_json::json;

use camwheel_lab::{
    error::{Error, Result},
    files,
};

const FILES: [(&str, &str); 5] = [
    (".gitignore", "/target\n"),
    ("build.rs", include_str!("build.rs.txt")),
    ("controllers/game.ctl", include_str!("game.ctl")),
    ("controllers/interface.ctl", include_str!("interface.ctl")),
    ("src/main.rs", include_str!("main.rs.txt")),
];

/// Names that Cargo keeps for itself, or that a dependency has.
const TAKEN: [&str; 6] = ["build", "deps", "examples", "incremental", "camwheel", "test"];

/// Makes the Rust project. It depends on `git`, or else on this program's own sources.
pub fn create(folder: &Path, git: Option<&str>) -> Result {
    let whole_path =
        std::path::absolute(folder).map_err(|error| files::unwritable(folder, error))?;
    let manifest = manifest(&package_name(&whole_path), git)?;
    write(folder, FILES.into_iter().chain([("Cargo.toml", &*manifest)]))
}

/// Writes a project's files in a folder that is new or empty.
pub fn write<'a>(
    folder: &Path,
    project: impl IntoIterator<Item = (&'a str, impl AsRef<[u8]>)>,
) -> Result {
    let unwritable = |error: io::Error| files::unwritable(folder, error);
    if folder.exists() && fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_some())
    {
        return Err(Error::file(folder, "it exists, and is not an empty folder"));
    }
    for (name, text) in project {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text))
            .map_err(unwritable)?;
    }
    Ok(())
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

/// A JSON string is also a TOML string.
fn manifest(name: &str, git: Option<&str>) -> Result<String> {
    let source = |folder: &str| match git {
        Some(url) => Ok(format!("{{ git = {} }}", json!(url))),
        None if Path::new(folder).join("Cargo.toml").is_file() => {
            Ok(format!("{{ path = {} }}", json!(folder)))
        }
        None => Err(Error::unable(format_args!(
            "Camwheel's sources are no longer in {folder}; name its repository with --git"
        ))),
    };
    let (runtime, compiler) =
        (source(camwheel_runtime::SOURCE_FOLDER)?, source(camwheel_compiler::SOURCE_FOLDER)?);
    let mut text = format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n[workspace]\n\n\
         [dependencies]\ncamwheel-runtime = {runtime}\n\n[build-dependencies]\ncamwheel-compiler = {compiler}\n"
    );
    // A packaged crate has lost the paths of its own dependencies.
    if git.is_none() && Path::new(camwheel_runtime::SOURCE_FOLDER).join("Cargo.toml.orig").is_file()
    {
        text += &format!(
            "\n[patch.crates-io]\ncamwheel-vm = {}\n",
            source(camwheel_vm::SOURCE_FOLDER)?
        );
    }
    Ok(text)
}
