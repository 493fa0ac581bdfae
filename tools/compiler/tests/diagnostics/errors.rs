//! Each mistake gets one message, in the right place, and hides no other.

use crate::{accepted, refused};

const PRELUDE: &str = "
entity { x: fixed, life: u8, body: Body, other: ref, path: [i32; 3] }
flags Body: u16 { HIT, GONE }
global total: u32; input buttons: u8; param RATE: i32 = 2; const STEPS = [1, 2];
event ping(n: i32); extern fn probe() -> i32;
fn pair() -> (i32, i32) { (1, 2) }
fn heal() { self.life += 1; }
controller Other { state Idle {} state Done {} }
controller Third { state Done {} }
";

/// Each line is source, then `⇒`, then part of the only error's message or help.
#[track_caller]
pub fn each_gives_one_error(table: &str, wrap: impl Fn(&str) -> String) {
    let mut failures = String::new();
    for line in table.lines().filter(|line| !line.trim().is_empty()) {
        let (source, expected) = line.split_once(" ⇒ ").unwrap();
        let errors = refused(&format!("{}\n{PRELUDE}", wrap(source.trim())));
        let says = |item: &camwheel_compiler::Diagnostic| {
            item.line() == 1 && format!("{} {}", item.message(), item.help()).contains(expected)
        };
        if errors.is_limit() || !matches!(errors.items(), [only] if says(only)) {
            failures += &format!("{line}\n{errors}\n\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

fn in_state(body: &str) -> String {
    format!("controller Test = 9 {{ state First {{ {body} }} state Second {{}} }}")
}

#[test]
fn syntax() {
    let table = r#"
        let a = 1 +; a = 2; ⇒ expected a value
        let a = (1; self.life = a; ⇒ expected `,` or `)`
        let mut a = 1; a = 2; ⇒ remove `mut`
        let a: u8; a = 1; ⇒ give it a value
        let if = 1; ⇒ reserved
        var a = 1; a += 1; ⇒ `let name = value;`
        wiat 3; ⇒ did you mean `wait`?
        if self.life = 3 { return; } else { return; } ⇒ compare with `==`
        if 1 < 2 < 3 {} ⇒ do not chain
        self.life++; ⇒ `+= 1`
        self.life = 12ab; ⇒ not a number
        total = 4294967296; ⇒ does not fit in 32 bits
        self.life = ~1; ⇒ `!` inverts
        self.life = é€; ⇒ unexpected character
        self.body = Body::HIT; ⇒ `Group.MEMBER`
        stop "a\q"; ⇒ unknown escape
        const A = 1; self.life = A; ⇒ cannot be declared here
        match 1 { 1 -> {} _ => {} } ⇒ expected `=>`
        match 1 { 1 => return; _ => {} } ⇒ expected `,`"#;
    each_gives_one_error(table, in_state);
}

#[test]
fn names_and_types() {
    let table = r#"
        let speed = 1; self.life = sped; ⇒ did you mean `speed`?
        self.lief = 1; ⇒ did you mean `life`?
        life = 1; ⇒ `self.life`
        self.body.set(HIT); ⇒ `Body.HIT`
        self.body.set(Body.HTI); ⇒ did you mean `HIT`?
        self.state = Done; ⇒ `Other.Done` or `Third.Done`
        let a: fixd = 1; a += 1; ⇒ did you mean `fixed`?
        let a = nowhere; let b = a + 1; b = a.x; ⇒ unknown name `nowhere`
        { let a = 1; } a = 2; ⇒ unknown name `a`
        assert(__cursor, "a"); ⇒ unknown name `__cursor`
        let __cursor = 1; self.x = __cursor; ⇒ expected `fixed`, found `i32`
        __cursor(); ⇒ unknown function `__cursor`
        hael(); ⇒ did you mean `heal`?
        emit pnig(1); ⇒ did you mean `ping`?
        ping(1); ⇒ `emit ping(…);`
        emit ping(); ⇒ takes 1 argument, not 0
        self.x = sin(1); ⇒ `use math;`
        self.probe(); ⇒ is an extern
        self.x = self.life; ⇒ `as fixed`
        self.life = 1.5; ⇒ expected `u8`, found `fixed`
        total = self.life; ⇒ `as u32`
        total = -1; ⇒ expected `u32`, found `i32`
        total += self.life; ⇒ `+` does not apply to `u32` and `i32`
        self.x = self.life + self.x; ⇒ left side with `as fixed`
        self.x = clamp(self.x, 0, self.life); ⇒ `clamp` does not apply to `fixed` and `i32`
        total = clamp(nowhere, 1, 4000000000); ⇒ unknown name `nowhere`
        let a = 2147483648; ⇒ does not fit in `i32`
        self.x = 32768; ⇒ does not fit in `fixed`
        if self.other {} ⇒ compare it with `none`
        if self.other < self {} ⇒ can only be compared
        if self.other == Other {} ⇒ `.kind`
        if self.kind == Other | Third {} ⇒ mix the bits
        let a = 1 as bool; ⇒ `!= 0`
        self.life.set(1); ⇒ needs a flag set
        self.life /= 2 - 2; ⇒ division by zero
        self.path[3] = 0; ⇒ outside an array of length 3
        self.path = [1, 2]; ⇒ expected `[i32; 3]`, found `[i32; 2]`
        self.life[0] = 1; ⇒ cannot be indexed
        let a = pair(); ⇒ several values
        let a = heal(); ⇒ returns nothing
        let (a, b, c) = pair(); a = b + c; ⇒ has 2 results, not 3
        let a = (1, 2); ⇒ a tuple is not a value
        let a = if true { 1 }; ⇒ add an `else`
        let a = match self.life { 0..255 => 1 }; ⇒ `_ =>
        let a = if total > 0 { 1.0 } else { true }; ⇒ expected `fixed`, found `bool`
        match self.life { RATE => {} } ⇒ must be constant
        match self.life { 5..5 => {} } ⇒ range is empty
        buttons = 1; ⇒ cannot assign to an input
        RATE += 1; ⇒ cannot assign to a param
        STEPS[0] = 1; ⇒ cannot assign to a constant
        for i in 0..3 { i = 1; } ⇒ cannot assign to a loop variable"#;
    each_gives_one_error(table, in_state);
}

#[test]
fn flow() {
    let table = r#"
        break; ⇒ not inside a loop
        while true {} ⇒ `max N`
        for i in 0..self.life {} ⇒ `max N`
        while true max RATE {} ⇒ must be constant
        for e in entities { wait 1; } ⇒ inside a loop over entities
        let e = self.other else { wait 1; return; }; ⇒ inside the `else`
        let a = { wait 1; 2 }; ⇒ inside a value
        let e = self.other else { stop "lost"; }; ⇒ must leave
        goto Secnod; ⇒ did you mean `Second`?
        goto Idle; ⇒ name a state of `Test`
        become First; ⇒ circle
        become 9; ⇒ no state 9
        return 1; ⇒ returns nothing"#;
    each_gives_one_error(table, in_state);
}

#[test]
fn declarations() {
    let table = r#"
        globl score: u8; fn f() { score = 1; } ⇒ did you mean `global`?
        global score: u8 = 1; fn f() { score = 1; } ⇒ takes no first value
        entity { a fixed, b: u8 } fn f() { self.a = self.b; } ⇒ expected `:`
        fn f(a: ) { } fn g() { f(1); } ⇒ expected a type
        fn f() { if true { } fn g() { f(); } ⇒ expected `}`
        controller A = 9 { state B { if true { } state C { goto B; } } ⇒ expected `}`
        controller A = 9 { let a = 1; a = 2; } ⇒ expected `state`
        fn f() {} } ⇒ closes nothing
        use maths; fn f() { sin(anything); } ⇒ did you mean `math`?
        const A = 1; fn A() {} ⇒ declared twice
        entity { state: u8 } ⇒ already has `state`
        alias a = lfie; fn f() { self.a = 1; } ⇒ did you mean `life`?
        const A = B; const B = A + 1; const C = B; ⇒ depends on itself
        const A = total; ⇒ must be constant
        const A = random(2); ⇒ must be constant
        global a: [u8; 0]; ⇒ cannot be empty
        enum E: u8 { A = 255, B } ⇒ 256 is out of range
        flags F: fixed { A } ⇒ not an integer type
        controller A = 65536 {} controller B = 9 {} ⇒ out of range for a kind
        controller A = 8 {} controller B = 8 {} ⇒ kind 8 is used twice
        controller A = 9 { state B = 1 {} state C = 0 {} state D {} } ⇒ state 1 is used twice
        controller A = 9 { state B {} after { become B; } } ⇒ cannot be used in `after`
        controller A = 9 { before { wait 1; } } ⇒ cannot be used in `before`
        pool 0; ⇒ at least one slot
        pool 1; pool 2; ⇒ given twice
        start {} start {} ⇒ second `start`
        fn f() { goto Idle; } ⇒ cannot be used in a function
        fn f() -> i32 { if total > 0 { return 1; } } ⇒ can end without a result
        fn f() -> (i32, i32) { 1 } ⇒ expected 2 results
        fn f() { g(); } fn g() { f(); } ⇒ recursive
        extern fn f(a: [u8; 2]); ⇒ array cannot be passed
        export fn f(a: u8); export fn f(a: i8) {} ⇒ does not match
        export fn f(); fn g() { f(); } ⇒ never defined
        start { self.life = 1; } ⇒ `start` has no `self`
        start { f(); } fn f() { heal(); } ⇒ `f` uses `self`
        export fn f() { heal(); } ⇒ has no `self`
        invariant "a" { total = 1; true } ⇒ cannot assign
        invariant "a" { random(2) == 0 } ⇒ cannot draw
        invariant "a" for e in Other { f(e) } fn f(e: ref) -> bool { e.heal(); true } ⇒ has an effect
        invariant "a" { true; } ⇒ no condition
        invariant "a" within 3 { true } ⇒ write `goal` instead
        gaol "a" within 3 { true } ⇒ did you mean `goal`?
        goal opens within 3 { true } ⇒ the goal's description
        goal "a" when total == 0 { true } ⇒ expected `within`
        goal "a" when true for e in Other within 3 { true } ⇒ any `for` before `when`
        goal "a" when total within 3 { true } ⇒ bool
        goal "a" when late within 3 { let late = true; late } ⇒ `late`
        goal "a" when random(2) == 0 within 3 { true } ⇒ a goal cannot draw
        goal "a" when self.life == 0 within 3 { true } ⇒ a goal has no `self`
        goal "a" within 3 { total = 1; true } ⇒ a goal cannot assign
        goal "a" within 3 { true; } ⇒ this goal has no condition
        goal "a" within RATE { true } ⇒ must be constant
        goal "a" within -1 { true } ⇒ cannot be due before"#;
    each_gives_one_error(table, str::to_owned);
}

#[test]
fn all_errors_come_in_one_run_in_source_order() {
    let errors = refused(
        "fn first() {
            let a = missing;
            let b = 1 +;
            let c = 2
            let d: bool = a + b + c;
            let e: bool = c;
            stop \"open;
        }
        global late: u9;
        /* open",
    );
    let lines: Vec<usize> = errors.items().iter().map(|item| item.line()).collect();
    assert_eq!(lines, [2, 3, 4, 6, 7, 9, 10], "{errors}");
}

#[test]
fn each_argument_of_a_built_in_is_checked() {
    for (call, count) in [("clamp(a, b, c)", 3), ("min(a, b)", 2), ("hypot(a, b)", 2)] {
        let errors = refused(&format!("use math; start {{ let _ = {call}; }}"));
        assert_eq!(errors.items().len(), count, "{errors}");
    }
}

#[test]
fn an_error_shows_its_place_its_source_and_what_to_do() {
    let errors = refused("global score: u8;\nstart {\n    /* é */ scor += 1;\n}\n");
    let expected = "\
error: unknown name `scor`
 --> test.ctl:3:13
  |
3 |     /* é */ scor += 1;
  |             ^^^^
  |
  = help: did you mean `score`?";
    assert_eq!(errors.to_string(), expected);
    assert_eq!((errors.items()[0].file(), errors.items()[0].column()), ("test.ctl", 13));
    assert!(errors.styled().contains("\u{1b}["));
}

#[test]
fn a_long_line_is_shortened_but_keeps_its_column() {
    let shown = refused(&format!("start {{ /*{}*/ oops; }}", "é".repeat(5000))).to_string();
    assert!(shown.contains("test.ctl:1:5014") && shown.contains("oops"), "{shown}");
    assert!(shown.len() < 2000);
}

#[test]
fn warnings() {
    let count = |body| accepted(&(in_state(body) + PRELUDE)).warnings.items().len();
    for body in [
        "spawn(Other);",
        "spawn(Other).life = 1;",
        "let e = spawn(Other); e.life = 1; e.heal();",
        "self.life = 256;",
        "self.life == 1;",
    ] {
        assert_eq!(count(body), 1, "{body}");
    }
    for body in [
        "let _ = spawn(Other);",
        "self.other = spawn(Other);",
        "let e = spawn(Other); if e != none { e.life = 1; }",
        "self.life = 256 as u8; let a: i8 = 0xFF;",
    ] {
        assert_eq!(count(body), 0, "{body}");
    }
}

#[test]
fn habits_from_other_languages_get_the_true_hint() {
    let table = "
        entity { y: f32 } ⇒ use `fixed`
        global g: f64; ⇒ use `fixed`
        global g: float; ⇒ use `fixed`
        global g: int; ⇒ use `i32`
        global g: i64; ⇒ 32 bits: use `i32`
        global g: uint8_t; ⇒ use `u8`
        controller B = 9 { state A { forever { wait 1; } } } ⇒ while condition max N
        start { for i in total {} } ⇒ for i in 0..n max N
    ";
    each_gives_one_error(table, str::to_owned);
}

#[test]
fn a_cycle_is_shown_whole() {
    let table = "
        fn z() { a(); } fn a() { b(); } fn b() { c(); } fn c() { a(); } ⇒ : `a` → `b` → `c` → `a`
        fn a() { a(); } ⇒ : `a` → `a`
        const Z = A; const A = B + Y; const Y = 1; const B = C; const C = A; ⇒ : `A` → `B` → `C` → `A`
        controller T = 9 { state A { become B; } state B { become C; } state C { become A; } } ⇒ : `C` → `A` → `B` → `C`
    ";
    each_gives_one_error(table, str::to_owned);
}

#[test]
fn logs() {
    let table = r#"
        log("{} {}", 1); ⇒ has 2 placeholders, but is given 1 value
        log("hp", self.life); ⇒ has 0 placeholders, but is given 1 value
        log("{life}"); ⇒ not part of `{}`
        log("}", 1); ⇒ not part of `{}`
        log(self.life); ⇒ begins with a text
        log(); ⇒ begins with a text
        log("{}", random(3)); ⇒ cannot draw a random number
        log("{}", spawn(Other)); ⇒ cannot spawn
        log("{}", probe()); ⇒ cannot call the extern `probe`
        log("{}", self.other else { return; }); ⇒ cannot hold a statement
        let a = 1; log("{}", if true { a += 1; a } else { 2 }); ⇒ cannot hold a statement"#;
    each_gives_one_error(table, in_state);
    assert!(refused(&in_state(r#"log("{} {} {}", [0; 32], [0; 32], 1);"#)).is_limit());
    accepted(&in_state(r#"log("{} {}", [0; 32], [0; 32]);"#));

    let table = r#"
        fn early() { log("{}", outer()); } fn outer() -> i32 { inner() } fn inner() -> i32 { total += 1; 2 } ⇒ which has an effect
        fn early() { log("{}", outer()); } fn outer() -> i32 { inner() } fn inner() -> i32 { probe() } ⇒ which calls the host
        const A = log("a"); ⇒ a value in a declaration"#;
    each_gives_one_error(table, str::to_owned);
}
