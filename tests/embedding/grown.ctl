// `young.ctl` with something more of every sort, longer arrays, and everything in another order.

entity { shield: i16, marks: [u8; 4], trail: [i32; 2], x: i32 }
alias place_x = x;
alias sort = kind;

option hard;
param steps: [i32; 3] = [1, 2, 30];
param lives: u8 = 3;
global total: i32;
global history: [i32; 3];
input jump: bool;
input push: i32;

event jumped(height: i32);
event marked(mark: u8);
event moved(x: i32);

extern fn mark(body: ref, index: u8);
extern fn bounce();
extern fn advance(body: ref) -> i32;

export fn double(value: i32) -> i32;
export fn reset();
export fn place(x: i32);

// The constants of an image are joined to these, and must not hide them.
enum Kind: u8 { Light = 7 }
