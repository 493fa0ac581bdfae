//! The language server and the framing of its messages. Each line of the input is a method and its parameters, for one
//! document, and every request gets one response. The whole input is also read as a stream, which must find the message after it.

#![no_main]

use std::sync::LazyLock;

use camwheel_editor::{lsp::Server, wire};
use camwheel_fuzz::debugged::{PATH, TEXT};
use camwheel_lab::Lab;
use serde_json::{Map, Value, json};

static LAB: LazyLock<Lab> = LazyLock::new(Lab::default);

fn check_framing(junk: &[u8]) {
    let (mut stream, last) = (junk.to_vec(), json!({ "last": true }));
    wire::write(&mut stream, &last).unwrap();
    let mut unread = &stream[..];
    let messages = Vec::from_iter(std::iter::from_fn(|| wire::read(&mut unread).unwrap()));
    // A length in the junk may rightly take the message for its body.
    let has_length = String::from_utf8_lossy(junk).to_lowercase().contains("content-length:");
    assert!(has_length || messages.last() == Some(&Ok(last)));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_framing(bytes);
    let mut server = Server::new(&LAB);
    let folders = json!({ "rootUri": format!("file://{}", PATH.parent().unwrap().display()) });
    server.take(Ok(json!({ "id": 0, "method": "initialize", "params": folders })));
    let document = json!({ "uri": format!("file://{}", PATH.display()), "text": TEXT });
    for line in String::from_utf8_lossy(bytes).lines() {
        let (method, parameters) = line.split_once(' ').unwrap_or((line, ""));
        let mut parameters: Map<_, _> = serde_json::from_str(parameters).unwrap_or_default();
        parameters.insert("textDocument".into(), document.clone());
        let mut message =
            json!({ "method": format!("textDocument/{method}"), "params": parameters });
        // An edit may import no file from outside the scratch folder.
        let sent = message["params"].to_string();
        if sent.contains("\\\"/") || sent.contains("../") {
            continue;
        }
        let is_request = !method.starts_with("did");
        if is_request {
            message["id"] = 1.into();
        }
        let replies: Vec<Value> = server.take(Ok(message));
        assert_eq!(
            replies.iter().filter(|reply| reply["id"] == 1).count(),
            usize::from(is_request)
        );
    }
    server.diagnose();
});
