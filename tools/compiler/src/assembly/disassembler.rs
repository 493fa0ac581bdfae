//! Image to text.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use camwheel_vm::image::{Entry, Image, Routine, SymbolClass};
use camwheel_vm::instruction::{Instruction, Opcode, Operand};
use camwheel_vm::{DataRecord, Program};

use super::bytes;
use super::declarations::Declarations;
use super::line::json;
use super::names::{Names, Space, spell_name};
use super::operands::{self, Position};
use super::pools;
use crate::debug::{DebugData, LineChange};
use crate::limits::MAX_NAME_LENGTH;
use crate::object::OwnedSymbol;
use crate::pools::Pools;
use crate::text::counted;

const WORDS_IN_A_LINE: usize = 12;
const DATA_WORDS_IN_A_LINE: usize = 16;
/// Characters of a source line that a comment shows.
const EXCERPT_LENGTH: usize = 120;

/// Text that [`assemble`](crate::assemble) turns back into the image that the compiler or the assembler made.
pub fn disassemble(program: &Program<'_>) -> String {
    let image = program.image();
    let readable = DebugData::of(image);
    let no_data = DebugData::default();
    let debug = readable.as_ref().unwrap_or(&no_data);
    let mut listing = Listing {
        image,
        debug,
        source_lines: debug.files.iter().map(|file| file.text.lines().collect()).collect(),
        state_names: debug.states.iter().map(|state| (state.start.into(), &*state.name)).collect(),
        entries: BTreeMap::new(),
        names: Names::built_in(),
        lines: Vec::new(),
    };
    for entry in image.entries() {
        listing.entries.entry(entry.start.0).or_default().push(entry);
    }
    listing.declarations(program);
    listing.initial_globals();
    listing.tables();
    let ends = image.routines().skip(1).map(|next| next.start.0.into()).chain([image.code.len()]);
    for (index, (routine, end)) in image.routines().zip(ends).enumerate() {
        listing.heading(index, routine);
        listing.code(routine.start.0.into()..end);
    }
    if readable.is_err() {
        listing.paragraph("// The image's debug data is damaged, and is left out.");
    } else if *debug != no_data {
        listing.paragraph(
            "// For tools. It counts instructions, so delete it if you add or remove any.",
        );
        let data = serde_json::to_value(debug).expect("plain data serialises");
        listing.lines.push(format!(".debug {}", json(data)));
    }
    listing.lines.join("\n") + "\n"
}

type SpellRow = fn(&[[u8; 4]]) -> String;

struct Listing<'a> {
    image: &'a Image<'a>,
    debug: &'a DebugData,
    source_lines: Vec<Vec<&'a str>>,
    /// By first instruction.
    state_names: BTreeMap<usize, &'a str>,
    /// By first instruction.
    entries: BTreeMap<u16, Vec<Entry>>,
    names: Names,
    lines: Vec<String>,
}

