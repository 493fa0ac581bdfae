// Names and comments that Rust would trip over.

flags Event: i8 { a = 1, A = 2, _1 = -128 }
flags Option: u32 { TOP = 0x8000_0000 }
flags Unused: u8 {}
enum Self: u8 { type, Self }
enum Word: i16 { Low = -1 }
const INTERFACE: i32 = 1;
const interface: i32 = 2;
const _1: ref = none;

entity {
    /// An example is not Rust:
    /// ```
    /// wait 3;
    /// ```
    ///     nor is this, and [this] is no link. */ <b>
    type: u8,
    id: u8, slot: u8, get: u8, array: [u8; 2], into: u8, position: u8,
    x: u8, set_x: u8, X: u8, _2: u8, crate: Event,
}

global pool: u8;
global seed: u8;
global totals: Option;
input loop: u8;

event decode(context: u8, event: u8, Self: u8, type: u8, type_: u8);
event Decode;
event Some;

extern fn move(context: u8, host: u8, result: u8) -> u8;
extern fn clone() -> (u8, u8);

export fn dispatch(game: u8, frame: u8, results: u8) -> u8 {
    return game * 100 + frame * 10 + results;
}
export fn runtime();
