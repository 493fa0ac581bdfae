//! A campaign's coverage, as an lcov tracefile.
//!
//! Code is no longer watched once it has been reached, so a count is 1 or 0.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use camwheel_compiler::debug::{DebugData, DebugFile};

use super::{Reach, Share, saving::make_folder};
use crate::{
    error::{Error, Result},
    files::{self, Kind, OutputFile},
    program::Legend,
    target::Target,
};

const TRACEFILE: Kind = Kind::Other("an lcov tracefile", |path| {
    files::peek(path, 3).is_some_and(|start| start == b"TN:" || start == b"SF:")
});
/// These lie in a folder that is made for them.
const COPY: Kind = Kind::Other("a copy of a source", |_| true);

/// A tracefile that is begun before the campaign, so that a bad name wastes none.
pub struct Tracefile {
    output: OutputFile,
    debug: DebugData,
    /// Each file that has code, by its index, and where its text is.
    sources: Vec<(u32, String)>,
}

impl Tracefile {
    /// Sources that are not on the disk as the program has them are copied to the folder `PATH.sources`.
    pub fn create(path: &Path, target: &Target) -> Result<Self> {
        let program = target.plan.program()?;
        let legend = Legend::of(&program)?;
        let lines = Reach::of(&legend, &HashSet::new()).lines;
        if lines.is_empty() {
            return Err(Error::unable(
                "`--coverage` needs lines of source, and this program has none; if it is a stripped image, build it without --strip",
            ));
        }
        let output = OutputFile::create(path, TRACEFILE, &target.files)?;
        let mut copies =
            Copies { folder: path.as_os_str().to_owned().into(), names: HashSet::new() };
        copies.folder.as_mut_os_string().push(".sources");
        let mut sources = Vec::new();
        for (index, file) in (0..).zip(&legend.debug.files) {
            if lines.range((index, 0)..=(index, u32::MAX)).next().is_some() {
                let source = on_disk(file).map_or_else(|| copies.add(file, &target.files), Ok)?;
                sources.push((index, source));
            }
        }
        Ok(Self { output, debug: legend.debug, sources })
    }

    /// Writes it. States are its functions.
    pub fn commit(self, reach: &Reach) -> Result {
        let mut text = String::new();
        for (file, source) in &self.sources {
            text += &format!("TN:\nSF:{source}\n");
            let states = self.debug.states.iter().zip(&reach.states);
            let states =
                states.filter(|(state, _)| state.file == *file).map(|(state, &has_run)| {
                    (format!("{}.{}", state.controller, state.name), state.line, has_run)
                });
            text.extend(states.clone().map(|(name, line, _)| format!("FN:{line},{name}\n")));
            text.extend(
                states
                    .clone()
                    .map(|(name, _, has_run)| format!("FNDA:{},{name}\n", u8::from(has_run))),
            );
            let Share { reached, total } = states.map(|(_, _, has_run)| has_run).collect();
            text += &format!("FNF:{total}\nFNH:{reached}\n");
            let lines = reach.lines.range((*file, 0)..=(*file, u32::MAX));
            text.extend(
                lines
                    .clone()
                    .map(|((_, line), &has_run)| format!("DA:{line},{}\n", u8::from(has_run))),
            );
            let Share { reached, total } = lines.map(|(_, &has_run)| has_run).collect();
            text += &format!("LF:{total}\nLH:{reached}\nend_of_record\n");
        }
        self.output.commit_with(text.as_bytes())
    }
}

/// A source's path, if lcov would read the program's own lines there.
fn on_disk(file: &DebugFile) -> Option<String> {
    let path = Path::new(&file.name);
    // There is room for a byte-order mark, and for two bytes at each line's end.
    let bytes = files::peek(path, 2 * file.text.len() as u64 + 4)?;
    let text = String::from_utf8(bytes).ok()?;
    let is_the_same = text.trim_start_matches('\u{FEFF}').lines().eq(file.text.lines());
    absolute(path).filter(|_| is_the_same)
}

/// So that `genhtml` works from any folder. A tracefile has no way to write a line break.
fn absolute(path: &Path) -> Option<String> {
    let text = fs::canonicalize(path).ok()?.into_os_string().into_string().ok()?;
    (!text.contains(['\n', '\r'])).then_some(text)
}

struct Copies {
    folder: PathBuf,
    /// In lower case, as some file systems see them.
    names: HashSet<String>,
}

impl Copies {
    fn add(&mut self, file: &DebugFile, inputs: &[PathBuf]) -> Result<String> {
        // An image may give its sources any names, so only plain letters reach the path.
        let stem = Path::new(&file.name).file_stem().unwrap_or_default().to_string_lossy();
        let stem =
            stem.replace(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter), "");
        let (mut name, mut count) = (stem.clone(), 1);
        while name.is_empty() || !self.names.insert(name.to_lowercase()) {
            count += 1;
            name = format!("{stem}_{count}");
        }
        let path = self.folder.join(name + ".ctl");
        make_folder(&self.folder)?;
        OutputFile::create(&path, COPY, inputs)?.commit_with(file.text.as_bytes())?;
        absolute(&path).ok_or_else(|| Error::file(&path, "a tracefile cannot hold this path"))
    }
}
