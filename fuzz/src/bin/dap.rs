//! The debug adapter. Each line of the input is a request's command and its arguments. Every request gets one response,
//! and a run that is set moving stops or ends.

#![no_main]

use std::{
    io::{self, BufReader, PipeReader, PipeWriter},
    thread,
};

use camwheel_editor::{dap::Adapter, wire};
use camwheel_fuzz::{debugged::DEBUGGER, scratch_folder};
use serde_json::{Value, json};

const MOTIONS: [&str; 8] = [
    "configurationDone",
    "continue",
    "next",
    "reverseContinue",
    "stepBack",
    "stepIn",
    "stepOut",
    "terminate",
];

/// Waits for each answer, as an editor does, so that a case always plays the same way.
fn edit(input: &str, mut requests: PipeWriter, answers: &PipeReader) {
    let mut answers = BufReader::new(answers);
    let mut next = || wire::read(&mut answers).unwrap().expect("the adapter has gone").unwrap();
    for (number, line) in input.lines().enumerate() {
        let (command, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let arguments: Value = serde_json::from_str(arguments).unwrap_or_default();
        // It lies in a message, one level deeper, where the same text may be too deep to read.
        if line.matches(['[', '{']).count() > 100 {
            continue;
        }
        let request =
            json!({ "type": "request", "seq": number, "command": command, "arguments": arguments });
        wire::write(&mut requests, &request).unwrap();
        let response = std::iter::repeat_with(&mut next).find(|it| it["type"] == "response");
        let response = response.unwrap();
        assert_eq!(response["request_seq"], number);
        if command == "disconnect" {
            return;
        }
        if MOTIONS.contains(&command) && response["success"] == true {
            while !matches!(next()["event"].as_str(), Some("stopped" | "terminated")) {}
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let ((heard, requests), (answers, said)) = (io::pipe().unwrap(), io::pipe().unwrap());
    thread::scope(|scope| {
        scope.spawn(|| edit(input, requests, &answers));
        let mut adapter = Adapter::new(BufReader::new(heard), said);
        while let Some(launch) = adapter.next_launch() {
            let result = DEBUGGER.with(|it| adapter.debug(it, &launch, scratch_folder(), &[]));
            adapter.end_launch(result);
        }
        adapter.finish().unwrap();
    });
});
