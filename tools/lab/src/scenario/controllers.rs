//! The key `controllers`: paths, modules and inline source, as one program.

use camwheel_compiler::{
    Diagnostics, Source,
    limits::{MAX_FILE_BYTES, MAX_FILES},
    tree::Program,
};
use toml::de::DeValue;

use super::{
    reader::{self, Item, Reader},
    values,
};
use crate::kit::AnyKit;

pub struct Controllers {
    pub image: Vec<u8>,
    /// It has the names that an image lacks: flags, enums and aliases.
    pub tree: Program,
}

impl Reader<'_, '_> {
    pub(super) fn controllers(
        &mut self,
        root: &Item<'_>,
        game: Option<&'static dyn AnyKit>,
    ) -> Option<Controllers> {
        let source = self.program(root, game)?;
        let controllers = self.compile(source).map_err(|errors| self.absorb(errors)).ok()?;
        let needed =
            self.findings.lab.kit_of_modules(controllers.tree.modules.iter().map(String::as_str));
        if game.is_some_and(|game| game != needed) {
            let name = needed.profile().name;
            let help = format!("add `game = \"{name}\"`");
            let place = reader::get(root, "controllers").unwrap_or(root).span();
            self.report(place, format_args!("these controllers use `{name}`"), &help);
        }
        Some(controllers)
    }

    pub(super) fn program(
        &mut self,
        root: &Item<'_>,
        game: Option<&'static dyn AnyKit>,
    ) -> Option<Source> {
        let whole_game = game.and_then(|game| game.profile().program);
        let whole_game =
            whole_game.map(|name| Item::new(root.span(), DeValue::String(name.into())));
        let item = match &whole_game {
            Some(whole_game) => reader::get(root, "controllers").unwrap_or(whole_game),
            None => self.require(root, "controllers")?,
        };
        self.join(item, game)
    }

    /// A source that has the scenario's name, and each part on the scenario's own line, so that messages point there.
    fn join(&mut self, item: &Item<'_>, game: Option<&'static dyn AnyKit>) -> Option<Source> {
        let parts = reader::elements(Some(item));
        if parts.len() > MAX_FILES {
            self.findings.mistakes.mark_unreadable();
            return self.refuse(item.span(), format_args!("the limit is {MAX_FILES} parts"), "");
        }
        let mut text = String::new();
        for (part, code) in parts.iter().zip(values::all(parts.iter().map(|part| self.part(part)))?)
        {
            let shortfall = self.lines_before(part).saturating_sub(text.matches('\n').count());
            text += &"\n".repeat(shortfall);
            text += &code;
        }
        if let Some(game) = game.map(AnyKit::profile).filter(|game| game.interface.is_some()) {
            text += &format!("\nuse {};", game.name);
        }
        Some(Source::new(&self.file.name, text))
    }

    fn part(&mut self, item: &Item<'_>) -> Option<String> {
        let text = self.text(item)?;
        if reader::is_inline(text) {
            // Its last line may be a comment.
            Some(format!("{}\n", text.trim_end()))
        } else if text.contains(['.', '/', '\\']) {
            self.open(item, MAX_FILE_BYTES)?;
            Some(format!("use \"{}\"; ", text.replace('\\', "\\\\").replace('"', "\\\"")))
        } else {
            Some(format!("use {text}; "))
        }
    }

    fn compile(&mut self, source: Source) -> Result<Controllers, Diagnostics> {
        let resolver = self.shelf.resolver(self.findings.lab);
        let analysis = camwheel_compiler::analyse(source.clone(), &*resolver)?;
        let compiled = camwheel_compiler::compile(source, &*resolver)?;
        self.warn(&compiled.warnings);
        self.findings.files.extend(compiled.files);
        Ok(Controllers { image: compiled.image, tree: analysis.program })
    }

    /// Passes on a compiler's warnings.
    pub fn warn(&mut self, warnings: &Diagnostics) {
        self.findings.console.write_diagnostics(warnings);
    }
}
