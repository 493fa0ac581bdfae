//! Maps for tests, from JSON files.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use crate::{Result, read_json};

/// The decoded bytes of a map, with the file's own tree and grid if it has them. Each file is built once.
pub fn decoded(path: &Path) -> Result<&'static [u8]> {
    static BUILT: Mutex<BTreeMap<PathBuf, &[u8]>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    if !built.contains_key(path) {
        let map = camwheel_games::ssa::build_as_stored(&read_json(path)?)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        built.insert(path.to_owned(), map.decoded.leak());
    }
    Ok(built[path])
}
