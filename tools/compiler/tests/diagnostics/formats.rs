//! Mistakes with `data` and script formats, and what the tools are told of a format.

use camwheel_compiler::script_format::{
    Destination, Effect, Formula, Layout, Length, Variable, Way,
};

use crate::errors::each_gives_one_error;
use crate::{accepted, refused};

fn format(parts: &str) -> String {
    format!(
        "script S in D max 9 {{ thread(n: u8) threads[n]; {parts} }}\ndata D; global threads: [S; 2];"
    )
}

#[test]
fn data() {
    let table = r#"
        data D = 5; ⇒ a path or a list of bytes
        data D = [256]; ⇒ 256 is out of range for a byte
        data D = "a"[4..4]; ⇒ this range is empty
        data D big_endian at 4; ⇒ `at ADDRESS` comes first
        data D at total; ⇒ must be constant
        data D; start { total = D; } ⇒ is data, not a value
        data D; start { total = D.u64(0); } ⇒ one of u8, i8
        data D; start { total = D.size; } ⇒ it has `start` and `end`
        data D; start { total = D.u32(); } ⇒ takes 1 argument
        data D; start { total = D.u32(1.5); } ⇒ found `fixed`
        data D; data D; ⇒ declared twice"#;
    each_gives_one_error(table, str::to_owned);
}

#[test]
fn headings_and_calls() {
    let table = r#"
        script S in Rum max 9 { thread t; } global t: S; data Rom; start { S.run(); } ⇒ did you mean `Rom`?
        script S in D { thread t; } global t: S; data D; ⇒ `max` and the most instructions
        script S in D max 0 { thread t; } global t: S; data D; ⇒ must be at least 1
        script S in D max 9 { op 1 a {} } global t: S; data D; start { S.run(); } ⇒ where its thread is
        script S in D max 9 { thread self.nothing; op 1 a { exit; } } data D; ⇒ `nothing`
        script S in D max 9 { thread t; } global t: S; data D; start { S.halt(); } ⇒ it has `start` and `run`
        script S in D max 9 { thread t; } global t: S; data D; start { S.start(); } ⇒ takes 1 argument
        script S in D max 9 { thread self.t; } entity { t: S } data D; start { S.run(); } ⇒ uses `self`"#;
    each_gives_one_error(table, str::to_owned);
}

#[test]
fn parts_and_operands() {
    let table = r#"
        opp 1 a {} ⇒ did you mean `op`?
        header (code: u8); ⇒ has no `opcode`
        header (opcode: u8); header (opcode: u8); ⇒ a second `header`
        stack s: u8; ⇒ is an array
        stack [u8; 2]; stack [u8; 2]; ⇒ declared twice
        op _ a {} op 1 b {} ⇒ put `op _` last
        op 1 (x: u8) {} ⇒ the instruction's name
        op 0x81 mask 0x80 a {} ⇒ a bit that its mask clears
        op 1 a {} op 1 b {} ⇒ an earlier op has this opcode
        op 1 a(x: u61) {} ⇒ is not stored as `u61`
        op 1 a(x: u8, x: u8) {} ⇒ declared twice
        op 1 a(next: u8) { total = next; } ⇒ the name of an address
        op 1 a(n: u8) {} ⇒ says where the thread is
        op 1 a(x: opcode[4..9]) { self.life = x; } ⇒ has only 8 bits
        op 1 a(x: y[0..4], y: u8) {} ⇒ not an earlier operand
        op 1 a(x: u8 from next) {} ⇒ only a target has a `from`
        op 1 a(x: jump fixed) {} ⇒ neither scaled nor a target
        op 1 a(x: u8 / 0) {} ⇒ out of range
        op 1 a(x: [u8; total]) {} ⇒ the tools cannot work this out
        op 1 a(x: [opcode[0..1]; 2]) {} ⇒ whole bytes
        op 1 a(x: [u8; until 0]) {} ⇒ `max` and the most elements
        entries total; ⇒ must be constant"#;
    each_gives_one_error(table, format);
}

