//! The style itself, rule by rule.

use camwheel_compiler::{Source, format, limits::MAX_NESTING};

use super::formatted;

#[track_caller]
fn becomes(text: &str, expected: &str) {
    assert_eq!(formatted(text), expected);
}

#[track_caller]
fn stays(text: &str) {
    becomes(text, text);
}

#[test]
fn a_program_on_one_line_is_laid_out() {
    becomes(
        "use missing;pool Shots 4;global n:[u8;4];controller Door=1|2:Heavy in Shots max 3{fields{open:bool,}\
         on self.hit=>Shut;state Shut{wait until n[0]>-1;if !self.open{goto Ajar;}else{n[1]+=f(-1,(2),x:3);}}\
         state Ajar{for i in 0..=3{n[i]=0;}}}fn f(g:fn(u8)->u8)->(u8,u8){(a.b(),Pair{x:1})}",
        "\
use missing;
pool Shots 4;
global n: [u8; 4];

controller Door = 1 | 2: Heavy in Shots max 3 {
    fields { open: bool }
    on self.hit => Shut;
    state Shut {
        wait until n[0] > -1;
        if !self.open { goto Ajar; } else { n[1] += f(-1, (2), x: 3); }
    }
    state Ajar { for i in 0..=3 { n[i] = 0; } }
}

fn f(g: fn(u8) -> u8) -> (u8, u8) { (a.b(), Pair { x: 1 }) }
",
    );
}

#[test]
fn ragged_lines_are_straightened() {
    becomes(
        "\n\n  fn f()\n{\n\n\t\tif a &&\nb { x(1,\n2); }\n   else\n{ return\n-1 ; }\n\n\n\n loop {\n}\n\n}\n\n",
        "\
fn f() {
    if a
        && b
    {
        x(
            1,
            2,
        );
    } else {
        return -1;
    }

    loop {}
}
",
    );
    becomes("", "");
    becomes(" \n\n", "");
}

#[test]
fn comments_stay_in_place() {
    becomes(
        "// Top.  \n\n\n   /// Of `E`.\nenum E{ // Why.\nA,// One.\n/// Of `LONGER`.\nLONGER,   // Two.\nC // Three.\n\
         // Last.\n}\nfn f(/* none */){ g(1/* a */,/* b */2) }\n/* The\n   end. */",
        "\
// Top.

/// Of `E`.
enum E { // Why.
    A,   // One.
    /// Of `LONGER`.
    LONGER, // Two.
    C,      // Three.
    // Last.
}
fn f(/* none */) { g(1 /* a */, /* b */ 2) }
/* The
   end. */
",
    );
}

#[test]
fn tables_keep_their_rows_and_what_was_lined_up() {
    becomes("const T=[1,2,\n30,4,\n\n5];", "const T = [\n    1, 2,\n    30, 4,\n\n    5,\n];\n");
    stays("const T = [\n      1,  -2,\n    300,   4,\n      5, -60,\n];\n");
    stays("const T = [\n    [ 1, 20],\n    [30,  4],\n];\n");
    stays(
        "fn f() {\n    match x {\n        A      => 1,\n        LONGER => 2,\n        _ => 3,\n    }\n}\n",
    );
}

#[test]
fn a_line_is_broken_only_past_120_characters() {
    let line = |length: usize| format!("const A = f(\"{}\");\n", "é".repeat(length - 16));
    stays(&line(120));
    becomes(&line(121), &line(121).replace("= ", "=\n    "));
}

#[test]
fn an_overlong_line_is_broken_at_its_loosest_joint() {
    let long = |text: &str| text.replace('@', &"x".repeat(45));
    let breaks = |expected: &str| {
        let one_line = Vec::from_iter(expected.split_whitespace()).join(" ");
        becomes(&long(&one_line), &long(expected));
    };
    breaks("const A = @ && @\n    || @ + 1;\n");
    breaks("const A = f(\n    @(1),\n    @,\n    @,\n);\n");
    breaks("const A = f(1, R {\n    a: @,\n    b: @,\n    c: @,\n});\n");
    breaks("event e(\n    @: u8, @: fixed, third: u8,\n);\n");
    breaks("goal \"@\"\n    for e in @\n    when @\n    within 5\n{\n    done\n}\n");
    breaks("fn f() {\n    if @ {\n        @\n    } else {\n        @\n    }\n}\n");

    let numbers = formatted(&format!("const A = [{}];", "1000, ".repeat(40)));
    let row = |count: usize| format!("   {}\n", " 1000,".repeat(count));
    assert_eq!(numbers, format!("const A = [\n{}{}{}];\n", row(19), row(19), row(2)));
}

#[test]
fn a_break_that_the_parser_heeds_is_kept() {
    stays("goal \"g\" for e in x as ref\n    when a\n    within 5 { b }\n");
}

#[test]
fn layout_does_not_count_towards_the_limit_on_an_operand() {
    let (script, remark) =
        ("script S in D max 9 {\n    thread(n: u8) threads[n];\n", "-".repeat(300));
    stays(&format!(
        "{script}    header (opcode: u8);\n    op 1 go(to: /*{remark}*/ jump u8) {{ jump to; }}\n}}\n"
    ));
}

#[test]
fn only_a_syntax_error_is_refused() {
    stays("use \"missing.ctl\";\nconst A: bool = unknown + 1;\n");
    let errors = format(Source::new("a.ctl", "const A = 1\nconst B = 2;")).unwrap_err();
    assert_eq!(errors.items()[0].message(), "expected `;`");
}

#[test]
fn nesting_is_formatted_up_to_the_parsers_limit() {
    let nested = |depth| format!("const A = {}1{};", "f(".repeat(depth), ")".repeat(depth));
    assert_eq!(formatted(&nested(MAX_NESTING)).matches('(').count(), MAX_NESTING);
    assert!(format(Source::new("a.ctl", nested(MAX_NESTING + 1))).unwrap_err().is_limit());
}
