//! Packed fields and narrow tables.

use camwheel_vm::instruction::{Instruction, Opcode};
use fastrand::Rng;

use super::{fault, said, steppable};
use crate::hostless::{image, load};
use crate::logs::play;

/// Each field's name, type and array lengths. They reach every position in a word, and arrays straddle words.
#[rustfmt::skip]
const FIELDS: &[(&str, &str, &[u32])] = &[
    ("a", "i8", &[]), ("b", "i8", &[]), ("c", "i8", &[]), ("d", "i8", &[]),
    ("e", "u8", &[]), ("f", "u8", &[]), ("g", "u8", &[]), ("h", "u8", &[]),
    ("i", "i16", &[]), ("j", "i16", &[]), ("k", "u16", &[]), ("l", "u16", &[]),
    ("m", "bool", &[]), ("bits", "bool", &[40]), ("few", "bool", &[3]), ("pair", "i8", &[2]),
    ("bytes", "i8", &[7]), ("grid", "u8", &[3, 3]), ("halves", "i16", &[3]), ("cube", "bool", &[2, 3, 7]),
    ("wide", "u16", &[2, 2]),
];

/// A field or an element, and its type.
fn place(random: &mut Rng) -> (String, &'static str) {
    let &(name, type_name, lengths) = random.choice(FIELDS).unwrap();
    let mut text = format!("{}.{name}", random.choice(["self", "other"]).unwrap());
    for &length in lengths {
        text += &match random.bool() {
            true => format!("[random({length})]"),
            false => format!("[{}]", random.u32(..length)),
        };
    }
    (text, type_name)
}

fn statement(random: &mut Rng) -> String {
    let ((target, type_name), (source, source_type)) = (place(random), place(random));
    if type_name == "bool" {
        let value = ["true", "false", "stir() > 0", &format!("{source} as i32 & 1 == 1")]
            .map(str::to_owned);
        let value = random.choice(value).unwrap();
        let test = place(random);
        let test = if test.1 == "bool" { test.0 } else { format!("!{target}") };
        return format!("{target} = {value}; if {test} {{ log(\"yes\"); }}\n");
    }
    let constant =
        format!("({} as {type_name})", random.choice([0, -1, 1, 127, 128, 0x7F00]).unwrap());
    let read = if source_type == "bool" { format!("{source} as i32") } else { source };
    let value = random.choice([&constant, &read, "stir()", "random(200000) - 100000"]).unwrap();
    let operator = random.choice(["=", "=", "+=", "-=", "*=", "|=", "&=", "^="]).unwrap();
    format!("{target} {operator} {value}; {{ let now = {target}; log(\"{{}}\", now); }}\n")
}

#[test]
fn packing_changes_nothing_that_a_program_can_see() {
    let declared = String::from_iter(FIELDS.iter().map(|(name, element, lengths)| {
        let whole =
            lengths.iter().rev().fold(element.to_string(), |inner, n| format!("[{inner}; {n}]"));
        format!("{name}: {whole}, ")
    }));
    let shown = String::from_iter(FIELDS.iter().map(|it| format!("log(\"{{}}\", self.{});", it.0)));
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let body = String::from_iter((0..60).map(|_| statement(&mut random)));
        let plain = format!(
            "entity {{ {declared} }} global first: ref;
             fn stir() -> i32 {{ {} random(9) - 4 }}
             start {{ first = spawn(A); let _ = spawn(A); }}
             controller A {{ state S {{ let other = first; {body} {shown} self.pair = other.pair; }} }}",
            "self.b += 1; self.f -= 1; self.j ^= 3; self.m = !self.m; first.bytes[random(7)] += 9;"
        );
        let packed = format!("packed {plain}");
        let expected = play(&image(&plain), 4).0;
        assert_eq!(play(&image(&packed), 4).0, expected, "{packed}");
        assert_eq!(play(&steppable(&packed).image, 4).0, expected, "{packed}");
        assert!(load(&image(&packed)).shape().slot_words < 24);
    }
}

