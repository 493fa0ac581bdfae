//! Reading vectors.

use std::{
    fs,
    path::{Path, PathBuf},
};

use camwheel_tests::{Result, read_text};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use crate::difference::Tolerance;

/// One line of a vector file.
#[derive(Deserialize)]
pub struct Case {
    pub suite: String,
    pub name: String,
    pub input: Value,
    pub expect: Value,
    /// How far a number may be from the expected one. Without it, they must be equal.
    tolerance: Option<f64>,
    /// The same, for the key `score_loss`.
    score_tolerance: Option<f64>,
    /// The file that the line is in. What a case refers to, such as `maps/`, lies beside it.
    #[serde(skip)]
    pub file: PathBuf,
}

impl Case {
    /// How far its results may be from `expect`.
    pub fn tolerance(&self) -> Tolerance {
        Tolerance { numbers: self.tolerance, score: self.score_tolerance }
    }

    /// The input, as the adapter's own type.
    pub fn input<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(T::deserialize(&self.input)
            .map_err(|error| format!("{}: unexpected input: {error}", self.file.display()))?)
    }
}

/// Every case under `folder`, in order of file and line. Finding none is an error, not a pass.
pub fn read_all(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    read_folder(folder, &mut cases)?;
    if cases.is_empty() {
        return Err(format!("{} has no vectors", folder.display()).into());
    }
    Ok(cases)
}

fn read_folder(folder: &Path, cases: &mut Vec<Case>) -> Result {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .map_err(|error| format!("{}: {error}", folder.display()))?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            read_folder(&path, cases)?;
        } else if path.extension().is_some_and(|extension| extension == "jsonl") {
            for case in serde_json::Deserializer::from_str(&read_text(&path)?).into_iter() {
                let case: Case = case.map_err(|error| format!("{}: {error}", path.display()))?;
                cases.push(Case { file: path.clone(), ..case });
            }
        }
    }
    Ok(())
}
