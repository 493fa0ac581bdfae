// An interface with every kind of declaration.

flags Body: u16 { SOLID = 0x01, BURNING = 0x8000 }
enum Weapon: u8 { Colt, RocketLauncher = 7 }

const GRAVITY: fixed = -0.25;
const EVERYTHING: u32 = 0xFFFF_FFFF;
const LOWEST: i8 = -128;
const LOUD: bool = true;
const ABLAZE: Body = Body.SOLID | Body.BURNING;
const DECORATION: u16 = 2;
const MONSTER: u16 = 3;

entity { body: Body, angle: u16, trail: [[i8; 2]; 2], target: ref }
alias heading = angle;

global results: [i32; 8];
input stick: i8;
option hard_mode;
param DAMAGE: [u16; 2] = [60, 90];
param BONUS: i32 = 5;

event tick;
event report(a: bool, b: i8, c: u8, d: i16, e: u16, f: u32, g: fixed, h: Body);

extern fn zero() -> i32;
extern fn one(a: i32) -> i32;
extern fn two(a: i32, b: i32) -> i32;
extern fn three(a: i32, b: i32, c: i32) -> i32;
extern fn four(a: i32, b: i32, c: i32, d: i32) -> i32;
extern fn five(a: i32, b: i32, c: i32, d: i32, e: i32) -> i32;
extern fn six(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32;
extern fn seven(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32, g: i32) -> i32;
extern fn reverse(a: bool, b: i8, c: u8, d: i16, e: u16, f: u32, g: fixed, h: Body)
    -> (Body, fixed, u32, u16, i16, u8, i8, bool);
extern fn ignite();
extern fn refuse(code: i32);

export fn call_each();
export fn echo(a: bool, b: i8, c: u8, d: i16, e: u16, f: u32, g: fixed, h: Body) -> (Body, fixed, i8);
export fn score() -> i32;
export fn fail();
export fn unwritten();
