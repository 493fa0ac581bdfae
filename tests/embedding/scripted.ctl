// A walker whose script the host supplies.
pool 4;

data Rom at 0x8000 big_endian;
data Strides = [1, 2, 0xFE];

global total: i32;

script Walk in Rom max 16 {
    thread self.walk;

    op 0x00 end { exit; }
    op 0x01 step(by: i8) { total += by; }
    op 0x02 rest(frames: u8) { yield for frames; }
    op 0x03 goto(to: jump u16) { jump to; }
    op 0x04 stride(which: u8) { total += Strides.i8(which); }
}

controller Walker {
    fields { walk: Walk }
    state Walking { if !Walk.run() { release(self); } }
}

start {
    let walker = spawn(Walker) else { return; };
    walker.Walk.start(Rom.start);
}
