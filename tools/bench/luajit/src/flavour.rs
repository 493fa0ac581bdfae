//! What is particular to LuaJIT with its JIT off.

// The library's own functions: mlua's, without the underscore, spend time on imitating Lua 5.4.
pub use mlua::ffi::{lua_rawgeti_ as raw_get, lua_tointeger_ as to_integer};

use crate::engine::inline_constants;
use crate::workload::Workload;

pub const NAME: &str = "luajit-off";
/// Runs before the program.
pub const PRELUDE: &str = "jit.off() assert(not jit.status())";

pub fn program(workload: Workload) -> String {
    let program = match workload {
        Workload::Tick => include_str!("../../workloads/tick.lua"),
        Workload::Swarm => include_str!("../../workloads/luajit-off/swarm.lua"),
        Workload::Enemy => include_str!("../../workloads/luajit-off/enemy.lua"),
        Workload::Loop => include_str!("../../workloads/luajit-off/loop.lua"),
        Workload::Projectiles => include_str!("../../workloads/projectiles.lua"),
    };
    // LuaJIT has no `<const>`, and a plain local would cost an upvalue access at each use.
    inline_constants(program, "local ", " <const> = ")
}
