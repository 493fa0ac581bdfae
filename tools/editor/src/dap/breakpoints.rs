//! The editor's lists of breakpoints. Each request replaces one list whole.

use std::collections::HashMap;

use camwheel_lab::{
    debug::{Breakpoint, BreakpointId, LineId, Paused, Place, read},
    error::{Error, Result},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    client::{Request, plain},
    files::{EditorFile, Files},
};

#[derive(PartialEq, Eq, Hash)]
enum List {
    Lines(EditorFile),
    Functions,
    Data,
}

/// A breakpoint of any list, as it is asked for.
#[derive(Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Wanted {
    line: Option<u32>,
    name: String,
    data_id: String,
    access_type: Option<String>,
    condition: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    source: EditorFile,
    breakpoints: Vec<Wanted>,
}

#[derive(Default)]
pub struct Breakpoints(HashMap<List, Vec<(Wanted, Breakpoint)>>);

impl Breakpoints {
    /// Answers `setBreakpoints`, `setFunctionBreakpoints` or `setDataBreakpoints`.
    pub fn set(
        &mut self,
        request: &Request,
        files: &mut Files,
        paused: &mut Paused<'_>,
    ) -> Result<Value> {
        let Arguments { source, breakpoints } = request.arguments()?;
        let (list, file) = match &*request.command {
            "setBreakpoints" => {
                let file = files.identify(&source, paused.files());
                (List::Lines(source.simplified()), Some(file))
            }
            "setFunctionBreakpoints" => (List::Functions, None),
            _ => (List::Data, None),
        };
        let mut old = self.0.remove(&list).unwrap_or_default();
        let (mut new, mut answers) = (Vec::new(), Vec::new());
        for wanted in breakpoints {
            // A watch that stays is not set again, since its entity may have gone by now.
            let kept = old.iter().position(|(was, _)| list == List::Data && *was == wanted);
            let set = kept.map(|at| Ok(old.swap_remove(at).1)).unwrap_or_else(|| {
                let place = match &file {
                    Some(Ok(file)) => line(*file, &wanted, files)?,
                    Some(Err(error)) => return Err(Error::unable(error)),
                    None if list == List::Data => change(&wanted)?,
                    None => read::place(
                        &Vec::from_iter(wanted.name.split_whitespace().map(str::to_owned)),
                        paused,
                    )?,
                };
                let condition = wanted.condition.as_deref().filter(|text| !text.trim().is_empty());
                paused.add_breakpoint(place, condition.map(str::parse).transpose()?)
            });
            answers.push(match set {
                Ok(set) => {
                    let place = set.site.and_then(|site| files.place(site.line?, paused.files()));
                    let mut answer = json!({ "id": set.id.0, "verified": true });
                    if let Some(mut place) = place {
                        // With a column, an editor would draw a second mark within the line.
                        answer["line"] = place["line"].take();
                        answer["source"] = place["source"].take();
                    }
                    new.push((wanted, set));
                    answer
                }
                Err(error) => {
                    json!({ "verified": false, "reason": "failed", "message": plain(error) })
                }
            });
        }
        self.0.insert(list, new);
        paused.remove_breakpoints(&Vec::from_iter(old.iter().map(|(_, set)| set.id)))?;
        Ok(json!({ "breakpoints": answers }))
    }

    pub fn is_on_function(&self, id: BreakpointId) -> bool {
        self.0.get(&List::Functions).is_some_and(|list| list.iter().any(|(_, set)| set.id == id))
    }
}

fn line(file: u32, wanted: &Wanted, files: &Files) -> Result<Place> {
    let line = wanted.line.ok_or_else(|| Error::unable("the breakpoint has no `line`"))?;
    Ok(Place::Line(LineId { file, number: files.line_from_editor(line) }))
}

fn change(wanted: &Wanted) -> Result<Place> {
    match wanted.access_type.as_deref() {
        None | Some("write") => wanted.data_id.parse().map(Place::Change),
        Some(_) => Err(Error::unable("only a change can be watched, and not a read")),
    }
}
