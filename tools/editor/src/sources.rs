//! Text that has no file, such as a bundled module, put where any editor can open it.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::PathBuf,
};

use etcetera::{BaseStrategy, choose_base_strategy};

/// The folder of all copies, among the user's caches.
pub fn folder() -> PathBuf {
    choose_base_strategy()
        .map_or_else(|_| std::env::temp_dir(), |user| user.cache_dir())
        .join("camwheel")
}

/// A read-only copy of a source. The same name and text always have the same path.
pub fn copy_of(name: &str, text: &str) -> io::Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    let last = name.rsplit(['/', '\\']).next().unwrap_or(name).trim_end_matches(".ctl");
    let stem = last.replace(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter), "");
    let home = folder().join(format!("{:016x}", hasher.finish()));
    let path = home.join(format!("{stem}.ctl"));
    if fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
        fs::create_dir_all(&home)?;
        let copy = tempfile::NamedTempFile::new_in(&home)?;
        fs::write(copy.path(), text)?;
        let mut permissions = copy.as_file().metadata()?.permissions();
        permissions.set_readonly(true);
        copy.as_file().set_permissions(permissions)?;
        copy.persist(&path)?;
    }
    Ok(path)
}
