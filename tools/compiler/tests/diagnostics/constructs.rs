//! Mistakes with structs, enums, fields of one kind, behaviours, tasks, functions as values and tests.

use crate::accepted;
use crate::errors::each_gives_one_error;

const DECLARED: &str = "
struct Gun { shots: u8, speed: fixed } enum Mode { IDLE, CHASE, FLEE } enum Side { LEFT, RIGHT }
behaviour Mortal { fields { health: i8 } state Dying {} }
controller Turret = 20: Mortal { fields { gun: Gun, mode: Mode } }
controller Shot = 21 { fields { owner: ref Turret, mode: Mode } }
task rest() -> i32 { wait 1; 2 } task perhaps() { if total > 0 { return; } wait 1; }
fn aim(at: ref, speed: fixed) {} fn reload() { self.gun.shots = 3; }";

fn declared(source: &str) -> String {
    format!("{source}\n{DECLARED}")
}

fn in_state(body: &str) -> String {
    declared(&format!("controller Test = 9 {{ state First {{ {body} }} }}"))
}

#[test]
fn structs_and_enums() {
    let table = r#"
        let g = Gun { shot: 1 }; ⇒ did you mean `shots`?
        let g = Gun { shots: 1, shots: 2 }; ⇒ declared twice
        let g = Gun { shots, speed: 1 }; ⇒ each field as `name: value`
        let g = Gun { speed: true }; ⇒ expected `fixed`
        let g = Gnu { shots: 1 }; ⇒ did you mean `Gun`?
        let g = Turret { health: 1 }; ⇒ `spawn(Turret { … })`
        let g: Gun = 1; ⇒ make one with `Gun { … }`
        let g = Gun {}; total = g; ⇒ take one of its fields
        let g = Gun {}; if g < g {} ⇒ two of one struct take
        let g = Gun {}; g.fire(); ⇒ `Gun` has these: shots, speed
        let m: Mode = 1; ⇒ name a member
        let m: Mode = Side.LEFT; ⇒ expected `Mode`, found `Side`
        self.life = Mode.IDLE; ⇒ expected `u8`, found `Mode`
        let m = Mode.IDLE + 1; ⇒ `as i32` gives its number
        let m = 3 as Mode; ⇒ 3 is no member of `Mode`
        match Mode.IDLE { Mode.CHASE => {} } ⇒ no arm for `Mode.IDLE`, `Mode.FLEE`
        total = len(self.x); ⇒ has no `len`
        self.life *= 0.5; ⇒ cannot be scaled in place
        for step in STEPS { step = 1; } ⇒ a loop variable"#;
    each_gives_one_error(table, in_state);
    let table = r#"
        struct A { b: B } struct B { a: [A; 2] } ⇒ `A` holds itself
        struct A {} ⇒ no fields
        struct A { a: u8, a: u8 } ⇒ declared twice
        enum E {} ⇒ no members
        enum E { A = 1 } global e: E; ⇒ starts at 0
        struct A { list: [u8; 2] } event e(a: A); ⇒ an array cannot be passed"#;
    each_gives_one_error(table, declared);
}

#[test]
fn a_struct_and_the_constants_may_need_one_another() {
    let source = "const FIRST = Row { cells: [1, 2, 3] }; struct Row { cells: [u8; WIDTH] }
        const WIDTH = len(Side) + 1; enum Side { LEFT, RIGHT } const LAST = FIRST.cells[2];";
    assert_eq!(accepted(source).program.constants.last().unwrap().value, 3);
}

#[test]
fn fields_of_one_kind() {
    let table = r#"
        self.health = 1; ⇒ a `ref` has no field `health`
        for e in Shot { e.health = 1; } ⇒ a `ref Shot` has no field `health`
        for e in Mortal { e.gun.shots = 1; } ⇒ a `ref Mortal` has no field `gun`
        for e in Shot { e.owner = e; } ⇒ expected `ref Turret`, found `ref Shot`
        for e in Shot { e.owner = self.other; } ⇒ `as ref Turret` gives `none`
        reload(); ⇒ `reload` needs a `ref Turret` as `self`
        for e in Shot { e.reload(); } ⇒ but this is a `ref Shot`
        let _ = spawn(Shot { health: 1 }); ⇒ has no field `health`
        let _ = spawn(Shot { kind: 1 }); ⇒ given already
        let _ = spawn(Mortal); ⇒ not one kind
        let e: ref Gun = none; ⇒ followed by a controller or a behaviour"#;
    each_gives_one_error(table, in_state);
    let table = r#"
        fn f() { self.mode = Mode.IDLE; } ⇒ a field of both `Turret` and `Shot`
        fn f() { reload(); } controller A = 9 { state S { f(); } } ⇒ needs a `ref Turret`
        controller A = 9 { fields { kind: u8 } } ⇒ every entity already has `kind`
        controller A = 9: Mortal { fields { health: u8 } } ⇒ declared twice
        controller A = 9: Mortl { state S { goto Dying; } } ⇒ did you mean `Mortal`?
        controller A = 9 in Shots {} ⇒ declare it with `pool Shots 50;`
        controller Turet max 2; ⇒ did you mean `Turret`?
        controller Shot max 2; controller Shot max 3; ⇒ has this already
        controller A = 9 max 0 {} ⇒ from 1 to 65535
        controller A = 9 { on total > 0 => Gone; } ⇒ unknown state `Gone`
        behaviour B { state S { self.x = true; } } controller A = 9: B {} controller C: B {} ⇒ expected `fixed`
        behaviour B {} start { total = count(B); } ⇒ `B` has no controllers
        extern fn nearest() -> ref Turret; ⇒ the host cannot give a `ref Turret`
        input target: ref Turret; ⇒ the host cannot give
        pool 3; pool 4; ⇒ name the second pool"#;
    each_gives_one_error(table, declared);
}

