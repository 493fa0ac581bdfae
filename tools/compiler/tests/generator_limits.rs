//! The limits that only show once code is generated, each from both sides.

use camwheel_compiler::{Diagnostics, FileResolver, Source, compile};
use camwheel_vm::{Budget, Program};

fn build(text: &str) -> Result<Vec<u8>, Diagnostics> {
    compile(Source::new("limit.ctl", text), &FileResolver::new()).map(|compiled| compiled.image)
}

/// `program(most)` compiles, and `program(most + 1)` is refused with the phrase. Gives the first one's image.
fn holds_up_to(most: usize, phrase: &str, program: impl Fn(usize) -> String) -> Vec<u8> {
    let Err(refusal) = build(&program(most + 1)) else { panic!("one past the limit compiled") };
    assert!(refusal.is_limit() && refusal.to_string().contains(phrase), "{refusal}");
    build(&program(most)).unwrap_or_else(|refusal| panic!("at the limit: {refusal}"))
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn live_variables(count: usize, between: &str) -> String {
    let declared = numbered(count, |n| format!("let v{n} = random(9);\n"));
    format!("{declared}{between}\n{}", numbered(count, |n| format!("total += v{n};\n")))
}

#[test]
fn registers() {
    // Of the 192, one is `self`, eight cross to the host and one is the link.
    holds_up_to(182, "192 registers", |count| {
        format!("global total: i32; start {{ {} }}", live_variables(count, ""))
    });
}

#[test]
fn registers_add_up_along_a_chain_of_calls() {
    holds_up_to(81, "192 registers", |count| {
        let (inner, outer) = (live_variables(100, ""), live_variables(count, "inner();"));
        format!("global total: i32; fn inner() {{ {inner} }} start {{ {outer} }}")
    });
}

#[test]
fn variables_that_are_never_live_together_share_a_register() {
    let text = numbered(2000, |n| format!("let v{n} = random(9); total += v{n};\n"));
    let image = build(&format!("global total: i32; start {{ {text} }}")).unwrap();
    assert_eq!(Program::load(&image, &Budget::UNLIMITED).unwrap().image().shape.registers, 10);
}

#[test]
fn instructions() {
    let image = holds_up_to(65_534, "65535 instructions", |count| {
        format!("global a: i32; start {{ {} }}", "a *= a;\n".repeat(count))
    });
    assert_eq!(Program::load(&image, &Budget::UNLIMITED).unwrap().image().code.len(), 65_535);
}

#[test]
fn code_is_not_copied_for_speed_if_it_would_then_not_fit() {
    let text = |count| {
        let tests =
            "let on = x; if on { a *= a; } b *= b; if on { b *= a; } a += b; if on { a *= 3; }";
        format!(
            "input x: bool; global a: i32; global b: i32; start {{ {tests} {} }}",
            "a *= b;\n".repeat(count)
        )
    };
    let length =
        |image: &[u8]| Program::load(image, &Budget::UNLIMITED).unwrap().image().code.len();
    let beside_the_filling = 9;
    assert!(length(&build(&text(100)).unwrap()) > 100 + beside_the_filling);
    assert_eq!(length(&build(&text(65_535 - beside_the_filling)).unwrap()), 65_535);
}

#[test]
fn nested_loops() {
    holds_up_to(16, "more than 16 deep", |depth| {
        format!(
            "global a: i32; start {{ {} a += 1; {} }}",
            "for i in 0..2 { ".repeat(depth),
            "}".repeat(depth)
        )
    });
}

#[test]
fn words_kept_across_a_wait() {
    // Three built-in words, 200 fields and the countdown leave 52.
    holds_up_to(52, "256 words", |count| {
        let body = live_variables(count, "wait 1;");
        format!(
            "entity {{ big: [i32; 200] }} global total: i32; controller C = 1 {{ state S {{ {body} }} }}"
        )
    });
}

#[test]
fn worst_case_cost() {
    // Two instructions a turn, and three around the loop.
    holds_up_to(2_147_483_646, "4294967295 instructions", |turns| {
        format!("global a: i32; start {{ for i in 0..{turns} {{ a += 1; }} }}")
    });
}

#[test]
fn functions_that_double_at_every_level_do_not_double_the_work() {
    let chain = numbered(100, |n| format!("fn f{}() {{ f{n}(); f{n}(); }}\n", n + 1));
    let image = build(&format!("fn f0() {{ }} {chain} start {{ f100(); }}")).unwrap();
    assert_eq!(Program::load(&image, &Budget::UNLIMITED).unwrap().image().code.len(), 1);
}

#[test]
fn far_too_many_live_variables_or_waits_are_refused() {
    let declared = numbered(12_000, |n| format!("let v{n} = random(9);\n"));
    let used = numbered(12_000, |n| format!("if g > 0 {{ g += v{n}; }}\n"));
    let waits = "for i in 0..2 { wait 1; }\n".repeat(17_000);
    for (text, phrase) in [
        (format!("global g: i32; start {{ {declared} {used} }}"), "192 registers"),
        (format!("controller C {{ state S {{ {waits} }} }}"), "65535 instructions"),
    ] {
        let refusal = build(&text).unwrap_err();
        assert!(refusal.is_limit() && refusal.to_string().contains(phrase), "{refusal}");
    }
}

#[test]
fn the_last_word_of_each_store_can_be_used() {
    holds_up_to(65_535, "65535 words", |words| {
        format!("global a: [u8; {words}]; start {{ a[65344] = 1; a[{}] = 1; }}", words - 1)
    });
    holds_up_to(253, "256 words", |words| {
        format!(
            "entity {{ a: [u8; {words}] }} controller C {{ state S {{ self.a[{}] = self.a[frame]; }} }}",
            words - 1
        )
    });
    // The list of kinds takes three words.
    holds_up_to(65_532, "65535 words", |words| {
        format!(
            "const A = [1; {words}]; global g: i32; start {{ for e in 1 | 2 {{ g += A[g]; }} }}"
        )
    });
}

#[test]
fn the_text_of_quirks_and_messages() {
    holds_up_to(256, "16777216 bytes", |stretches| {
        let (text, calls) = ("x".repeat(65_535), "f(); g += 1;".repeat(stretches));
        format!(
            "global g: i32; fn f() {{ quirk {text:?} {{ g *= g; }} }} start {{ {calls} stop {text:?}; }}"
        )
    });
}
