// Waits for the player, for chance, for a far frame, for the host, for one another, and on purpose for ever.
input code: u32;
option hard;
global stage: u8;
global is_rung: bool;
export fn ring() { is_rung = true; }
start { for kind in 1..=7 { let _ = spawn(kind); } }
controller Lock { state Shut { wait until code == 0x12345678 + frame; stage = 1; wait until false; } }
controller Door { state Shut { wait until stage == 1; stage = 2; release(self); } }
controller Porter { state Doze { wait until !(count(Door) > 0); wait until false; } }
controller Gambler { state Play { wait until random(1000000) == 7; } }
controller Clock { state Tick { wait until frame >= 1000000; } }
controller Butler { state Listen { wait until is_rung; wait until false; } }
controller Extra { state Off { wait until hard; } }
