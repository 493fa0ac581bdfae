//! A program compiled again for a debugger. It behaves as it did, with other code and so perhaps another hash.

use std::{io, ops::Range, path::Path};

use camwheel_vm::{Data, ValueType};

use crate::{
    Analysis, Diagnostics, Resolver, Source, analyse, debug::DebugFile, generate,
    included::inclusions, tree::Location, vocabulary::GroupId,
};

/// An image with nothing inlined, whose variables stay in their registers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Steppable {
    /// The image.
    pub image: Vec<u8>,
    /// Where its variables are. Of two that have one name at one instruction, the first hides the second.
    pub locals: Vec<Local>,
    /// Each alias, and the name of its field.
    pub aliases: Vec<(String, String)>,
    /// Each task, and its first statement. It has no routine, since it is copied into its callers.
    pub tasks: Vec<(String, Location)>,
}

/// A variable, over a run of instructions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Local {
    /// As written.
    pub name: String,
    /// The type of each word.
    pub value_type: ValueType,
    /// The enum or flag set that each word is of.
    pub group: Option<GroupId>,
    /// Array lengths, outermost first.
    pub dimensions: Vec<u32>,
    /// Its first word.
    pub register: u8,
    /// The instructions.
    pub code: Range<u16>,
}

/// Compiles the source in an image's debug data, of which `root` is the first file. `data` is the image's too.
pub fn recompile(
    root: &DebugFile,
    imports: &[DebugFile],
    data: &[Data<'_>],
) -> Result<Steppable, Diagnostics> {
    let Analysis { program, files, .. } = reanalyse(root, imports, data)?;
    let (image, locals) = generate::generate_for_stepping(&program, &files)?;
    let aliases = program
        .aliases
        .iter()
        .filter_map(|alias| Some((alias.name.clone(), program.field_of(alias)?.name.clone())));
    let tasks = program.functions.iter().filter(|function| function.is_task);
    let tasks =
        tasks.filter_map(|task| Some((task.name.clone(), task.body.block.first()?.location)));
    Ok(Steppable { image, locals, aliases: aliases.collect(), tasks: tasks.collect() })
}

pub(crate) fn reanalyse(
    root: &DebugFile,
    imports: &[DebugFile],
    data: &[Data<'_>],
) -> Result<Analysis, Diagnostics> {
    let analysis = analyse(Source::new(&root.name, &root.text), &Stored { root, imports, data })?;
    let is_met = |file: &DebugFile| analysis.files.iter().any(|met| met.name == file.name);
    if let Some(missed) = imports.iter().find(|file| !is_met(file)) {
        let message = format!("no `use` in the image's source leads to `{}`", missed.name);
        let help = "build it again, with each file named by its path from the one that imports it";
        return Err(Diagnostics::error_in(&analysis.files[0], 0..0, &message, help));
    }
    Ok(analysis)
}

/// Finds a program's files in its image.
struct Stored<'a> {
    root: &'a DebugFile,
    imports: &'a [DebugFile],
    data: &'a [Data<'a>],
}

impl Stored<'_> {
    fn find(&self, name: &str) -> Option<Source> {
        let file = self
            .imports
            .iter()
            .chain([self.root])
            .find(|file| self.identity(&file.name) == self.identity(name))?;
        Some(Source::new(&file.name, &file.text))
    }
}

impl Resolver for Stored<'_> {
    fn module(&self, name: &str) -> Option<Source> {
        self.find(&format!("<{name}>"))
    }

    /// An image has a file under the first path that led to it. Any other path gives the importer, which is then passed
    /// over as included already.
    fn file(&self, importer: &str, path: &str) -> io::Result<Source> {
        self.find(&Path::new(importer).with_file_name(path).to_string_lossy())
            .or_else(|| self.find(importer))
            .ok_or(io::ErrorKind::NotFound.into())
    }

    fn data(&self, importer: &str, path: &str, range: Option<Range<u64>>) -> io::Result<Vec<u8>> {
        let held = || {
            let mut declared = inclusions(&self.find(importer)?.text);
            let name = declared.find(|it| it.path == path && it.range == range)?.name;
            self.data.iter().find(|data| data.name == name)?.bytes
        };
        held().map(<[u8]>::to_vec).ok_or(io::ErrorKind::NotFound.into())
    }
}
