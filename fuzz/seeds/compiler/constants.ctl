use shapes;
/// Café.
const THIRD = 9 / 3 + SIDES % 3 - (0x7F >> 2);
param speed: fixed = 1.5;
input press: bool;
option gentle;
global half: i32;
start { half = 8 / 2; if press && !gentle { half = THIRD << 1; } }
