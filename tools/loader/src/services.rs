//! The functions that a library calls, and what its `draw` and `report` give through them.

use std::ffi::{c_char, c_void};

use camwheel_abi::{self as abi, text};
use serde_json::{Map, Value};

use crate::game::Guest;

/// The most tiles in a map.
const MOST_TILES: usize = 1 << 20;

#[repr(C)]
pub struct Services([*const c_void; 23]);

// SAFETY: they are the addresses of functions.
unsafe impl Sync for Services {}

/// In the order of `CAMWHEEL_SERVICES`.
pub static SERVICES: Services = Services([
    abi::camwheel_error as _,
    abi::camwheel_find as _,
    abi::camwheel_bound as _,
    abi::call_from_hook as _,
    abi::camwheel_emit as _,
    abi::camwheel_get as _,
    abi::camwheel_set as _,
    abi::camwheel_live as _,
    abi::camwheel_self as _,
    abi::camwheel_is_alive as _,
    abi::camwheel_slot as _,
    abi::camwheel_spawn as _,
    abi::camwheel_release as _,
    abi::camwheel_frame as _,
    abi::camwheel_random as _,
    abi::camwheel_state as _,
    abi::camwheel_fail as _,
    abi::camwheel_fail_with as _,
    tiles as _,
    wall as _,
    row as _,
    number as _,
    words as _,
]);

/// What `draw` or `report` has given.
#[derive(Default)]
pub struct Sheet {
    pub tiles: Option<Tiles>,
    pub walls: Vec<[f64; 4]>,
    /// Each row's table, and its cells by column.
    pub rows: Vec<(String, Map<String, Value>)>,
}

pub struct Tiles {
    pub tiles: Vec<u8>,
    pub columns: usize,
    pub size: f64,
}

/// A mistake fails the hook, since few will test what these functions return.
fn write(guest: &Guest, action: impl FnOnce(&mut Sheet) -> Result<(), &'static str>) -> bool {
    let written = match guest.sheet.borrow_mut().as_mut() {
        Some(sheet) => action(sheet),
        None => Err("only `draw` and `report` can draw or report"),
    };
    let is_written = guest.handle.accept(written).is_some();
    if !is_written {
        guest.handle.fail_as_refused(None);
    }
    is_written
}

unsafe fn owned(string: *const c_char) -> Result<String, &'static str> {
    // SAFETY: the caller's promise.
    let bytes = unsafe { text::string(string) }.ok_or("a table's text is NULL")?;
    Ok(text::Lossy(bytes).to_string())
}

unsafe extern "C" fn tiles(
    guest: &Guest,
    first: *const c_void,
    columns: usize,
    rows: usize,
    size: f64,
) -> bool {
    write(guest, |sheet| {
        let count = columns.checked_mul(rows).filter(|count| (1..=MOST_TILES).contains(count));
        let count = count.filter(|_| !first.is_null()).ok_or("a map has 1 to 1,048,576 tiles")?;
        if !(size.is_finite() && size > 0.0) {
            return Err("a tile's size must be a positive number");
        }
        // SAFETY: the caller's promise.
        sheet.tiles =
            Some(Tiles { tiles: unsafe { text::bytes(first, count) }.to_vec(), columns, size });
        Ok(())
    })
}

extern "C" fn wall(guest: &Guest, from_x: f64, from_y: f64, to_x: f64, to_y: f64) -> bool {
    write(guest, |sheet| {
        let ends = [from_x, from_y, to_x, to_y];
        if !ends.into_iter().all(f64::is_finite) {
            return Err("a wall's ends must be finite");
        }
        sheet.walls.push(ends);
        Ok(())
    })
}

unsafe extern "C" fn row(guest: &Guest, title: *const c_char) -> bool {
    write(guest, |sheet| {
        // SAFETY: the caller's promise.
        sheet.rows.push((unsafe { owned(title) }?, Map::new()));
        Ok(())
    })
}

unsafe fn cell(guest: &Guest, column: *const c_char, value: Result<Value, &'static str>) -> bool {
    write(guest, |sheet| {
        let (_, cells) =
            sheet.rows.last_mut().ok_or("a cell needs `camwheel_row` to come first")?;
        // SAFETY: the caller's promise.
        cells.insert(unsafe { owned(column) }?, value?);
        Ok(())
    })
}

unsafe extern "C" fn number(guest: &Guest, column: *const c_char, value: f64) -> bool {
    let is_whole = value as i64 as f64 == value;
    // SAFETY: the caller's promise.
    unsafe { cell(guest, column, Ok(if is_whole { (value as i64).into() } else { value.into() })) }
}

unsafe extern "C" fn words(guest: &Guest, column: *const c_char, value: *const c_char) -> bool {
    // SAFETY: the caller's promise.
    unsafe { cell(guest, column, owned(value).map(Value::String)) }
}
