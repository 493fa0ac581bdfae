//! `camwheel dap`.

use std::{
    env,
    io::{self, BufReader, Read, Write},
    path::{self, PathBuf},
};

use camwheel_editor::dap::{Adapter, Launch};
use camwheel_lab::{
    Lab,
    error::{Error, Result},
};
use clap::Parser;

use super::setup::{Opened, Subject};
use crate::{debugger, host};

const EXAMPLES: &str = "\
An editor starts this, and its launch request may name another target or host.

Examples:
  camwheel dap
  camwheel dap game.ctl --host ./libgame.so";

/// Be an editor's debugger, by the Debug Adapter Protocol on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// What to debug, as for `debug`, unless the editor names a program
    target: Option<PathBuf>,
    /// Your game's C library, such as ./libgame.so, unless the editor names one
    #[arg(long, value_name = "LIBRARY")]
    host: Option<PathBuf>,
}

/// The `args` of a launch.
#[derive(Parser)]
#[command(name = "debug", no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[command(flatten)]
    subject: Subject,
    #[arg(long, value_name = "LIBRARY")]
    host: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, lab: &Lab) -> Result {
        let (input, output) = private_streams().map_err(Error::unable)?;
        // A launch may change the working folder. A bundled target's name is no file.
        let anchored =
            |name: PathBuf| path::absolute(&name).ok().filter(|it| it.exists()).unwrap_or(name);
        let usual = Self { target: self.target.map(anchored), host: self.host.map(anchored) };
        let home = env::current_dir().map_err(Error::unable)?;
        let mut adapter = Adapter::new(BufReader::new(input), output);
        while let Some(launch) = adapter.next_launch() {
            let folder = launch.cwd.as_ref().map_or(home.clone(), |cwd| home.join(cwd));
            let result = usual.debug(lab, launch, folder, &mut adapter);
            adapter.end_launch(result);
        }
        adapter.finish()
    }

    fn debug(&self, lab: &Lab, launch: Launch, folder: PathBuf, adapter: &mut Adapter) -> Result {
        env::set_current_dir(&folder).map_err(|error| Error::file(&folder, error))?;
        let Flags { mut subject, host } = Flags::try_parse_from(&launch.args).map_err(|error| {
            let error = error.to_string();
            let complaint = error.split("\n\nUsage").next().unwrap_or_default();
            Error::unable(format_args!(
                "in `args`: {}",
                complaint.trim_start_matches("error: ").trim_end()
            ))
        })?;
        subject.target = once("target", &launch.program, subject.target)?.or(self.target.clone());
        let library = once("host", &launch.host, host)?.or(self.host.clone());
        host::with_library(lab, library.as_deref(), &mut adapter.console(), |lab, console| {
            let Opened { target, divergence, finding } = subject.open(lab, console)?;
            let debugger =
                debugger::prepare(&target.plan, divergence.as_ref(), finding.as_ref(), console)?;
            let usual = lab.usual_target().ok();
            let near = subject.target.iter().chain(&target.files).chain(&library).chain(&usual);
            let landmarks = Vec::from_iter(near.map(|file| folder.join(file)));
            adapter.debug(&debugger, &launch, &folder, &landmarks)
        })
    }
}

/// What a launch names by its own key, or else among its `args`.
fn once(what: &str, key: &Option<PathBuf>, flag: Option<PathBuf>) -> Result<Option<PathBuf>> {
    match (key.clone().filter(|path| !path.as_os_str().is_empty()), flag) {
        (Some(_), Some(second)) => {
            Err(Error::unable(format_args!("`args` names a second {what}, {}", second.display())))
        }
        (key, flag) => Ok(key.or(flag)),
    }
}

/// Takes stdin and stdout for the protocol alone. What a host prints then goes to stderr, and it reads nothing.
#[cfg(unix)]
fn private_streams() -> io::Result<(impl Read + Send + 'static, impl Write + 'static)> {
    use std::{fs::File, os::fd::AsFd};

    let input = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    nix::unistd::dup2_stdin(File::open("/dev/null")?)?;
    nix::unistd::dup2_stdout(io::stderr())?;
    Ok((input, io::BufWriter::new(output)))
}

#[cfg(not(unix))]
fn private_streams() -> io::Result<(impl Read + Send + 'static, impl Write + 'static)> {
    Ok((io::stdin(), io::stdout()))
}
