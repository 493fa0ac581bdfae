//! The bytes that a plan supplies to its program's `data`.

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use camwheel_runtime::{Data, Program};
use serde::{Deserialize, Serialize};

use super::DataFile;
use crate::{
    error::{Error, Result},
    kit::Original,
    suggestion,
};

/// What a plan supplies, by the name of each `data`. Stored, each is only a hash and where it was taken from.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Supplies {
    by_name: BTreeMap<String, Supply>,
    #[serde(skip)]
    arrangements: Arc<OnceLock<Arrangement>>,
}

/// The bytes of one `data`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Supply {
    /// Its hash and size are those of the range alone.
    #[serde(flatten)]
    pub original: Original,
    /// Where the range begins in the file. `None` if it is the whole file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offset: Option<u64>,
    #[serde(skip)]
    path: PathBuf,
}

/// The slices that a program borrows, in its own order. Plans with other images share these, and may need other orders.
struct Arrangement {
    names: Vec<String>,
    slices: Slices,
    next: Box<OnceLock<Arrangement>>,
}

type Borrowed<'a> = Vec<&'a [u8]>;

self_cell::self_cell!(
    struct Slices {
        owner: Vec<Original>,
        #[covariant]
        dependent: Borrowed,
    }
);

impl Supply {
    fn read(file: &DataFile) -> Result<Self> {
        let original = Original::new(&file.path, file.read()?);
        Ok(Self {
            original,
            offset: file.range.as_ref().map(|range| range.start),
            path: file.path.clone(),
        })
    }

    /// Where it was read from.
    pub fn file(&self) -> DataFile {
        self.within(&self.path)
    }

    /// The same place in another file.
    fn within(&self, path: &Path) -> DataFile {
        let range =
            self.offset.map(|start| start..start.saturating_add(self.original.size() as u64));
        DataFile { path: path.to_owned(), range }
    }

    /// Reads it from the first of these that has its hash. One without a range may be the whole file, or just the range.
    fn find(&mut self, name: &str, candidates: &[DataFile]) -> Result {
        for DataFile { path, range } in candidates {
            let length =
                path.metadata().map_err(|error| crate::files::unreadable(path, error))?.len();
            let file = match range {
                None if length != self.original.size() as u64 => self.within(path),
                _ => DataFile { path: path.clone(), range: range.clone() },
            };
            // A file that is too short or too long is just the wrong one.
            if let Ok(found) = Self::read(&file)
                && found.original.sha256() == self.original.sha256()
            {
                self.original.take_bytes_of(found.original);
                self.path = found.path;
                return Ok(());
            }
        }
        let place = self.offset.map(|offset| format!(" from byte {offset:#X}")).unwrap_or_default();
        let wanted = format!("{:?}{place}", self.original);
        let name = name.escape_debug();
        Err(match candidates.first() {
            Some(DataFile { path, .. }) => Error::file(
                path,
                format_args!("wrong data for `{name}`: the replay was recorded with {wanted}"),
            ),
            None => Error::unable(format_args!(
                "the replay needs the data `{name}`, which was {wanted}; name your copy with --data {name}=FILE"
            )),
        })
    }
}

impl Supplies {
    /// Whether it supplies nothing.
    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    /// What it supplies to the `data` of this name.
    pub fn get(&self, name: &str) -> Option<&Supply> {
        self.by_name.get(name)
    }

    /// Each name, and where its bytes were read from.
    pub fn files(&self) -> impl Iterator<Item = (String, DataFile)> {
        self.by_name.iter().map(|(name, supply)| (name.clone(), supply.file()))
    }

