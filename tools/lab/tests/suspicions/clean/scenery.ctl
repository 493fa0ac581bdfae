// Trees at the start, a wall that takes longer than a run to lay, and scorch marks up to a limit.
input fire: bool;
start {
    for i in 0..10 { let _ = spawn(Tree); }
    let _ = spawn(Mason);
    let _ = spawn(Dragon);
}
controller Mason { state Lay { for i in 0..45 { let _ = spawn(Brick); wait 20; } release(self); } }
controller Dragon { state Breathe { if fire && count(Scorch) < 40 { let _ = spawn(Scorch); } } }
controller Tree { state Stand { } }
controller Brick { state Stand { } }
controller Scorch { state Stay { } }
