//! Text to image. One pass takes the declarations and finds the labels; a second reads whatever uses them.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use camwheel_vm::image::{
    Cost, Entry, MAX_POOLS, Occasion, Routine, Schedule, Shape, SymbolClass, VERSION,
};
use camwheel_vm::instruction::{Instruction, Opcode};
use camwheel_vm::verifier::MAX_INSTRUCTIONS;
use camwheel_vm::{CodeIndex, FIRST_FIELD, FIRST_FREE_REGISTER, WINDOW_WORDS};

use super::bytes;
use super::declarations::Declarations;
use super::line::{Line, Mistake, Parsed};
use super::linking::{Origin, link};
use super::names::{Space, spell_name};
use super::operands::{self, Position, TOP_CONTROL};
use super::pools::PoolDirectives;
use crate::debug::DebugData;
use crate::diagnostic::{Diagnostics, Report};
use crate::help::suggest;
use crate::object::{Object, OwnedSymbol};
use crate::pools::{DEFAULT_POOL, Pools};
use crate::source::{Source, Span};

/// Bytes in one file of assembly text. A disassembly holds its program's source, and its
/// included data in hexadecimal.
pub const MAX_ASSEMBLY_BYTES: usize = 96 << 20;

const DEFAULT_REGISTERS: u16 = 128;
/// The directives that set a size of the shape, each with its range.
const SIZES: [(&str, RangeInclusive<i64>); 8] = [
    ("version", 1..=VERSION as i64),
    ("pool", 1..=u16::MAX as i64),
    ("registers", FIRST_FREE_REGISTER as i64..=TOP_CONTROL as i64),
    ("lists", 0..=(TOP_CONTROL - FIRST_FREE_REGISTER) as i64),
    ("slot_words", 0..=WINDOW_WORDS as i64),
    ("global_words", 0..=u16::MAX as i64),
    ("common_words", FIRST_FIELD as i64..=WINDOW_WORDS as i64),
    ("default_pool", 0..=MAX_POOLS as i64 - 1),
];
const OTHER_DIRECTIVES: [&str; 11] = [
    "schedule",
    "routine",
    "function",
    "entry",
    "table",
    "bytes",
    "initial",
    "symbol",
    "debug",
    "pool_part",
    "kinds",
];

/// The image that assembly text describes, verified as a loader will verify it.
pub fn assemble(source: Source) -> Result<Vec<u8>, Diagnostics> {
    let mut report = Report::default();
    let (size, what) = (source.text.len(), "bytes of assembly text");
    let fits = report.within(Span::default(), size, MAX_ASSEMBLY_BYTES, what, "shorten it");
    let source = source.normalised();
    let image = fits.and_then(|()| Assembler::new(&source.text, &mut report).run());
    image.filter(|_| report.error_count() == 0).ok_or_else(|| report.finish(&[source]))
}

/// A line that is read once every name is known.
enum Deferred {
    Instruction(Position),
    Entry(Routine),
    Initial,
    Kinds,
}

struct Assembler<'a> {
    text: &'a str,
    report: &'a mut Report,
    /// Names whose declarations have a mistake, so that their uses are not reported too.
    doubtful: HashSet<&'a str>,
    declarations: Declarations,
    deferred: Vec<(Deferred, Line<'a>)>,
    instruction_count: usize,
    sizes: BTreeMap<&'static str, (u16, Span)>,
    schedule: Option<(Schedule, Span)>,
    pools: PoolDirectives,
    routines: Vec<(Routine, Span)>,
    code: Vec<Origin>,
    entries: BTreeMap<(Occasion, u16), CodeIndex>,
    tables: Vec<i32>,
    initial_globals: Vec<i32>,
    debug: DebugData,
}

impl<'a> Assembler<'a> {
    fn new(text: &'a str, report: &'a mut Report) -> Self {
        Self {
            text,
            report,
            doubtful: HashSet::new(),
            declarations: Declarations::new(),
            deferred: Vec::new(),
            instruction_count: 0,
            sizes: BTreeMap::new(),
            schedule: None,
            pools: PoolDirectives::default(),
            routines: Vec::new(),
            code: Vec::new(),
            entries: BTreeMap::new(),
            tables: Vec::new(),
            initial_globals: Vec::new(),
            debug: DebugData::default(),
        }
    }

