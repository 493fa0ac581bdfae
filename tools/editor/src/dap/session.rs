//! A front end of the debugger's core, which tells the editor of each stop and obeys its requests.

use std::num::NonZeroU32;

use camwheel_lab::{
    debug::{Command, FrontEnd, Paused, Point, Reason, Stop, show},
    error::{Error, Result},
};
use camwheel_runtime::LogMessage;
use serde_json::{Value, json};

use super::{
    Launch,
    breakpoints::Breakpoints,
    client::{Client, Request, plain},
    files::{EditorFile, Files},
    stack,
    variables::Variables,
};

/// Entities take turns, so a run is one thread.
const THREAD: u32 = 1;
const ONCE: NonZeroU32 = NonZeroU32::MIN;

/// What the run is on its way to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Errand {
    /// Whatever the editor last asked for.
    Asked,
    /// The first line, since there is nothing to show before it.
    Entry,
    /// The end of the frame, for a pause.
    Pause,
    /// The line after that, if the next frame has one.
    LineAfterPause,
    /// The end of the frame, to go no further.
    Termination,
}

pub struct Session<'a> {
    client: &'a mut Client,
    launching: &'a mut Option<Request>,
    launch: &'a Launch,
    files: Files,
    breakpoints: Breakpoints,
    variables: Variables,
    errand: Errand,
    pub has_gone_wrong: bool,
}

impl FrontEnd for Session<'_> {
    fn stopped(&mut self, stop: &Stop, paused: &mut Paused<'_>) -> Result<Command> {
        if let Some(request) = self.launching.take() {
            return Ok(self.configure(&request, paused));
        }
        let errand = std::mem::replace(&mut self.errand, Errand::Asked);
        if self.client.has_gone || errand == Errand::Termination {
            return Ok(Command::Quit);
        }
        let onward = match (&stop.point, &stop.reasons[..]) {
            (Point::BeforeStart, _) => Some(Errand::Entry),
            (Point::EndOfFrame, [Reason::Interrupted]) if errand == Errand::Pause => {
                Some(Errand::LineAfterPause)
            }
            _ => None,
        };
        if let Some(onward) = onward {
            self.errand = onward;
            return Ok(Command::Step(ONCE));
        }
        self.report(stop, paused);
        let is_over = matches!(stop.point, Point::Ended(_)) && stop.reasons.is_empty();
        let command = if is_over || self.launch.no_debug && errand == Errand::Asked {
            Command::Continue
        } else {
            self.client.output.event("stopped", self.announcement(stop, errand, paused));
            self.serve(stop, paused)
        };
        if paused.can(command) {
            return Ok(command);
        }
        let end = Stop { point: stop.point.clone(), reasons: Vec::new() };
        self.client.output.line("console", show::stop(&end, paused));
        Ok(Command::Quit)
    }

    fn logged(&mut self, message: LogMessage<'_>) {
        self.client.output.line("stdout", message);
    }

    fn interrupts(&mut self, passing: &mut Paused<'_>) -> bool {
        while !matches!(self.errand, Errand::Pause | Errand::Termination)
            && let Some(request) = self.client.poll()
        {
            let answer = match &*request.command {
                "pause" => {
                    self.errand = Errand::Pause;
                    Ok(json!({}))
                }
                _ => self.answer(&request, None, passing),
            };
            self.client.output.respond(&request, answer);
        }
        self.client.has_gone || !matches!(self.errand, Errand::Asked | Errand::Entry)
    }
}

impl<'a> Session<'a> {
    pub fn new(
        client: &'a mut Client,
        launching: &'a mut Option<Request>,
        launch: &'a Launch,
        files: Files,
    ) -> Self {
        Self {
            client,
            launching,
            launch,
            files,
            breakpoints: Breakpoints::default(),
            variables: Variables::default(),
            errand: Errand::Asked,
            has_gone_wrong: false,
        }
    }

    /// Takes the editor's breakpoints, which can be judged only now that there is a program.
    fn configure(&mut self, launch: &Request, paused: &mut Paused<'_>) -> Command {
        self.client.output.respond(launch, Ok(json!({})));
        self.client.output.event("initialized", json!({}));
        while self.errand != Errand::Termination
            && let Some(request) = self.client.wait()
        {
            if request.command == "configurationDone" {
                self.client.output.respond(&request, Ok(json!({})));
                if !self.launch.stop_on_entry || self.launch.no_debug {
                    return Command::Continue;
                }
                self.errand = Errand::Entry;
                return Command::Step(ONCE);
            }
            let answer = self.answer(&request, None, paused);
            self.client.output.respond(&request, answer);
        }
        Command::Quit
    }

    /// Answers requests until one sets the run moving.
    fn serve(&mut self, stop: &Stop, paused: &mut Paused<'_>) -> Command {
        self.variables = Variables::default();
        while self.errand != Errand::Termination
            && let Some(request) = self.client.wait()
        {
            if let Some(command) = motion(&request.command) {
                self.client.output.respond(&request, Ok(json!({ "allThreadsContinued": true })));
                return command;
            }
            let answer = self.answer(&request, Some(stop), paused);
            self.client.output.respond(&request, answer);
        }
        Command::Quit
    }

