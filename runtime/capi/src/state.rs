//! Names, variables and the pool.

use core::ffi::{c_char, c_int};

use camwheel_runtime::{Context, Entity, Field, Global, Ref, Symbol, SymbolClass, ValueType};
use camwheel_vm::{KIND_FIELD, STATE_FIELD};

use crate::{
    handle::{Handle, attempt, store},
    text,
};

const BUILT_IN: [Symbol<'_>; 2] = [
    Symbol::variable(SymbolClass::Field, KIND_FIELD as u16, "kind", "", ValueType::U16, 1),
    Symbol::variable(SymbolClass::Field, STATE_FIELD as u16, "state", "", ValueType::U8, 1),
];

/// C may have made it up, so nothing in it is trusted.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Item {
    pub index: u16,
    words: u16,
    pub what: u8,
    value_type: u8,
}

enum Place {
    Field(Entity<'static>, u8),
    Global(Global<i32>),
}

impl Handle {
    fn place(&self, variable: Item, entity: i32, element: usize) -> Option<Place> {
        let shape = self.program.image().shape;
        let word = usize::from(variable.index).saturating_add(element);
        match SymbolClass::from_byte(variable.what) {
            _ if element >= usize::from(variable.words) => {
                self.refuse(format_args!("that item has no element {element}"))
            }
            Some(SymbolClass::Field)
                if (usize::from(KIND_FIELD)..shape.slot_words.into()).contains(&word) =>
            {
                Some(Place::Field(
                    self.accept(self.world.pool().entity(Ref::from_word(entity)))?,
                    word as u8,
                ))
            }
            Some(SymbolClass::Global) if word < usize::from(shape.global_words) => {
                Some(Place::Global(Global::at(word as u16)))
            }
            _ => self.refuse("that item is not a variable of this program"),
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_find(
    handle: Option<&Handle>,
    what: c_int,
    name: *const c_char,
    item: *mut Item,
) -> bool {
    // SAFETY: the caller's promise.
    let name = unsafe { text::string(name) }.unwrap_or_default();
    let class = |symbol: &Symbol<'_>| {
        if symbol.class.is_global() { SymbolClass::Global } else { symbol.class }
    };
    attempt(handle, |handle| {
        let mut symbols = handle.program.image().symbols().chain(BUILT_IN);
        let found = symbols.find(|symbol| class(symbol) as c_int == what && symbol.name == name);
        let symbol = found.or_else(|| {
            handle.refuse(format_args!("the program has no `{}` of that sort", name.escape_ascii()))
        })?;
        // SAFETY: the same.
        unsafe {
            store(
                item,
                Item {
                    index: symbol.index,
                    words: symbol.words,
                    what: class(&symbol) as u8,
                    value_type: symbol.value_type as u8,
                },
            )
        };
        Some(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn camwheel_get(
    handle: Option<&Handle>,
    variable: Item,
    entity: i32,
    element: usize,
    value: *mut i32,
) -> bool {
    attempt(handle, |handle| {
        let word = match handle.place(variable, entity, element)? {
            Place::Field(entity, STATE_FIELD) => entity.state().into(),
            Place::Field(entity, field) => entity.get(Field::at(field)),
            Place::Global(global) => handle.world.get(global),
        };
        // SAFETY: the caller's promise.
        unsafe { store(value, word) };
        Some(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_set(
    handle: Option<&Handle>,
    variable: Item,
    entity: i32,
    element: usize,
    value: i32,
) -> bool {
    attempt(handle, |handle| {
        let place = handle.place(variable, entity, element)?;
        let fits = |value_type: ValueType| match value_type {
            ValueType::Ref => {
                value == 0 || handle.world.pool().entity(Ref::from_word(value)).is_ok()
            }
            _ => value_type.wrap(value) == value,
        };
        if !ValueType::from_byte(variable.value_type).is_some_and(fits) {
            return handle.refuse(format_args!("{value} is outside the variable's type"));
        }
        match place {
            Place::Field(entity, KIND_FIELD) => entity.set_kind(value as u16),
            Place::Field(entity, STATE_FIELD) => entity.set_state(value as u8),
            Place::Field(entity, field) => entity.set(Field::at(field), value),
            Place::Global(global) => handle.world.set(global, value),
        }
        Some(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_live(handle: Option<&Handle>, position: usize) -> i32 {
    handle
        .and_then(|handle| handle.world.pool().at_position(position.try_into().ok()?))
        .map_or(Ref::NONE, Entity::id)
        .to_word()
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_self(handle: Option<&Handle>) -> i32 {
    let playing = handle.filter(|handle| handle.engine.try_borrow().is_err());
    playing.map_or(Ref::NONE, |handle| handle.world.this()).to_word()
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_is_alive(handle: Option<&Handle>, entity: i32) -> bool {
    handle.is_some_and(|handle| handle.world.pool().is_alive(Ref::from_word(entity)))
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_spawn(handle: Option<&Handle>, kind: u16) -> i32 {
    handle
        .and_then(|handle| Context::new(&handle.world, &mut ()).spawn(kind).map(Entity::id))
        .unwrap_or(Ref::NONE)
        .to_word()
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_release(handle: Option<&Handle>, entity: i32) -> bool {
    attempt(handle, |handle| {
        handle.accept(Context::new(&handle.world, &mut ()).release(Ref::from_word(entity)))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_frame(handle: Option<&Handle>) -> u32 {
    handle.map_or(0, |handle| handle.world.frame())
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_set_seed(handle: Option<&Handle>, seed: u32) {
    if let Some(handle) = handle {
        handle.world.set_seed(seed);
    }
}
