//! The games that the tools can host, and the files that come with them.

use std::path::{Path, PathBuf};

use camwheel_compiler::{Compiled, FileResolver, Source};
use camwheel_runtime::{Program, SymbolClass};

use crate::{
    console::Console,
    error::{Error, Result},
    kit::{AnyKit, NO_GAME},
    run::Class,
};

/// Controllers and scenarios that are built into a program, so that they need no file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bundle {
    /// The name and text of each module that `use name;` can import.
    pub modules: &'static [(&'static str, &'static str)],
    /// The scenarios' names, in the order in which they are listed. The first is played when none is named.
    pub scenarios: &'static [&'static str],
    /// The path and text of each scenario, which is `scenarios/NAME.toml`, and of every file that one names.
    pub files: &'static [(&'static str, &'static str)],
}

/// The games that a program can be played in.
///
/// A program that says `use NAME;` is played in the game of that name. Any other is played in the host, if there is one.
#[derive(Clone, Debug, Default)]
pub struct Lab {
    kits: Vec<&'static dyn AnyKit>,
    host: Option<&'static dyn AnyKit>,
    bundle: Bundle,
    denied: Vec<Class>,
    pub(crate) released_layouts: &'static [&'static str],
}

impl Lab {
    /// For a game of your own.
    pub fn new(host: &'static dyn AnyKit) -> Self {
        Self::default().with_host(host)
    }

    /// Makes this the host.
    #[must_use]
    pub fn with_host(self, host: &'static dyn AnyKit) -> Self {
        Self { host: Some(host), ..self }
    }

    /// Adds games that a program chooses with `use NAME;`.
    #[must_use]
    pub fn with_kits(mut self, kits: &[&'static dyn AnyKit]) -> Self {
        self.kits.extend(kits);
        self
    }

    /// Gives it built-in modules and scenarios.
    #[must_use]
    pub fn with_bundle(self, bundle: Bundle) -> Self {
        Self { bundle, ..self }
    }

    /// Makes suspicions of these classes fail [`fuzz`](Self::fuzz) and [`replay`](Self::replay).
    #[must_use]
    pub fn with_denied(mut self, classes: &[Class]) -> Self {
        self.denied.extend(classes);
        self
    }

    /// Whether a finding of this class fails a test.
    pub(crate) fn fails_on(&self, class: Class) -> bool {
        class.is_error() || self.denied.contains(&class)
    }

    /// Every game, the host first. The last is `none`, which plays a program that has no intrinsics.
    pub fn kits(&self) -> impl Iterator<Item = &'static dyn AnyKit> + Clone {
        self.host.into_iter().chain(self.kits.iter().copied()).chain([NO_GAME])
    }

    /// The host, if it has one.
    pub fn host(&self) -> Option<&'static dyn AnyKit> {
        self.host
    }

    /// Its built-in modules and scenarios.
    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    /// What is played when no target is named: the host's program, or else the first bundled scenario.
    #[doc(hidden)]
    pub fn usual_target(&self) -> Result<PathBuf> {
        let first = self.bundle.scenarios.first().map(PathBuf::from);
        self.program_or(None).or_else(|lacking| first.ok_or(lacking))
    }

    /// The target that was named, or else the host's program.
    #[doc(hidden)]
    pub fn program_or(&self, named: Option<PathBuf>) -> Result<PathBuf> {
        let hosts = || {
            let path = Path::new(self.host?.profile().program?);
            // Messages name the file, and are easier to read without the folder that the user is in.
            let [whole, here] = [path, Path::new(".")].map(|path| path.canonicalize().ok());
            let within = whole
                .zip(here)
                .and_then(|(whole, here)| Some(whole.strip_prefix(here).ok()?.to_owned()));
            Some(within.unwrap_or(path.to_owned()))
        };
        named.or_else(hosts).ok_or_else(|| Error::unable("name a program or a scenario"))
    }

    /// The game that plays a program.
    #[doc(hidden)]
    pub fn kit_of(&self, program: &Program<'_>) -> &'static dyn AnyKit {
        let modules = program.symbols().filter(|found| found.class == SymbolClass::Module);
        self.kit_of_modules(modules.map(|module| module.name()))
    }

    /// The game that owns one of these modules, or else the host.
    pub(crate) fn kit_of_modules<'a>(
        &self,
        mut modules: impl Iterator<Item = &'a str>,
    ) -> &'static dyn AnyKit {
        let owner = |module| self.kits().find(|kit| kit.profile().name == module);
        modules.find_map(owner).or(self.host).unwrap_or(NO_GAME)
    }

    /// Finds files on the disk, the games' modules and the bundled ones.
    #[doc(hidden)]
    pub fn resolver(&self) -> FileResolver {
        let profiles = self.kits().map(AnyKit::profile);
        let games = profiles.filter_map(|game| Some((game.name, game.interface?)));
        games
            .chain(self.bundle.modules.iter().copied())
            .fold(FileResolver::new(), |resolver, (name, text)| resolver.with_module(name, text))
    }

    /// Compiles source to an image, with imports from the disk and the bundled modules.
    pub fn compile(&self, source: Source, console: &mut dyn Console) -> Result<Vec<u8>> {
        self.compiled(source, console).map(|compiled| compiled.image)
    }

    pub(crate) fn compiled(&self, source: Source, console: &mut dyn Console) -> Result<Compiled> {
        let compiled = camwheel_compiler::compile(source, &self.resolver())?;
        console.write_diagnostics(&compiled.warnings);
        Ok(compiled)
    }
}