    fn run(mut self) -> Option<Vec<u8>> {
        let mut start = 0;
        for text in self.text.split_inclusive('\n') {
            if let Err(mistake) = self.first_pass(Line::new(text, start)) {
                mistake.add_to(self.report);
            }
            (!self.report.is_halted()).then_some(())?;
            start += text.len();
        }
        self.deferred.sort_by_key(|(deferred, _)| matches!(deferred, Deferred::Kinds));
        for (deferred, mut line) in std::mem::take(&mut self.deferred) {
            let outcome = match deferred {
                Deferred::Instruction(position) => self.instruction(position, &mut line),
                Deferred::Entry(routine) => self.entry(routine, &mut line),
                Deferred::Initial => self.initial(&mut line),
                Deferred::Kinds => self.kinds(&mut line),
            };
            if let Err(mistake) = outcome
                && !self.doubtful.contains(&self.text[mistake.span.range()])
            {
                mistake.add_to(self.report);
            }
            (!self.report.is_halted()).then_some(())?;
        }
        self.finish()
    }

    fn first_pass(&mut self, mut line: Line<'a>) -> Parsed<()> {
        if line.is_finished() {
            return Ok(());
        }
        if line.eat(".") {
            let directive = line.word().unwrap_or_default().to_ascii_lowercase();
            let mut name = line;
            let outcome = self.directive(&directive, &mut line);
            self.doubtful.extend(name.word().filter(|_| outcome.is_err()));
            return outcome;
        }
        let Some(routine) = self.routines.last().map(|(routine, _)| routine.start.0.into()) else {
            let outside = line.expected("a directive", "begin the code with `.routine name`");
            self.begin_routine(false, TOP_CONTROL, line.next_span());
            return self.first_pass(line).and(outside);
        };
        let mut after_label = line;
        if let Some(label) = after_label.word()
            && let name = after_label
            && after_label.eat(":")
        {
            line = after_label;
            if let Err(twice) =
                self.define(Space::Label(routine), label, self.instruction_count, &name)
            {
                twice.add_to(self.report);
            }
        }
        // A disassembly numbers its instructions, for the reader alone.
        if line.is_at_number() {
            _ = line.whole_word();
        } else if line.is_finished() {
            return Ok(());
        }
        let position = Position { routine, at: self.instruction_count };
        self.deferred.push((Deferred::Instruction(position), line));
        self.instruction_count += 1;
        let (span, help) = (line.next_span(), "shorten the program");
        self.report.within(span, self.instruction_count, MAX_INSTRUCTIONS, "instructions", help);
        Ok(())
    }

    fn define(&mut self, space: Space, name: &str, value: usize, line: &Line<'_>) -> Parsed<()> {
        if self.declarations.names.define(space, name, value, 1) {
            return Ok(());
        }
        line.refuse(
            format!("{} `{}` is declared twice", space.noun(), spell_name(name)),
            "rename one",
        )
    }

    fn directive(&mut self, directive: &str, line: &mut Line<'a>) -> Parsed<()> {
        if let Some(&class) = SymbolClass::ALL.iter().find(|class| class.name() == directive) {
            let symbol = self.declarations.read(class, line)?;
            self.declarations.add(symbol);
        } else if let Some((name, range)) = SIZES.into_iter().find(|(name, _)| *name == directive) {
            let size = line.number(&format!("`.{name}`"), range)? as u16;
            if self.sizes.insert(name, (size, line.last)).is_some() {
                return line.refuse(format!("`.{name}` is given twice"), "remove one");
            }
        } else {
            match directive {
                "routine" | "function" => self.routine(directive == "function", line)?,
                "schedule" => self.schedule(line)?,
                "table" => self.table(line)?,
                "bytes" => self.bytes(line)?,
                "debug" => self.debug(line)?,
                "symbol" => {
                    let symbol = self.declarations.read_in_full(line)?;
                    self.declarations.add(symbol);
                }
                "pool_part" => self.pools.read_part(line)?,
                "kinds" => return self.defer(Deferred::Kinds, line),
                "initial" => return self.defer(Deferred::Initial, line),
                "entry" => match self.routines.last() {
                    Some(&(routine, _)) if !routine.is_function => {
                        return self.defer(Deferred::Entry(routine), line);
                    }
                    _ => {
                        line.refuse("only a routine has entries", "put this after a `.routine`")?
                    }
                },
                _ => unknown_directive(directive, line)?,
            }
        }
        line.finish("remove it, or begin a comment with `//`")
    }

