//! The calls that are under way.

use camwheel_lab::{
    debug::{LineId, Paused, Point, Reason, Stop},
    error::{Error, Result},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{client::Request, files::Files};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Window {
    start_frame: usize,
    /// 0 for all.
    levels: usize,
}

/// Answers `stackTrace`. A call's id is its depth, from 1.
pub fn trace(
    request: &Request,
    stop: &Stop,
    files: &mut Files,
    paused: &Paused<'_>,
) -> Result<Value> {
    let Window { start_frame, levels } = request.arguments()?;
    let mut calls = Vec::from_iter(paused.stack().into_iter().map(|call| {
        let unnamed = || format!("instruction {}", call.site.instruction.0);
        (call.routine.unwrap_or_else(unnamed), call.site.line)
    }));
    // An editor shows variables only for a call, so there is always one.
    if calls.is_empty() {
        let part = if stop.point == Point::WithinFrame { "the host, in" } else { "end of" };
        calls.push((format!("{part} frame {}", paused.frame()), line_of_finding(stop, paused)));
    }
    let total = calls.len();
    let wanted = (1..).zip(calls).skip(start_frame).take(if levels == 0 { total } else { levels });
    let frames = wanted.map(|(id, (name, line))| {
        let place = line.and_then(|line| files.place(line, paused.files()));
        let mut frame = place.unwrap_or(json!({ "line": 0, "column": 0 }));
        (frame["id"], frame["name"]) = (json!(id), name.into());
        frame
    });
    Ok(json!({ "stackFrames": Vec::from_iter(frames), "totalFrames": total }))
}

/// The depth of the call that a request names, or else of the innermost.
pub fn depth(request: &Request, paused: &Paused<'_>) -> Result<usize> {
    let id = &request.arguments["frameId"];
    match id.as_u64().and_then(|id| usize::try_from(id.checked_sub(1)?).ok()) {
        Some(depth) if depth < paused.stack().len().max(1) => Ok(depth),
        _ if id.is_null() => Ok(0),
        _ => Err(Error::unable(format_args!("the stack has no call with the id {id}"))),
    }
}

fn line_of_finding(stop: &Stop, paused: &Paused<'_>) -> Option<LineId> {
    stop.reasons.iter().find_map(|reason| {
        let Reason::Finding(finding) = reason else { return None };
        let line = finding.incident.line.as_ref()?;
        let file = paused.files().iter().position(|file| file.name == line.file)?;
        Some(LineId { file: file as u32, number: line.line })
    })
}
