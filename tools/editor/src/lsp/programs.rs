//! Which programs a file belongs to. A program begins at a file, a scenario or a module that nothing else imports.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    rc::Rc,
};

use camwheel_compiler::{
    Diagnostics, Resolver, Source,
    survey::{Import, Survey, imports},
};
use camwheel_lab::{Lab, files::has_extension, scenario::Scenario};
use walkdir::DirEntry;

use super::files::{Files, imported, name_of};
use crate::folders;

/// The most entries that are looked at under one folder, in case that is a whole disk.
const MOST_ENTRIES: usize = 20_000;

/// A program as it was when it was last checked.
pub struct Program {
    /// The name of the source that it begins at.
    pub root: String,
    pub survey: Survey,
    image: OnceCell<Option<Result<Vec<u8>, Diagnostics>>>,
}

impl Program {
    /// `None` if the checker has refused it.
    pub fn image(&self) -> Option<&Result<Vec<u8>, Diagnostics>> {
        self.image.get_or_init(|| self.survey.image()).as_ref()
    }

    /// A file's index in the survey.
    pub fn file(&self, name: &str) -> Option<u32> {
        self.survey.files.iter().rposition(|file| file.name == name).map(|index| index as u32)
    }
}

/// The folders that are open, and what imports what in them.
pub struct Programs<'a> {
    lab: &'a Lab,
    pub files: Files,
    pub folders: Vec<PathBuf>,
    /// What each scenario's `controllers` come to.
    scenarios: BTreeMap<String, Source>,
    /// For each source, the names of those that it imports.
    imports: BTreeMap<String, Vec<String>>,
    /// By root.
    checked: BTreeMap<String, Rc<Program>>,
}

impl<'a> Programs<'a> {
    pub fn new(lab: &'a Lab) -> Self {
        Self {
            lab,
            files: Files::new(lab.resolver()),
            folders: Vec::new(),
            scenarios: BTreeMap::new(),
            imports: BTreeMap::new(),
            checked: BTreeMap::new(),
        }
    }

    /// Looks for sources and scenarios in the open folders. For a file outside them, it looks beside it and one folder up.
    pub fn search(&mut self) {
        let is_outside = |path: &&Path| self.folders.iter().all(|folder| !path.starts_with(folder));
        let strays = self.files.buffers.keys().map(Path::new).filter(is_outside);
        let near = BTreeSet::from_iter(strays.flat_map(|path| path.ancestors().skip(1).take(2)));
        let whole = self.folders.iter().map(|folder| folders::search(folder, usize::MAX));
        let walks = whole.chain(near.iter().map(|folder| folders::search(folder, 1)));
        let entries = walks.flat_map(|walk| walk.take(MOST_ENTRIES).flatten());
        let mut sources = BTreeSet::from_iter(self.files.buffers.keys().cloned());
        self.scenarios.clear();
        for path in entries.map(DirEntry::into_path) {
            if has_extension(&path, "ctl") && path.is_file() {
                sources.insert(name_of(&path));
            } else if has_extension(&path, "toml") && path.is_file() {
                let name = name_of(&path);
                self.scenarios
                    .extend(Scenario::program(self.lab, Path::new(&name)).map(|it| (name, it)));
            }
        }
        self.files.find_homes(sources.iter());
        sources.extend(self.scenarios.keys().cloned());
        sources.extend(self.files.module_names().iter().map(|it| self.files.name_of_module(it)));
        self.imports.clear();
        self.checked.clear();
        sources.iter().for_each(|name| self.read_imports(name));
    }

    /// Takes an edit of an open file.
    pub fn edited(&mut self, name: &str) {
        self.read_imports(name);
        // A program with errors may have lacked this very file.
        self.checked
            .retain(|_, program| program.file(name).is_none() && !program.survey.has_errors());
    }

    fn read_imports(&mut self, name: &str) {
        let mut unread = vec![name.to_owned()];
        while let Some(name) = unread.pop() {
            let source = self.scenarios.get(&name).cloned().or_else(|| self.files.read(&name).ok());
            let found = source.map(|source| imports(&source.text)).unwrap_or_default();
            let names = Vec::from_iter(found.iter().map(|(_, import)| self.name_of(&name, import)));
            unread.extend(
                names.iter().filter(|&it| !self.imports.contains_key(it) && *it != name).cloned(),
            );
            self.imports.insert(name, names);
        }
    }

    /// The name of the source that an import means.
    pub fn name_of(&self, importer: &str, import: &Import) -> String {
        match import {
            Import::Module(module) => self.files.name_of_module(module),
            Import::File(path) => imported(importer, path),
        }
    }

    /// The roots of the programs that have a file, the likeliest first: an open file, another, a scenario, a module.
    pub fn roots(&self, name: &str) -> Vec<String> {
        let mut importers = BTreeMap::<&str, Vec<&str>>::new();
        for (importer, imported) in &self.imports {
            imported.iter().for_each(|name| importers.entry(name).or_default().push(importer));
        }
        let (mut above, mut unread) = (BTreeSet::from([name]), vec![name]);
        while let Some(name) = unread.pop() {
            unread
                .extend(importers.get(name).into_iter().flatten().filter(|&&it| above.insert(it)));
        }
        let mut roots = Vec::from_iter(above.into_iter().filter(|it| !importers.contains_key(it)));
        // Files that import one another in a circle are one program, wherever it begins.
        if roots.is_empty() {
            roots.push(name);
        }
        roots.sort_by_key(|&root| {
            (
                self.is_module(root),
                !self.files.buffers.contains_key(root),
                self.scenarios.contains_key(root),
            )
        });
        roots.into_iter().map(str::to_owned).collect()
    }

    fn is_module(&self, name: &str) -> bool {
        name.starts_with('<') || self.files.is_home(name)
    }

    pub fn is_scenario(&self, name: &str) -> bool {
        self.scenarios.contains_key(name)
    }

    /// What a program begins with, among these files.
    pub fn source(&self, root: &str, files: &Files) -> Source {
        let as_module = || {
            let module =
                files.module_names().into_iter().find(|it| files.name_of_module(it) == root)?;
            Some(Source::new("<program>", format!("use {module};")))
        };
        let source =
            self.scenarios.get(root).cloned().or_else(as_module).or_else(|| files.read(root).ok());
        source.unwrap_or_else(|| Source::new(root, ""))
    }

    /// The program with this root, checked again if any of its files has changed.
    pub fn program(&mut self, root: &str) -> Rc<Program> {
        let is_current = |file: &Source| {
            self.is_scenario(&file.name)
                || file.name.starts_with('<')
                || self.files.read(&file.name).is_ok_and(|now| now == *file)
        };
        if let Some(program) =
            self.checked.get(root).filter(|it| it.survey.files.iter().all(is_current))
        {
            return Rc::clone(program);
        }
        let survey = Survey::new(self.source(root, &self.files), &self.files);
        let program = Rc::new(Program { root: root.to_owned(), survey, image: OnceCell::new() });
        self.checked.insert(root.to_owned(), Rc::clone(&program));
        program
    }

    /// The likeliest program of a file, and the file's index in it.
    pub fn of(&mut self, name: &str) -> Option<(Rc<Program>, u32)> {
        // An import may be lost to a limit, and then the file stands alone.
        self.roots(name).into_iter().chain([name.to_owned()]).find_map(|root| {
            let program = self.program(&root);
            let file = program.file(name)?;
            Some((program, file))
        })
    }
}