    fn schedule(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let name = line.word().unwrap_or_default().to_ascii_lowercase();
        let Some(&schedule) = Schedule::ALL.iter().find(|known| known.name() == name) else {
            let names: Vec<_> = Schedule::ALL.iter().map(|known| known.name()).collect();
            return line.refuse("unknown schedule", format!("write one of: {}", names.join(", ")));
        };
        match self.schedule.replace((schedule, line.last)) {
            Some(_) => line.refuse("`.schedule` is given twice", "remove one"),
            None => Ok(()),
        }
    }

    fn defer(&mut self, deferred: Deferred, line: &Line<'a>) -> Parsed<()> {
        self.deferred.push((deferred, *line));
        Ok(())
    }

    fn begin_routine(&mut self, is_function: bool, link: u8, span: Span) {
        let start = CodeIndex(self.instruction_count as u16);
        self.routines.push((Routine { start, link, is_function, cost: Cost::default() }, span));
    }

    fn routine(&mut self, is_function: bool, line: &mut Line<'_>) -> Parsed<()> {
        let name = line.name("the routine's name");
        let named = *line;
        let link = if line.is_finished() { Ok(TOP_CONTROL) } else { operands::read_control(line) };
        self.begin_routine(is_function, *link.as_ref().unwrap_or(&TOP_CONTROL), line.last);
        self.define(Space::Routine, &name?, self.instruction_count, &named)?;
        link.map(drop)
    }

    fn table(&mut self, line: &mut Line<'_>) -> Parsed<()> {
        if !line.is_at_number() {
            let name = line.name("the table's name")?;
            self.define(Space::Table, &name, self.tables.len(), line)?;
            line.expect("=", "write `.table name = 1, 2, 3`")?;
        }
        self.tables.extend(line.list(Line::whole_word)?);
        Ok(())
    }

    /// Adds to the tables, as far as a whole word.
    fn bytes(&mut self, line: &mut Line<'_>) -> Parsed<()> {
        const FORM: &str =
            "write `.bytes name = \"01FF\"`, with two hexadecimal digits for each byte";
        let mut text = line.name("a name, or bytes in quotes")?;
        let named = *line;
        if line.eat("=") {
            self.define(Space::Table, &text, self.tables.len(), &named)?;
            text = line.name("bytes in quotes")?;
        }
        match bytes::read(&text) {
            Some(words) => self.tables.extend(words),
            None => return line.refuse("these are not bytes", FORM),
        }
        Ok(())
    }

    fn debug(&mut self, line: &mut Line<'_>) -> Parsed<()> {
        const HELP: &str = "delete the `.debug` line: an image runs without it";
        if self.debug != DebugData::default() {
            return line.refuse("`.debug` is given twice", HELP);
        }
        let read = line.json();
        self.debug = read.or_else(|_| line.refuse("this debug data is damaged", HELP))?;
        Ok(())
    }

    fn instruction(&mut self, position: Position, line: &mut Line<'_>) -> Parsed<()> {
        let first = line.next_span();
        let read = self.read_instruction(position, line);
        let instruction = read.as_ref().ok().copied();
        self.code.push(Origin { instruction, span: first.to(line.last) });
        read.map(drop)
    }

    fn read_instruction(&mut self, position: Position, line: &mut Line<'_>) -> Parsed<Instruction> {
        let Some(mnemonic) = line.word() else {
            return line.expected("an instruction", "a comment begins with `//`");
        };
        let is_meant = |opcode: &&Opcode| opcode.mnemonic().eq_ignore_ascii_case(mnemonic);
        let Some(&opcode) = Opcode::ALL.iter().find(is_meant) else {
            let mnemonics = Opcode::ALL.iter().map(|opcode| opcode.mnemonic());
            let help = suggest(mnemonic, mnemonics, "the bytecode manual lists the instructions");
            return line.refuse(format!("unknown instruction `{mnemonic}`"), help);
        };
        let form = format!("write `{}`", operands::form(opcode));
        let mut instruction = Instruction::new(opcode);
        for (index, &operand) in opcode.operands().iter().enumerate() {
            if index > 0 && !line.is_finished() {
                line.expect(",", &form)?;
            }
            if line.is_finished() {
                return line.expected(&format!("operand `{}`", operand.name()), form);
            }
            self.declare_message(operands::space_of(operand), *line)?;
            instruction =
                operands::read(instruction, operand, position, &self.declarations.names, line)?;
        }
        line.finish(&form).map(|()| instruction)
    }

