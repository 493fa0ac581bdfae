//! `camwheel replay DIR`.

use std::path::{Path, PathBuf};

use camwheel_lab::{
    Lab,
    console::{Console, Transcript, column_width},
    error::{Error, Result, Status},
    replay::{Folder, Replay},
    run::{DataFile, Finding},
};
use serde::Serialize;
use serde_json::{Value, json};

use super::comparison;

/// How each replay in a folder is played.
pub struct Suite<'a> {
    pub lab: &'a Lab,
    /// The image of `--with`.
    pub edited: Option<Vec<u8>>,
    pub ignored: &'a [String],
    pub roms: &'a [PathBuf],
    pub data: &'a [(String, DataFile)],
    pub max_instructions: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Passed,
    Failed,
    Unplayable,
}

/// What came of one replay.
#[derive(Serialize)]
struct Outcome {
    replay: String,
    verdict: Verdict,
    /// Why it did not pass.
    message: Option<String>,
    findings: Vec<Value>,
}

impl Suite<'_> {
    pub fn run(&self, folder: &Path, as_json: bool, console: &mut dyn Console) -> Result {
        let Folder { replays, others } = Folder::read(folder)?;
        for other in &others {
            console.note(format_args!("{} is not a replay, so it is not played", other.display()));
        }
        if replays.is_empty() {
            return Err(Error::file(folder, "there is no replay in this folder"));
        }
        let names = Vec::from_iter(replays.iter().map(|path| path.to_string_lossy()));
        let width = column_width(names.iter().map(AsRef::as_ref)).unwrap_or(0);
        let mut outcomes = Vec::new();
        for path in &replays {
            let outcome = self.outcome(path)?;
            if !as_json {
                writeln!(console, "{}", outcome.line(width).trim_end())?;
                console.flush()?;
            }
            outcomes.push(outcome);
        }
        let [passed, failed, unplayable] = [Verdict::Passed, Verdict::Failed, Verdict::Unplayable]
            .map(|verdict| outcomes.iter().filter(|outcome| outcome.verdict == verdict).count());
        if as_json {
            let object = json!({ "replays": outcomes, "passed": passed, "failed": failed, "unplayable": unplayable });
            console.json(&object)?;
        } else {
            writeln!(console, "\n{passed} passed, {failed} failed, {unplayable} unplayable")?;
        }
        if self.edited.is_none() && outcomes.iter().any(|outcome| !outcome.findings.is_empty()) {
            console.note("a replay holds the program that it was made from; to try yours as it is now, add --with");
        }
        let all = format_args!("of {} in {}", replays.len(), folder.display());
        match (failed, unplayable) {
            (0, 0) => Ok(()),
            (0, _) => Err(Error::unable(format_args!("{unplayable} {all} could not be played"))),
            _ => Err(Error::wrong(format_args!("{failed} {all} failed"))),
        }
    }

    fn outcome(&self, path: &Path) -> Result<Outcome> {
        let replay = path.to_string_lossy().into_owned();
        let (verdict, message, findings) = match self.play(path) {
            Ok(findings) => match findings.first() {
                None => (Verdict::Passed, None, findings),
                Some(first) => {
                    let message = format!("{}: {first}", first.signature.class.name());
                    (Verdict::Failed, Some(message), findings)
                }
            },
            Err(error) => {
                let (status, text) = (error.status(), error.to_string());
                let verdict =
                    if status == Status::Wrong { Verdict::Failed } else { Verdict::Unplayable };
                let cause = text.strip_prefix(&format!("{replay}: ")).unwrap_or(&text);
                (verdict, Some(cause.to_owned()), Vec::new())
            }
        };
        let findings = findings.iter().map(super::fuzz::finding_as_json).collect::<Result<_>>()?;
        Ok(Outcome { replay, verdict, message, findings })
    }

    fn play(&self, path: &Path) -> Result<Vec<Finding>> {
        let (mut replay, _) = Replay::open_among_others(self.lab, path, self.roms, self.data)?;
        replay.plan.max_instructions = self.max_instructions;
        let findings = replay.retry(self.lab, self.edited.as_deref())?;
        // Mending a finding changes behaviour. Any other replay is there to say that behaviour has not changed.
        match &self.edited {
            Some(image) if replay.finding.is_none() && findings.is_empty() => {
                self.compare(&replay, image).map(|()| findings)
            }
            _ => Ok(findings),
        }
    }

    fn compare(&self, replay: &Replay, image: &[u8]) -> Result {
        if let Some(divergence) = replay.divergence(replay.plan.frames)? {
            return Err(divergence.into());
        }
        let compared = replay.try_with(self.lab, image.to_vec(), self.ignored)?.comparison;
        comparison::report(
            &compared,
            ["recorded", "edited"],
            "",
            false,
            &mut Transcript::default(),
        )?;
        compared.divergence.map_or(Ok(()), |divergence| {
            Err(Error::wrong(format_args!("behaviour first changes in frame {}", divergence.frame)))
        })
    }
}

impl Outcome {
    fn line(&self, width: usize) -> String {
        let verdict = match self.verdict {
            Verdict::Passed => "passed",
            Verdict::Failed => "FAILED",
            Verdict::Unplayable => "UNPLAYABLE",
        };
        let lines = self.message.iter().flat_map(|message| message.lines());
        let message = lines.map(|line| line.trim().trim_end_matches(';'));
        format!("{verdict:10}  {:width$}  {}", self.replay, Vec::from_iter(message).join("; "))
    }
}
