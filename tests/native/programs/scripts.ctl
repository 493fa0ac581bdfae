// Every way to read data, at both of its ends, and every problem that a script can meet.
data Low = [0x81, 0x02, 0xF3, 0x04, 0x95];
data Given at 0xFFFFFF00 big_endian;
data Code = [
    0x01, 0x05, 0x02, 0x03, 0x00, // Counts for ever.
    0x04, 0x04, 0x04, // Fills its stack.
    0x05, // Empties it.
    0x03, 0x63, // Jumps outside.
    0x03, 0x0B, // Never yields.
    0x77, 0x01, // Is unknown, and cut short.
];

const STARTS: [u8; 7] = [0, 5, 8, 9, 11, 13, 14];
global total: i32;
global tried: Count;

script Count in Code max 9 {
    thread tried;
    stack [i32; 2];

    op 0x01 add(by: i8) { total += by; }
    op 0x02 rest { yield; }
    op 0x03 goto(to: jump u8) { jump to; }
    op 0x04 keep { push(total); }
    op 0x05 recall { total = pop(); }
}

export fn play() {
    Count.start(STARTS[random(7)]);
    for turn in 0..3 { let _ = Count.run(); }
}

export fn read_held() {
    let at = random(7) - 1;
    total += Low.u8(at) + Low.i8(at) + Low.u16(at) + Low.i16(at + 1) + Low.u24(at) + Low.i24(at) + Low.i32(at);
}

export fn read_given() {
    let at = Given.start + random(len(Given)) as u32;
    total += Given.u8(at) + Given.i16(at) + Given.u24(at) + Given.i24(at + 1) + Given.i32(at);
}
