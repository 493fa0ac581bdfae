//! `camwheel lsp`.

use std::io::{self, BufReader};

use camwheel_lab::{Lab, error::Result};

/// Be an editor's language server, on stdin and stdout
#[derive(clap::Args)]
#[command(
    after_help = "An editor starts this itself. The manual's page on editors says how to set one up.\n\nExample:\n  camwheel lsp"
)]
pub struct Arguments {
    /// Some editors add this; stdio is the only way that it talks
    #[arg(long)]
    stdio: bool,
}

impl Arguments {
    pub fn run(self, lab: &Lab) -> Result {
        camwheel_editor::lsp::serve(lab, BufReader::new(io::stdin()), io::stdout())
    }
}
