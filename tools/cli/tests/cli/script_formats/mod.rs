//! The `script` commands and their library, on formats shaped like real games' own.

mod arithmetic;
mod commands;
mod lint;
mod text;

use camwheel_compiler::{FileResolver, Source, compile, debug::DebugData};
use camwheel_lab::script::{Decoder, Listing, Section, assemble};
use camwheel_vm::{Budget, Program};

/// Bytes, where most values are pictures.
const ANIMATION: (&str, &str) = (
    "at 0xC000",
    "op 0xFF goto(to: jump u16) { jump to; }
    op 0xFE end { exit; }
    op 0xFD back(to: jump i8 from here) { jump to; }
    op 0xF0..=0xF7 hold(frames: opcode[0..3]) { yield for frames; }
    op _ picture { yield; }",
);

/// Words, with a stack of values and a table of entries.
const ADVENTURE: (&str, &str) = (
    "",
    "header (opcode: u16);
    stack [u32; 3];
    entries (count: u16, starts: [entry u16 * 2; count]);
    op 0 variable(index: u16 / 4 as Mood) { push(0); }
    op 1 number(value: u16) { push(value as u32); }
    op 2 drop { pop(); }
    op 3 skip(to: jump i16 from next) { if pop() == 0 { jump to; } }
    op 4 switch(count: u16, cases: [(value: u16, to: jump u16 from own); count], otherwise: jump u16 from own) {
        let value = pop();
        for case in cases max 8 { if case.value as u32 == value { jump case.to; } }
        jump otherwise;
    }
    op 5 native(count: u16) { for _ in 0..count max 3 { pop(); } if toss() { yield; } }
    op 6 restart { jump entry; }
    op 7 | 9 end { exit; }",
);

/// Long words with the opcode on top, and fields in their other bits.
const BEHAVIOUR: (&str, &str) = (
    "at 0x1300_0000 big_endian",
    "header (word: u32, opcode: word[24..32]);
    stack calls: [u32; 4];
    op 0 call(to: call u32) { call to; }
    op 1 return { return; }
    op 2 add(field: word[16..24], value: signed word[0..16]) {}
    op 3 scale(by: fixed, native: table u32) {}
    op 4 begin_loop { calls.push(next); }
    op 5 end_loop { yield at calls.peek(); }
    op 6 near(to: jump signed word[0..16] * 4 from here) { if toss() { jump to; } }",
);

/// Flag bits that choose operands, and threads that start others.
const CUT_SCENE: (&str, &str) = (
    "big_endian",
    "entries 0, 8;
    op 0 set(_: u8, _: u8, flags: u8 as Traits) {}
    op 1 start(script: entry u16) {}
    op 2 pause { yield; }
    op 3 test(mode: u8, wide: i16 if mode & 1 != 0, narrow: i8 if mode & 1 == 0, to: jump u16) { if toss() { jump to; } }
    op 4 say(text: [u8; until 0 max 6]) {}
    op 5 pick(count: u8, ways: table u8, targets: [jump i8 from here; count & 3] at ways) { jump targets[0]; }
    op 6 end { exit; }
    op 7 say(angle: u8 * 256) {}
    op 0x80 mask 0x80 draw(shape: opcode[0..5], high: u8 if opcode & 0x40 != 0) {}",
);

/// Long words, with subroutines that take and give values.
const LEVEL: (&str, &str) = (
    "",
    "header (opcode: u32);
    stack [i32; 32];
    entries (magic: u32, at: table u32, count: u32, scripts: [(number: u32, start: entry u32); count & 3] at at);
    op 0 end { exit; }
    op 1 number(value: i32) { push(value); }
    op 2 case_goto(value: i32, to: jump u32) { if peek() == value { pop(); jump to; } }
    op 3 delay { pop(); yield; }",
);

/// Records with a time and their own size.
const TIMELINE: (&str, &str) = (
    "",
    "header (time: u8, opcode: u8, size: u8) size size;
    before { if time == 0xFF { exit; } yield until frame >= time; }
    op 0 end { exit; }
    op 1 move(x: i8) {}
    op 2 goto(to: jump i8 from here) { jump to; }
    op 3 say(rest: [u8; size - 3]) {}",
);

fn source((placement, parts): (&str, &str)) -> String {
    format!(
        "data D {placement};
        enum Mood: u16 {{ CALM, CROSS }}
        flags Traits: u8 {{ SOLID = 1, HOT = 2 }}
        global thread: S;
        fn toss() -> bool {{ random(2) == 0 }}
        script S in D max 20 {{ thread thread; {parts} }}"
    )
}

/// A compiled format.
struct Declared {
    image: Vec<u8>,
    debug: DebugData,
}

impl Declared {
    fn new(format: (&str, &str)) -> Self {
        let compiled = compile(Source::new("format.ctl", source(format)), &FileResolver::new());
        let image = compiled.unwrap_or_else(|errors| panic!("{errors}")).image;
        let debug = DebugData::of(Program::load(&image, &Budget::UNLIMITED).unwrap().image());
        Self { debug: debug.unwrap(), image }
    }

    fn over<'a>(&'a self, bytes: &'a [u8]) -> Decoder<'a> {
        let program = Program::load(&self.image, &Budget::UNLIMITED).unwrap();
        Decoder::all(&program, &self.debug)[0].over(bytes)
    }

    fn dump(&self, bytes: &[u8]) -> String {
        let (decoder, mut text) = (self.over(bytes), String::new());
        let scripts = Vec::from_iter((1..).zip(decoder.entries()));
        let mut print = |more: &str| {
            text += more;
            Ok(())
        };
        Listing::new(decoder, &[]).dump(None, &scripts, &mut print).unwrap();
        text
    }

    /// The bytes, or the first mistake with its line.
    fn assemble(&self, text: &str) -> Result<Vec<u8>, String> {
        let sections = Section::all(text).map_err(|mistake| vec![mistake]);
        let assembled = sections.and_then(|sections| match sections.first() {
            Some(section) => assemble(self.over(&[]), section).map(|assembled| assembled.bytes),
            None => Ok(Vec::new()),
        });
        assembled.map_err(|all| format!("{}: {}", all[0].line, all[0].message))
    }

    /// The same for lines that are parted by `;`.
    fn bytes(&self, lines: &str) -> Vec<u8> {
        self.assemble(&lines.replace(';', "\n")).unwrap_or_else(|error| panic!("{lines}\n{error}"))
    }
}
