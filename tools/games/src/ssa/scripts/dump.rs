//! A cartridge's level as text.

use std::collections::BTreeMap;

use camwheel_lab::error::{Error, Result};
use camwheel_runtime::ssa::Level;
use camwheel_vm::level_script::{Address, Memory, Opcode, Record, ScriptId, Scripts, SpawnEntry};

use super::stored::{self, StoredScript};
use crate::ssa::level_text::{MAX_TEXT_BYTES, TypeNames, entry_line, record_line};

const INDENT: &str = "    ";
/// Where the comments that give addresses begin.
const COMMENT_COLUMN: usize = 56;

/// The level's scripts and lists, as text that [`patch`](super::patch::patch) reads.
pub fn dump(table: Scripts<'_>, level: Level) -> Result<String> {
    let memory = table.memory();
    let scripts =
        Vec::from_iter(table.iter().map(|(id, start)| (id, StoredScript::read(memory, start))));
    let mut users = BTreeMap::<Address, Vec<ScriptId>>::new();
    for (id, script) in scripts.iter().filter(|(_, script)| script.problem.is_none()) {
        script.lists().for_each(|list| users.entry(list).or_default().push(*id));
    }
    let text = format!("level {level}\n");
    let mut writer =
        Writer { memory, types: stored::type_names(table), users, labels: BTreeMap::new(), text };
    if scripts.is_empty() {
        writer.text += "\n// This level has no scripts.\n";
    }
    for (id, script) in &scripts {
        writer.script(*id, script)?;
    }
    Ok(writer.text)
}

struct Writer<'a> {
    memory: Memory<'a>,
    types: TypeNames,
    /// The script of each spawn of each list.
    users: BTreeMap<Address, Vec<ScriptId>>,
    /// What stands for each list that has several spawns, once it has been written.
    labels: BTreeMap<Address, String>,
    text: String,
}

impl Writer<'_> {
    fn script(&mut self, id: ScriptId, script: &StoredScript) -> Result {
        self.text += "\n";
        if let Some(problem) = &script.problem {
            return self.broken_script(id, script, problem);
        }
        for list in script.lists() {
            if self.users[&list].iter().any(|&user| user != id) && self.labelled_list(0, list)? {
                self.text += "\n";
            }
        }
        self.line(0, &format!("script {id} {{"), "")?;
        for (index, &record) in script.records.iter().enumerate() {
            let (line, address) = (record_line(record), script.start.plus(index * Record::SIZE));
            match record.opcode {
                Opcode::Spawn => self.spawn(&line, address, record.pointer)?,
                _ => self.line(1, &line, &address.to_string())?,
            }
        }
        self.line(0, "}", "")
    }

    /// As comments, since a script that the text leaves out stays as it is.
    fn broken_script(&mut self, id: ScriptId, script: &StoredScript, problem: &str) -> Result {
        let start = script.start;
        self.line(0, &format!("// Script {id} at {start} is broken: {problem}."), "")?;
        self.line(0, &format!("// script {id} {{"), "")?;
        for &record in &script.records {
            let list = match record.opcode {
                Opcode::Spawn => format!(" pointer {}", record.pointer),
                _ => String::new(),
            };
            self.line(0, &format!("// {INDENT}{}{list}", record_line(record)), "")?;
        }
        self.line(0, "// }", "")
    }

    fn spawn(&mut self, line: &str, address: Address, list: Address) -> Result {
        if self.users[&list].len() > 1 {
            self.labelled_list(1, list)?;
        }
        if let Some(label) = self.labels.get(&list) {
            return self.line(1, &format!("{line} list {label}"), &address.to_string());
        }
        match stored::list(self.memory, list) {
            Ok(entries) => self.list(1, line, &format!("{address}, list at {list}"), &entries),
            Err(problem) => {
                self.line(1, &format!("{line} pointer {list}"), &format!("{address}: {problem}"))
            }
        }
    }

    /// Writes a list under a new label, unless it has one or is broken.
    fn labelled_list(&mut self, depth: usize, list: Address) -> Result<bool> {
        if self.labels.contains_key(&list) {
            return Ok(false);
        }
        let Ok(entries) = stored::list(self.memory, list) else { return Ok(false) };
        let label = format!("wave_{}", self.labels.len() + 1);
        let comment = format!("{list}, spawned {} times", self.users[&list].len());
        self.list(depth, &format!("list {label}"), &comment, &entries)?;
        self.labels.insert(list, label);
        Ok(true)
    }

    fn list(&mut self, depth: usize, head: &str, comment: &str, entries: &[SpawnEntry]) -> Result {
        self.line(depth, &format!("{head} {{"), comment)?;
        for &entry in entries {
            self.line(depth + 1, &entry_line(entry, &self.types), "")?;
        }
        self.line(depth, "}", "")
    }

    fn line(&mut self, depth: usize, code: &str, comment: &str) -> Result {
        let code = INDENT.repeat(depth) + code;
        self.text += &match comment {
            "" => code + "\n",
            _ => format!("{code:COMMENT_COLUMN$} // {comment}\n"),
        };
        if self.text.len() >= MAX_TEXT_BYTES {
            return Err(Error::unable(format_args!(
                "the level's text would pass the limit of {MAX_TEXT_BYTES} bytes"
            )));
        }
        Ok(())
    }
}
