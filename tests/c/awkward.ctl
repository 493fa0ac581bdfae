// Names and comments that C, C++ or the header itself has a use for.

/// Ends */ a comment, opens /* one, and splices a line \
/// with a trigraph ??/
entity { int: i8, engine: fixed, value: [[u8; 3]; 2], body: Class, t: u32, target: ref, NULL: bool, null: i16 }
alias errno = int;

flags Class: u32 { INT = 1, TOP = 0x8000_0000 }
enum Sound: i8 { LOW = -128, HIGH = 127 }
const LEAST: i32 = -2147483648;
const MOST: u32 = 0xFFFF_FFFF;
const HALF: fixed = -0.5;
const STEPS = [[1, 2], [3, -4]];
const BINDINGS_TAG = 7;
const _ok = true;

global t: u32;
global bindings: [i16; 2];
global fixed: fixed;
input new: bool;
param user: u8 = 3;

event delete(this: ref, values: Class, user: fixed, event: u8, count: u8, listener: i8);
event user_();
event int32_t(size_t: u8, awkward_class: Class, camwheel_ref: ref, _: u8, __: ref);

/// /*/
extern fn get_int(linux: u8, result0: Sound, engine: Class) -> (i16, bool);
extern fn listen();
extern fn hear(NULL: i8, EOF: i8) -> Class;

export fn template(result: u8, bool: bool) -> (u8, fixed) { (result + 1, HALF) }
export fn unsigned() {
    let (sum, is_top) = get_int(2, Sound.LOW, Class.TOP);
    bindings[1] = sum;
    listen();
    if is_top { emit delete(none, hear(-1, 1), HALF, 1, 2, -3); }
}

controller Static = 3 | 4 {
    state Void = 5 {}
    state _ {}
}
