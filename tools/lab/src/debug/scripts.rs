//! What a paused run answers about the scripts of its declared formats.

use std::ops::Range;

use camwheel_compiler::script_format::depth_of;
use camwheel_runtime::Slot;

use super::{Binding, Paused, Value, home::Located, subject::Subject};
use crate::{
    error::{Error, Result},
    program::{FormatId, ScriptAddress, ScriptLine, ScriptThread},
    suggestion,
};

/// A thread of a declared format that has been started, and has not exited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThreadState {
    /// Its entity's, unless it is a global.
    pub slot: Option<Slot>,
    /// As the source names it.
    pub name: String,
    /// Its next instruction.
    pub line: ScriptLine,
    /// What each of its stacks holds, oldest first.
    pub stacks: Vec<Binding>,
}

impl Paused<'_> {
    /// The script instruction that is under way or has faulted, and those whose natives led to it.
    pub fn scripts(&self) -> Vec<ScriptLine> {
        self.running_scripts().map(|at| self.scope.subject.legend.script_line(at)).collect()
    }

    /// Whether a script's instruction is just about to run.
    pub fn is_at_script_step(&self) -> bool {
        self.position.is_at_script_step()
    }

    /// Whether the program declares a script format.
    pub fn has_scripts(&self) -> bool {
        self.scope.subject.legend.formats().next().is_some()
    }

    /// The global threads, and then each entity's.
    pub fn script_threads(&self) -> Vec<ThreadState> {
        let legend = self.scope.subject.legend;
        let threads = legend.script_threads(self.scope.world).into_iter();
        let states = threads.map(|thread| ThreadState {
            stacks: self.stacks(&thread).unwrap_or_default(),
            line: legend.script_line(thread.at),
            slot: thread.slot,
            name: thread.name,
        });
        states.collect()
    }

    /// An instruction's address, and it with up to `reach` on each side. By default it is the one that is under way, or else the
    /// next of `self`'s thread or of the first.
    pub fn script_around(
        &self,
        format: Option<&str>,
        address: Option<u32>,
        reach: usize,
    ) -> Result<(u32, Vec<ScriptLine>)> {
        let (subject, this) = (self.scope.subject, self.scope.this().map(|this| this.slot()));
        let mut threads = subject.legend.script_threads(self.scope.world);
        threads.sort_by_key(|thread| thread.slot != this);
        let formats = subject.formats_named(format)?;
        let mut places = self.running_scripts().chain(threads.iter().map(|thread| thread.at));
        let middle = match address {
            Some(address) => subject.script_addresses(format, address)?[0],
            None => places
                .find(|at| formats.contains(&at.format))
                .ok_or_else(|| Error::unable("no script is running; give an address"))?,
        };
        let entries = threads.iter().filter(|thread| thread.at.format == middle.format);
        let entries = entries.map(|thread| thread.entry).chain([middle.address]);
        let near = subject.legend.script_map(middle.format, entries).around(middle.address, reach);
        let line = |address| subject.legend.script_line(ScriptAddress { address, ..middle });
        Ok((middle.address, near.into_iter().map(line).collect()))
    }

    fn running_scripts(&self) -> impl Iterator<Item = ScriptAddress> + use<> {
        self.scope.subject.legend.running_scripts(self.scope.world).into_iter()
    }

    fn stacks(&self, thread: &ScriptThread) -> Option<Vec<Binding>> {
        let (scope, format) = (&self.scope, self.scope.subject.legend.format(thread.at.format));
        let globals = scope.subject.globals.iter().map(|it| (it.name(), Located::global(it)));
        let variables = thread.slot.map_or_else(|| globals.collect(), |slot| scope.fields(slot));
        let all = Located::among(&format.thread.name, variables.into_iter())?;
        let whole = thread.indices.iter().try_fold(all, |array, &index| array.element(index))?;
        let part = |name: &str| Located::among(name, whole.leaves.iter().cloned());
        let stacks = format.stacks.iter().map(|stack| {
            let (room, depth) = (part(&stack.name)?, part(&depth_of(&stack.name))?);
            let held = (0..depth.home.read(scope.world) as usize).map_while(|at| room.element(at));
            let value = Value::Array(held.map(|element| scope.value(&element)).collect());
            Some(Binding { name: stack.name.clone(), value })
        });
        stacks.collect()
    }
}

impl Subject<'_> {
    /// The format of this name, or all. There is at least one.
    pub fn formats_named(&self, name: Option<&str>) -> Result<Vec<FormatId>> {
        let named = self.legend.formats().filter(|(_, it)| name.is_none_or(|name| name == it.name));
        let named = Vec::from_iter(named.map(|(id, _)| id));
        if !named.is_empty() {
            return Ok(named);
        }
        let known = self.legend.formats().map(|(_, format)| format.name.as_str());
        Err(match name.and_then(|name| Some((name, suggestion::hint(name, known)?))) {
            Some((name, hint)) => {
                Error::unable(format_args!("no script format is called `{name}`; {hint}"))
            }
            None if self.legend.debug.files.is_empty() => {
                Error::unable("the image is stripped, so it describes no script format")
            }
            None => Error::unable("the program declares no script format"),
        })
    }

    /// That address in each of those formats whose data has it. There is at least one.
    pub fn script_addresses(
        &self,
        format: Option<&str>,
        address: u32,
    ) -> Result<Vec<ScriptAddress>> {
        let formats = self.formats_named(format)?;
        let has_it = |&&id: &&FormatId| self.legend.script_extent(id).contains(&u64::from(address));
        let found = formats.iter().filter(has_it).map(|&format| ScriptAddress { format, address });
        Some(Vec::from_iter(found)).filter(|found| !found.is_empty()).ok_or_else(|| {
            let extents = formats.iter().map(|&id| {
                let (Range { start, end }, format) =
                    (self.legend.script_extent(id), self.legend.format(id));
                format!("`{}` begins at {start:#06x} and ends before {end:#06x}", format.data)
            });
            let extents = Vec::from_iter(extents).join(", and ");
            Error::unable(format_args!("{address:#06x} is outside the scripts: {extents}"))
        })
    }

    /// The formats that have an op which is written as `name` or `Format.name`, and its bare name.
    pub fn ops_named<'n>(&self, name: &'n str) -> Result<(Vec<FormatId>, &'n str)> {
        let (format, name) = name.split_once('.').map_or((None, name), |(it, op)| (Some(it), op));
        let formats = self.formats_named(format)?;
        let ops = |&id: &FormatId| self.legend.format(id).ops.iter().map(|op| op.name.as_str());
        let found =
            Vec::from_iter(formats.iter().filter(|id| ops(id).any(|op| op == name)).copied());
        if found.is_empty() {
            let hint = suggestion::ending(name, formats.iter().flat_map(ops));
            return Err(Error::unable(format_args!("no op is called `{name}`{hint}")));
        }
        Ok((found, name))
    }
}
