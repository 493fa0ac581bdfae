//! Dumping and assembling.

use camwheel_lab::script::Analysis;
use camwheel_vm::MAX_DATA_BYTES;

use super::*;

/// Scripts as they are dumped, but for comments and line ends. Between them they have every form of operand.
const SAMPLES: [((&str, &str), &str); 6] = [
    (
        ANIMATION,
        "script_1:; picture opcode=0x00; at_c001:; hold frames=3; picture opcode=0x41; back to=at_c001; goto to=script_1",
    ),
    (
        ADVENTURE,
        ".entries count=2 starts=[script_1, script_2]; script_1:; variable index=CROSS; \
         switch count=1 cases=[(7, at_0016)] otherwise=at_001a; end opcode=0x09; at_0016:; variable index=raw(5); at_001a:; end; \
         script_2:; restart",
    ),
    (
        BEHAVIOUR,
        "script_1:; add field=3 value=-2; call to=routine_13000020; scale by=-1.1 native=0x80001000; near to=script_1; \
         end_loop; routine_13000020:; return word=0x1000005",
    ),
    (
        CUT_SCENE,
        "script_1:; set _=1 _=2 flags=SOLID|HOT|0x40; start script=start_001f; pause; script_2:; entry_0008:; say text=\"Hi\"; \
         test mode=1 wide=-300 to=script_1; draw opcode=0xc1 shape=1 high=9; say opcode=0x07 angle=512; \
         at_0016:; pick count=2 ways=table_0019; table_0019:; .table pick at_0016 targets=[script_2, start_001f]; \
         .bytes 0x10, 0x11, 0x12, 0x13; start_001f:; end",
    ),
    (
        LEVEL,
        "table_0000:; .entries magic=7 at=table_000c count=1; table_000c:; .table .entries table_0000 scripts=[(9, script_1)]; \
         script_1:; number value=-1; case_goto value=2 to=script_1; end; .fill 40, 0xff",
    ),
    (
        TIMELINE,
        "script_1:; move time=0 size=6 x=-1 .extra=[0x00, 0x07]; say time=1 size=5 rest=[1, 2]; at_000c = here + 1; \
         goto time=2 size=4 to=at_000c",
    ),
];

fn bare(text: &str) -> String {
    let lines = text.lines().skip(1).map(|line| line.split("//").next().unwrap().trim());
    Vec::from_iter(lines.filter(|line| !line.is_empty())).join("; ")
}

#[test]
fn every_form_of_operand_is_dumped_by_name() {
    for (format, lines) in SAMPLES {
        let declared = Declared::new(format);
        assert_eq!(bare(&declared.dump(&declared.bytes(lines))), lines);
    }
}

#[test]
fn text_gives_the_bytes_that_the_format_describes() {
    for (format, lines, bytes) in [
        (ANIMATION, "a: hold 2; back a; goto a+1", &[0xF2, 0xFD, 0xFF, 0xFF, 1, 0xC0][..]),
        (
            ADVENTURE,
            ".entries starts=[a]; a: variable Mood.CROSS; switch cases=[(1, b)] otherwise=b; b: end",
            &[1, 0, 2, 0, 0, 0, 4, 0, 4, 0, 1, 0, 1, 0, 4, 0, 2, 0, 7, 0],
        ),
        (BEHAVIOUR, "a: add 3, -2; near a", &[2, 3, 0xFF, 0xFE, 6, 0, 0xFF, 0xFF]),
        (BEHAVIOUR, "scale 1.5 16", &[3, 0, 0, 0, 0, 1, 0x80, 0, 0, 0, 0, 16]),
        (CUT_SCENE, "draw opcode=0xE1 shape=2 high=9; say \"a\\x07\"", &[0xE2, 9, 4, b'a', 7, 0]),
        (TIMELINE, "move time=1 x=2 .extra=[9]", &[1, 1, 5, 2, 9]),
    ] {
        assert_eq!(Declared::new(format).bytes(lines), bytes, "{lines}");
    }
}

#[test]
fn any_bytes_survive_a_dump_and_any_text_gets_an_answer() {
    let mut random = fastrand::Rng::with_seed(22);
    for (format, lines) in SAMPLES {
        let declared = Declared::new(format);
        let sample = declared.bytes(lines);
        for case in 0..150 {
            // Damaged scripts and small numbers reach further than noise does.
            let mut bytes =
                if case % 3 == 0 { vec![0; random.usize(..80)] } else { sample.repeat(2) };
            let changes = if case % 3 == 0 { bytes.len() } else { random.usize(..5) };
            for _ in 0..changes {
                let (at, most) = (random.usize(..bytes.len()), [0, 8, 32, 255][random.usize(..4)]);
                bytes[at] = random.u8(..=most);
            }
            bytes.truncate(random.usize(..=4 * bytes.len()));
            let text = declared.dump(&bytes);
            assert_eq!(declared.assemble(&text).as_ref(), Ok(&bytes), "{text}");
            let findings = Analysis::new(declared.over(&bytes), &[]);
            assert!(findings.findings().is_sorted_by_key(|finding| finding.address));

            let mut damaged = text.into_bytes();
            let at = random.usize(..damaged.len());
            damaged[at] = *random.choice(b"0189-+=[](),:\"\\|._x \n").unwrap();
            if let Ok(bytes) = declared.assemble(str::from_utf8(&damaged).unwrap()) {
                assert_eq!(declared.assemble(&declared.dump(&bytes)), Ok(bytes));
            }
        }
    }
}

