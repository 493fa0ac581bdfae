entity { x: fixed }

global total: i32;
event noted(slot: i32, twice: i32);

extern fn meddle(amount: i32) -> i32;

export fn double(amount: i32) -> i32 { 2 * amount }

start { assert(total == 1, "`before_start` comes first"); }

controller Meddler {
    state Meddling { total += meddle(total); }
}