    /// The files that it was read from.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.by_name.values().map(|supply| supply.path.clone())
    }

    /// Reads a file for one of a program's `data`, in place of whatever it had.
    pub(super) fn read(&mut self, program: &Program<'_>, name: &str, file: &DataFile) -> Result {
        let data = declared(program, name)?;
        let supply = Supply::read(file)?;
        if supply.original.size() > data.most_bytes() {
            return Err(Error::file(
                &file.path,
                format_args!(
                    "too large: `{name}` begins at address {:#X}, which leaves room for {} bytes, not {}",
                    data.start,
                    data.most_bytes(),
                    supply.original.size()
                ),
            ));
        }
        self.by_name.insert(name.to_owned(), supply);
        self.arrangements = Arc::default();
        Ok(())
    }

    /// Reads what a replay has named: each from its own file in `named`, or else from one of `given`, or else from the
    /// file of its name in one of `folders`.
    pub(crate) fn find(
        &mut self,
        named: &[(String, DataFile)],
        given: &[PathBuf],
        folders: &[PathBuf],
    ) -> Result {
        self.arrangements = Arc::default();
        self.by_name.iter_mut().try_for_each(|(name, supply)| {
            let candidates = match named.iter().rfind(|(other, _)| other == name) {
                Some((_, file)) => vec![file.clone()],
                None => {
                    let paths = given.iter().cloned().chain(supply.original.namesakes(folders));
                    paths.map(|path| DataFile { path, range: None }).collect()
                }
            };
            supply.find(name, &candidates)
        })
    }

    /// Gives a program its data, as far as the first that is missing.
    pub(super) fn lend_to<'a>(&'a self, program: Program<'a>) -> Program<'a> {
        if self.is_empty() {
            return program;
        }
        let wanted = program.data().filter(|data| data.is_supplied).map(|data| data.name);
        let names = Vec::from_iter(wanted.take_while(|&name| self.by_name.contains_key(name)));
        let arrange = || {
            let originals = names.iter().map(|&name| self.by_name[name].original.clone());
            Arrangement {
                names: names.iter().map(|&name| name.to_owned()).collect(),
                slices: Slices::new(originals.collect(), |all| {
                    all.iter().map(Original::bytes).collect()
                }),
                next: Box::default(),
            }
        };
        let mut arrangement = self.arrangements.get_or_init(arrange);
        while arrangement.names != names {
            arrangement = arrangement.next.get_or_init(arrange);
        }
        program.with_data(arrangement.slices.borrow_dependent())
    }

    /// Refuses a program that has a `data` which is not supplied.
    pub(super) fn check(&self, program: &Program<'_>) -> Result {
        let missing =
            program.data().filter(|data| data.is_supplied && self.get(data.name).is_none());
        let names = Vec::from_iter(missing.map(|data| data.name.escape_debug().to_string()));
        if names.is_empty() {
            return Ok(());
        }
        let flags = Vec::from_iter(names.iter().map(|name| format!("--data {name}=FILE")));
        Err(Error::unable(format_args!(
            "the program needs the data `{}`: give {}, or a scenario's `data` key",
            names.join("` and `"),
            flags.join(" ")
        )))
    }
}

/// The `data` of this name, if it is to be supplied.
fn declared<'a>(program: &Program<'a>, name: &str) -> Result<Data<'a>> {
    match program.data().find(|data| data.name == name) {
        Some(data) if data.is_supplied => Ok(data),
        Some(_) => Err(Error::unable(format_args!(
            "the program holds the data `{name}` itself; to supply it, declare it as `data {name};`"
        ))),
        None => {
            let known = program.data().filter(|data| data.is_supplied).map(|data| data.name);
            let hint = suggestion::hint(name, known);
            let hint = hint.as_deref().unwrap_or("it has none to be supplied");
            Err(Error::unable(format_args!("the program has no data `{name}`; {hint}")))
        }
    }
}

/// A run is the same wherever its bytes were read from.
impl PartialEq for Supplies {
    fn eq(&self, other: &Self) -> bool {
        let hashes = |supplies: &Self| {
            let each = supplies.by_name.iter();
            Vec::from_iter(each.map(|(name, supply)| (name.clone(), supply.original.sha256())))
        };
        hashes(self) == hashes(other)
    }
}

impl fmt::Debug for Supplies {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.by_name.fmt(out)
    }
}
