//! A folder of exports, such as upstream's `site/data`, which holds other files too.

use std::{collections::BTreeMap, fs, path::Path};

use camwheel_lab::{
    Error, Result,
    files::{self, has_extension},
    kit::Original,
};
use camwheel_runtime::ssa::Level;

use super::{Export, ExportLevel, START_BYTES, has_mark};

/// Every export in a folder, by the level that it holds. A file that is meant as one must be sound.
pub fn read(folder: &Path) -> Result<BTreeMap<Level, ExportLevel>> {
    let listing = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>());
    let mut paths: Vec<_> = listing.map_err(|error| files::unreadable(folder, error))?;
    paths.sort();
    let mut levels = BTreeMap::new();
    for path in paths.iter().filter(|path| is_export(path)) {
        let bytes = files::read(path, Export::MAX_FILE_BYTES)?;
        let level = ExportLevel::new(path, Original::new(path, bytes))?;
        let (number, name) = (level.export().number, level.file.name().to_owned());
        if let Some(earlier) = levels.insert(number, level) {
            let earlier = earlier.file.name();
            let cause = format_args!("{earlier} and {name} are both level {number}: keep one");
            return Err(Error::file(folder, cause));
        }
    }
    Ok(levels)
}

/// By its name, `level-NN.json`, or by how it starts.
fn is_export(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let is_named = stem.strip_prefix("level-").is_some_and(|number| number.parse::<u8>().is_ok());
    has_extension(path, "json")
        && (is_named || files::peek(path, START_BYTES).is_some_and(|start| has_mark(&start)))
}
