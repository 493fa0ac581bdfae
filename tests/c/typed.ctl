global is_sure: bool;
global total: i32;
global prey: ref;

extern fn ask() -> bool;
extern fn nearest() -> ref;
export fn hunt(other: ref) { prey = other; }
export fn put(count: u8, step: i8) { total = count + step; }

start { is_sure = ask(); prey = nearest(); }
