//! A program's code, cut into routines, and where each instruction can lead.

use std::collections::BTreeSet;
use std::ops::Range;

use camwheel_vm::instruction::{Instruction, Opcode, Operand};
use camwheel_vm::{DataRecord, Program};

/// The code of a verified program.
pub struct Listing {
    code: Vec<(Opcode, Instruction)>,
    /// In code order, so each comes after all that it calls.
    pub routines: Vec<Routine>,
    /// Whether the program has several pools or a `max`.
    pub is_divided: bool,
    /// Each `data` that the code reads, in order of the word of the tables at which its record lies.
    pub data: Vec<(usize, DataRecord)>,
}

pub struct Routine {
    pub span: Range<usize>,
    pub is_function: bool,
}

impl Listing {
    pub fn of(program: &Program<'_>) -> Self {
        let image = program.image();
        let decode = |&encoded| Some((Instruction(encoded).opcode()?, Instruction(encoded)));
        let ends = image.routines().skip(1).map(|next| next.start.0.into());
        let routines =
            image.routines().zip(ends.chain([image.code.len()])).map(|(routine, end)| Routine {
                span: routine.start.0.into()..end,
                is_function: routine.is_function,
            });
        let code = Vec::from_iter(image.code.iter().map_while(decode));
        let reads = code.iter().filter(|(opcode, _)| *opcode == Opcode::ReadData);
        let words = BTreeSet::from_iter(reads.map(|(_, read)| read.get(Operand::Table) as usize));
        let record = |word| (word, DataRecord::at(image.tables, word).unwrap_or_default());
        Self {
            code,
            data: words.into_iter().map(record).collect(),
            routines: routines.collect(),
            is_divided: image.shape.totals.is_divided(),
        }
    }

    pub fn at(&self, at: usize) -> (Opcode, Instruction) {
        self.code[at]
    }

    /// The routine that an instruction calls, by its position in the list.
    pub fn callee(&self, at: usize) -> Option<usize> {
        let start = self.operand(at, Operand::Routine)?;
        self.routines.binary_search_by_key(&start, |routine| routine.span.start).ok()
    }

    /// The data whose record lies at a word of the tables, and its position in the list.
    pub fn data_at(&self, word: usize) -> (usize, DataRecord) {
        let nth = self.data.partition_point(|&(other, _)| other < word);
        (nth, self.data[nth].1)
    }

    /// Where an instruction can jump forward to. For a switch, that is each case in order.
    pub fn targets(&self, at: usize) -> impl Iterator<Item = usize> {
        let jumps =
            self.operand(at, Operand::Cases).map_or(at..=at, |cases| at + 1..=at + 1 + cases);
        jumps.filter_map(|jump| Some(jump + self.operand(jump, Operand::Target)?))
    }

    /// The first instruction inside the loop that an instruction closes.
    pub fn head(&self, at: usize) -> Option<usize> {
        Some(at - self.operand(at, Operand::Head)?)
    }

    /// Every instruction of the same routine that can follow one.
    pub fn successors(&self, at: usize) -> impl Iterator<Item = usize> {
        let next = self.at(at).0.continues().then_some(at + 1);
        self.targets(at).chain(self.head(at)).chain(next)
    }

    pub fn operand(&self, at: usize, operand: Operand) -> Option<usize> {
        let (opcode, instruction) = self.at(at);
        opcode.has(operand).then(|| instruction.get(operand) as usize)
    }
}
