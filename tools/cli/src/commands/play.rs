//! `camwheel play`.

use std::path::PathBuf;

use camwheel_lab::{
    Lab,
    console::Console,
    error::{Error, Result},
    live::{Memory, Session},
};
use camwheel_web::Server;

use super::setup::Subject;

const EXAMPLES: &str = "\
Examples:
  camwheel play shooter
  camwheel play game.ctl
  camwheel play findings/stale-5d0c11aa.replay --no-open --port 8080";

/// Play a game in the browser, and edit it while it runs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("frames", |frames| frames.help("End after this frame [default: only when the game ends]")))]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// The port on 127.0.0.1, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The folder in which the page's "Save a replay" writes [default: the working folder]
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

impl Arguments {
    pub fn run(mut self, lab: &Lab, console: &mut dyn Console) -> Result {
        if let Some(folder) = self.output.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(Error::file(folder, "no such folder"));
        }
        self.subject.frames.get_or_insert(u32::MAX);
        let open = |console: &mut dyn Console| {
            let opened = self.subject.open(lab, console)?;
            opened.divergence.inspect(|divergence| console.warning(divergence));
            Ok(opened.target)
        };
        let target = open(console)?;
        let (server, files) = (Server::bind(self.port, &target.plan)?, target.files.clone());
        let folder = self.output.clone().unwrap_or_default();
        let session = Session::new(&self.subject.name(lab)?, target, &folder, Memory::default())?;
        writeln!(console, "{}", server.address())?;
        console.flush()?;
        console.note(match &files[..] {
            [] => "Ctrl-C ends the game".to_owned(),
            [file] => format!("saving {} reloads it; Ctrl-C ends the game", file.display()),
            [file, ..] => format!(
                "saving {} or a file that it uses reloads it; Ctrl-C ends the game",
                file.display()
            ),
        });
        if !self.no_open
            && let Err(error) = open::that_detached(server.address())
        {
            console.note(format_args!(
                "cannot start a browser ({error}), so open the address yourself"
            ));
        }
        server.serve(session, files, &open, console);
        Ok(())
    }
}
