//! The debugger's core behind the Debug Adapter Protocol.
//!
//! An [`Adapter`] waits for a [`Launch`], which its owner makes a [`Debugger`] of. Requests are then answered at each
//! stop and, while the run plays, between its frames.

mod breakpoints;
mod client;
mod files;
mod session;
mod stack;
mod variables;

use std::{
    io::{BufRead, Write},
    path::{Path, PathBuf},
};

use camwheel_lab::{
    console::Console,
    debug::Debugger,
    error::{Error, Result},
};
use serde::Deserialize;
use serde_json::json;

use client::{Client, Request};
use files::{Bases, Files};
use session::Session;

/// The arguments of a `launch` request. Editors add keys of their own, which are ignored.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Launch {
    /// Any target, or a replay.
    pub program: Option<PathBuf>,
    /// A game's C library.
    pub host: Option<PathBuf>,
    /// The folder that other paths are relative to.
    pub cwd: Option<PathBuf>,
    /// The flags of `camwheel debug`.
    pub args: Vec<String>,
    stop_on_entry: bool,
    no_debug: bool,
}

/// One editor's connection.
pub struct Adapter {
    client: Client,
    bases: Bases,
    /// The `launch` request, until it has been answered.
    launching: Option<Request>,
    /// Whether the run has met a finding or a divergence.
    has_gone_wrong: bool,
}

impl Adapter {
    /// Reads `input` on a thread of its own, so that a run can be paused.
    pub fn new(input: impl BufRead + Send + 'static, output: impl Write + 'static) -> Self {
        let client = Client::new(input, output);
        Self { client, bases: Bases::default(), launching: None, has_gone_wrong: false }
    }

    /// The editor's debug console.
    pub fn console(&self) -> impl Console + use<> {
        self.client.output.clone()
    }

    /// Answers requests until there is something to launch, or the editor has gone.
    pub fn next_launch(&mut self) -> Option<Launch> {
        loop {
            let request = self.client.wait()?;
            let answer = match &*request.command {
                "initialize" => self.initialize(&request),
                "threads" => Ok(json!({ "threads": [] })),
                "launch" => match request.arguments() {
                    Ok(launch) => {
                        self.launching = Some(request);
                        return Some(launch);
                    }
                    Err(error) => Err(error),
                },
                other => Err(Error::unable(format_args!(
                    "`{other}` cannot be answered, since no program is launched"
                ))),
            };
            self.client.output.respond(&request, answer);
        }
    }

    /// Plays a launch to its end. Its source is looked for in `folder`, and in those that hold the `landmarks`.
    pub fn debug(
        &mut self,
        debugger: &Debugger,
        launch: &Launch,
        folder: &Path,
        landmarks: &[PathBuf],
    ) -> Result {
        let files = Files::new(folder, landmarks, self.bases);
        let mut session = Session::new(&mut self.client, &mut self.launching, launch, files);
        let result = debugger.run(&mut session);
        self.has_gone_wrong = session.has_gone_wrong;
        result
    }

    /// Tells the editor that a launch has ended, or could not begin.
    pub fn end_launch(&mut self, result: Result) {
        let output = &mut self.client.output;
        if let Some(request) = self.launching.take() {
            return output.respond(&request, result.map(|()| json!({})));
        }
        let status = match &result {
            Ok(()) => u8::from(self.has_gone_wrong),
            Err(error) => {
                <dyn Console>::report(output, error);
                error.status() as u8
            }
        };
        output.event("exited", json!({ "exitCode": status }));
        output.event("terminated", json!({}));
    }

    /// Fails if either stream has.
    pub fn finish(self) -> Result {
        self.client.finish()
    }

    fn initialize(&mut self, request: &Request) -> Result<serde_json::Value> {
        if request.arguments["pathFormat"].as_str().is_some_and(|format| format != "path") {
            return Err(Error::unable("the only `pathFormat` is \"path\""));
        }
        self.bases = request.arguments()?;
        Ok(json!({
            "supportsConfigurationDoneRequest": true,
            "supportsConditionalBreakpoints": true,
            "supportsFunctionBreakpoints": true,
            "supportsDataBreakpoints": true,
            "supportsStepBack": true,
            "supportsEvaluateForHovers": true,
            "supportsExceptionInfoRequest": true,
            "supportsTerminateRequest": true,
        }))
    }
}
