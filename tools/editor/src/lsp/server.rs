//! Takes the editor's messages, and gives the answers.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    rc::Rc,
};

use camwheel_lab::Lab;
use lsp_server::{ErrorCode, Message, Notification, Request, ResponseError};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    files::{Buffer, name_of_uri},
    places::{Extent, Lines, Position},
    programs::{Program, Programs},
};

pub(super) type Answer<T = Value> = Result<T, ResponseError>;

pub(super) fn refusal(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    New,
    Serving,
    ShutDown,
}

/// A language server without its streams.
pub struct Server<'a> {
    pub(super) programs: Programs<'a>,
    /// The diagnostics that the editor has, by URI.
    pub(super) published: BTreeMap<String, Vec<Value>>,
    /// The files that have been opened or edited since then.
    pub(super) touched: Vec<String>,
    is_diagnosis_due: bool,
    phase: Phase,
    has_exited: bool,
}

#[derive(Deserialize)]
pub(super) struct Document {
    pub uri: String,
    #[serde(default)]
    version: Option<i64>,
    #[serde(default)]
    text: String,
}

/// The parameters of every message about a document. Each has only some.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Parameters {
    pub text_document: Document,
    position: Option<Position>,
    pub range: Option<Extent>,
    pub new_name: Option<String>,
    #[serde(default)]
    pub context: Value,
    #[serde(default)]
    content_changes: Vec<Change>,
}

#[derive(Deserialize)]
struct Change {
    text: String,
}

/// A place in a program.
pub(super) struct Cursor {
    pub program: Rc<Program>,
    /// The file's index in the survey.
    pub file: u32,
    pub offset: usize,
}

impl Cursor {
    pub fn name(&self) -> &str {
        &self.program.survey.files[self.file as usize].name
    }

    pub fn text(&self) -> &str {
        &self.program.survey.files[self.file as usize].text
    }
}

fn parse<T: DeserializeOwned>(parameters: Value) -> Answer<T> {
    serde_json::from_value(parameters).map_err(|error| refusal(ErrorCode::InvalidParams, error))
}

/// A fault of ours in one request must not cost the user their editor's help.
fn guarded<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    let panicked =
        |_| Err(refusal(ErrorCode::InternalError, "the server has failed; its stderr says where"));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panicked)
}

fn response(id: Value, answer: Answer) -> Value {
    match answer {
        Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
        Err(error) => json!({ "jsonrpc": "2.0", "id": id, "error": error }),
    }
}

pub(super) fn notification(method: &str, parameters: Value) -> Value {
    json!({ "jsonrpc": "2.0", "method": method, "params": parameters })
}

fn logged(error: ResponseError) -> Vec<Value> {
    const ERROR: u8 = 1;
    vec![notification("window/logMessage", json!({ "type": ERROR, "message": error.message }))]
}

impl<'a> Server<'a> {
    /// It knows the lab's modules.
    pub fn new(lab: &'a Lab) -> Self {
        Self {
            programs: Programs::new(lab),
            published: BTreeMap::new(),
            touched: Vec::new(),
            is_diagnosis_due: false,
            phase: Phase::New,
            has_exited: false,
        }
    }

    /// Whether the editor has said `exit`.
    pub fn has_exited(&self) -> bool {
        self.has_exited
    }

    /// Whether it has said `shutdown`.
    pub fn is_shut_down(&self) -> bool {
        self.phase == Phase::ShutDown
    }

    /// What to send in reply to a message, or to what could not be read as one.
    pub fn take(&mut self, message: Result<Value, String>) -> Vec<Value> {
        let message = match message {
            Ok(message) => message,
            Err(problem) => {
                return vec![response(Value::Null, Err(refusal(ErrorCode::ParseError, problem)))];
            }
        };
        let id = message.get("id").cloned();
        match (serde_json::from_value(message), id) {
            (Ok(Message::Request(Request { method, params, .. })), Some(id)) => {
                let mut replies = self.diagnose();
                replies.push(response(id, guarded(|| self.answer(&method, params))));
                replies
            }
            (Ok(Message::Notification(Notification { method, params })), None) => {
                guarded(|| self.hear(&method, params)).map_or_else(logged, |()| Vec::new())
            }
            (Ok(Message::Response(_)), _) => Vec::new(),
            (_, id) => {
                let refused = refusal(ErrorCode::InvalidRequest, "not a request or a notification");
                vec![response(
                    id.filter(|id| id.is_string() || id.is_number()).into(),
                    Err(refused),
                )]
            }
        }
    }

    /// The diagnostics that the messages so far have changed. Call it when no more are waiting.
    pub fn diagnose(&mut self) -> Vec<Value> {
        if !std::mem::take(&mut self.is_diagnosis_due) {
            return Vec::new();
        }
        guarded(|| Ok(self.publish())).unwrap_or_else(logged)
    }

