//! Names, variables and the pool.

use core::{
    ffi::{c_char, c_int},
    fmt::Display,
};

use camwheel_runtime::{Entity, Field, Global, Pool, Ref, Symbol, SymbolClass, ValueType, World};
use camwheel_vm::{KIND_FIELD, STATE_FIELD};

use crate::{
    callbacks::Running,
    handle::{Handle, attempt, store},
    item::{Item, class_of, items, locate},
    text,
    types::fits,
};

const NOT_A_VARIABLE: &str = "that item is not a variable of this program";

enum Place<'a> {
    Field(Entity<'a>, u8),
    /// The word, and the bit at which the value begins.
    Packed(Entity<'a>, Field<i32>, u8),
    Global(Global<i32>),
}

impl Handle {
    /// The number of an event or an export.
    pub(crate) fn number_of(&self, item: Item, class: SymbolClass) -> Option<u16> {
        if item.what != class as u8 {
            return self.refuse(format_args!("that item is not an {}", class.name()));
        }
        Some(item.index)
    }

    pub(crate) fn symbol_of(&self, item: Item) -> Option<Symbol<'static>> {
        let found =
            items(&self.program).find(|(_, it)| (it.what, it.index) == (item.what, item.index));
        found.map(|(symbol, _)| symbol).or_else(|| self.refuse("that item is not of this program"))
    }

    pub(crate) fn refuse_use_of<T>(&self, item: Item, reason: impl Display) -> Option<T> {
        self.refuse(format_args!("`{}`: {reason}", self.symbol_of(item)?))
    }

    fn place(&self, variable: Item, entity: i32, element: usize) -> Option<Place<'_>> {
        let shape = self.program.image().shape;
        let word = usize::from(variable.index).saturating_add(element);
        match SymbolClass::from_byte(variable.what) {
            _ if variable.words == 0 => self.refuse("that item is not a variable"),
            // What a generated function passes for an index that is past its own dimension.
            _ if element == usize::MAX => self.refuse_use_of(variable, "an index is out of range"),
            _ if element >= usize::from(variable.words) => {
                self.refuse_use_of(variable, format_args!("it has no element {element}"))
            }
            Some(SymbolClass::Field | SymbolClass::OwnField) => {
                self.field(variable, entity, element)
            }
            Some(SymbolClass::Global) if word < usize::from(shape.global_words) => {
                Some(Place::Global(Global::at(word as u16)))
            }
            _ => self.refuse(NOT_A_VARIABLE),
        }
    }

    fn field(&self, variable: Item, entity: i32, element: usize) -> Option<Place<'_>> {
        let is_own = variable.what == SymbolClass::OwnField as u8;
        let own = self.own_fields.get(usize::from(variable.index)).filter(|_| is_own);
        let position = if is_own { own.map(|own| own.position) } else { Some(variable.index) };
        let (word, bit) = position
            .zip(ValueType::from_byte(variable.value_type))
            .map(|(position, value_type)| locate(position, value_type, element))
            .filter(|(word, _)| {
                (usize::from(KIND_FIELD)..self.program.shape().slot_words.into()).contains(word)
            })
            .or_else(|| self.refuse(NOT_A_VARIABLE))?;
        match word as u8 {
            KIND_FIELD => self.check_unmoved(|attached| attached.moved_kind)?,
            STATE_FIELD => self.check_unmoved(|attached| attached.moved_state)?,
            _ => {}
        }
        match self.world()?.pool().entity(Ref::from_word(entity)) {
            Err(fault) => self.refuse_use_of(variable, fault),
            Ok(entity) if own.is_some_and(|own| !own.is_of(&self.program, entity.kind())) => {
                self.refuse_use_of(variable, format_args!("{entity:?} has no such field"))
            }
            Ok(entity) => Some(match bit {
                Some(bit) => Place::Packed(entity, Field::at(word as u8), bit),
                None => Place::Field(entity, word as u8),
            }),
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
    attempt(handle, |handle| {
        let found = items(&handle.program)
            .find(|(symbol, _)| class_of(symbol) as c_int == what && symbol.name == name);
        let (_, found) = found.or_else(|| {
            handle.refuse(format_args!("the program has no `{}` of that sort", name.escape_ascii()))
        })?;
        // SAFETY: the same.
        unsafe { store(item, found) };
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
        let word =
            match handle.place(variable, entity, element)? {
                Place::Field(entity, STATE_FIELD) => entity.state().into(),
                Place::Field(entity, field) => entity.get(Field::at(field)),
                Place::Packed(entity, word, bit) => ValueType::from_byte(variable.value_type)?
                    .unpack(Some(bit), 0, |_| entity.get(word)),
                Place::Global(global) => handle.world()?.get(global),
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
        let (world, place) = (handle.world()?, handle.place(variable, entity, element)?);
        let holds_it = |value_type| fits(handle.program.shape(), value_type, value);
        if !ValueType::from_byte(variable.value_type).is_some_and(holds_it) {
            return handle.refuse_use_of(variable, format_args!("{value} is outside its type"));
        }
        match place {
            Place::Field(entity, KIND_FIELD) => {
                if let Err(fault) = world.pool().set_kind(entity.id(), value as u16) {
                    return handle.refuse_use_of(variable, fault);
                }
            }
            Place::Field(entity, STATE_FIELD) => entity.set_state(value as u8),
            Place::Field(entity, field) => entity.set(Field::at(field), value),
            Place::Packed(entity, word, bit) => {
                let value_type = ValueType::from_byte(variable.value_type)?;
                entity.set(word, value_type.pack(entity.get(word), bit, value))
            }
            Place::Global(global) => world.set(global, value),
        }
        Some(())
    })
}

fn world_of(handle: Option<&Handle>) -> Option<&World<'_>> {
    handle?.world()
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_live(handle: Option<&Handle>, position: usize) -> i32 {
    world_of(handle)
        .and_then(|world| world.pool().at_position(position.try_into().ok()?))
        .map_or(Ref::NONE, Entity::id)
        .to_word()
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_self(handle: Option<&Handle>) -> i32 {
    let called = handle.filter(|handle| handle.running().is_some_and(Running::has_self));
    world_of(called).map_or(Ref::NONE, World::this).to_word()
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_is_alive(handle: Option<&Handle>, entity: i32) -> bool {
    world_of(handle).is_some_and(|world| world.pool().is_alive(Ref::from_word(entity)))
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_slot(handle: Option<&Handle>, entity: i32) -> i32 {
    let slot = |pool: &Pool<'_>| {
        pool.slot_of(Ref::from_word(entity)).filter(|slot| slot.0 < pool.capacity())
    };
    world_of(handle).and_then(|world| slot(world.pool())).map_or(-1, |slot| slot.0.into())
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_spawn(handle: Option<&Handle>, kind: u16) -> i32 {
    let spawn = |handle: &Handle| {
        if handle.check_unmoved(|attached| attached.moved_kind).is_none() {
            // Or it would pass for a full pool.
            handle.fail_as_refused(None);
            return None;
        }
        handle.in_context(|context| context.spawn(kind).map(Entity::id))?
    };
    handle.and_then(spawn).unwrap_or(Ref::NONE).to_word()
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_release(handle: Option<&Handle>, entity: i32) -> bool {
    attempt(handle, |handle| {
        handle.accept(handle.in_context(|context| context.release(Ref::from_word(entity)))?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_frame(handle: Option<&Handle>) -> u32 {
    world_of(handle).map_or(0, World::frame)
}

#[unsafe(no_mangle)]
pub extern "C" fn camwheel_random(handle: Option<&Handle>, count: i32) -> i32 {
    let draw = |handle: &Handle| {
        let drawn = handle.accept(handle.world()?.random(count));
        if drawn.is_none() {
            handle.fail_as_refused(None);
        }
        drawn
    };
    handle.and_then(draw).unwrap_or(0)
}
