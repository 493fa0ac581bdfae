//! How long the language server takes to answer an edit in each bundled game's own source, with the corpus as its folder.

use std::{fs, path::Path, time::Instant};

use camwheel_editor::lsp::Server;
use serde_json::{Value, json};

const FILES: [&str; 4] = [
    "ssa/player.ctl",
    "scenarios/directors/herc-battle.ctl",
    "scenarios/directors/mech-battle.ctl",
    "scenarios/directors/football.ctl",
];
const EDITS: usize = 41;

fn exchange(server: &mut Server<'_>, message: Value) -> Value {
    server.take(Ok(message)).into_iter().chain(server.diagnose()).last().unwrap_or_default()
}

/// The median and the most, in milliseconds.
fn timed(mut work: impl FnMut(usize)) -> String {
    let time = |number| {
        let began = Instant::now();
        work(number);
        began.elapsed().as_secs_f64() * 1000.0
    };
    let mut times = Vec::from_iter((0..EDITS).map(time));
    times.sort_by(f64::total_cmp);
    format!("{:.0} ({:.0})", times[EDITS / 2], times[EDITS - 1])
}

fn main() -> std::io::Result<()> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../corpus").canonicalize()?;
    println!(
        "| Milliseconds: median (most) | An edit that compiles | One with an error | Completion |\n|---|---|---|---|"
    );
    for file in FILES {
        let (uri, text) =
            (format!("file://{}/{file}", corpus.display()), fs::read_to_string(corpus.join(file))?);
        let server = &mut Server::new(camwheel_games::lab());
        let root = json!({ "rootUri": format!("file://{}", corpus.display()) });
        exchange(server, json!({ "id": 0, "method": "initialize", "params": root }));
        exchange(
            server,
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": { "uri": uri, "text": text } } }),
        );
        let mut edit = |addition: String, errors: usize| {
            let change = json!({ "textDocument": { "uri": uri }, "contentChanges": [{ "text": text.clone() + &addition }] });
            let published =
                exchange(server, json!({ "method": "textDocument/didChange", "params": change }));
            assert_eq!(
                published["params"]["diagnostics"].as_array().map(Vec::len),
                Some(errors),
                "{published}"
            );
        };
        let whole = timed(|number| edit(format!("const ADDED = {number};"), 0));
        let broken = timed(|number| edit(format!("fn added_{number}() {{ self.\n}}"), 1));
        let position = json!({ "line": text.lines().count(), "character": u32::MAX });
        let parameters = json!({ "textDocument": { "uri": uri }, "position": position });
        let completion = timed(|_| {
            let reply = exchange(
                server,
                json!({ "id": 1, "method": "textDocument/completion", "params": parameters }),
            );
            assert!(reply["result"][0].is_object(), "{reply}");
        });
        println!("| {file} | {whole} | {broken} | {completion} |");
    }
    Ok(())
}
