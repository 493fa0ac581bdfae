//! `camwheel completions`.

use camwheel_lab::{Lab, console::Console, error::Result};
use clap_complete::{Shell, generate};

/// Print a script that completes camwheel's commands and flags in a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  camwheel completions bash > ~/.local/share/bash-completion/completions/camwheel"
)]
pub struct Arguments {
    shell: Shell,
}

impl Arguments {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        let mut script = Vec::new();
        generate(self.shell, &mut crate::command_line(lab), "camwheel", &mut script);
        write!(console, "{}", String::from_utf8_lossy(&script))
    }
}
