data D = [1, 4, 0, 2, 1, 7, 0, 3] at 0x10 big_endian;
global threads: [S; 2];
script S in D max 9 {
    thread(n: u8) threads[n];
    header (opcode: u8, size: u8) size size;
    stack [i16; 2];
    stack calls: [u32; 2];
    entries (count: u8, starts: [entry u8 from D.start; count]) at 0x14;
    before { yield until frame > n; }
    op 1 | 2 number(low: opcode[0..1], value: i16 / 2 if low == 1) { push(@value); yield for 2; }
    op 0x80 mask 0xC0 switch(count: u8, cases: [(value: u8, to: jump i8 * 2 from own); count]) {
        for case in cases max 4 { if case.value == peek() { jump case.to; } }
    }
    op 4..8 call(to: call u8, text: [u8; until 0 max 4]) { if text[0] == 1 { call to; } return; }
    op _ end { exit; }
}
start { S.start(0, D.start); S.run(0); }
