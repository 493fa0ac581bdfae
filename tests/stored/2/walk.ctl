// A declared script format over data that is supplied.
data Rom at 0x8000;
enum Gait: u8 { WALK, RUN }
global x: i32;
global walk: Walk;

script Walk in Rom max 9 {
    thread walk;
    entries (count: u8, starts: [entry u16; count]) at 0x8000;
    op 1 step(gait: u8 as Gait, by: i8) { x += by * (gait + 1); }
    op 2 rest(frames: u8) { yield for frames; }
    op 3 goto(to: jump u16) { jump to; }
}

start {
    Walk.start(Rom.u16(0x8001));
    let _ = spawn(Walker);
}

controller Walker {
    state Walking { let _ = Walk.run(); }
}