impl Listing<'_> {
    fn paragraph(&mut self, first_line: impl Into<String>) {
        self.lines.extend([String::new(), first_line.into()]);
    }

    fn declarations(&mut self, program: &Program<'_>) {
        let shape = self.image.shape;
        self.lines.push(format!(
            "// {} instructions. A frame runs at most {}.",
            self.image.code.len(),
            program.frame_instructions()
        ));
        self.paragraph(format!(".pool {}", shape.capacity));
        self.lines.push(match shape.version {
            1 => ".version 1".to_owned(),
            _ => format!(".schedule {}", shape.schedule.name()),
        });
        self.lines.push(format!(".registers {}", shape.registers));
        self.lines.extend((shape.lists > 0).then(|| format!(".lists {}", shape.lists)));
        let mut symbols: Vec<_> = self.image.symbols().collect();
        symbols.sort_by_key(|symbol| (Space::of_class(symbol.class), symbol.index));
        let (mut declarations, mut space) = (Declarations::new(), None);
        for symbol in symbols {
            let signature = symbol.signature().to_owned();
            let item = OwnedSymbol::item(symbol.class, symbol.index, symbol.name(), signature);
            let symbol = OwnedSymbol {
                value_type: symbol.value_type,
                words: symbol.words,
                first_bit: symbol.first_bit,
                ..item
            };
            if space.replace(Space::of_class(symbol.class)) != space {
                self.lines.push(String::new());
            }
            self.lines.push(declarations.spell(&symbol));
            declarations.add(symbol);
        }
        for (directive, words, class) in [
            ("slot_words", shape.slot_words, SymbolClass::OwnField),
            ("global_words", shape.global_words, SymbolClass::Global),
        ] {
            if usize::from(words) > declarations.end(class) {
                self.paragraph(format!(".{directive} {words}    // some have no name"));
            }
        }
        self.names = declarations.names;
        if !self.image.pools.is_empty() {
            self.lines.push(String::new());
            self.lines.extend(pools::spell(&Pools::of(&self.image.pool_table()), &self.names));
        }
    }

    fn initial_globals(&mut self) {
        let words = self.image.initial_globals;
        self.lines.extend((!words.is_empty()).then(String::new));
        let mut first = 0;
        while first < words.len() {
            let covering = self.names.covering(Space::GLOBAL, first);
            let length = covering.map_or(1, |(_, element, size)| size - element);
            let end = words.len().min(first + length.min(WORDS_IN_A_LINE));
            // The last is written even if it is zero, for the section's length.
            if end == words.len() || words[first..end].iter().any(|word| *word != [0; 4]) {
                let name = operands::spell_global(first, &self.names);
                self.lines.push(format!(".initial {name} = {}", spell_words(&words[first..end])));
            }
            first = end;
        }
    }

    /// Cuts the tables wherever an instruction or a `data` points into them.
    fn tables(&mut self) {
        let words = self.image.tables;
        let mut cuts = BTreeSet::from([0, words.len()]);
        for (_, instruction, opcode) in instructions(self.image, 0..self.image.code.len()) {
            cuts.extend(
                opcode.has(Operand::Table).then(|| instruction.get(Operand::Table) as usize),
            );
        }
        let (mut records, mut contents) = (BTreeMap::new(), BTreeMap::new());
        for symbol in self.image.symbols().filter(|symbol| symbol.class == SymbolClass::Data) {
            let Some(record) = DataRecord::at(words, symbol.index.into()) else { continue };
            records.insert(usize::from(symbol.index), symbol.name());
            if record.bytes(words, &[]).is_some_and(|bytes| !bytes.is_empty()) {
                contents.insert(record.source as usize, format!("{}_bytes", symbol.name()));
            }
        }
        cuts.extend(records.keys().chain(contents.keys()));
        for (&first, &end) in cuts.iter().zip(cuts.iter().skip(1)) {
            let (directive, width, spell): (_, _, SpellRow) = if contents.contains_key(&first) {
                ("bytes", DATA_WORDS_IN_A_LINE, bytes::spell)
            } else {
                ("table", WORDS_IN_A_LINE, spell_words)
            };
            let wanted = records.get(&first).copied().or(contents.get(&first).map(String::as_str));
            let name = self.give_name(Space::Table, wanted, "table", first);
            let mut rows = words[first..end].chunks(width).map(spell);
            self.paragraph(format!(".{directive} {name} = {}", rows.next().unwrap_or_default()));
            self.lines.extend(rows.map(|row| format!(".{directive} {row}")));
        }
    }

    /// Names `value` as `wanted` if that is usable and free, and otherwise by a stem and its number.
    fn give_name(
        &mut self,
        space: Space,
        wanted: Option<&str>,
        stem: &str,
        value: usize,
    ) -> String {
        let mut name = match wanted.filter(|name| name.len() < MAX_NAME_LENGTH / 2) {
            Some(name) if self.names.value(space, name).is_none() => name.to_owned(),
            _ => format!("{stem}_{value}"),
        };
        while !self.names.define(space, &name, value, 1) {
            name.push('_');
        }
        spell_name(&name)
    }

    fn heading(&mut self, index: usize, routine: Routine) {
        let entries = self.entries.remove(&routine.start.0).unwrap_or_default();
        let entered_as =
            entries.first().and_then(|entry| match Space::of_occasion(entry.occasion) {
                Some(space) => Some(self.names.covering(space, entry.key.into())?.0),
                None => Some(entry.occasion.name()),
            });
        let wanted = self.debug.routines.get(index).map(String::as_str).or(entered_as);
        let directive = if routine.is_function { "function" } else { "routine" };
        let (wanted, start) = (wanted.map(str::to_owned), routine.start.0.into());
        let name = self.give_name(Space::Routine, wanted.as_deref(), directive, start);
        self.paragraph(format!(
            "// At most {} and {}.",
            counted(routine.cost.instructions, "instruction"),
            counted(routine.cost.intrinsic_calls, "intrinsic call"),
        ));
        self.lines.push(format!(".{directive} {name} {}", operands::spell_control(routine.link)));
        for entry in entries {
            let key = Space::of_occasion(entry.occasion)
                .map(|space| format!(" {}", self.names.spell_or_number(space, entry.key.into())));
            self.lines.push(format!(".entry {}{}", entry.occasion.name(), key.unwrap_or_default()));
        }
    }

    fn code(&mut self, range: Range<usize>) {
        let (routine, labels) = (range.start, self.labels(range.clone()));
        for (at, instruction, opcode) in instructions(self.image, range) {
            self.lines.extend(labels.get(&at).map(|label| format!("{label}:")));
            self.lines.extend(self.source_comment(at));
            let spell = |&operand| {
                operands::spell(instruction, operand, Position { routine, at }, &self.names)
            };
            let operands: Vec<_> = opcode.operands().iter().map(spell).collect();
            let line = format!("{at:>7}  {:<23} {}", opcode.mnemonic(), operands.join(", "));
            self.lines.push(line.trim_end().to_owned());
        }
    }

    /// Names every instruction that is jumped to or begins a state.
    fn labels(&mut self, range: Range<usize>) -> BTreeMap<usize, String> {
        let mut stems: BTreeMap<_, _> =
            self.state_names.range(range.clone()).map(|(&at, _)| (at, "state")).collect();
        for (at, instruction, opcode) in instructions(self.image, range.clone()) {
            for &operand in opcode.operands() {
                match operands::destination(instruction, operand, at) {
                    Some(head) if head <= at => _ = stems.insert(head, "loop"),
                    Some(target) => _ = stems.entry(target).or_insert("at"),
                    None => {}
                }
            }
        }
        let name = |(at, stem)| {
            let is_plain = |name: &&str| spell_name(name) == *name;
            let wanted = self.state_names.get(&at).copied().filter(is_plain);
            (at, self.give_name(Space::Label(range.start), wanted, stem, at))
        };
        stems.into_iter().map(name).collect()
    }

    /// The source line that begins at an instruction.
    fn source_comment(&self, at: usize) -> Option<String> {
        let changes = &self.debug.lines;
        let so_far = changes.partition_point(|change| usize::from(change.0) <= at);
        let &LineChange(_, file, number) =
            changes[..so_far].last().filter(|change| usize::from(change.0) == at)?;
        let text = self.source_lines.get(file as usize)?.get(number.checked_sub(1)? as usize)?;
        let name = self.debug.files[file as usize].name.rsplit(['/', '\\']).next()?;
        Some(format!("         // {}:{number}: {}", excerpt(name), excerpt(text)))
    }
}

fn instructions<'a>(
    image: &Image<'a>,
    range: Range<usize>,
) -> impl Iterator<Item = (usize, Instruction, Opcode)> + use<'a> {
    let code = image.code;
    range.filter_map(move |at| Some((at, Instruction(code[at]), Instruction(code[at]).opcode()?)))
}

fn spell_words(words: &[[u8; 4]]) -> String {
    let spelt: Vec<_> = words.iter().map(|&word| i32::from_le_bytes(word).to_string()).collect();
    spelt.join(", ")
}

/// Text that stays inside a comment.
fn excerpt(text: &str) -> String {
    let harmless = |character: char| if character.is_control() { ' ' } else { character };
    text.trim().chars().take(EXCERPT_LENGTH).map(harmless).collect()
}
