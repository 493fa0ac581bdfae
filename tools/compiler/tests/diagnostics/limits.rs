//! Every stated limit, from both sides, on a 2 MiB stack.

use std::thread;

use crate::{accepted, check, refused};

fn on_small_stack(test: impl FnOnce() + Send) {
    thread::scope(|scope| {
        thread::Builder::new()
            .stack_size(2 << 20)
            .spawn_scoped(scope, test)
            .unwrap()
            .join()
            .unwrap();
    });
}

#[track_caller]
fn limit(most: usize, program: impl Fn(usize) -> String + Sync) {
    on_small_stack(|| {
        // Cloning walks the whole tree recursively, as a later pass will.
        drop(accepted(&program(most)).program.clone());
        let errors = refused(&program(most + 1));
        assert!(errors.is_limit() && errors.items().len() == 1, "{errors}");
    });
}

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn function(body: &str) -> String {
    format!(
        "entity {{ next: ref, bits: F }} flags F: u8 {{ A }} global list: [i32; 2];
        fn g(n: i32) -> i32 {{ n }} fn f(n: i32, b: bool) {{ {body} }}"
    )
}

#[test]
fn text() {
    limit(1 << 20, |bytes| format!("/*{}*/", "x".repeat(bytes - 4)));
    limit(65_535, |bytes| format!("start {{ stop \"{}\"; }}", "x".repeat(bytes)));
    limit(255, |length| format!("const {} = 1;", "A".repeat(length)));
}

#[test]
fn nesting() {
    for (before, open, middle, close) in [
        ("n =", "(", "n", ")"),
        ("n =", "- ", "n", ""),
        ("n =", "g(", "n", ")"),
        ("n =", "n + abs(", "n", ")"),
        ("n =", "list[", "n", "]"),
        ("n =", "if b { n } else { ", "n", "}"),
        ("n =", "{ let a = ", "n", "; a }"),
        ("n =", "match n { 0 => n, _ => ", "n", "}"),
        ("", "if b {", "", "}"),
        ("", "for i in 0..1 {", "", "}"),
        ("", "self.next else {", "", "return; };"),
    ] {
        // The function's own block is the first level.
        limit(127, |depth| {
            function(&format!("{before} {}{middle}{};", open.repeat(depth), close.repeat(depth)))
        });
    }
}

#[test]
fn chains() {
    for link in [" + n", " as u8"] {
        limit(256, |length| function(&format!("n = n{};", link.repeat(length))));
    }
    limit(256, |length| function(&format!("b = b{};", " && b".repeat(length))));
    limit(256, |length| function(&format!("let e = self{};", ".next".repeat(length))));
    limit(256, |length| {
        let chain = " + n".repeat(length);
        function(&format!("{}n = n{chain};{}", "while b max 1 {".repeat(127), "}".repeat(127)))
    });
    limit(128, |depth| {
        each(depth - 1, |n| format!("fn f{n}() {{ f{}(); }}", n + 1))
            + &format!("fn f{}() {{}}", depth - 1)
    });
}

#[test]
fn the_deepest_nesting_leaves_room_for_the_longest_chain() {
    for (open, close) in [
        ("for i in 0..{", "1 } max 1 {}"),
        ("for i in 0..1 {", "}"),
        ("list = {", "list };"),
        ("list[0] += {", "1 };"),
        ("let a = {", "1 };"),
        ("self.next else {", "return; };"),
        ("g({", "1 });"),
        ("self.bits.set({", "F.A });"),
    ] {
        // A call opens two levels.
        let depth = if open.contains('(') { 63 } else { 127 };
        let chain = " && b".repeat(128);
        let body = format!("{}b = b{chain};{}", open.repeat(depth), close.repeat(depth));
        on_small_stack(|| drop(accepted(&function(&body))));
    }
}

#[test]
fn runaway_nesting_is_refused() {
    let ladder = "b || b && n == n | n ^ n & n << n + n * (";
    for opener in [
        "(",
        "[",
        "{",
        "!",
        "if ",
        "match ",
        "n as [",
        "n = n + ",
        "g(",
        "let a = n + n * {",
        ladder,
    ] {
        let text = function(&opener.repeat(20_000));
        on_small_stack(|| assert!(check(&text).is_err()));
    }
}

#[test]
fn flat_lists_have_no_limit() {
    on_small_stack(|| {
        let consts =
            each(10_000, |n| format!("const C{n} = C{} + 1;", n + 1)) + "const C10000 = 0;";
        assert_eq!(accepted(&consts).program.constants[0].value, 10_000);
        let arms = each(5_000, |n| format!("if n == {n} {{ {n} }} else "));
        drop(accepted(&function(&format!("n = {arms} {{ 0 }}; {arms} {{}}"))).program.clone());
        let arms = each(5_000, |n| format!("{}..={n} => 1,", -(n as i32)));
        accepted(&function(&format!("n = match n {{ {arms} _ => 0 }};")));
        accepted(&format!(
            "const A = 0.{}; start {{ stop \"{}\"; }}",
            "3".repeat(99_999),
            "é".repeat(32_767)
        ));
    });
}

