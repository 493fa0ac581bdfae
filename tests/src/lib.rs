//! What the end-to-end tests share.

pub mod cartridge;
pub mod earthsiege;
pub mod generated;
pub mod maps;
pub mod mutants;
pub mod original_data;
pub mod red_planet;
pub mod sky;
pub mod space;
pub mod ssa;

use std::{
    env,
    path::{Path, PathBuf},
};

use serde::de::DeserializeOwned;

/// What a step of a test gives. Any error fails the test with its message.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A path from the workspace's root, unless it is absolute.
pub fn workspace_path(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("").join(path)
}

/// The folder that an environment variable names. Cargo runs a test inside its package, so a relative path is taken
/// from the workspace's root.
pub fn folder_from_environment(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(workspace_path)
}

/// Reads a text file, without its byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(camwheel_lab::files::read_text(path, usize::MAX)?)
}

/// Reads a JSON file, naming it in any error.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let parsed = serde_json::from_str(&read_text(path)?);
    Ok(parsed.map_err(|error| format!("{}: {error}", path.display()))?)
}

/// Checks that a generated file of the workspace holds `fresh`. With `CAMWHEEL_REWRITE=1`, it is rewritten first.
#[track_caller]
pub fn assert_fresh(path: &str, fresh: &str) {
    if env::var_os("CAMWHEEL_REWRITE").is_some_and(|value| value == "1") {
        std::fs::write(workspace_path(path), fresh).expect("the file can be written");
    }
    let stored =
        read_text(&workspace_path(path)).expect("the file can be read").replace("\r\n", "\n");
    assert!(stored == fresh, "run this test with CAMWHEEL_REWRITE=1 to rewrite {path}");
}
