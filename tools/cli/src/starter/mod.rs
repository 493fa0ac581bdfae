//! The projects that `camwheel new` makes.

pub mod c;
pub mod gba;
pub mod rust;

use std::{fs, io, path::Path};

use camwheel_lab::{
    error::{Error, Result},
    files,
};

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
