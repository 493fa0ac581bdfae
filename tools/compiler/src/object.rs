//! A program that lacks only its costs: what the code generator and the assembler both make.

use crate::debug::DebugData;
use crate::pools::Pools;
use camwheel_vm::image::{
    CostRecord, Entry, Image, Label, Occasion, Routine, Shape, Symbol, SymbolClass, VERSION,
};
use camwheel_vm::instruction::{Encoded, Instruction, Operand};
use camwheel_vm::verifier::{KnownCosts, MAX_INSTRUCTIONS, measure};
use camwheel_vm::{Budget, CodeIndex, LoadError, Program, ValueType};
use std::collections::{BTreeMap, HashSet};

/// A [`Symbol`] that owns its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OwnedSymbol {
    pub class: SymbolClass,
    pub index: u16,
    pub value_type: ValueType,
    pub words: u16,
    pub first_bit: Option<u8>,
    pub name: String,
    pub signature: String,
}

impl OwnedSymbol {
    /// Anything but a variable.
    pub fn item(class: SymbolClass, index: u16, name: &str, signature: String) -> Self {
        Self {
            class,
            index,
            value_type: ValueType::Bool,
            words: 0,
            first_bit: None,
            name: name.to_owned(),
            signature,
        }
    }

    /// How many indices it takes.
    pub fn words_spanned(&self) -> usize {
        self.borrowed().words_spanned().max(1) as usize
    }

    fn borrowed(&self) -> Symbol<'_> {
        let symbol = Symbol::variable(
            self.class,
            self.index,
            &self.name,
            &self.signature,
            self.value_type,
            self.words,
        );
        Symbol { first_bit: self.first_bit, ..symbol }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub shape: Shape,
    pub pools: Option<Pools>,
    pub code: Vec<Encoded>,
    /// In code order. Their costs are filled in by `link`.
    pub routines: Vec<Routine>,
    pub entries: Vec<Entry>,
    pub tables: Vec<i32>,
    pub initial_globals: Vec<i32>,
    pub symbols: Vec<OwnedSymbol>,
    pub debug: DebugData,
}

impl Object {
    /// Works out the costs, writes the image, and verifies it as a loader will.
    pub fn link(mut self) -> Result<Vec<u8>, LoadError> {
        let tables = words(&self.tables);
        // The costs need this much of the table of pools, which in turn needs them.
        self.shape.totals.pools = self.pools.as_ref().map_or(0, |pools| pools.sizes.len() as u8);
        let costs = Costs::of(&self.code, &tables, &self.routines, self.shape)?;
        self.entries.sort();
        self.symbols.sort_by_key(|symbol| (symbol.class, symbol.index, symbol.first_bit));
        let mut symbols = Vec::new();
        for symbol in self.symbols.iter().map(OwnedSymbol::borrowed) {
            symbols.extend(symbol.encode_header().ok_or(LoadError::BadSymbol)?);
            symbols.extend([symbol.name, symbol.signature].concat());
        }
        let cost_of = |kind| {
            let at = self.entries.binary_search_by_key(&(Occasion::Controller, kind), |entry| {
                (entry.occasion, entry.key)
            });
            let routine = at.ok().and_then(|at| costs.routines.get(&self.entries[at].start));
            routine.map_or(0, |routine| routine.cost.instructions)
        };
        let bytes = write(&Image {
            shape: self.shape,
            pools: &self.pools.as_ref().map(|pools| pools.section(cost_of)).unwrap_or_default(),
            code: &self.code,
            routines: &costs.routines(),
            labels: &costs.labels(),
            entries: &self.entries.iter().map(|entry| entry.encode()).collect::<Vec<_>>(),
            tables: &tables,
            initial_globals: &words(&self.initial_globals),
            symbols: &symbols,
            debug: &self.debug.encode(),
        });
        Program::load(&bytes, &Budget::UNLIMITED)?;
        Ok(bytes)
    }
}

fn words(words: &[i32]) -> Vec<[u8; 4]> {
    words.iter().map(|word| word.to_le_bytes()).collect()
}

/// An image without its debug data.
pub fn strip(program: &Program<'_>) -> Vec<u8> {
    write(&Image { debug: &[], ..*program.image() })
}

/// A program's bounds as they are counted today, in an image that is good for nothing else. Version 1 claims a single
/// instruction for a walk of the pool.
#[doc(hidden)]
pub fn recounted(program: &Program<'_>) -> Result<Vec<u8>, LoadError> {
    let mut image = *program.image();
    image.shape.version = VERSION;
    let costs =
        Costs::of(image.code, image.tables, &Vec::from_iter(image.routines()), image.shape)?;
    Ok(write(&Image { routines: &costs.routines(), labels: &costs.labels(), ..image }))
}

fn write(image: &Image<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    image.write(|piece| bytes.extend_from_slice(piece));
    bytes
}

/// The instructions that some forward jump leads to.
fn jump_targets(code: &[Encoded]) -> HashSet<usize> {
    let instructions = code.iter().copied().map(Instruction).enumerate();
    instructions
        .filter(|(_, instruction)| {
            instruction.opcode().is_some_and(|opcode| opcode.has(Operand::Target))
        })
        .map(|(at, jump)| at + jump.get(Operand::Target) as usize)
        .collect()
}

/// Takes down what the verifier's own pass finds, for the image to claim.
#[derive(Default)]
struct Costs {
    targets: HashSet<usize>,
    labels: BTreeMap<CodeIndex, Label>,
    routines: BTreeMap<CodeIndex, Routine>,
}

impl Costs {
    fn of(
        code: &[Encoded],
        tables: &[[u8; 4]],
        routines: &[Routine],
        shape: Shape,
    ) -> Result<Self, LoadError> {
        if code.len() > MAX_INSTRUCTIONS {
            return Err(LoadError::BadShape);
        }
        let mut costs = Self { targets: jump_targets(code), ..Self::default() };
        let ends = routines.iter().skip(1).map(|next| next.start.0.into()).chain([code.len()]);
        for (&routine, end) in routines.iter().zip(ends) {
            let code = code.get(..end).ok_or(LoadError::BadRoutines)?;
            let cost = measure(code, tables, routine, shape, &mut costs);
            let cost = cost.map_err(|(at, flaw)| LoadError::BadCode(at, flaw))?;
            costs.routines.insert(routine.start, Routine { cost, ..routine });
        }
        Ok(costs)
    }

    fn routines(&self) -> Vec<CostRecord> {
        self.routines.values().map(|routine| routine.encode()).collect()
    }

    fn labels(&self) -> Vec<CostRecord> {
        self.labels.values().map(|label| label.encode()).collect()
    }
}

impl KnownCosts for Costs {
    fn label(&self, at: CodeIndex) -> Option<Label> {
        self.labels.get(&at).copied()
    }

    fn routine(&self, start: CodeIndex) -> Option<Routine> {
        self.routines.get(&start).copied()
    }

    fn settle(&mut self, found: Label) -> bool {
        if self.targets.contains(&found.at.0.into()) {
            self.labels.insert(found.at, found);
        }
        true
    }
}
