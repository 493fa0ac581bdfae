//! LuaJIT with its JIT on. A call through Lua's C interface would end a trace, so everything goes through the FFI:
//! the entities are an array of C structs, and the intrinsics are function pointers.

use std::ffi::c_void;

use anyhow::Result;
use mlua::{Function, LightUserData, Lua, Value};

use crate::engine::{Engine, Entry, Sample};
use crate::host::{ENTITY_COUNT, Host};
use crate::lua::{run_frames, with_host};
use crate::shots;
use crate::workload::Workload;

pub struct Jit;

impl Engine for Jit {
    fn name(&self) -> &'static str {
        "luajit-on"
    }

    #[expect(unsafe_code, reason = "the FFI is not among mlua's safe libraries")]
    fn run(&self, workload: Workload, _: Entry, frames: u32) -> Result<Sample> {
        with_host(|host| *host = Host::new());
        let mut words = workload.starting_entities().concat();
        // SAFETY: the programs reach only the `ENTITY_COUNT` structs in `words`, which outlives the state, and call
        // each intrinsic by its own signature.
        let lua = unsafe { Lua::unsafe_new() };
        lua.load("assert(jit.status())").exec()?;
        lua.globals().set("ENTITY_COUNT", ENTITY_COUNT)?;
        define_intrinsics(&lua)?;
        let (update, pointer_type): (Function, String) =
            lua.load(program(workload)).set_name(format!("@{}.lua", workload.name())).call(())?;
        let entities = cast(&lua, &pointer_type, words.as_mut_ptr().cast())?;

        let time = run_frames(&lua, &update, entities, Entry::Batched, frames)?;

        Ok(Sample { time, checksum: with_host(|host| host.checksum([words.iter().copied()])) })
    }
}

/// Each gives its update function, and the C type of a pointer to its entities.
fn program(workload: Workload) -> &'static str {
    match workload {
        Workload::Tick => include_str!("../../workloads/luajit-on/tick.lua"),
        Workload::Swarm => include_str!("../../workloads/luajit-on/swarm.lua"),
        Workload::Enemy => include_str!("../../workloads/luajit-on/enemy.lua"),
        Workload::Loop => include_str!("../../workloads/luajit-on/loop.lua"),
        Workload::Projectiles => include_str!("../../workloads/luajit-on/projectiles.lua"),
    }
}

fn cast(lua: &Lua, c_type: &str, address: *mut c_void) -> Result<Value> {
    Ok(lua.load("return require('ffi').cast(...)").call((c_type, LightUserData(address)))?)
}

/// Makes each a global that holds a C function pointer.
macro_rules! intrinsics {
    ($($name:ident($($argument:ident),*) $(-> $result:ty)? = $body:expr;)*) => {
        fn define_intrinsics(lua: &Lua) -> Result<()> {
            $({
                extern "C" fn function($($argument: i32),*) $(-> $result)? { $body }
                let result = if stringify!($($result)?).is_empty() { "void" } else { "int32_t" };
                let arguments: &[&str] = &[$(concat!("int32_t ", stringify!($argument))),*];
                let c_type = format!("{result} (*)({})", arguments.join(", "));
                lua.globals().set(stringify!($name), cast(lua, &c_type, function as *mut c_void)?)?;
            })*
            Ok(())
        }
    };
}

intrinsics! {
    rand() -> i32 = with_host(Host::rand);
    ground(x) -> i32 = Host::ground(x);
    probe(x, y) -> i32 = Host::probe(x, y);
    damage(target, amount) = with_host(|host| host.damage(target, amount));
    try_move(x, y) -> i32 = shots::try_move(x, y).into();
    vertical_step(z, vz) -> i32 = shots::vertical_step(z, vz);
    play(animation, period) = with_host(|host| host.play(animation, period));
    blast(x, y, reach, amount) = with_host(|host| host.blast(x, y, reach, amount));
    show_particle(number, x, y, z) = with_host(|host| host.show_particle(number, x, y, z));
    remove() -> i32 = with_host(Host::remove);
}