#[test]
fn storage() {
    limit(65_535, |slots| format!("pool {slots};"));
    limit(256, |words| format!("entity {{ a: [u8; {}] }}", words - 3));
    limit(65_535, |words| format!("input a: u8; global b: [u8; {}];", words - 1));
    limit(65_535, |words| {
        format!(
            "const A = [1; {}]; const B = [2]; fn f(i: i32) -> i32 {{ A[i] + B[i] + A[i] }}",
            words - 1
        )
    });
    limit(256, |kinds| {
        format!("controller A = 999 {} {{}}", each(kinds - 1, |n| format!("| {n}")))
    });
    limit(i32::MAX as usize, |turns| format!("start {{ while true max {turns} as u32 {{}} }}"));
    limit(i32::MAX as usize, |turns| format!("start {{ for i in -1..{} {{}} }}", turns - 1));
}

#[test]
fn arrays() {
    limit(65_535, |words| format!("const A = [0; {words}];"));
    limit(8, |depth| format!("global a: {}u8{};", "[".repeat(depth), "; 1]".repeat(depth)));
    limit(64, |words| format!("start {{ let a = [0; {words}]; }}"));
    limit(64, |words| format!("global a: [u8; {words}]; start {{ a = a; }}"));
    limit(64, |words| format!("fn f() -> (u8, [u8; {0}]) {{ (0, [0; {0}]) }}", words - 1));
    limit(500_000, |words| {
        let copies = each(8, |n| format!("const B{n} = A;"));
        format!("const A = [0; 49999]; {copies} const C = [{}];", "0,".repeat(words - 499_990))
    });
}

#[test]
fn signatures() {
    let parameters = |count| each(count, |n| format!("p{n}: u8,"));
    for keyword in ["event", "extern fn", "export fn"] {
        limit(8, |count| format!("{keyword} f({});", parameters(count)));
    }
    limit(8, |count| format!("extern fn f() -> ({});", "u8,".repeat(count)));
}

#[test]
fn a_hundred_errors_are_shown() {
    for (mistakes, is_cut_short) in [(100, false), (101, true)] {
        let errors = refused(&each(mistakes, |n| format!("global g{n}: u9;\n")));
        assert_eq!((errors.items().len(), errors.is_limit()), (100, false));
        assert_eq!(errors.to_string().contains("only the first 100"), is_cut_short);
    }
}

#[test]
fn goals() {
    limit(i32::MAX as usize, |frames| format!("goal \"g\" within {frames} as u32 {{ true }}"));
    limit(253, |goals| "goal \"g\" for e in entities within 1 { true }".repeat(goals));
    limit(65_534, |words| format!("global a: [u8; {words}]; goal \"g\" within 1 {{ true }}"));
}

#[test]
fn pools_and_behaviours() {
    limit(7, |count| each(count, |n| format!("pool P{n} 1;")));
    limit(65_435, |slots| format!("pool Shots {slots};"));
    limit(200, |count| each(count, |n| format!("controller C{n} max 1 {{}}")));
    limit(16, |count| {
        let names = each(count, |n| format!(", B{n}"));
        format!(
            "{} controller C: {} {{}}",
            each(count, |n| format!("behaviour B{n} {{}}")),
            &names[1..]
        )
    });
    limit(64, |count| {
        let padding = " ".repeat((1 << 16) - 2);
        format!("behaviour B {{{padding}}} {}", each(count, |n| format!("controller C{n}: B {{}}")))
    });
    limit(250, |words| {
        format!(
            "entity {{ a: u8 }} behaviour B {{ fields {{ b: [u8; 2] }} }} controller C: B {{ fields {{ c: [u8; {words}] }} }}"
        )
    });
    limit(253 * 32, |bits| format!("packed entity {{ seen: [bool; {bits}] }}"));
}

#[test]
fn structs() {
    limit(256, |count| format!("struct S {{ {} }}", each(count, |n| format!("f{n}: u8,"))));
    limit(65_534, |length| format!("struct S {{ a: u8, b: [u8; {length}] }}"));
    limit(8, |depth| {
        format!(
            "{} struct S{depth} {{ a: u8 }}",
            each(depth - 1, |n| format!("struct S{} {{ a: S{} }}", n + 1, n + 2))
        )
    });
    limit(8, |depth| {
        format!(
            "struct S1 {{ a: u8 }} {}",
            each(depth - 1, |n| format!("struct S{} {{ a: S{} }}", n + 2, n + 1))
        )
    });
    limit(7, |count| {
        format!(
            "struct S {{ a: [u8; 1] }} global g: {}S{};",
            "[".repeat(count),
            "; 1]".repeat(count)
        )
    });
    limit(8, |count| {
        format!("struct S {{ {} }} event e(s: S);", each(count, |n| format!("f{n}: u8,")))
    });
    limit(127, |depth| {
        let (open, close) = ("S { a: ".repeat(depth), "}.a".repeat(depth));
        format!("struct S {{ a: i32 }} fn f(n: i32) {{ n = {open}n{close}; }}")
    });
}

#[test]
fn recursion_and_functions_as_values() {
    limit(4096, |calls| format!("fn f() max {calls} {{ f(); }}"));
    limit(64, |count| each(count, |n| format!("fn f{n}() max 2 {{ f{n}(); }}")));
    limit(4096, |count| {
        format!(
            "const T = [{}]; {}",
            each(count, |n| format!("f{n},")),
            each(count, |n| format!("fn f{n}() {{}}"))
        )
    });
}
