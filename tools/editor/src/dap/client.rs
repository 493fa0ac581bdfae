//! Requests from the editor, and responses and events for it.

use std::{
    cell::RefCell,
    fmt,
    io::{self, BufRead, Write},
    rc::Rc,
    sync::mpsc::{Receiver, TryRecvError},
};

use anstream::adapter::strip_str;
use camwheel_lab::{
    console::Console,
    error::{Error, Result},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::wire::{self, Received};

pub struct Request {
    number: u64,
    pub command: String,
    pub arguments: Value,
}

impl Request {
    pub fn arguments<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        T::deserialize(&self.arguments).map_err(|error| {
            Error::unable(format_args!("in the arguments of `{}`: {error}", self.command))
        })
    }
}

pub struct Client {
    messages: Receiver<io::Result<Received>>,
    pub output: Output,
    /// It has disconnected, or closed its stream.
    pub has_gone: bool,
}

impl Client {
    pub fn new(input: impl BufRead + Send + 'static, output: impl Write + 'static) -> Self {
        let stream = Stream { writer: Box::new(output), sent: 0, failure: None };
        let output = Output(Rc::new(RefCell::new(stream)));
        Self { messages: wire::read_ahead(input), output, has_gone: false }
    }

    /// Fails if either stream has.
    pub fn finish(self) -> Result {
        self.output.0.borrow_mut().failure.take().map(wire::broken).map_or(Ok(()), Err)
    }

    /// The next request, unless the editor has gone.
    pub fn wait(&mut self) -> Option<Request> {
        self.receive(|messages| Ok(messages.recv()?))
    }

    /// A request that has come already.
    pub fn poll(&mut self) -> Option<Request> {
        self.receive(Receiver::try_recv)
    }

    fn receive(
        &mut self,
        next: impl Fn(
            &Receiver<io::Result<Received>>,
        ) -> std::result::Result<io::Result<Received>, TryRecvError>,
    ) -> Option<Request> {
        while !self.has_gone {
            match next(&self.messages).map(|message| self.request_in(message)) {
                Ok(Some(request)) if request.command == "disconnect" => {
                    self.output.respond(&request, Ok(json!({})));
                    self.has_gone = true;
                }
                Ok(Some(request)) => return Some(request),
                Ok(None) => {}
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.has_gone = true,
            }
        }
        None
    }

    /// Anything but a request is answered with an error here.
    fn request_in(&self, message: io::Result<Received>) -> Option<Request> {
        let message =
            message.map_err(|error| self.output.0.borrow_mut().failure = Some(error)).ok()?;
        let (message, problem) = match message {
            Ok(message) if is_request(&message) => (message, None),
            Ok(message) => {
                let shape = "a request has the `type` \"request\", a `seq` and a `command`";
                (message, Some(shape.to_owned()))
            }
            Err(problem) => (Value::Null, Some(problem)),
        };
        // Some editors write null for what they leave out.
        let arguments = message["arguments"].as_object().into_iter().flatten();
        let arguments = arguments.filter(|(_, value)| !value.is_null());
        let arguments = arguments.map(|(key, value)| (key.clone(), value.clone()));
        let request = Request {
            number: message["seq"].as_u64().unwrap_or(0),
            command: message["command"].as_str().unwrap_or_default().to_owned(),
            arguments: arguments.collect(),
        };
        let Some(problem) = problem else { return Some(request) };
        self.output.respond(&request, Err(Error::unable(problem)));
        None
    }
}

fn is_request(message: &Value) -> bool {
    message["type"] == "request" && message["seq"].is_u64() && message["command"].is_string()
}

struct Stream {
    writer: Box<dyn Write>,
    sent: u64,
    /// Of this stream or of the editor's.
    failure: Option<io::Error>,
}

/// The way to the editor. As a console, it writes to the editor's.
#[derive(Clone)]
pub struct Output(Rc<RefCell<Stream>>);

impl Output {
    pub fn respond(&self, request: &Request, answer: Result<Value>) {
        let mut response = json!({
            "type": "response",
            "request_seq": request.number,
            "command": request.command,
            "success": answer.is_ok(),
            "body": {},
        });
        match answer {
            Ok(body) => response["body"] = body,
            Err(error) => response["message"] = plain(error).into(),
        }
        self.send(response);
    }

    pub fn event(&self, name: &str, body: Value) {
        self.send(json!({ "type": "event", "event": name, "body": body }));
    }

    /// Prints a line in one of the protocol's categories.
    pub fn line(&self, category: &str, text: impl fmt::Display) {
        self.event("output", json!({ "category": category, "output": format!("{text}\n") }));
    }

    fn send(&self, mut message: Value) {
        let Stream { writer, sent, failure } = &mut *self.0.borrow_mut();
        *sent += 1;
        message["seq"] = (*sent).into();
        // An editor that no longer listens closes our input too, which ends everything.
        let written = wire::write(writer, &message);
        *failure =
            failure.take().or(written.err().filter(|it| it.kind() != io::ErrorKind::BrokenPipe));
    }
}

impl Console for Output {
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result {
        self.event("output", json!({ "category": "console", "output": plain(text) }));
        Ok(())
    }

    fn write_message(&mut self, text: fmt::Arguments<'_>) {
        self.line("console", plain(text));
    }
}

/// Without a terminal's colours.
pub fn plain(text: impl fmt::Display) -> String {
    strip_str(&text.to_string()).to_string()
}
