//! Finds each word of a case's variables in the compiled program, as a host would: by the image's symbols.

use std::collections::BTreeMap;

use camwheel_runtime::{Entity, Field, Global, Program, Symbol, World};
use camwheel_vm::ValueType;

use crate::generated::print::group_name;
use crate::generated::tree::{self, FIRST_FIELD, Home};
use crate::generated::types::{Group, Shape};

/// Where one value lies.
struct Cell {
    word: u16,
    /// Its first bit and its type, if it shares the word.
    packing: Option<(u32, ValueType)>,
}

/// Every snapshot reads them all, and finding a symbol is slow.
pub struct Cells<'a> {
    source: &'a tree::Program,
    symbols: BTreeMap<&'a str, Symbol<'a>>,
    globals: Vec<Cell>,
    /// Those of a kind with no controller, and then of each controller.
    entities: Vec<Vec<Cell>>,
}

impl<'a> Cells<'a> {
    pub fn new(source: &'a tree::Program, program: &Program<'a>) -> Self {
        let variables = program.image().symbols().filter(|symbol| symbol.words > 0);
        let symbols = variables.map(|symbol| (symbol.name(), symbol)).collect();
        let mut cells = Self { source, symbols, globals: Vec::new(), entities: Vec::new() };
        let stored = source.globals.iter().filter(|global| global.home != Home::Const);
        cells.globals = stored.flat_map(|it| cells.find(&it.name, it.shape(), 0)).collect();
        let controllers = (0..source.controllers.len()).map(Group::Controller);
        for group in [Group::Everyone].into_iter().chain(controllers) {
            let found = source.fields_of(group).skip(FIRST_FIELD).flat_map(|field| {
                let name = match field.owner {
                    Group::Everyone => field.name.clone(),
                    _ => format!("{}.{}", group_name(group), field.name),
                };
                cells.find(&name, field.shape(), 0)
            });
            let found = found.collect();
            cells.entities.push(found);
        }
        cells
    }

    /// A struct is a symbol for each leaf, which has the elements of all the arrays around it. `outer` counts through
    /// the arrays around this part.
    fn find(&self, name: &str, shape: Shape<'_>, outer: usize) -> Vec<Cell> {
        let elements = outer * shape.elements()..(outer + 1) * shape.elements();
        if shape.of.is_struct() {
            let members = |element| shape.of.members().iter().map(move |member| (member, element));
            let parts = elements.flat_map(members);
            return parts
                .flat_map(|(it, element)| {
                    self.find(&format!("{name}.{}", it.name), it.shape, element)
                })
                .collect();
        }
        let Symbol { index, first_bit, value_type, .. } = self.symbol(name);
        let width = first_bit.map_or(u32::BITS, |_| value_type.bits().into());
        let cell = |element| {
            let bit = u32::from(first_bit.unwrap_or(0)) + element as u32 * width;
            let packing = first_bit.map(|_| (bit % u32::BITS, value_type));
            Cell { word: index + (bit / u32::BITS) as u16, packing }
        };
        elements.map(cell).collect()
    }

    fn symbol(&self, name: &str) -> Symbol<'a> {
        *self.symbols.get(name).unwrap_or_else(|| panic!("the image has no symbol for {name}"))
    }

    pub fn global(&self, name: &str) -> Global<i32> {
        Global::at(self.symbol(name).index)
    }

    pub fn of_globals(&self, world: &World<'_>) -> Vec<i32> {
        self.globals.iter().map(|cell| world.get(Global::<i32>::at(cell.word))).collect()
    }

    pub fn of_entity(&self, entity: Entity<'_>) -> Vec<i32> {
        let cells = match self.source.group_of(entity.kind()) {
            Group::Controller(index) => &self.entities[index + 1],
            _ => &self.entities[0],
        };
        let fields = cells.iter().map(|it| it.value(entity.get(Field::<i32>::at(it.word as u8))));
        [entity.kind().into(), entity.state().into()].into_iter().chain(fields).collect()
    }
}

impl Cell {
    fn value(&self, word: i32) -> i32 {
        let Some((first_bit, of)) = self.packing else { return word };
        let spare = u32::BITS - u32::from(of.bits());
        let highest = word << (spare - first_bit);
        match of {
            ValueType::I8 | ValueType::I16 => highest >> spare,
            _ => (highest.cast_unsigned() >> spare).cast_signed(),
        }
    }
}