    fn answer(
        &mut self,
        request: &Request,
        stop: Option<&Stop>,
        paused: &mut Paused<'_>,
    ) -> Result<Value> {
        let command = &*request.command;
        let moving = || Error::unable(format_args!("`{command}` needs the run to be stopped"));
        let stop = stop.ok_or_else(moving);
        match command {
            "setBreakpoints" | "setFunctionBreakpoints" | "setDataBreakpoints" => {
                self.breakpoints.set(request, &mut self.files, paused)
            }
            // A finding always stops the run, so there are no filters.
            "setExceptionBreakpoints" => Ok(json!({})),
            "threads" => {
                let name = format!("frame {}", paused.frame());
                Ok(json!({ "threads": [{ "id": THREAD, "name": name }] }))
            }
            "source" => {
                let source = request.arguments::<EditorFile>()?;
                let (_, file) = source
                    .referenced(paused.files())
                    .ok_or_else(|| Error::unable("the program has no such source"))?;
                Ok(json!({ "content": file.text }))
            }
            "terminate" => {
                self.errand = Errand::Termination;
                Ok(json!({}))
            }
            "pause" => Ok(json!({})),
            "stackTrace" => stack::trace(request, stop?, &mut self.files, paused),
            "scopes" => stop.and_then(|_| self.variables.scopes(request, paused)),
            "variables" => stop.and_then(|_| self.variables.variables(request, paused)),
            "evaluate" => stop.and_then(|_| self.variables.evaluate(request, paused)),
            "dataBreakpointInfo" => self.variables.watchable(request, paused),
            "exceptionInfo" => {
                let found = stop?.reasons.iter().find_map(|it| Some((trouble(it)?, it)));
                let (class, reason) =
                    found.ok_or_else(|| Error::unable("nothing has gone wrong here"))?;
                let description = plain(show::reason(reason, paused));
                Ok(
                    json!({ "exceptionId": class, "description": description, "breakMode": "always" }),
                )
            }
            "initialize" | "launch" | "configurationDone" => Err(Error::unable(format_args!(
                "`{command}` comes too late, since a run has begun"
            ))),
            _ if motion(command).is_some() => Err(moving()),
            _ => Err(Error::unable(format_args!("the adapter has no request `{command}`"))),
        }
    }

    /// Prints the reasons that say more than the editor's mark on a line does.
    fn report(&mut self, stop: &Stop, paused: &Paused<'_>) {
        for reason in &stop.reasons {
            let is_trouble = trouble(reason).is_some();
            self.has_gone_wrong |= is_trouble;
            if !matches!(reason, Reason::Breakpoint(_) | Reason::Interrupted) {
                let category = if is_trouble { "stderr" } else { "console" };
                self.client.output.line(category, plain(show::reason(reason, paused)));
            }
        }
    }

    /// The body of a `stopped` event. Trouble counts for more than any other reason.
    fn announcement(&self, stop: &Stop, errand: Errand, paused: &Paused<'_>) -> Value {
        let first = stop.reasons.iter().min_by_key(|reason| trouble(reason).is_none());
        let reason = match first {
            Some(Reason::Finding(_) | Reason::Divergence(_) | Reason::Limit(_)) => "exception",
            Some(Reason::Changed { .. }) => "data breakpoint",
            Some(
                Reason::Breakpoint(id) | Reason::Event(id, _) | Reason::ConditionFailed(id, _),
            ) => {
                if self.breakpoints.is_on_function(*id) {
                    "function breakpoint"
                } else {
                    "breakpoint"
                }
            }
            None if errand == Errand::Entry => "entry",
            None if errand == Errand::Asked => "step",
            Some(Reason::Interrupted) | None => "pause",
        };
        let hit = stop.reasons.iter().filter_map(|reason| match reason {
            Reason::Breakpoint(id)
            | Reason::Event(id, _)
            | Reason::ConditionFailed(id, _)
            | Reason::Changed { breakpoint: id, .. } => Some(id.0),
            _ => None,
        });
        let mut body = json!({
            "reason": reason,
            "threadId": THREAD,
            "allThreadsStopped": true,
            "hitBreakpointIds": Vec::from_iter(hit),
        });
        if let Some(first) = first {
            body["text"] = plain(show::reason(first, paused)).lines().next().into();
        }
        body
    }
}

fn motion(request: &str) -> Option<Command> {
    Some(match request {
        "continue" => Command::Continue,
        "next" => Command::Next(ONCE),
        "stepIn" => Command::Step(ONCE),
        "stepOut" => Command::Finish,
        "stepBack" => Command::StepBack,
        "reverseContinue" => Command::ContinueBack,
        _ => return None,
    })
}

/// The name of what has gone wrong, if that is the reason.
fn trouble(reason: &Reason) -> Option<&'static str> {
    match reason {
        Reason::Finding(finding) => Some(finding.signature.class.name()),
        Reason::Divergence(_) => Some("divergence"),
        Reason::Limit(_) => Some("limit"),
        _ => None,
    }
}