#[test]
fn bodies() {
    let table = r#"
        op 1 a { return; } ⇒ a stack named `calls`
        op 1 a { call 5; } ⇒ a stack named `calls`
        op 1 a { return 1; } ⇒ returns nothing
        op 1 a { break; } ⇒ `continue;` ends an instruction
        op 1 a { wait 5; } ⇒ `yield for n;`
        op 1 a { yield 5; } ⇒ `yield for 5;`
        op 1 a { yield for 1.5; } ⇒ found `fixed`
        op 1 a { jump 1.5; } ⇒ found `fixed`
        op 1 a { push(1); } ⇒ unknown function `push`
        op 1 a { next = 5; } ⇒ `jump address;`
        op 1 a { let here = 5; } ⇒ already has a meaning
        op 1 a { let threads = 5; } ⇒ says where the thread is
        op 1 a(x: [u8; 2]) { total = x; } ⇒ stays in the data
        op 1 a(x: [(a: u8, b: u8); 2]) { self.life = x[0].c; } ⇒ one of its members: a, b
        op 1 a(count: u8, x: [u8; count]) { for y in x {} } ⇒ add `max N`
        before { continue; } ⇒ give the header a `size`
        overrun { return; } ⇒ cannot `return`"#;
    each_gives_one_error(table, format);
}

#[test]
fn each_limit_is_met_from_both_sides() {
    let ops =
        |count: usize| format(&String::from_iter((0..count).map(|n| format!("op {n} a {{}} "))));
    let stacks = |count: usize| {
        format(&String::from_iter((0..count).map(|n| format!("stack s{n}: [u8; 1]; "))))
    };
    let operands = |count: usize| format(&format!("op 1 a({}) {{}}", "_: u8, ".repeat(count)));
    let text = |count: usize| format(&format!("op 1 a(x: u8 * {}1) {{}}", "0".repeat(count - 6)));
    let data = |count: usize| String::from_iter((0..count).map(|n| format!("data D{n}; ")));
    let limits: [(&dyn Fn(usize) -> String, usize); 5] =
        [(&ops, 1024), (&stacks, 8), (&operands, 64), (&text, 256), (&data, 64)];
    for (source, limit) in limits {
        accepted(&source(limit));
        assert!(refused(&source(limit + 1)).is_limit(), "{limit}");
    }
    let deep =
        format(&format!("op 1 a {{ {} exit; {} }}", "if frame > 0 { ".repeat(40), "}".repeat(40)));
    assert!(refused(&deep).to_string().contains("nested too deeply"));
}

#[test]
fn the_tools_are_told_what_each_op_does() {
    let parts = "stack [u8; 4];
        op 1 native(count: u8) { for _ in 0..count max 3 { pop(); } if total > 0 { yield; } }
        op 2 switch(ways: [jump u8; SIZES[opcode]]) { let value = peek(); for way in ways max 9 { if value == 0 { jump way; } } jump entry; }";
    let program = accepted(&(format(parts) + "global total: u8; const SIZES = [0, 0, 7];")).program;
    let [native, switch] = &program.formats[0].ops[..] else { panic!("two ops") };
    let perhaps = |way| Effect::Branch(vec![(None, vec![Effect::Leave(way)])], Vec::new());

    let [Effect::Repeat(Some(turns), body), rest] = &native.effects[..] else {
        panic!("{native:?}")
    };
    assert_eq!(turns.evaluate(&|read| (read == Variable::Operand(1)).then_some(3)), Some(3));
    assert_eq!((&body[..], rest), (&[Effect::Pop(0)][..], &perhaps(Way::Yield)));

    let each = Effect::Repeat(
        Some(Formula::Read(Variable::Operand(1))),
        vec![perhaps(Way::Jump(Destination::Operand(1)))],
    );
    assert_eq!(
        switch.effects,
        [Effect::Peek(0), each, Effect::Leave(Way::Jump(Destination::Entry))]
    );
    let Layout::List { length: Length::Counted(count), .. } = &switch.operands[0].layout else {
        panic!("a list")
    };
    assert_eq!(count.evaluate(&|_| Some(2)), Some(7));
}
