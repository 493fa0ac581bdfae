//! The `overflow` class, and `wrapping`.

use std::{fs, path::Path};

use camwheel_compiler::{FileResolver, Source, compile, strip};
use camwheel_lab::{
    Result,
    console::Transcript,
    fuzz::{Settings, Witness, campaign},
    program::Legend,
    replay::Replay,
    run::{Checker, Class, Finding, Plan, Run, Storage},
    target::Target,
};

/// A program whose third line is `body`. Its values come from fields, so that the compiler cannot know them.
fn image(body: &str) -> Vec<u8> {
    image_with("entity", body)
}

fn image_with(entity: &str, body: &str) -> Vec<u8> {
    let source = format!(
        "use math; {entity} {{ big: i32, least: i32, one: i32, half: u32, far: fixed, byte: u8, short: i16, out: i32, \
         wrapping: bool }} global tally: u16; global sum: u32; global spot: fixed; event ping(level: i8); \
         fn square(n: i32) -> i32 {{ n * n }} fn take(n: u8) {{ self.out = n; }} fn low(n: i32) -> u8 {{ n }}
         start {{ let e = spawn(It) else {{ return; }}; e.big = 2147483647; e.least = -e.big - 1; e.one = 1; \
         e.half = 0x7FFF_FFFF; e.far = 30000.5; e.byte = 200; e.short = 32767; }}
         controller It {{ state Go {{ {body} }} }}"
    );
    compile(Source::new("a.ctl", source), &FileResolver::new()).unwrap().image
}

fn stripped(image: &[u8]) -> Vec<u8> {
    strip(&Plan::new(image.to_vec()).program().unwrap())
}

fn findings(image: Vec<u8>) -> Vec<Finding> {
    let (plan, mut storage) = (Plan { frames: 5, ..Plan::new(image) }, Storage::default());
    let mut run = Run::new(&plan, &mut storage).unwrap();
    let legend = Legend::of(run.program()).unwrap();
    let mut checker = Checker::new(&legend, *run.program());
    while run.ending().is_none() {
        run.advance(&mut checker);
        checker.end_frame(&run);
    }
    checker.findings().to_vec()
}

fn messages(body: &str) -> Vec<String> {
    findings(image(body)).into_iter().map(|finding| finding.incident.message).collect()
}

#[rustfmt::skip]
const WRAPS: &[(&str, &str)] = &[
    ("self.out = self.big + 1;", "2147483647 + 1 is 2147483648, which wraps to -2147483648 in `i32`"),
    ("self.out = self.big + 1 - 1;", "2147483647 + 1 is 2147483648, which wraps to -2147483648 in `i32`"),
    ("self.out = self.big - 1 + 3;", "2147483646 + 3 is 2147483649, which wraps to -2147483647 in `i32`"),
    ("self.out = -self.least;", "-(-2147483648) is 2147483648, which wraps to -2147483648 in `i32`"),
    ("self.out = abs(self.least);", "abs(-2147483648) is 2147483648, which wraps to -2147483648 in `i32`"),
    ("self.out = abs(self.least - self.one);", "-2147483648 - 1 is -2147483649, which wraps to 2147483647 in `i32`"),
    ("self.out = self.least / -self.one;", "-2147483648 / -1 is 2147483648, which wraps to -2147483648 in `i32`"),
    ("self.out = (self.big * 2) >> 4;", "2147483647 * 2 is 4294967294, which wraps to -2 in `i32`"),
    ("self.out = self.one * 3 + self.big;", "3 + 2147483647 is 2147483650, which wraps to -2147483646 in `i32`"),
    ("sum -= 1;", "0 - 1 is -1, which wraps to 4294967295 in `u32`"),
    ("sum = self.half * 3;", "2147483647 * 3 is 6442450941, which wraps to 2147483645 in `u32`"),
    ("spot = self.far + self.far;", "30000.5 + 30000.5 is 60001.0, which wraps to -5535.0 in `fixed`"),
    ("spot = self.far * 1.5;", "30000.5 * 1.5 is 45000.75, which wraps to -20535.25 in `fixed`"),
    ("spot = self.far * 2;", "30000.5 * 2 is 60001.0, which wraps to -5535.0 in `fixed`"),
    ("spot = self.far / 0.5;", "30000.5 / 0.5 is 60001.0, which wraps to -5535.0 in `fixed`"),
    ("self.byte += 100;", "200 + 100 is 300, which wraps to 44 in `u8`"),
    ("self.short = self.short + self.byte;", "32767 + 200 is 32967, which wraps to -32569 in `i16`"),
    ("if self.byte + 100 > self.one { self.byte += 100; }", "300 wraps to 44 in `u8`"),
    ("tally -= 1;", "0 - 1 is -1, which wraps to 65535 in `u16`"),
    ("let small: i8 = self.byte; self.out = small;", "200 wraps to -56 in `i8`"),
    ("self.byte = self.far as i32;", "30000 wraps to 48 in `u8`"),
    ("take(self.short);", "32767 wraps to 255 in `u8`"),
    ("emit ping(self.byte);", "200 wraps to -56 in `i8`"),
    ("let n = 300; self.byte = n;", "300 wraps to 44 in `u8`"),
];

