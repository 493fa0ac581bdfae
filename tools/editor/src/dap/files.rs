//! Which of the editor's files is which of the program's.
//!
//! A program names its files as the compiler was given them, perhaps in another folder or on another machine. So a file
//! on disk counts only while it holds the very text that was compiled, and the editor otherwise gets a copy of that.

use std::{
    collections::HashMap,
    path::{Component, Path, PathBuf},
};

use camwheel_compiler::{Source, debug::DebugFile};
use camwheel_lab::{
    debug::LineId,
    error::{Error, Result},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::sources;

/// Whether the editor counts from 1.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Bases {
    lines_start_at1: bool,
    columns_start_at1: bool,
}

impl Default for Bases {
    fn default() -> Self {
        Self { lines_start_at1: true, columns_start_at1: true }
    }
}

/// A file as the editor names it.
#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EditorFile {
    path: Option<PathBuf>,
    /// If not 0, the file's position in the program, from 1.
    source_reference: Option<u32>,
}

impl EditorFile {
    pub fn referenced<'f>(&self, files: &'f [DebugFile]) -> Option<(u32, &'f DebugFile)> {
        let index = self.source_reference?.checked_sub(1)?;
        Some((index, files.get(index as usize)?))
    }

    /// The same, however the editor spells having no reference.
    pub fn simplified(self) -> Self {
        match self.source_reference {
            Some(1..) => Self { path: None, ..self },
            _ => Self { source_reference: None, ..self },
        }
    }
}

pub struct Files {
    /// Where to look, the working folder first.
    folders: Vec<PathBuf>,
    /// Where each file was last found, as the editor spells it if it has.
    found: HashMap<u32, PathBuf>,
    bases: Bases,
}

impl Files {
    pub fn new(folder: &Path, landmarks: &[PathBuf], bases: Bases) -> Self {
        let mut folders = vec![folder.to_owned()];
        for above in landmarks.iter().flat_map(|file| file.ancestors().skip(1)) {
            if !folders.iter().any(|known| known == above) {
                folders.push(above.to_owned());
            }
        }
        Self { folders, found: HashMap::new(), bases }
    }

    pub fn line_from_editor(&self, line: u32) -> u32 {
        line.saturating_add((!self.bases.lines_start_at1).into())
    }

    pub fn line_for_editor(&self, number: u32) -> u32 {
        number.saturating_sub((!self.bases.lines_start_at1).into())
    }

    /// The `source`, `line` and `column` of a line's first word.
    pub fn place(&mut self, line: LineId, files: &[DebugFile]) -> Option<Value> {
        let file = files.get(line.file as usize)?;
        let text = file.text.lines().nth(line.number.checked_sub(1)? as usize)?;
        let indent = text.chars().take_while(|letter| letter.is_whitespace()).count();
        Some(json!({
            "source": self.source(line.file, file),
            "line": self.line_for_editor(line.number),
            "column": indent + usize::from(self.bases.columns_start_at1),
        }))
    }

    /// The position among the program's files of one of the editor's.
    pub fn identify(&mut self, wanted: &EditorFile, files: &[DebugFile]) -> Result<u32> {
        if let Some((index, _)) = wanted.referenced(files) {
            return Ok(index);
        }
        let path = wanted.path.as_ref().ok_or_else(|| Error::unable("the source has no path"))?;
        let path = self.folders[0].join(path);
        let (text, real_path) = (text_of(&path), path.canonicalize().ok());
        let mut homeless = None;
        for (index, file) in (0..).zip(files).filter(|(_, file)| text.as_ref() == Some(&file.text))
        {
            match self.find(index, file) {
                Some(found) if found.canonicalize().ok() == real_path => {
                    self.found.insert(index, path);
                    return Ok(index);
                }
                Some(_) => {}
                None => homeless = homeless.or(Some(index)),
            }
        }
        if let Some(index) = homeless {
            self.found.insert(index, path);
            return Ok(index);
        }
        let is_changed = |file: &&DebugFile| {
            text.as_ref() != Some(&file.text) && self.candidates(file).any(|it| it == tidied(&path))
        };
        Err(Error::unable(match files.iter().find(is_changed) {
            Some(file) => match sources::copy_of(&file.name, &file.text) {
                Ok(copy) => format!(
                    "this is not the text that was compiled, which is in {}",
                    copy.display()
                ),
                Err(_) => "this is not the text that was compiled".to_owned(),
            },
            None if files.is_empty() => "the image is stripped, so it has no lines".to_owned(),
            None => "this file is no part of the program".to_owned(),
        }))
    }

    fn source(&mut self, index: u32, file: &DebugFile) -> Value {
        let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let origin = "as it was compiled";
        if let Some(path) = self.find(index, file) {
            json!({ "name": name, "path": path.to_string_lossy() })
        } else if let Ok(copy) = sources::copy_of(&file.name, &file.text) {
            json!({ "name": name, "path": copy.to_string_lossy(), "origin": origin })
        } else {
            json!({ "name": name, "sourceReference": index + 1, "origin": origin })
        }
    }

    /// It is read each time, since it may be edited while the run is stopped.
    fn find(&mut self, index: u32, file: &DebugFile) -> Option<PathBuf> {
        let is_it = |path: &PathBuf| text_of(path).as_ref() == Some(&file.text);
        let path =
            self.found.get(&index).cloned().into_iter().chain(self.candidates(file)).find(is_it)?;
        self.found.insert(index, path.clone());
        Some(path)
    }

    /// The whole name in each folder, and then less and less of it.
    fn candidates(&self, file: &DebugFile) -> impl Iterator<Item = PathBuf> {
        const DEEPEST: usize = 16;
        let name = file.name.replace('\\', "/");
        let tails = name.rmatch_indices('/').take(DEEPEST).map(|(at, _)| name[at + 1..].to_owned());
        let mut names = Vec::from_iter(tails);
        names.push(file.name.clone());
        let in_folders = |name: String| self.folders.iter().map(move |it| tidied(&it.join(&name)));
        names.into_iter().rev().flat_map(in_folders)
    }
}

fn text_of(path: &Path) -> Option<String> {
    // A replay could name a pipe, which would never be read.
    let source = Source::read(Some(path).filter(|path| path.is_file())?).ok()?;
    Some(source.normalised().text)
}

/// Without `.` and `..`, which an editor takes for another file. Links stay, for the same reason.
fn tidied(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, component| {
        match component {
            Component::ParentDir => _ = tidy.pop(),
            other => tidy.push(other),
        }
        tidy
    })
}
