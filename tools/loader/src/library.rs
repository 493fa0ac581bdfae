//! Opening a shared library, and finding its game.

use std::{error::Error as _, fs, path::Path};

use camwheel_abi::{Description, Hook};
use camwheel_lab::{Error, Result, files};
use libloading::Library;

/// `CAMWHEEL_LIBRARY_VERSION`.
const VERSION: u32 = 1;
const ENTRY_POINT: &str = "camwheel_library";

/// `camwheel_tools`.
#[repr(C)]
struct Tools {
    host: Option<&'static Description>,
    draw: Option<Hook>,
    report: Option<Hook>,
    backdrop: Option<Hook>,
}

/// The game in a library that stays loaded until the process ends.
pub struct Loaded {
    pub host: &'static Description,
    pub draw: Option<Hook>,
    pub report: Option<Hook>,
    pub backdrop: Option<Hook>,
}

pub fn load(path: &Path) -> Result<Loaded> {
    let refuse = |cause: &str| Error::file(path, cause);
    // The system would look for a bare name in its own folders, and not in this one.
    let whole_path = fs::canonicalize(path).map_err(|error| {
        Error::unable(format_args!(
            "{}\n  --host names the game's library, which `make` builds",
            files::unreadable(path, error)
        ))
    })?;
    if !whole_path.is_file() {
        return Err(refuse("not a shared library"));
    }
    let library = Box::leak(Box::new(open(&whole_path).map_err(|error| {
        let cause = error.source().map_or(error.to_string(), ToString::to_string);
        let cause = cause.trim_start_matches(&format!("{}: ", whole_path.display()));
        refuse(&format!("not a shared library that can be loaded here: {cause}{}", advice(cause)))
    })?));
    // SAFETY: every version of the header gives the entry point this type.
    let entry = unsafe {
        library.get::<unsafe extern "C" fn(*mut u32) -> *const Tools>(ENTRY_POINT.as_bytes())
    };
    let entry = entry.map_err(|_| {
        refuse(&format!(
            "not a Camwheel host: it has no function `{ENTRY_POINT}`\n  \
             one of its files must include <camwheel_library.h> and define `camwheel_game`"
        ))
    })?;
    let mut version = 0;
    // SAFETY: the same.
    let tools = unsafe { entry(&raw mut version) };
    if version != VERSION {
        return Err(refuse(&format!(
            "it was built with version {version} of camwheel_library.h, and this Camwheel loads version {VERSION}\n  \
             build it again with this Camwheel's headers"
        )));
    }
    // SAFETY: in this version, it points to a constant of this type.
    match unsafe { tools.as_ref() } {
        Some(&Tools { host: Some(host), draw, report, backdrop }) => {
            Ok(Loaded { host, draw, report, backdrop })
        }
        _ => Err(refuse("its `camwheel_game` has no `host`")),
    }
}

/// Finds every symbol now, so that a missing one is an error here and not an exit in the middle of a run.
fn open(path: &Path) -> std::result::Result<Library, libloading::Error> {
    // SAFETY: the user has asked for this library's code to be run.
    #[cfg(unix)]
    unsafe {
        use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
        Library::open(Some(path), RTLD_NOW | RTLD_LOCAL).map(Into::into)
    }
    // SAFETY: the same.
    #[cfg(not(unix))]
    unsafe {
        Library::new(path)
    }
}

fn advice(cause: &str) -> &'static str {
    if cause.contains("undefined symbol: camwheel_") {
        "\n  one of its files must include <camwheel_library.h>, and none may load or play an engine itself"
    } else {
        ""
    }
}