    /// A message in quotes declares itself.
    fn declare_message(&mut self, space: Option<Space>, mut line: Line<'_>) -> Parsed<()> {
        if space == Some(Space::MESSAGE)
            && line.is_at("\"")
            && let text = line.name("a message")?
            && self.declarations.names.value(Space::MESSAGE, &text).is_none()
        {
            let symbol = OwnedSymbol::item(SymbolClass::Message, 0, &text, String::new());
            let index = self.declarations.end(SymbolClass::Message);
            self.declarations.add(self.declarations.placed(symbol, index, &line)?);
        }
        Ok(())
    }

    fn entry(&mut self, routine: Routine, line: &mut Line<'_>) -> Parsed<()> {
        let occasion = line.choice("an occasion", Occasion::ALL, Occasion::name)?;
        let space = Space::of_occasion(occasion);
        self.declare_message(space, *line)?;
        let key =
            space.map_or(Ok(0), |space| self.declarations.names.read_or_number(space, line))?;
        if space == Some(Space::MESSAGE) && key >= self.declarations.end(SymbolClass::Message) {
            return line.refuse("there is no such message", "write its text in quotes");
        }
        if self.entries.insert((occasion, key as u16), routine.start).is_some() {
            return line.refuse("this entry is given twice", "remove one");
        }
        line.finish("give each entry a line of its own")
    }

    fn initial(&mut self, line: &mut Line<'_>) -> Parsed<()> {
        const FORM: &str = "write `.initial name = 1, 2, 3`";
        let first = operands::read_global(&self.declarations.names, line)?;
        line.expect("=", FORM)?;
        let words = line.list(Line::whole_word)?;
        let end = first + words.len();
        if end > self.size("global_words", 0).max(self.declarations.end(SymbolClass::Global)) {
            return line.refuse("this is past the end of the globals", "remove it");
        }
        self.initial_globals.resize(end.max(self.initial_globals.len()), 0);
        self.initial_globals[first..end].copy_from_slice(&words);
        line.finish(FORM)
    }

    fn kinds(&mut self, line: &mut Line<'_>) -> Parsed<()> {
        let default_pool = self.size("default_pool", 0).min(self.pools.sizes.len().max(1) - 1);
        let has_entry = |kind| self.entries.contains_key(&(Occasion::Controller, kind));
        self.pools.read_kinds(line, &self.declarations.names, default_pool as u16, has_entry)
    }

    fn size(&self, name: &str, default: u16) -> usize {
        self.sizes.get(name).map_or(default, |&(size, _)| size).into()
    }

    /// A size that its directive may set within `range`, whose start is its default.
    fn size_within(&mut self, name: &str, range: RangeInclusive<usize>, why: &str) -> usize {
        let (least, most) = range.into_inner();
        let size = self.size(name, least as u16);
        let nearest = size.clamp(least, most);
        if nearest != size {
            let bound = if size < least { "at least" } else { "at most" };
            let message = format!("`.{name}` must be {bound} {nearest}");
            self.report.error(self.sizes[name].1, message, why);
        }
        nearest
    }

    fn shape(&mut self) -> Shape {
        const SYMBOLS: &str = "the declared symbols need that many; leave this line out";
        const LISTS: &str = "each list needs a control register; lower `.registers`";
        let registers = self.size("registers", DEFAULT_REGISTERS) as u8;
        let [fields, globals] =
            [SymbolClass::OwnField, SymbolClass::Global].map(|class| self.declarations.end(class));
        let fields =
            self.pools.sizes.iter().map(|it| it.slot_words.into()).fold(fields, usize::max);
        let capacity = match usize::from(self.pools.capacity()) {
            0 => self.size("pool", DEFAULT_POOL),
            sum => self.size_within("pool", sum..=sum, "it is the sum of its parts"),
        };
        let version = self.size("version", VERSION.into()) as u8;
        let usual = if version == 1 { Schedule::SwapLast } else { Schedule::Fair };
        if let Some((_, span)) = self.schedule.filter(|&(given, _)| version == 1 && given != usual)
        {
            self.report.error(span, "version 1 has only `swap_last`", "remove `.version 1`");
        }
        let mut shape = Shape::new(
            capacity as u16,
            self.size_within("slot_words", fields..=usize::MAX, SYMBOLS) as u16,
            self.size_within("global_words", globals..=usize::MAX, SYMBOLS) as u16,
        );
        shape.schedule = self.schedule.map_or(usual, |(schedule, _)| schedule);
        (shape.version, shape.registers) = (version, registers);
        shape.lists = self.size_within("lists", 0..=(TOP_CONTROL - registers).into(), LISTS) as u8;
        shape
    }

