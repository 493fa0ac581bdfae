// Names that Rust, or the generated module, has a use for.
global machine: i32;

export fn impl(unsafe: i32) -> i32 { machine += unsafe; return machine; }
export fn add(this: i32) { machine -= this; }

controller Native { state TABLES { machine += 1; } }
controller Na_tive { state SHAPE { machine *= 3; } }

start {
    let _ = spawn(Native);
    let _ = spawn(Na_tive);
}
