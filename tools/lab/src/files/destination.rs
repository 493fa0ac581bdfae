//! Where an output's name leads, and whether anything would be lost there.

use std::{
    fs::{self, File, Metadata},
    io,
    path::{Path, PathBuf},
};

use same_file::{Handle, is_same_file};

use super::{Kind, temporary::Temporary, unwritable};
use crate::error::{Error, Result};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A place that has been checked, and not yet touched.
pub struct Destination {
    /// With its links followed.
    path: PathBuf,
    existing: Option<Metadata>,
}

impl Destination {
    /// Refuses a place that holds anything but an earlier output of this kind.
    pub fn check(name: &Path, kind: Kind, inputs: &[impl AsRef<Path>]) -> Result<Self> {
        let path = follow(name).map_err(|error| unwritable(name, error))?;
        let destination = Self { existing: fs::metadata(&path).ok(), path };
        match destination.objection(kind, inputs) {
            Some(cause) => {
                Err(Error::file(name, format_args!("{cause}; give the output another name")))
            }
            None => Ok(destination),
        }
    }

    fn objection(&self, kind: Kind, inputs: &[impl AsRef<Path>]) -> Option<String> {
        let existing = self.existing.as_ref()?;
        let is_standard_stream = || {
            let streams = [Handle::stdout(), Handle::stderr()];
            Handle::from_path(&self.path)
                .is_ok_and(|file| streams.iter().flatten().any(|stream| *stream == file))
        };
        let cause = if inputs.iter().any(|input| self.is_file_at(input.as_ref())) {
            "the output would overwrite an input"
        } else if descriptor(&self.path).is_some() {
            return None;
        } else if existing.is_dir() {
            "it is a folder"
        } else if existing.permissions().readonly() {
            "it is read-only"
        } else if is_disk(existing) {
            "it is a disk"
        } else if !existing.is_file() {
            return None;
        } else if is_standard_stream() {
            "two outputs would be this one file, since stdout or stderr goes there"
        } else if existing.len() > 0 && !kind.is_kind_of(&self.path) {
            return Some(format!("it exists and is not {}, so it is left as it is", kind.noun()));
        } else {
            return None;
        };
        Some(cause.to_owned())
    }

    /// Only ordinary files are opened to be compared, since opening a pipe may wait for ever.
    fn is_file_at(&self, other: &Path) -> bool {
        self.path.is_file() && other.is_file() && is_same_file(&self.path, other).unwrap_or(false)
    }

    /// Whether two outputs would replace, or be mixed with, each other.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let is_same_stream =
            descriptor(&self.path).is_some_and(|own| descriptor(&other.path) == Some(own));
        self.path != Path::new("/dev/null")
            && (self.path == other.path || is_same_stream || self.is_file_at(&other.path))
    }

    /// A stream, device or pipe is written directly, and a file by way of a temporary one.
    pub fn open(self) -> io::Result<(File, Option<Temporary>)> {
        if let Some(number) = descriptor(&self.path) {
            return Ok((open_stream(number, &self.path)?, None));
        }
        let Some(existing) = self.existing else {
            return Temporary::beside(self.path).map(|(file, temporary)| (file, Some(temporary)));
        };
        // A rename alone would not ask whether this user may write to the file.
        let direct = File::options().write(true).open(&self.path)?;
        if !existing.is_file() {
            return Ok((direct, None));
        }
        let (file, temporary) = Temporary::beside(self.path)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, so a refusal is no failure.
            _ = fchown(&file, None, Some(existing.gid()));
            _ = fchown(&file, Some(existing.uid()), None);
        }
        file.set_permissions(existing.permissions())?;
        Ok((file, Some(temporary)))
    }
}

/// Follows links as far as a stream's name or a file's, which need not exist yet.
fn follow(name: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(name)?;
    for _ in 0..MOST_LINKS {
        let parts = path.parent().zip(path.file_name()).filter(|_| descriptor(&path).is_none());
        let Some((folder, file)) = parts else { return Ok(path) };
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let folder = fs::canonicalize(folder)?;
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) => return Ok(folder.join(file)),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// The stream of this process that a path names. It may lead to a file with other output, so it is never replaced.
fn descriptor(path: &Path) -> Option<u32> {
    match path.to_str()? {
        "/dev/stdout" => Some(1),
        "/dev/stderr" => Some(2),
        name => name.strip_prefix("/dev/fd/").or(name.strip_prefix("/proc/self/fd/"))?.parse().ok(),
    }
}

fn open_stream(descriptor: u32, path: &Path) -> io::Result<File> {
    #[cfg(unix)]
    use std::os::fd::AsFd;
    match descriptor {
        // Opened afresh, these would have a position of their own, and what is printed next would overwrite them.
        #[cfg(unix)]
        1 => io::stdout().as_fd().try_clone_to_owned().map(File::from),
        #[cfg(unix)]
        2 => io::stderr().as_fd().try_clone_to_owned().map(File::from),
        _ => File::options().append(true).open(path),
    }
}

#[cfg(unix)]
fn is_disk(existing: &Metadata) -> bool {
    std::os::unix::fs::FileTypeExt::is_block_device(&existing.file_type())
}

#[cfg(not(unix))]
fn is_disk(_: &Metadata) -> bool {
    false
}
