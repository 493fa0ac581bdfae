//! The Lua that this executable links, which `flavour` describes.
//! Entities are array tables, and calls in both directions use Lua's C interface.

#![expect(unsafe_code, reason = "mlua's safe calls are much slower, and would flatter us")]

use std::cell::Cell;
use std::ffi::c_int;
use std::time::Duration;

use anyhow::{Result, bail};
use mlua::ffi::{self, lua_State};
use mlua::{Function, IntoLua, Lua, Value};

use super::flavour;
use crate::engine::{Engine, Entry, Sample, time_frames};
use crate::host::{ENTITY_COUNT, Host, Inputs};
use crate::shots;
use crate::workload::Workload;

/// Where the frame loop finds its arguments on Lua's stack.
const UPDATE_INDEX: c_int = 1;
const ENTITIES_INDEX: c_int = 2;

thread_local! {
    /// A C function captures nothing, and this is cheaper for it to reach than an upvalue.
    static HOST: Cell<Host> = const { Cell::new(Host::new()) };
}

pub struct LinkedLua;

impl Engine for LinkedLua {
    fn name(&self) -> &'static str {
        flavour::NAME
    }

    fn entries(&self) -> &'static [Entry] {
        &Entry::ALL
    }

    fn run(&self, workload: Workload, entry: Entry, frames: u32) -> Result<Sample> {
        HOST.set(Host::new());
        let lua = Lua::new();
        lua.load(flavour::PRELUDE).exec()?;
        define_intrinsics(&lua)?;
        let source = entry.adapt(&flavour::program(workload), "-- batched");
        let update: Function =
            lua.load(source).set_name(format!("@{}.lua", workload.name())).call(())?;
        let entities = lua.create_sequence_from(workload.starting_entities())?;

        let time = run_frames(&lua, &update, &entities, entry, frames)?;

        let entities: Vec<Vec<i32>> = entities.sequence_values().collect::<mlua::Result<_>>()?;
        Ok(Sample { time, checksum: HOST.get().checksum(entities) })
    }
}

pub fn run_frames(
    lua: &Lua,
    update: &Function,
    entities: impl IntoLua,
    entry: Entry,
    frames: u32,
) -> Result<Duration> {
    let mut time = Ok(Duration::ZERO);
    // SAFETY: `exec_raw` puts its arguments at `UPDATE_INDEX` and `ENTITIES_INDEX` of a fresh C
    // frame, which has 20 free slots; we use four. Only the protected call can raise an error,
    // so no jump crosses Rust code.
    let (_, _, error): (Function, Value, Option<String>) = unsafe {
        lua.exec_raw((update, entities), |state| {
            time = time_frames(frames, |inputs| match entry {
                Entry::Each => (1..=ENTITY_COUNT as c_int).try_for_each(|index| {
                    ffi::lua_pushvalue(state, UPDATE_INDEX);
                    flavour::raw_get(state, ENTITIES_INDEX, index as _);
                    call_update(state, inputs)
                }),
                Entry::Batched => {
                    ffi::lua_pushvalue(state, UPDATE_INDEX);
                    ffi::lua_pushvalue(state, ENTITIES_INDEX);
                    call_update(state, inputs)
                }
            });
        })?
    };
    match error {
        Some(message) => bail!(message),
        None => time,
    }
}

/// Finishes a call to the update function. If it fails, Lua's message stays on the stack.
///
/// # Safety
/// The function and its first argument must be on top of the stack, with room for two more.
unsafe fn call_update(state: *mut lua_State, Inputs { px, py }: Inputs) -> Result<()> {
    // SAFETY: the caller has prepared the stack.
    let status = unsafe {
        ffi::lua_pushinteger(state, px.into());
        ffi::lua_pushinteger(state, py.into());
        ffi::lua_pcall(state, 3, 0, 0)
    };
    if status != ffi::LUA_OK {
        bail!("Lua failed with status {status}");
    }
    Ok(())
}

/// Makes a C function of a closure that captures nothing.
macro_rules! c_function {
    ($intrinsic:expr) => {{
        unsafe extern "C-unwind" fn function(state: *mut lua_State) -> c_int {
            let intrinsic = $intrinsic;
            // SAFETY: only Lua calls this, with its own state.
            unsafe { answer(state, intrinsic) }
        }
        function
    }};
}

fn define_intrinsics(lua: &Lua) -> Result<()> {
    let intrinsics: [(&str, ffi::lua_CFunction); 10] = [
        ("rand", c_function!(|[]: [i32; 0]| Some(with_host(Host::rand)))),
        ("ground", c_function!(|[x]: [i32; 1]| Some(Host::ground(x)))),
        ("probe", c_function!(|[x, y]: [i32; 2]| Some(Host::probe(x, y)))),
        (
            "damage",
            c_function!(|[target, amount]: [i32; 2]| effect(|host| host.damage(target, amount))),
        ),
        ("try_move", c_function!(|[x, y]: [i32; 2]| Some(shots::try_move(x, y).into()))),
        ("vertical_step", c_function!(|[z, vz]: [i32; 2]| Some(shots::vertical_step(z, vz)))),
        (
            "play",
            c_function!(
                |[animation, period]: [i32; 2]| effect(|host| host.play(animation, period))
            ),
        ),
        (
            "blast",
            c_function!(|[x, y, reach, amount]: [i32; 4]| effect(
                |host| host.blast(x, y, reach, amount)
            )),
        ),
        (
            "show_particle",
            c_function!(|[number, x, y, z]: [i32; 4]| effect(
                |host| host.show_particle(number, x, y, z)
            )),
        ),
        ("remove", c_function!(|[]: [i32; 0]| Some(with_host(Host::remove)))),
    ];
    for (name, intrinsic) in intrinsics {
        // SAFETY: each one keeps to the protocol of a C function, and raises no error.
        lua.globals().set(name, unsafe { lua.create_c_function(intrinsic) }?)?;
    }
    Ok(())
}

/// Gives `intrinsic` a C function's integer arguments, pushes its result and counts the results.
///
/// # Safety
/// `state` must be that of a running C function.
unsafe fn answer<const ARGUMENTS: usize>(
    state: *mut lua_State,
    intrinsic: impl FnOnce([i32; ARGUMENTS]) -> Option<i32>,
) -> c_int {
    // SAFETY: a C function may read its first 20 stack slots; an empty one reads as zero.
    let argument = |index: usize| unsafe { flavour::to_integer(state, index as c_int + 1) } as i32;
    let Some(result) = intrinsic(std::array::from_fn(argument)) else { return 0 };
    // SAFETY: a C function starts with 20 free slots.
    unsafe { ffi::lua_pushinteger(state, result.into()) };
    1
}

/// Runs an intrinsic that has no result.
fn effect(action: impl FnOnce(&mut Host)) -> Option<i32> {
    with_host(action);
    None
}

pub fn with_host<T>(action: impl FnOnce(&mut Host) -> T) -> T {
    let mut host = HOST.get();
    let result = action(&mut host);
    HOST.set(host);
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_error_keeps_its_message() {
        let lua = Lua::new();
        let update = lua.load("error('out of ammunition')").into_function().unwrap();
        let entities = lua.create_sequence_from(Workload::Tick.starting_entities()).unwrap();
        for entry in Entry::ALL {
            let error = run_frames(&lua, &update, &entities, entry, 1).unwrap_err();
            assert!(error.to_string().ends_with("out of ammunition"), "{error}");
        }
    }
}