    fn checked_pools(&mut self, shape: Shape) -> Option<Pools> {
        const WORDS: &str = "every slot has the fields, and no slot is narrower than this";
        let fields = self.declarations.end(SymbolClass::Field);
        let sizes = self.pools.sizes.iter().map(|size| size.slot_words);
        let narrowest = usize::from(sizes.fold(shape.slot_words, u16::min));
        if narrowest < fields {
            let message =
                format!("a pool's slots have {narrowest} words, and the fields need {fields}");
            self.report.error(Span::default(), message, "widen its `.pool_part`");
        }
        let last_pool = self.pools.sizes.len().max(1) - 1;
        let pools = Pools {
            default_pool: self.size_within("default_pool", 0..=last_pool, "add a `.pool_part`")
                as u16,
            common_words: self.size_within("common_words", fields.min(narrowest)..=narrowest, WORDS)
                as u16,
            ..Pools::default()
        };
        let controllers = self.entries.iter().filter(|(key, _)| key.0 == Occasion::Controller);
        let entries = controllers.map(|(&(_, kind), &start)| (kind, start));
        let is_wanted = self.sizes.contains_key("common_words");
        let pools =
            std::mem::take(&mut self.pools).finish(pools, shape.first_pool(), is_wanted, entries);
        if pools.is_some() && shape.version == 1 {
            let span = self.sizes["version"].1;
            self.report.error(span, "version 1 has one pool and no `max`", "remove `.version 1`");
        }
        pools
    }

    /// The routines that have code, each with a link that is a control register.
    fn checked_routines(&mut self, shape: Shape) -> Vec<Routine> {
        let starts = self.routines.iter().map(|(routine, _)| routine.start.0.into());
        let ends = starts.skip(1).chain([self.code.len()]);
        let mut routines = Vec::new();
        for (&(routine, span), end) in self.routines.iter().zip(ends) {
            if routine.link < shape.registers {
                let lowest = operands::spell_control(shape.registers);
                let message = format!("the control registers end at `{lowest}`");
                self.report.error(span, message, "lower `.registers` to leave room for more");
            }
            if end == usize::from(routine.start.0) {
                Mistake::new(span, "this routine has no instructions", "add `end`")
                    .add_to(self.report);
            } else {
                routines.push(Routine { link: routine.link.max(shape.registers), ..routine });
            }
        }
        routines
    }

    fn finish(mut self) -> Option<Vec<u8>> {
        let shape = self.shape();
        let routines = self.checked_routines(shape);
        let mut pools = self.checked_pools(shape);
        // After a mistake, only the code is still worth verifying.
        if self.report.error_count() > 0 {
            pools = None;
            self.entries.clear();
        }
        let entry = |((occasion, key), start)| Entry { occasion, key, start };
        let object = Object {
            shape,
            pools,
            code: Vec::new(),
            routines,
            entries: self.entries.into_iter().map(entry).collect(),
            tables: self.tables,
            initial_globals: self.initial_globals,
            symbols: self.declarations.into_symbols(),
            debug: self.debug,
        };
        link(object, &self.code, self.report)
    }
}

fn unknown_directive(directive: &str, line: &Line<'_>) -> Parsed<()> {
    let classes = SymbolClass::ALL.iter().map(|class| class.name());
    let known: Vec<_> =
        classes.chain(SIZES.map(|(name, _)| name)).chain(OTHER_DIRECTIVES).collect();
    let all = format!("write one of: {}", known.join(", "));
    line.refuse(format!("unknown directive `.{directive}`"), suggest(directive, known, &all))
}
