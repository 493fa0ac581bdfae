global is_sure: bool;
global total: i32;

extern fn ask() -> bool;
export fn put(count: u8, step: i8) { total = count + step; }

start { is_sure = ask(); }
