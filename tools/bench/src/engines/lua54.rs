//! What is particular to Lua 5.4.

pub use mlua::ffi::{lua_rawgeti as raw_get, lua_tointeger as to_integer};

use crate::workload::Workload;

pub const NAME: &str = "lua54";
/// Runs before the program.
pub const PRELUDE: &str = "";

pub fn program(workload: Workload) -> String {
    let program = match workload {
        Workload::Tick => include_str!("../../workloads/tick.lua"),
        Workload::Swarm => include_str!("../../workloads/swarm.lua"),
        Workload::Enemy => include_str!("../../workloads/enemy.lua"),
        Workload::Loop => include_str!("../../workloads/loop.lua"),
        Workload::Projectiles => include_str!("../../workloads/projectiles.lua"),
    };
    program.to_owned()
}