#[test]
fn a_bad_index_is_told_as_the_source_has_it() {
    let uses = [
        ("log(\"{}\", self.bytes[n]);", 7),
        ("self.bytes[n] = 1;", 7),
        ("self.bytes[n] += 1;", 7),
        ("if self.few[n] { log(\"set\"); }", 3),
        ("self.grid[1][n] = 1;", 3),
        ("log(\"{}\", TABLE[n]);", 25),
    ];
    for (statement, length) in uses {
        let source = |index: i32| {
            format!(
                "packed entity {{ few: [bool; 3], bytes: [i8; 7], grid: [[u8; 3]; 2] }} global n: i32;
                 const TABLE: [u8; 25] = [1; 25];
                 start {{ n = {index}; let _ = spawn(A); }} controller A {{ state S {{ {statement} }} }}"
            )
        };
        said(&source(length - 1), 1);
        // Eight times the last is zero, in 32 bits.
        for index in [length, -1, 1 << 29] {
            let plain = source(index).replace("packed", "").replace("[u8; 25]", "[i32; 25]");
            let cause = |source: &str| fault(source).lines().next().unwrap().to_owned();
            assert_eq!(cause(&source(index)), cause(&plain));
            assert!(cause(&plain).contains(&index.to_string()));
        }
    }
}

#[test]
fn a_narrow_table_gives_back_every_value() {
    let cases = [
        ("i8", "-128, 127, -1, 0, 5, -6"),
        ("u8", "255, 0, 128, 1, 7, 200"),
        ("i16", "-32768, 32767, -1, 0, 300, -300"),
        ("u16", "65535, 0, 32768, 1, 9, 40000"),
        ("bool", "true, false, false, true, true, false"),
    ];
    for (type_name, values) in cases {
        let rows = vec![format!("[{values}]"); 40].join(", ");
        let source = format!(
            "const FLAT: [{type_name}; 6] = [{values}]; const ROWS: [[{type_name}; 6]; 40] = [{rows}];
             start {{ for i in 0..6 {{ log(\"{{}}\", FLAT[i]); }}
                      for row in 0..40 {{ for i in 0..6 {{ assert(ROWS[row][i] == FLAT[i], \"same\"); }} }}
                      for row in 38..40 {{ log(\"{{}}\", ROWS[row]); }} }}"
        );
        let flat = values.replace(',', ";");
        assert_eq!(said(&source, 0), format!("{flat}; [{values}]; [{values}]"));
    }
}

#[test]
fn a_table_is_packed_if_that_saves_sixteen_words() {
    let words = |(element, length): (&str, u32)| {
        let value = if element == "bool" { "true" } else { "1" };
        let source = format!(
            "const T: [{element}; {length}] = [{value}; {length}]; input n: u8; start {{ let _ = T[n]; }}"
        );
        load(&image(&source)).image().tables.len()
    };
    let tables = [("bool", 16), ("bool", 17), ("u8", 21), ("u8", 22), ("i16", 31), ("i16", 32)];
    assert_eq!(tables.map(words), [16, 1, 21, 6, 31, 16]);
}

/// The instructions that a statement adds to a controller.
fn instructions(statement: &str) -> usize {
    let image = image(&format!(
        "packed entity {{ a: u8, b: i8, c: u8, d: i8, bits: [bool; 32] }} global out: i32;
         controller A {{ before {{ {statement} }} }}"
    ));
    let code = load(&image).image().code;
    code.iter().filter(|&&it| Instruction(it).opcode() != Some(Opcode::End)).count()
}

#[test]
fn common_uses_take_few_instructions() {
    let counts = [
        ("if self.bits[0] { out = 1; }", 2),
        ("if !self.bits[22] { out = 1; }", 2),
        ("if self.bits[23] { out = 1; }", 3),
        ("if self.bits[31] { out = 1; }", 2),
        ("self.bits[9] = true;", 1),
        ("self.bits[9] = false;", 1),
        ("out = self.a;", 1),
        ("out = self.c;", 2),
        ("out = self.d;", 1),
        ("self.c = 7;", 2),
        ("self.a += 1;", 4),
        ("self.b -= 1;", 5),
    ];
    assert_eq!(counts.map(|(statement, _)| (statement, instructions(statement))), counts);
}
