//! What the front end accepts, what it makes of it, and what it says about the rest.

mod cautions;
mod constructs;
mod errors;
mod formats;
mod imports;
mod limits;
mod manual;
mod meaning;

use camwheel_compiler::{Analysis, Diagnostics, FileResolver, Source, analyse};

fn check(text: &str) -> Result<Analysis, Diagnostics> {
    analyse(Source::new("test.ctl", text), &FileResolver::new())
}

#[track_caller]
fn accepted(text: &str) -> Analysis {
    check(text).unwrap_or_else(|errors| panic!("{errors}"))
}

#[track_caller]
fn refused(text: &str) -> Diagnostics {
    check(text).err().unwrap_or_else(|| panic!("accepted: {text:.200}"))
}
