// An interface that `grown.ctl` is a later release of.

entity { x: i32, marks: [u8; 2] }

input push: i32;
global total: i32;
param steps: [i32; 2] = [1, 2];

event moved(x: i32);
event marked(mark: u8);

extern fn advance(body: ref) -> i32;
extern fn mark(body: ref, index: u8);

export fn place(x: i32);
export fn double(value: i32) -> i32;
