//! The project that `camwheel new --c` makes.

use std::{env, path::Path};

use camwheel_lab::{Error, Result};

const FILES: [(&str, &str); 7] = [
    (".gitignore", "/build\n/findings\n/game\n/game-release\n/game.h\n/libgame.so\n"),
    ("README.md", include_str!("README.md")),
    ("game.ctl", include_str!("game.ctl")),
    ("game.c", include_str!("game.c")),
    ("host.h", include_str!("host.h")),
    ("main.c", include_str!("main.c")),
    ("tools.c", include_str!("tools.c")),
];

/// Its files. It takes Camwheel's headers and static library from `git`, or else from this program's own sources.
pub fn files(git: Option<&str>) -> Result<Vec<(&'static str, String)>> {
    let sources = match git {
        Some(url) => format!("CAMWHEEL_GIT ?= {}\nCAMWHEEL_SOURCES := build/camwheel", word(url)?),
        None => format!("CAMWHEEL_SOURCES ?= {}", word(own_sources()?)?),
    };
    let settings = format!("CAMWHEEL ?= {}\n{sources}", word(&command())?);
    let makefile = include_str!("Makefile.txt").replacen("@SETTINGS@", &settings, 1);
    let fixed = FILES.into_iter().map(|(name, text)| (name, text.to_owned()));
    Ok(fixed.chain([("Makefile", makefile)]).collect())
}

fn own_sources() -> Result<&'static str> {
    let runtime = Path::new(camwheel_runtime::SOURCE_FOLDER);
    let root = runtime.parent().filter(|_| runtime.join("capi/Cargo.toml").is_file());
    root.and_then(Path::to_str).ok_or_else(|| {
        Error::unable(format_args!(
            "Camwheel's C interface is not in {}; name its repository with --git",
            runtime.display()
        ))
    })
}

/// How `make` reaches this very program: by its name if the `PATH` leads here, and otherwise by its own path.
fn command() -> String {
    const NAME: &str = "camwheel";
    let path = env::var_os("PATH").unwrap_or_default();
    let named = env::split_paths(&path).map(|folder| folder.join(NAME)).find(|file| file.is_file());
    let named = named.and_then(|file| file.canonicalize().ok());
    let own = env::current_exe().ok().filter(|own| Some(own) != named.as_ref());
    own.and_then(|own| own.into_os_string().into_string().ok()).unwrap_or_else(|| NAME.to_owned())
}

/// A text as the value of a variable that `make` hands to the shell as one word.
fn word(text: &str) -> Result<String> {
    if text.contains(char::is_control) {
        return Err(Error::unable(format_args!("{text:?} cannot be written in a Makefile")));
    }
    if text.chars().all(|character| character.is_alphanumeric() || "/._-+:@".contains(character)) {
        return Ok(text.to_owned());
    }
    // The quotes before a `#` keep any backslash of the text away from the one that escapes it.
    Ok(format!("'{}'", text.replace('\'', r"'\''").replace('$', "$$").replace('#', r"''\#")))
}
