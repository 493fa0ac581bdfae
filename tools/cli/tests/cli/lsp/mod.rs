//! The language server, as an editor uses it. In a test's text, `‸` marks the cursor.

mod assistance;
mod names;
mod protocol;

use std::{collections::BTreeMap, fs};

use camwheel_editor::lsp::Server;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

struct Editor {
    sandbox: Sandbox,
    server: Server<'static>,
    buffers: BTreeMap<String, String>,
    diagnostics: BTreeMap<String, Value>,
    /// A file and a position.
    cursor: (String, Value),
}

fn position_after(text: &str) -> Value {
    let last_line = text.rsplit('\n').next().unwrap();
    json!({ "line": text.matches('\n').count(), "character": last_line.encode_utf16().count() })
}

fn offset(text: &str, position: &Value) -> usize {
    (0..=text.len())
        .find(|&at| text.is_char_boundary(at) && position_after(&text[..at]) == *position)
        .unwrap()
}

impl Editor {
    /// With these files on the disk, in the open folder.
    fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Sandbox::new();
        for (name, text) in files {
            fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
            sandbox.write(name, text);
        }
        let server = Server::new(camwheel_games::lab());
        let mut editor = Self {
            sandbox,
            server,
            buffers: BTreeMap::new(),
            diagnostics: BTreeMap::new(),
            cursor: Default::default(),
        };
        editor.request("initialize", json!({ "rootUri": editor.uri("") })).unwrap();
        editor
    }

    fn with(text: &str) -> Self {
        let mut editor = Self::new(&[]);
        editor.write("game.ctl", text);
        editor
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}", self.sandbox.path(name).display())
            .replace(' ', "%20")
            .replace('é', "%C3%A9")
    }

    fn send(&mut self, message: Value) -> Option<Value> {
        let messages = self.server.take(Ok(message)).into_iter().chain(self.server.diagnose());
        let (replies, news): (Vec<_>, Vec<_>) = messages.partition(|it| it.get("id").is_some());
        for mut published in news {
            assert_eq!(published["method"], "textDocument/publishDiagnostics", "{published}");
            let uri = published["params"]["uri"].as_str().unwrap().to_owned();
            self.diagnostics.insert(uri, published["params"]["diagnostics"].take());
        }
        replies.into_iter().next()
    }

    fn request(&mut self, method: &str, parameters: Value) -> Result<Value, String> {
        let mut reply =
            self.send(json!({ "id": 1, "method": method, "params": parameters })).unwrap();
        reply
            .get_mut("result")
            .map(Value::take)
            .ok_or_else(|| reply["error"]["message"].to_string())
    }

    /// Opens or edits a buffer, and does not save it.
    fn write(&mut self, name: &str, marked: &str) -> &mut Self {
        let uri = if name.starts_with("file:") { name.to_owned() } else { self.uri(name) };
        let text = marked.replace('‸', "");
        self.cursor = (uri.clone(), position_after(marked.split('‸').next().unwrap()));
        let is_open = self.buffers.insert(uri.clone(), text.clone()).is_some();
        let method = if is_open { "textDocument/didChange" } else { "textDocument/didOpen" };
        let document = json!({ "uri": uri, "version": 1, "text": text });
        self.send(json!({ "method": method, "params": { "textDocument": document, "contentChanges": [{ "text": text }] } }));
        self
    }

    fn try_ask(&mut self, what: &str, mut parameters: Value) -> Result<Value, String> {
        let (uri, position) = self.cursor.clone();
        parameters["textDocument"] = json!({ "uri": uri });
        parameters["range"] = json!({ "start": position, "end": position });
        parameters["position"] = position;
        self.request(&format!("textDocument/{what}"), parameters)
    }

    fn ask(&mut self, what: &str) -> Value {
        self.try_ask(what, json!({})).unwrap()
    }

    fn text(&self, uri: &str) -> String {
        let path =
            || uri.strip_prefix("file://").unwrap().replace("%20", " ").replace("%C3%A9", "é");
        self.buffers.get(uri).cloned().unwrap_or_else(|| fs::read_to_string(path()).unwrap())
    }

    /// As `file:line text`.
    fn place(&self, uri: &str, range: &Value) -> String {
        let text = self.text(uri);
        let marked = &text[offset(&text, &range["start"])..offset(&text, &range["end"])];
        format!(
            "{}:{} {marked}",
            uri.rsplit('/').next().unwrap(),
            range["start"]["line"].as_u64().unwrap() + 1
        )
    }

    fn places(&mut self, what: &str) -> Vec<String> {
        let found = self.ask(what);
        found
            .as_array()
            .unwrap()
            .iter()
            .map(|it| self.place(it["uri"].as_str().unwrap(), &it["range"]))
            .collect()
    }

    fn problems(&self) -> Vec<String> {
        let each = self
            .diagnostics
            .iter()
            .flat_map(|(uri, list)| list.as_array().unwrap().iter().map(move |it| (uri, it)));
        each.map(|(uri, problem)| self.place(uri, &problem["range"])).collect()
    }

    fn edited(&self, uri: &str, edits: &Value) -> String {
        let mut text = self.text(uri);
        for edit in edits.as_array().unwrap().iter().rev() {
            let range =
                offset(&text, &edit["range"]["start"])..offset(&text, &edit["range"]["end"]);
            text.replace_range(range, edit["newText"].as_str().unwrap());
        }
        text
    }

    /// Each changed file's new text.
    fn renamed(&mut self, name: &str) -> Result<Vec<String>, String> {
        let edit = self.try_ask("rename", json!({ "newName": name }))?;
        Ok(edit["changes"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(uri, edits)| self.edited(uri, edits))
            .collect())
    }
}
