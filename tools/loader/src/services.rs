//! The functions that a library calls, and what its `draw` and `report` give through them.

use std::ffi::{c_char, c_void};

use camwheel_abi::{self as abi, text};
use camwheel_lab::kit::{Colour, Scenery};
use serde_json::{Map, Value};

use crate::game::Guest;

/// The most tiles in a map.
const MOST_TILES: usize = 1 << 20;

#[repr(C)]
pub struct Services([*const c_void; 25]);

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
    y_points_down as _,
    tiles as _,
    wall as _,
    block as _,
    row as _,
    number as _,
    words as _,
]);

/// What `draw` or `report` has given.
#[derive(Default)]
pub struct Sheet {
    pub scenery: Scenery,
    /// Each row's table, and its cells by column.
    pub rows: Vec<(String, Map<String, Value>)>,
}

/// A mistake fails the hook, since few will test what these functions return.
fn write(guest: &Guest, action: impl FnOnce(&mut Sheet) -> Result<(), &'static str>) -> bool {
    let written = match guest.sheet.borrow_mut().as_mut() {
        Some(sheet) => action(sheet),
        None => Err("only the hooks of `camwheel_game` can draw or report"),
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

fn draw(guest: &Guest, shape: impl FnOnce(&mut Scenery)) -> bool {
    write(guest, |sheet| {
        shape(&mut sheet.scenery);
        Ok(())
    })
}

extern "C" fn y_points_down(guest: &Guest) -> bool {
    draw(guest, Scenery::y_points_down)
}

unsafe extern "C" fn tiles(
    guest: &Guest,
    first: *const c_void,
    columns: u16,
    rows: u16,
    size: f32,
) -> bool {
    write(guest, |sheet| {
        let count = usize::from(columns) * usize::from(rows);
        if first.is_null() || !(1..=MOST_TILES).contains(&count) {
            return Err("a map has 1 to 1,048,576 tiles");
        }
        // SAFETY: the caller's promise.
        let tiles = unsafe { text::bytes(first, count) };
        sheet.scenery.tiles(columns, size, tiles.iter().map(|&tile| tile.into()));
        Ok(())
    })
}

extern "C" fn wall(guest: &Guest, from_x: f32, from_y: f32, to_x: f32, to_y: f32) -> bool {
    draw(guest, |scenery| scenery.wall([from_x, from_y], [to_x, to_y]))
}

extern "C" fn block(
    guest: &Guest,
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    rgb: u32,
) -> bool {
    draw(guest, |scenery| scenery.block([from_x, from_y], [to_x, to_y], Colour::rgb(rgb)))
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