#[test]
fn each_way_to_wrap_is_found_once_with_its_operands() {
    for &(body, message) in WRAPS {
        assert_eq!(messages(body), [message], "{body}");
    }
}

#[test]
fn a_wrap_in_a_function_has_the_functions_line_even_if_its_arguments_are_constant() {
    for call in ["square(self.big)", "square(100000)", "low(self.short)", "low(256)"] {
        let found = findings(image(&format!("wrapping self.out = {call};")));
        let lines = Vec::from_iter(found.iter().map(|it| it.signature.place.as_str()));
        assert_eq!(lines, ["a.ctl:1"], "{call}");
    }
}

#[test]
fn fused_lines_are_told_apart() {
    let found = findings(image("let near = self.big - 1;\nlet far = near + 5;\nself.out = far;"));
    let lines = Vec::from_iter(found.iter().map(|it| it.signature.place.as_str()));
    assert_eq!(lines, ["a.ctl:4"]);
}

#[test]
fn wrapping_silences_it_and_changes_no_code() {
    for (body, _) in WRAPS {
        let marked = image(&format!("wrapping {{ {body} }}"));
        assert_eq!(stripped(&marked), stripped(&image(body)), "{body}");
        assert!(findings(marked).is_empty(), "{body}");
    }
    let after = "wrapping let n: u8 = self.short; wrapping tally -= n; self.byte += n;";
    assert_eq!(messages(after), ["200 + 255 is 455, which wraps to 199 in `u8`"]);
}

#[test]
fn what_is_meant_or_fits_is_not_reported() {
    for body in [
        "sum = self.half + 1; sum += 5; sum = sum - 0x8000_0001;",
        "sum = max(self.half + 9, 3) / 2; spot = self.far / (self.half + 2);",
        "self.byte = (self.byte + self.byte) as u8; self.short = (self.big * 7 + 1) as i16;",
        "self.out = (sum - self.half) as i32; spot = self.big as fixed;",
        "self.out = (self.big * 75 + 74) & 0xFFFF;",
        "self.out = self.big << 4; self.byte <<= 1; self.byte = !self.byte; self.short ^= self.big;",
        "self.byte = self.big >> 8; self.byte = if self.one == 1 { self.byte << 7 } else { 0 };",
        "spot = cos(self.big) + sin(self.big + self.big);",
        "self.out = self.least + 2147483647 + 2147483647;",
        "self.out = -self.one - -2147483647 - 1;",
        "for i in self.big - 1..=self.big max 2 { self.out = i; } for i in 0..self.least max 1 {}",
        "match self.least { 5 => tally = 1, 6 => tally = 2, 7 => tally = 3, _ => {} }",
        "wait self.half + 1;",
        "let wrapping = self.wrapping; if wrapping { wrapping = false; }",
    ] {
        assert_eq!(messages(body), [""; 0], "{body}");
    }
}

