// Most embers go out at once, and the rest glow for a minute.
pool 16;
start { let _ = spawn(Fire); }
controller Fire { state Burn { let _ = spawn(Ember); } }
controller Ember { state Glow { if random(2) == 0 { wait 3; } else { wait 3600; } release(self); } }
