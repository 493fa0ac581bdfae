//! The game's files: `sky.dsk` holds thousands of small ones, and `sky.dnr` is its index.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use camwheel_lab::{Error, Result, kit::read_file};

use crate::search::find_file;

/// The scripts are in this many files, called modules.
pub const MODULES: u32 = 7;

const INDEX_NAME: &str = "sky.dnr";
const DISK_NAME: &str = "sky.dsk";
/// How many levels of folders below the one that is named are searched.
const DEEPEST: usize = 2;

const FIRST_MODULE_FILE: u32 = 60400;
const COUNT_BYTES: usize = 4;
const ENTRY_BYTES: usize = 8;
/// With an entry for every file number.
const MAX_INDEX_BYTES: usize = COUNT_BYTES + (ENTRY_BYTES << u16::BITS);

/// In a position, it means that the rest counts paragraphs and not bytes.
const IN_PARAGRAPHS: u32 = 1 << 23;
const PARAGRAPH_BYTES: u32 = 16;
/// In a size, it means that the file is stored as it is.
const IS_PLAIN: u32 = 1 << 23;
const LENGTH_BITS: u32 = (1 << 22) - 1;

/// A copy of the game.
#[derive(Debug)]
pub struct Disk {
    /// Its `sky.dnr`.
    pub index_path: PathBuf,
    /// Its `sky.dsk`.
    pub path: PathBuf,
    entries: Vec<[u8; ENTRY_BYTES]>,
}

impl Disk {
    /// Opens the copy in or below a folder. `None` if neither of its files is there.
    pub fn find(folder: &Path) -> Option<Result<Self>> {
        let found =
            [INDEX_NAME, DISK_NAME].iter().find_map(|name| find_file(folder, name, DEEPEST));
        Some(Self::open(found?.parent()?))
    }

    fn open(folder: &Path) -> Result<Self> {
        let find = |name| {
            let cause =
                format!("it has no {name}; Beneath a Steel Sky needs {INDEX_NAME} and {DISK_NAME}");
            find_file(folder, name, 0).ok_or_else(|| Error::file(folder, cause))
        };
        let (index_path, path) = (find(INDEX_NAME)?, find(DISK_NAME)?);
        let entries = entries(&read_file(&index_path, MAX_INDEX_BYTES)?)
            .map_err(|cause| Error::file(&index_path, cause))?;
        Ok(Self { index_path, path, entries })
    }

    /// The bytes of `sky.dsk` that are a module.
    pub fn locate(&self, module: u32) -> Result<Range<u64>> {
        if module >= MODULES {
            let last = MODULES - 1;
            return Err(Error::unable(format_args!(
                "there is no module {module}: Beneath a Steel Sky has 0 to {last}"
            )));
        }
        let file = FIRST_MODULE_FILE + module;
        let refuse = |cause| {
            Error::file(
                &self.index_path,
                format_args!("module {module}, which is file {file}, {cause}"),
            )
        };
        let entry = self.entries.iter().find(|entry| little_endian(&entry[..2]) == file);
        let entry = entry
            .ok_or_else(|| refuse("is not listed: the index is damaged, or not this game's"))?;
        let (position, size) = (little_endian(&entry[2..5]), little_endian(&entry[5..]));
        if size & IS_PLAIN == 0 {
            return Err(refuse("is not stored plain, as it is in the CD release, version 0.0372"));
        }
        let unit = if position & IN_PARAGRAPHS == 0 { 1 } else { PARAGRAPH_BYTES };
        let start = u64::from((position & !IN_PARAGRAPHS) * unit);
        let end = start + u64::from(size & LENGTH_BITS);
        let length = self.path.metadata().map_err(|error| Error::file(&self.path, error))?.len();
        if end > length {
            let cause = format_args!(
                "it is cut short, or is not the one that {INDEX_NAME} describes: it has {length} bytes, and module {module} ends at {end}"
            );
            return Err(Error::file(&self.path, cause));
        }
        Ok(start..end)
    }

    /// Refuses a module that does not begin with a table of its scripts. What is wrong inside those is for `lint` to say.
    pub fn check(&self, module: u32, bytes: &[u8]) -> Result {
        let words = bytes.len() / 2;
        let word =
            |index: usize| Some(little_endian(bytes.get(2 * index..2 * index + 2)?) as usize);
        let count = word(0).unwrap_or(0);
        let is_inside =
            |script| word(script).is_some_and(|start| (count + 1..words).contains(&start));
        if count > 0 && (1..=count).all(is_inside) {
            return Ok(());
        }
        let cause = format_args!(
            "it is damaged, or is not the one that {INDEX_NAME} describes: module {module} does not begin with a table of its scripts"
        );
        Err(Error::file(&self.path, cause))
    }
}

fn entries(index: &[u8]) -> std::result::Result<Vec<[u8; ENTRY_BYTES]>, String> {
    let (count, rest) = index
        .split_first_chunk::<COUNT_BYTES>()
        .ok_or("it is cut short: it ends before its count of files")?;
    let (count, entries) = (u32::from_le_bytes(*count), rest.as_chunks().0);
    let listed = entries.get(..count as usize).ok_or_else(|| {
        format!(
            "it is cut short, or not this game's: it counts {count} files, and lists {}",
            entries.len()
        )
    });
    listed.map(<[_]>::to_vec)
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |number, &byte| number << u8::BITS | u32::from(byte))
}