#[test]
fn targets_tables_and_entries_follow_their_labels() {
    let numberless = |text: &str| {
        let words = bare(text);
        let words =
            words.split('_').map(|word| word.trim_start_matches(|it: char| it.is_ascii_hexdigit()));
        String::from_iter(words)
    };
    for (sample, before, added) in [
        (0, "hold", "picture opcode=0x07"),
        (1, "variable index=raw", "number value=1"),
        (2, "near", "add field=1 value=1"),
        (3, ".bytes", ".bytes 0x10, 0x11, 0x12, 0x13, 0x10, 0x11, 0x12, 0x13"),
        (4, "case_goto", "delay"),
    ] {
        let (format, lines) = SAMPLES[sample];
        let declared = Declared::new(format);
        let edited = lines.replacen(before, &format!("{added}; {before}"), 1);
        let dumped = declared.dump(&declared.bytes(&edited));
        assert_eq!(numberless(&dumped), numberless(&format!("\n{edited}")));
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let far = |gap: u32| format!("a: end\n.fill {gap}, 0\nback a");
    let filled = |bytes: usize| format!("end\n.fill {}, 0", bytes - 1);
    let cases: [(_, &[(&str, &str)]); 4] = [
        (
            ANIMATION,
            &[
                ("\nhold 7", ""),
                ("\nhold 8", "2: 8 does not fit `frames`, which holds 0 to 7"),
                ("goto nowhere", "1: there is no label `nowhere`"),
                ("a:\r\nend\rA:", "3: the label `A` is already on line 1"),
                ("hodl 1", "1: there is no instruction `hodl`; did you mean `hold`?"),
                ("hold frame=1", "1: `hold` has no operand `frame`; did you mean `frames`?"),
                ("hold", "1: `hold` lacks `frames`"),
                ("hold 1 2", "1: `hold` is given too many operands"),
                ("picture opcode=0xFE", "1: the opcode 0xfe is `end`, not `picture`"),
                (".bytes 256", "1: 256 does not fit a byte"),
                (&far(127), ""),
                (
                    &far(128),
                    "3: 0xc000 does not fit `to`: it is -129 bytes from 0xc081, and that reaches -128 to 127",
                ),
                (&filled(MAX_DATA_BYTES), ""),
                (&filled(MAX_DATA_BYTES + 1), "2: the data passes its limit of 33554432 bytes"),
            ],
        ),
        (
            ADVENTURE,
            &[
                ("a: switch 2 [(1, a)] a", "1: the length of `cases` is 1, but `count` says 2"),
                ("switch cases=[\n(1, a),\n(2, b)\n] otherwise=a\na:", "3: there is no label `b`"),
                (
                    "end\nswitch cases=[\n(1, a)",
                    "2: expected a value or `]` before the end of the text",
                ),
                ("variable GLAD", "1: `Mood` has no `GLAD`; choose from `CALM`, `CROSS`"),
                (
                    "end\n.entries starts=[]",
                    "2: this table of entries has come to lie at 0x0002, but the format reads it at 0x0000",
                ),
            ],
        ),
        (
            CUT_SCENE,
            &[
                ("test mode=0 wide=1 to=0", "1: with these operands, `test` has no `wide`"),
                ("say \"123456\"", ""),
                ("say \"1234567\"", "1: `text` has 7 elements, and may have 6"),
                ("say [1, 0]", "1: 0 ends `text`, so it cannot be in it"),
                (
                    "say opcode=7 angle=1",
                    "1: 1 does not fit `angle`, which holds 0 to 65280 in steps of 256",
                ),
                (
                    "a: pick 2 t\nt: .table pick a targets=[a]",
                    "2: the length of `targets` is 1, but its count is 2",
                ),
                (
                    "a: pick 1 a\n.table pick a targets=[a]",
                    "2: `pick` reads this list at 0x0000, but it lies at 0x0003",
                ),
            ],
        ),
        (TIMELINE, &[("move time=0 size=5 x=1", "1: it has 4 bytes, but its header says 5")]),
    ];
    for (format, cases) in cases {
        let declared = Declared::new(format);
        for (text, mistake) in cases {
            assert_eq!(declared.assemble(text).err().unwrap_or_default(), *mistake, "{text}");
        }
    }
}
