//! A recording's records, which number things, as a plan, which names them.

use std::collections::BTreeMap;

use camwheel_runtime::{
    ExportId, Global, Program, Symbol, SymbolClass,
    recording::{Record, ShortHash},
};

use crate::{
    error::{Error, Result},
    run::{Action, Deed, Plan, Quota, Run, Storage, TimedInput},
};

/// These two keep the replay within its own limit.
const MAX_FRAMES: u32 = 10_000_000;
const MAX_WORDS: usize = 64_000_000;
/// What an input's change or a deed costs beside its words.
const ENTRY_WORDS: usize = 16;

/// The plan of the records so far.
pub struct Transcription<'a> {
    program: Program<'a>,
    pub plan: Plan,
    pub hashes: BTreeMap<u32, ShortHash>,
    /// The last that has begun: 0 for `start`.
    pub frame: Option<u32>,
    /// Every global, input, option and param, in order of first word.
    variables: Vec<Symbol<'a>>,
    /// Their words, as far as the host has set them.
    words: Vec<i32>,
    /// What the host has changed since the last frame or call.
    changes: Vec<Record>,
    /// The inputs and the quota that the next frame has anew.
    new_inputs: BTreeMap<u16, Symbol<'a>>,
    new_quota: Option<u16>,
    size_words: usize,
}

impl<'a> Transcription<'a> {
    pub fn new(origin: &'a Plan) -> Result<Self> {
        let program = origin.program()?;
        let mut variables = Vec::from_iter(program.symbols().filter(|it| it.class.is_global()));
        variables.sort_by_key(|variable| variable.index);
        let mut words =
            Vec::from_iter(program.image().initial_globals.iter().copied().map(i32::from_le_bytes));
        words.resize(program.shape().global_words.into(), 0);
        let plan = Plan {
            kit: origin.kit,
            game: origin.game.clone(),
            data: origin.data.clone(),
            bodies: origin.bodies.clone(),
            view: origin.view.clone(),
            max_instructions: origin.max_instructions,
            ..Plan::new(origin.image.clone())
        };
        let mut transcription = Self {
            program,
            plan,
            hashes: BTreeMap::new(),
            frame: None,
            variables,
            words,
            changes: Vec::new(),
            new_inputs: BTreeMap::new(),
            new_quota: None,
            size_words: 0,
        };
        transcription.undo_games_params(origin)?;
        Ok(transcription)
    }

    /// The game's data may give params of its own, and a recording counts from the image's.
    fn undo_games_params(&mut self, origin: &Plan) -> Result {
        let mut storage = Storage::default();
        let bare = Plan { params: BTreeMap::new(), ..origin.clone() };
        let world = *Run::new(&bare, &mut storage)?.world();
        for &param in self.variables.iter().filter(|it| it.class == SymbolClass::Param) {
            let given = world.array(Global::<i32>::at(param.index), param.words);
            if given.iter().ne(self.value(param)) {
                self.plan.params.insert(param.name().to_owned(), self.value(param));
            }
        }
        Ok(())
    }

    fn value(&self, variable: Symbol<'_>) -> Vec<i32> {
        self.words.iter().skip(variable.index.into()).take(variable.words.into()).copied().collect()
    }

    pub fn add(&mut self, record: Record) -> Result {
        match (record, self.frame) {
            (Record::Start, Some(_)) | (Record::Hash(_), None) => return Err(impossible()),
            (Record::Hash(hash), Some(frame)) => _ = self.hashes.insert(frame, hash),
            (Record::Start, None) => self.begin(0)?,
            // A host whose program has no `start` need not call it.
            (Record::Frame, None) => self.begin(0).and_then(|()| self.begin(1))?,
            (Record::Frame, Some(frame)) => self.begin(frame + 1)?,
            (Record::Call(export, arguments), _) => self.call(export, &arguments)?,
            (Record::Global(..) | Record::Seed(_) | Record::Quota(_), _) => {
                self.changes.push(record);
                self.size_words += ENTRY_WORDS;
            }
        }
        if self.frame > Some(MAX_FRAMES) || self.size_words > MAX_WORDS {
            return Err(Error::unable(format_args!(
                "the recording is too long for a replay, by frame {}; the beginning of the file is a recording too",
                self.frame.unwrap_or(0)
            )));
        }
        Ok(())
    }

    fn begin(&mut self, frame: u32) -> Result {
        self.take_changes(false)?;
        for input in std::mem::take(&mut self.new_inputs).into_values() {
            let (name, words) = (input.name().to_owned(), self.value(input));
            self.size_words += words.len();
            self.plan.inputs.push(TimedInput { frame, name, words });
        }
        self.plan
            .quotas
            .extend(self.new_quota.take().map(|most_alive| Quota { frame, most_alive }));
        self.frame = Some(frame);
        Ok(())
    }

    fn call(&mut self, export: ExportId, arguments: &[i32]) -> Result {
        self.take_changes(true)?;
        let is_it = |it: &Symbol<'_>| (it.class, it.index) == (SymbolClass::Export, export.0);
        let export = self.program.symbols().find(is_it).ok_or_else(impossible)?;
        let arguments = Vec::from_iter(arguments.iter().copied().take(export.parameters().count()));
        self.size_words += ENTRY_WORDS + arguments.len();
        self.push(Action::Call { name: export.name().to_owned(), arguments, picks: Vec::new() });
        Ok(())
    }

    /// A change goes among the plan's own settings where it can, so that the tools' flags can amend it. It is a deed if
    /// they have no place for it, or if a call must see it first.
    fn take_changes(&mut self, is_for_call: bool) -> Result {
        let is_setting_up = self.frame.is_none()
            && self.plan.deeds.iter().all(|deed| !matches!(deed.action, Action::Call { .. }));
        for change in std::mem::take(&mut self.changes) {
            match change {
                Record::Seed(seed) if is_setting_up => self.plan.seed = seed,
                Record::Seed(seed) => self.push(Action::Seed(seed)),
                Record::Quota(most_alive) => {
                    self.new_quota = self.frame.map(|_| most_alive);
                    if is_for_call || self.frame.is_none() {
                        self.push(Action::Quota(most_alive));
                    }
                }
                Record::Global(index, word) => self.set(index, word, is_setting_up, is_for_call)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn set(&mut self, index: u16, word: i32, is_setting_up: bool, is_for_call: bool) -> Result {
        let earlier = &self.variables[..self.variables.partition_point(|it| it.index <= index)];
        let variable =
            *earlier.last().filter(|it| index - it.index < it.words).ok_or_else(impossible)?;
        *self.words.get_mut(usize::from(index)).ok_or_else(impossible)? = word;
        let name = variable.name().to_owned();
        if variable.class == SymbolClass::Input {
            self.new_inputs.insert(variable.index, variable);
        }
        match variable.class {
            SymbolClass::Input if !is_for_call => {}
            SymbolClass::Option if is_setting_up && word == 1 => _ = self.plan.options.insert(name),
            SymbolClass::Param if is_setting_up => {
                let element = usize::from(index - variable.index);
                match self.plan.params.get_mut(&name).and_then(|words| words.get_mut(element)) {
                    Some(stored) => *stored = word,
                    None => _ = self.plan.params.insert(name, self.value(variable)),
                }
            }
            _ => self.push(Action::Set { name, element: index - variable.index, word }),
        }
        Ok(())
    }

    fn push(&mut self, action: Action) {
        self.plan.deeds.push(Deed { after: self.frame, action });
    }
}

fn impossible() -> Error {
    Error::unable("the recording is corrupt: no run of this program could have written it")
}
