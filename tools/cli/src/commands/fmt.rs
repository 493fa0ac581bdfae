//! `camwheel fmt`.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use camwheel_compiler::{Source, limits::MAX_FILE_BYTES};
use camwheel_editor::folders;
use camwheel_lab::{
    console::Console,
    error::{Error, Result, Status},
    files::{self, Kind, OutputFile, SavedText, UntilClosed},
};

const EXTENSION: &str = "ctl";
const STDIN: &str = "<stdin>";

/// Lay out .ctl files in the language's one style
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel fmt game.ctl\n  camwheel fmt --check controllers")]
pub struct Arguments {
    /// A .ctl file, a folder to search for them, or `-` to format stdin to stdout
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write nothing; name each file that would change, and fail if there is one
    #[arg(long)]
    check: bool,
}

impl Arguments {
    pub fn run(self, console: &mut dyn Console) -> Result {
        let found = Vec::from_iter(self.files.iter().flat_map(|path| sources(path)));
        let (total, mut untidy, mut failures) = (found.len(), 0, Vec::new());
        for source in found {
            match source.and_then(|path| self.format(&path)) {
                Ok(Some(name)) if self.check => {
                    untidy += 1;
                    writeln!(console, "{}", name.display())?;
                }
                Ok(_) => {}
                Err(error) if total == 1 => return Err(error),
                Err(error) => {
                    console.report(&error);
                    failures.push(error.status());
                }
            }
        }
        let share = |count: usize, what: &str| {
            let noun = if total == 1 { "file" } else { "files" };
            (count > 0).then(|| format!("{count} of {total} {noun} {what}"))
        };
        let summary = [
            share(failures.len(), "could not be formatted"),
            share(untidy, "would be changed by `camwheel fmt`"),
        ];
        let summary = Vec::from_iter(summary.into_iter().flatten()).join(", and ");
        let status =
            if failures.contains(&Status::Unable) { Status::Unable } else { Status::Wrong };
        if summary.is_empty() { Ok(()) } else { Err(Error::Message(status, summary)) }
    }

    /// Gives the file's name if it was not in the style already.
    fn format(&self, path: &Path) -> Result<Option<PathBuf>> {
        let is_stdin = is_stdin(path);
        let name = if is_stdin { Path::new(STDIN) } else { path };
        let saved = if is_stdin {
            SavedText::read(name, io::stdin(), MAX_FILE_BYTES)
        } else {
            SavedText::read(name, open(path)?, MAX_FILE_BYTES)
        }?;
        let text = camwheel_compiler::format(Source::new(name.to_string_lossy(), &saved.text))?;
        let text = saved.with_line_ends(&text);
        if text.len() > MAX_FILE_BYTES {
            let cause =
                format_args!("formatted, it would pass the limit of {MAX_FILE_BYTES} bytes");
            return Err(Error::file(name, cause));
        }
        let bytes = saved.encoded(&text);
        let is_changed = bytes != saved.bytes;
        if is_stdin && !self.check {
            // Not through the console, which takes only UTF-8 and drops control characters.
            let mut stdout = UntilClosed::new(io::stdout());
            let written = stdout.write_all(&bytes).and_then(|()| stdout.flush());
            written.map_err(|error| files::unwritable(Path::new("<stdout>"), error))?;
        } else if is_changed && !self.check {
            replace(path, &bytes)?;
        }
        Ok(is_changed.then(|| name.to_owned()))
    }
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A short file of Rust or C may well parse, so the name decides what is ours to rewrite.
fn open(path: &Path) -> Result<File> {
    let metadata = fs::metadata(path).map_err(|error| files::unreadable(path, error))?;
    if !metadata.is_file() || !files::has_extension(path, EXTENSION) {
        let cause = "it is not a .ctl file; `camwheel fmt -` formats any text from stdin";
        return Err(Error::file(path, cause));
    }
    File::open(path).map_err(|error| files::unreadable(path, error))
}

fn replace(path: &Path, bytes: &[u8]) -> Result {
    if fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(Error::file(path, "it is read-only, so it is left as it is"));
    }
    // It has just been parsed, so its kind is known.
    OutputFile::create(path, Kind::Other("a program", |_| true), &[] as &[&Path])?
        .commit_with(bytes)
}

/// The files that one argument stands for.
fn sources(argument: &Path) -> Vec<Result<PathBuf>> {
    if is_stdin(argument) || !argument.is_dir() {
        return vec![Ok(argument.to_owned())];
    }
    let paths = folders::search(argument, usize::MAX).filter_map(|entry| match entry {
        Ok(entry) => {
            let path = entry.into_path();
            (files::has_extension(&path, EXTENSION) && !path.is_dir()).then_some(Ok(path))
        }
        Err(error) => {
            let folder = error.path().unwrap_or(argument).to_owned();
            Some(Err(files::unreadable(&folder, error.into())))
        }
    });
    let mut found = Vec::from_iter(paths);
    if found.is_empty() {
        found.push(Err(Error::file(argument, "there is no .ctl file in this folder")));
    }
    found
}
