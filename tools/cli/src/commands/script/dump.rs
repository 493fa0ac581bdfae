//! `camwheel script dump`.

use camwheel_lab::{console::Console, error::Result, kit::Scripts, script::Listing};

use super::source::{Entries, Request, Source, Unit};

/// Print the scripts as text, to read or to edit for `script assemble`
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  camwheel script dump game.ctl > scripts.txt\n  camwheel script dump game.gba --level 1 > level1.txt"
)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    entries: Entries,
}

impl Arguments {
    pub fn run(self, request: Request<'_>, console: &mut dyn Console) -> Result {
        let scripts = match self.source.open(request, console)? {
            Scripts::Custom(scripts) => return scripts.dump(console),
            Scripts::Declared(scripts) => scripts,
        };
        let mut gap = "";
        self.source.each(
            &scripts,
            &self.entries,
            &mut |Unit { decoder, part, scripts, entries, .. }| {
                write!(console, "{}", std::mem::replace(&mut gap, "\n"))?;
                Listing::new(decoder, &entries)
                    .dump(part, &scripts, &mut |text| write!(console, "{text}"))
            },
        )
    }
}
