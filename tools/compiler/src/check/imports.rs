//! Finds and parses every file of a program.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::PathBuf;

use camwheel_vm::MAX_DATA_BYTES;

use crate::diagnostic::Report;
use crate::expand::expand;
use crate::help::suggest;
use crate::limits::{MAX_FILE_BYTES, MAX_FILES, SPLIT};
use crate::source::{Resolver, Source, Span};
use crate::syntax::{ast, parse};

const MATH: &str = "math";
const RELATIVE: &str = "the path is relative to this file's folder";

#[derive(Default)]
pub struct Sources {
    /// In the order met.
    pub files: Vec<Source>,
    /// In layout order.
    pub parsed: Vec<ast::File>,
    /// For each of `files`, whether it is a module or a file that one imports.
    pub is_in_module: Vec<bool>,
    pub modules: Vec<String>,
    /// Names in and of script formats that the checker does not meet, such as that in `Name.run()`.
    pub format_names: Vec<ast::Name>,
    pub has_math: bool,
    pub is_incomplete: bool,
}

struct Loader<'a> {
    resolver: &'a dyn Resolver,
    report: &'a mut Report,
    sources: Sources,
    seen_files: HashSet<PathBuf>,
    seen_modules: HashSet<String>,
    /// Files outside any module. They are laid out last, so that no file can move an interface's fields.
    own: Vec<ast::File>,
    /// Of the included files so far.
    data_bytes: usize,
}

pub fn load(source: Source, resolver: &dyn Resolver, report: &mut Report) -> Sources {
    let mut loader = Loader {
        resolver,
        report,
        sources: Sources::default(),
        seen_files: HashSet::from([resolver.identity(&source.name)]),
        seen_modules: HashSet::new(),
        own: Vec::new(),
        data_bytes: 0,
    };
    loader.include(source, Span::default(), false);
    loader.sources.parsed.append(&mut loader.own);
    if loader.report.is_halted() {
        loader.sources.parsed.clear();
    }
    loader.sources.format_names =
        expand(&mut loader.sources.parsed, loader.sources.is_incomplete, loader.report);
    loader.sources
}

impl Loader<'_> {
    fn include(&mut self, source: Source, at: Span, is_in_module: bool) -> Option<()> {
        let (index, name, bytes) =
            (self.sources.files.len(), source.name.clone(), source.text.len());
        self.report.within(at, index + 1, MAX_FILES, "files", "join some of them")?;
        self.sources.is_in_module.push(is_in_module);
        if self.report.within(at, bytes, MAX_FILE_BYTES, "bytes in a file", SPLIT).is_none() {
            self.sources.files.push(source);
            return None;
        }
        let source = source.normalised();
        let mut file = parse(index as u32, &source.text, self.report);
        self.sources.files.push(source);
        for declaration in &mut file.declarations {
            if let ast::Declaration::Data(data) = declaration {
                self.data(&name, &mut data.contents);
            }
        }
        for module in &file.modules {
            self.sources.is_incomplete |= self.module(module).is_none();
        }
        for path in &file.imports {
            self.sources.is_incomplete |= self.file(&name, path, is_in_module).is_none();
        }
        self.sources.is_incomplete |= file.doubtful.iter().any(|word| word == "use");
        if is_in_module { &mut self.sources.parsed } else { &mut self.own }.push(file);
        Some(())
    }

    fn data(&mut self, importer: &str, contents: &mut ast::Contents) {
        let ast::Contents::File { path, range, bytes } = contents else { return };
        if self.report.is_halted() {
            return;
        }
        let range = range.as_ref().map(|range| range.start.into()..range.end.into());
        match self.resolver.data(importer, &path.text, range) {
            Ok(read) => {
                self.data_bytes += read.len();
                let help = "leave out the path, and supply it when the program is loaded";
                self.report.within(
                    path.span,
                    self.data_bytes,
                    MAX_DATA_BYTES,
                    "bytes of data in an image",
                    help,
                );
                *bytes = Some(read.into());
            }
            Err(error) => {
                let help = match error.kind() {
                    ErrorKind::FileTooLarge | ErrorKind::UnexpectedEof => {
                        "take a range of it, as in `\"file\"[0x100..0x200]`"
                    }
                    _ => RELATIVE,
                };
                self.report.error(path.span, format!("cannot read `{}`: {error}", path.text), help);
            }
        }
    }

    fn module(&mut self, name: &ast::Name) -> Option<()> {
        self.sources.has_math |= name.text == MATH;
        if name.text == MATH
            || self.report.is_halted()
            || !self.seen_modules.insert(name.text.clone())
        {
            return Some(());
        }
        let Some(source) = self.resolver.module(&name.text) else {
            let mut names = self.resolver.module_names();
            names.push(MATH.to_owned());
            let known =
                format!("the modules are {}; a file's path goes in quotes", names.join(", "));
            let help = suggest(&name.text, names.iter().map(String::as_str), &known);
            return self.report.fail(name.span, format!("unknown module `{}`", name.text), help);
        };
        self.seen_files.insert(self.resolver.identity(&source.name));
        self.include(source, name.span, true)?;
        self.sources.modules.push(name.text.clone());
        Some(())
    }

    fn file(&mut self, importer: &str, path: &ast::Name, is_in_module: bool) -> Option<()> {
        if self.report.is_halted() {
            return None;
        }
        match self.resolver.file(importer, &path.text) {
            Ok(source) if self.seen_files.insert(self.resolver.identity(&source.name)) => {
                self.include(source, path.span, is_in_module)
            }
            Ok(_) => Some(()),
            Err(error) => {
                let message = format!("cannot read `{}`: {error}", path.text);
                if error.kind() == ErrorKind::FileTooLarge {
                    self.report.limit(path.span, message, SPLIT);
                    return None;
                }
                self.report.fail(path.span, message, RELATIVE)
            }
        }
    }
}
