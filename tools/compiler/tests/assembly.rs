//! Assembly text: what it accepts, what it refuses, and that a disassembly reassembles.

use camwheel_compiler::{MAX_ASSEMBLY_BYTES, Source, assemble, disassemble};
use camwheel_vm::instruction::{Instruction, Opcode, Operand};
use camwheel_vm::{Budget, MessageId, Program};

const BLINKER: &str = r#"
.pool 4
.field lit: bool
.field trail: [[i16; 2]; 2]
.global total: u32
.param STEPS: [u8; 3]
.initial STEPS[1] = 7, 0
.event blink(lit:bool)
.extern noise(low: i32, high: i32) -> i32
.controller Lamp at 0x10
.table squares = 0, 1, 4, 9

.function sum
        load_table r9, r10, 4, squares
        add total, total, r9     // a comment
        return_to_caller c0

.routine Lamp c2
.entry controller Lamp
        constant r10, 0
        open_loop c1, 4
again:  call c0, sum
        next r10, c1, again
        intrinsic self.trail[3], STEPS[1], r10, noise
        if_equal_constant self.lit, -1, done
        get r1, self, lit
        emit 1, blink
        stop "all lit"
done:
        end
"#;

fn image(text: &str) -> Vec<u8> {
    assemble(Source::new("test.asm", text)).unwrap()
}

fn load(image: &[u8]) -> Program<'_> {
    Program::load(image, &Budget::UNLIMITED).unwrap()
}

/// The disassembly, once it has been seen to give the same image.
fn round_trip(bytes: &[u8]) -> String {
    let listing = disassemble(&load(bytes));
    assert_eq!(image(&listing), bytes, "{listing}");
    listing
}

fn mistakes(text: &str) -> Vec<(usize, String)> {
    let refusal = assemble(Source::new("test.asm", text)).unwrap_err();
    refusal.items().iter().map(|item| (item.line(), item.message().to_owned())).collect()
}

#[test]
fn a_listing_names_everything() {
    insta::assert_snapshot!(round_trip(&image(BLINKER)));
}

#[test]
fn text_as_people_save_it_gives_the_same_image() {
    let saved = BLINKER.replace('\n', " \r\n\r\n").replace("        ", "\t");
    let saved = saved.replace("add ", "ADD\t").replace(".pool", ".POOL").replace("r10", "R10");
    assert_eq!(image(&format!("\u{FEFF}{}", saved.trim())), image(BLINKER));
}

#[test]
fn every_opcode_round_trips_with_registers_and_with_fields() {
    for place in ["r9", "self.x", "g", "self"] {
        for &opcode in Opcode::ALL {
            let spell = |operand: &Operand| match operand {
                Operand::Target => "out",
                Operand::Head => "head",
                Operand::Routine => "f",
                Operand::Control if opcode.has(Operand::Routine) => "c0",
                Operand::Control if opcode.continues() => "c1",
                Operand::Control => "c2",
                Operand::Address => "g",
                Operand::Field => "x",
                Operand::Short | Operand::Word => "-5",
                Operand::Turns | Operand::Length | Operand::Width => "1",
                _ if operand.field_bit() != 0 => place,
                _ => "0",
            };
            let operands: Vec<_> = opcode.operands().iter().map(spell).collect();
            let line = format!("{} {}", opcode.mnemonic(), operands.join(", "));
            let body = match opcode {
                _ if opcode.has(Operand::Head) => format!("open_loop c1, 2\nhead: {line}"),
                Opcode::Visit => format!("each c1, 0\nhead: {line}\nrepeat c1, head"),
                _ if line.contains("c1") => format!("{line}\nhead: repeat c1, head"),
                _ => line,
            };
            let bytes = image(&format!(
                ".lists 1\n.field x: i32\n.global g: i32\n.event e()\n.extern i()\n.message m\n.table 1\n\
                 .function f\nend\n.function all c2\n{body}\njump out\nout: end"
            ));
            round_trip(&bytes);
            let code = load(&bytes).image().code;
            assert!(code[1..].iter().any(|&encoded| Instruction(encoded).opcode() == Some(opcode)));
        }
    }
}