    fn answer(&mut self, method: &str, parameters: Value) -> Answer {
        let handler = match (self.phase, method) {
            (Phase::New, "initialize") => return Ok(self.initialise(&parameters)),
            (Phase::New, _) => {
                return Err(refusal(ErrorCode::ServerNotInitialized, "send `initialize` first"));
            }
            (Phase::ShutDown, _) | (_, "initialize") => {
                return Err(refusal(
                    ErrorCode::InvalidRequest,
                    format!("it is too late for `{method}`"),
                ));
            }
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                return Ok(Value::Null);
            }
            (_, "textDocument/codeAction") => Self::quick_fixes,
            (_, "textDocument/completion") => Self::completions,
            (_, "textDocument/definition") => Self::definitions,
            (_, "textDocument/documentSymbol") => Self::symbols,
            (_, "textDocument/formatting") => Self::formatting,
            (_, "textDocument/hover") => Self::hover,
            (_, "textDocument/prepareRename") => Self::prepare_rename,
            (_, "textDocument/references") => Self::references,
            (_, "textDocument/rename") => Self::rename,
            (_, "textDocument/signatureHelp") => Self::signature,
            _ => return Err(refusal(ErrorCode::MethodNotFound, format!("there is no `{method}`"))),
        };
        handler(self, &parse(parameters)?)
    }

    fn initialise(&mut self, parameters: &Value) -> Value {
        const WHOLE_TEXT: u8 = 1;
        self.programs.folders = folders(&parameters["workspaceFolders"]);
        if self.programs.folders.is_empty() {
            self.programs
                .folders
                .extend(parameters["rootUri"].as_str().map(|uri| name_of_uri(uri).into()));
        }
        self.phase = Phase::Serving;
        json!({
            "serverInfo": { "name": "camwheel", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                "completionProvider": { "triggerCharacters": ["."] },
                "definitionProvider": true,
                "documentFormattingProvider": true,
                "documentSymbolProvider": true,
                "hoverProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
                "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            },
        })
    }

    fn hear(&mut self, method: &str, parameters: Value) -> Answer<()> {
        self.has_exited |= method == "exit";
        let buffers = &mut self.programs.files.buffers;
        match method {
            _ if self.phase != Phase::Serving => return Ok(()),
            "textDocument/didChange" => return self.change(parse(parameters)?),
            "textDocument/didOpen" => {
                let Document { uri, version, text } =
                    parse::<Parameters>(parameters)?.text_document;
                self.touched.push(name_of_uri(&uri));
                buffers.insert(
                    name_of_uri(&uri),
                    Buffer { uri, version: version.unwrap_or(0), raw: text },
                );
            }
            "textDocument/didClose" => {
                let uri = parse::<Parameters>(parameters)?.text_document.uri;
                buffers.retain(|_, buffer| buffer.uri != uri);
            }
            "workspace/didChangeWorkspaceFolders" => {
                let removed = folders(&parameters["event"]["removed"]);
                self.programs.folders.retain(|folder| !removed.contains(folder));
                self.programs.folders.extend(folders(&parameters["event"]["added"]));
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {}
            _ => return Ok(()),
        }
        self.programs.search();
        self.is_diagnosis_due = true;
        Ok(())
    }

    fn change(
        &mut self,
        Parameters { text_document, mut content_changes, .. }: Parameters,
    ) -> Answer<()> {
        let name = name_of_uri(&text_document.uri);
        let not_open =
            || refusal(ErrorCode::InvalidParams, format!("{} is not open", text_document.uri));
        let buffer = self.programs.files.buffers.get_mut(&name).ok_or_else(not_open)?;
        buffer.version = text_document.version.unwrap_or(0);
        if let Some(Change { text }) = content_changes.pop() {
            buffer.raw = text;
        }
        self.programs.edited(&name);
        self.touched.push(name);
        self.is_diagnosis_due = true;
        Ok(())
    }

    /// A request's file, in the likeliest program that has it.
    pub(super) fn file(&mut self, parameters: &Parameters) -> Answer<Cursor> {
        let name = name_of_uri(&parameters.text_document.uri);
        let unreadable =
            |cause| refusal(ErrorCode::RequestFailed, format!("cannot read {name}: {cause}"));
        self.programs.files.read(&name).map_err(|error| unreadable(error.to_string()))?;
        let (program, file) =
            self.programs.of(&name).ok_or_else(|| unreadable("no program has it".into()))?;
        Ok(Cursor { program, file, offset: 0 })
    }

    pub(super) fn cursor(&mut self, parameters: &Parameters) -> Answer<Cursor> {
        let position = parameters
            .position
            .ok_or_else(|| refusal(ErrorCode::InvalidParams, "it needs a `position`"))?;
        let cursor = self.file(parameters)?;
        Ok(Cursor { offset: Lines::new(cursor.text()).offset(position), ..cursor })
    }
}

fn folders(list: &Value) -> Vec<PathBuf> {
    let uris = list.as_array().into_iter().flatten().filter_map(|folder| folder["uri"].as_str());
    uris.map(|uri| name_of_uri(uri).into()).collect()
}