#[test]
fn in_a_quirk_block_it_is_that_quirk() {
    assert_eq!(messages("quirk \"rolls over\" { take(self.short); }"), ["known quirk: rolls over"]);
}

#[test]
fn a_stripped_image_shows_none() {
    assert!(findings(stripped(&image("tally -= 1;"))).is_empty());
}

#[test]
fn only_what_can_wrap_is_watched() {
    let points = |body| {
        let plan = Plan::new(image(body));
        let legend = Legend::of(&plan.program().unwrap()).unwrap();
        legend.debug.overflows.iter().filter(|point| point.2 == 3).count()
    };
    assert_eq!(points("self.out = self.byte * self.short + tally; self.out /= 3;"), 0);
    assert_eq!(points("self.byte = clamp(self.big, 0, 200) + random(50);"), 0);
    assert_eq!(points("self.out = tally * tally;"), 1);
}

#[derive(Default)]
struct Overflows(Vec<String>);

impl Witness for Overflows {
    fn progress(&mut self, _: u32) {}

    fn finding(&mut self, finding: &Finding, _: &Replay) -> Result {
        self.0.extend((finding.signature.class == Class::Overflow).then(|| finding.to_string()));
        Ok(())
    }
}

fn fuzzed(plan: &Plan, runs: u32, frames: u32) -> Vec<String> {
    let mut found = Overflows::default();
    campaign(plan, &Settings::new(runs, frames), &mut found).unwrap();
    found.0
}

#[test]
fn the_fuzzer_finds_one_in_code_that_it_has_long_since_covered() {
    let found = fuzzed(&Plan::new(image("tally += 500;")), 40, 140);
    assert_eq!(found.len(), 1);
    assert!(found[0].starts_with("65500 + 500 is 66000"), "{found:?}");
}

#[test]
fn no_bundled_scenario_has_one() {
    for name in camwheel_corpus::SCENARIOS {
        let target =
            Target::open(camwheel_games::lab(), Path::new(name), &mut Transcript::default());
        let plan = target.unwrap().plan;
        assert_eq!(fuzzed(&plan, 8, plan.frames.min(200)), [""; 0], "{name}");
    }
}

#[test]
fn no_starter_has_one() {
    const REBOUND: (&str, &str) = ("rebound(speed: fixed) -> fixed", "-speed / 2");
    const TOUCHES: (&str, &str) = (
        "touches(one: ref, other: ref) -> bool",
        "max(abs(one.x - other.x), abs(one.y - other.y)) < 8",
    );
    for (name, (signature, body)) in [("c", REBOUND), ("rust", REBOUND), ("gba", TOUCHES)] {
        let folder =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../tools/cli/src/starter").join(name);
        let read = |file| fs::read_to_string(folder.join(file)).unwrap();
        let mut source = read("game.ctl");
        if let Some(rest) = source.strip_prefix("use \"interface.ctl\";") {
            source = read("interface.ctl") + rest;
        }
        // The host's one function, in the language, so that no host need be built.
        let source = source
            .replace(&format!("extern fn {signature};"), &format!("fn {signature} {{ {body} }}"));
        let image = compile(Source::new("game.ctl", source), &FileResolver::new()).unwrap().image;
        assert_eq!(fuzzed(&Plan::new(image), 16, 600), [""; 0], "{name}");
    }
}

#[test]
fn packing_a_field_changes_no_finding() {
    let narrow = [
        "self.short += self.byte;",
        "self.short ^= -1;",
        "self.short |= self.big;",
        "self.byte -= 201;",
    ];
    for body in WRAPS.iter().map(|(body, _)| *body).chain(narrow) {
        let packed = findings(image_with("packed entity", body));
        assert_eq!(
            Vec::from_iter(packed.into_iter().map(|it| it.incident.message)),
            messages(body),
            "{body}"
        );
    }
}