#[test]
fn calls_tasks_and_loops() {
    let table = r#"
        aim(self, sped: 1); ⇒ did you mean `speed`?
        aim(self, at: self); ⇒ given twice
        aim(speed: 1, self); ⇒ has no name
        total = abs(value: 1); ⇒ cannot be named
        self.life = rest() + 1; ⇒ cannot be part of a value
        self.other.rest(); ⇒ only `self` can wait
        for e in entities { rest(); } ⇒ inside a loop over entities
        let f = aim; ⇒ by standing in a `const`
        STEPS[0](); ⇒ cannot be called
        loop { } ⇒ no constant bound
        loop { wait until total > 0; } ⇒ may pass at once
        loop { if total > 0 { wait 1; } } ⇒ no constant bound
        loop { let e = self.other else { continue; }; wait 1; } ⇒ no constant bound
        loop { for i in 0..total { wait 1; } } ⇒ no constant bound
        loop { for i in 0..2 { if total > 0 { break; } wait 1; } } ⇒ no constant bound
        wait 1; loop { perhaps(); } ⇒ no constant bound"#;
    each_gives_one_error(table, in_state);
    let table = r#"
        fn f() { rest(); } ⇒ cannot be used in a function
        task t() { t(); } ⇒ a task cannot be recursive
        task t() { goto Idle; } ⇒ cannot be used in a task
        fn f() { g(); } fn g() { f(); } ⇒ (…) max 16
        fn f() max 2 { g(); } fn g() max 2 { f(); } ⇒ both have a `max`
        fn f() max 2 { g(); } fn g() { h(); f(); } fn h() { g(); } ⇒ is recursive
        fn f() max 0 {} ⇒ counts its first call too
        fn f() max 2 { g(); } fn g() { total = 1; f(); } invariant "i" { f(); true } ⇒ has an effect
        const T = [f]; fn f() { T[total](); } ⇒ is recursive
        const T = [heal, aim]; ⇒ expected `fn()`, found `fn(ref, fixed)`
        global action: fn(); ⇒ an index into it here
        test "t" { self.x = 1; } ⇒ a test has no `self`
        test "t" {} test "t" {} ⇒ declared twice
        private global g: u8; ⇒ only these can be private"#;
    each_gives_one_error(table, declared);
}

#[test]
fn every_way_of_always_waiting_is_accepted() {
    for body in [
        "loop { rest(); }",
        "loop { if total > 0 { wait 1; } else { let n = rest(); } }",
        "loop { if total > 0 { break; } wait 1; }",
        "loop { match Side.LEFT { Side.LEFT => wait 1, Side.RIGHT => return } }",
        "while total > 0 { loop { wait 1; if total > 1 { break; } } }",
        "loop { for step in [1, 2] { wait step; } }",
    ] {
        accepted(&format!("global total: u32; {}", in_state(body)));
    }
}

#[test]
fn the_new_words_are_still_names() {
    let words = [
        "behaviour",
        "fields",
        "loop",
        "on",
        "packed",
        "private",
        "struct",
        "task",
        "test",
        "len",
        "Vec2",
    ];
    for word in words {
        accepted(&format!(
            "use math; entity {{ {word}: u8 }} const {word} = 3; pool {word};
             controller A = {word} {{ state S = {word} {{}}
             state T {{ let {word} = 1; {word} += self.{word}; if {word} == {word} {{}} }} }}"
        ));
        accepted(&format!("fn {word}() {{}} start {{ {word}(); }}"));
    }
}

#[test]
fn a_function_with_a_new_built_in_name_keeps_its_own_type() {
    for name in ["len", "sign", "sqrt", "lerp", "length", "dot"] {
        accepted(&format!(
            "fn {name}(x: fixed) -> fixed {{ x }} start {{ let y = 1 + {name}(4); }}"
        ));
    }
    accepted("const T = [1, 2]; global n: u32; start { if len(T) > n && n < len(T) {} }");
}

#[test]
fn an_own_field_after_a_change_of_kind_is_a_warning() {
    let warnings = |body: &str| {
        let source = format!(
            "entity {{ x: u8 }} controller A {{ fields {{ a: u8 }} state S {{ {body} }} }}"
        );
        accepted(&source).warnings.to_string()
    };
    assert!(
        warnings("if self.a > 0 { self.kind = 9; } self.a = 1;").contains("may no longer have `a`")
    );
    assert_eq!(warnings("if self.a > 0 { self.kind = 9; self.x = 1; return; } self.a = 1;"), "");
}
