//! What the fuzz targets share.

pub mod debugged;
mod no_disk;
pub mod scenario;

use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};

use arbitrary::{Arbitrary, Unstructured};
use camwheel_runtime::Observer;
use camwheel_vm::{Dispatcher, image::Checksum};

pub use no_disk::NoDisk;

/// A small program with inputs, an option, a param and an export.
pub const HOSTED: &str = include_str!("host.ctl");

/// A folder of this process's own, for what the tools read only from a file.
pub fn scratch_folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("artifacts/scratch/{}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        folder
    });
    &FOLDER
}

/// A word that is usually small or at a boundary, which random bytes seldom are.
#[derive(Clone, Copy, Debug)]
pub struct Value(pub i32);

impl Arbitrary<'_> for Value {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        const BOUNDARIES: [i32; 10] =
            [-1, 0x7F, 0xFF, 0x100, 0x7FFF, -0x8000, 0xFFFF, 0x1_0000, i32::MAX, i32::MIN];
        Ok(Self(match bytes.arbitrary::<u8>()? {
            small @ ..128 => (small % 16).into(),
            128..160 => *bytes.choose(&BOUNDARIES)?,
            160..208 => bytes.arbitrary::<i8>()?.into(),
            _ => bytes.arbitrary()?,
        }))
    }
}

/// Rewrites the length and checksum of an image or a snapshot, so that a change to it meets the checks behind them.
pub fn reseal(stored: &mut [u8]) {
    const PREAMBLE_BYTES: usize = 16;
    let size = stored.len() as u32;
    let Some((preamble, body)) = stored.split_at_mut_checked(PREAMBLE_BYTES) else { return };
    if let [_magic, _version, length, checksum] = preamble.as_chunks_mut().0 {
        (*length, *checksum) = (size.to_le_bytes(), Checksum::of(body).0.to_le_bytes());
    }
}

/// An observer that only chooses the dispatcher.
pub struct Dispatch<const BY_SIBLING_CALLS: bool>;

impl<const BY_SIBLING_CALLS: bool> Observer for Dispatch<BY_SIBLING_CALLS> {
    const DISPATCHER: Dispatcher =
        if BY_SIBLING_CALLS { Dispatcher::SiblingCalls } else { Dispatcher::Match };
}