#[test]
fn names_and_messages_keep_every_character() {
    let text = r#"
        .field "r9": i32
        .global "self": i32
        .global "r9": i32
        .global "a, b // \"c\"": [i32; 2]
        .symbol field state, 7, u8, 1, "two\nlines"
        .symbol event "", 0, bool, 0, "(((("
        .message "twice"
        .message "twice"
        .slot_words 9
        .global_words 6
        .routine "né\u0000"
        .entry quirk "\r\n\u001b[31m\u009b \\ 💥"
            add "self", "r9", "a, b // \"c\""[1]
            add self[8], self."r9", globals[5]
            emit 0, ""
            stop 1
            end
    "#;
    let bytes = image(text);
    assert_eq!(load(&bytes).message(MessageId(2)), Some("\r\n\u{1b}[31m\u{9b} \\ 💥"));
    assert!(
        !round_trip(&bytes).contains(|character: char| character.is_control() && character != '\n')
    );
}

#[test]
fn every_mistake_is_reported_in_one_run() {
    let text = "\
.pool 0
.feild x: i32
.global total: u33
.registers 12
.routine main c1
.entry start
    ad r9, r9, r9
    add r9, r9
    add r9, r9, r12
    add total, x, x
    jump nowhere
    constant r9, 0x1_0000_0000
    copy r9, self.heigth
    call c0, main
    stop \"open
.routine other c2
    jump inside
    open_loop c1, 2
inside: repeat c1, inside
    copy r9, r9
";
    let refusal = assemble(Source::new("test.asm", text)).unwrap_err();
    let lines: Vec<_> = refusal.items().iter().map(|item| item.line()).collect();
    assert_eq!(lines, [1, 2, 3, 7, 8, 9, 11, 12, 13, 14, 15, 17, 20], "{refusal}");
    insta::assert_snapshot!(refusal);
}

#[test]
fn each_bad_directive_is_blamed_on_its_line() {
    for (text, message) in [
        (".pool 1\n.pool 2", "`.pool` is given twice"),
        (".field x: i32\n.field x: u8", "`x` is declared twice"),
        (".field x: [u8; 2]\n.field y: u8 at 4", "this field overlaps `x`"),
        ("\n.field x: u8 at 2", "this field is out of range"),
        ("\n.event e() at 1", "this event is out of range"),
        (".field x: u8\n.slot_words 3", "`.slot_words` must be at least 4"),
        (".registers 190\n.lists 2", "`.lists` must be at most 1"),
        (".global g: u8\n.initial g = 1, 2", "this is past the end of the globals"),
        (".function f\n.entry start\nend", "only a routine has entries"),
        (".routine a\n.entry invariant 3\nend", "there is no such message"),
        ("\n.routine empty\n.entry start", "this routine has no instructions"),
        (".registers 191\n.routine a c1\nend", "the control registers end at `c0`"),
        ("\nend\nend", "expected a directive"),
        ("\n.debug {}", "this debug data is damaged"),
        (".routine a\nback: jump back", "a jump must go forward"),
    ] {
        assert_eq!(mistakes(text), [(2, message.to_owned())], "{text}");
    }
}

#[test]
fn no_cut_or_lost_character_makes_it_panic() {
    let mut refused = 0;
    for at in 0..BLINKER.len() {
        let (before, after) = (&BLINKER[..at], &BLINKER[at + 1..]);
        for text in [before.to_owned(), format!("{before}{after}"), format!("{before}é{after}")] {
            match assemble(Source::new("test.asm", text)) {
                Ok(bytes) => _ = round_trip(&bytes),
                Err(refusal) => refused += usize::from(refusal.to_string().contains("test.asm:")),
            }
        }
    }
    assert!(refused > BLINKER.len());
}

#[test]
fn text_past_the_size_limit_is_refused() {
    let comment = |bytes| Source::new("test.asm", "/".repeat(bytes));
    assert!(assemble(comment(MAX_ASSEMBLY_BYTES)).is_ok());
    assert!(assemble(comment(MAX_ASSEMBLY_BYTES + 1)).unwrap_err().is_limit());
}

#[test]
fn bytes_fill_whole_words_and_data_names_its_record() {
    let text = ".data Rom: big_endian at 0\n.table Rom = 0x8000, 3, 5\n.bytes held = \"01 ff 0A7f\"\n.bytes \"80\"";
    let bytes = image(text);
    round_trip(&bytes);
    let data = load(&bytes).data().next().unwrap();
    assert_eq!((data.start, data.is_big_endian), (0x8000, true));
    assert_eq!(data.bytes, Some(&[0x01, 0xFF, 0x0A, 0x7F, 0x80][..]));
    for wrong in ["0", "0G", "+1", "é", "0000000é0"] {
        let errors = assemble(Source::new("a.asm", format!(".bytes \"{wrong}\""))).unwrap_err();
        assert!(errors.to_string().contains("these are not bytes"), "{wrong}");
    }
}
