//! The values, layout and order of what is accepted.

use camwheel_compiler::tree::{Action, Callee, Expression, FunctionId, Kinds};

use crate::accepted;

#[test]
fn constants_follow_the_rules_of_the_language() {
    const ONE: i32 = 1 << 16;
    for (declaration, expected) in [
        ("= 1 + 2 * 3 << 1 | 1", 15),
        ("= -7 / 2", -3),
        ("= -7 % 2", -1),
        ("= -2147483648 / -1", i32::MIN),
        ("= 1 << 33", 2),
        ("= 0xFFFF_FFFF >> 4", -1),
        (": u32 = 0xFFFF_FFFF >> 4", 0x0FFF_FFFF),
        ("= (4000000000 / 2) as u32", 2_000_000_000),
        ("= (8 / -2) as u32", -4),
        ("= 1 < BIG", 1),
        ("= max(1, BIG)", -1),
        ("= clamp(BIG, 1, 7)", 7),
        ("= clamp(0, 1, BIG)", 1),
        ("= clamp(-2.5, -1, 1)", -ONE),
        ("= clamp(5, 9, 2)", 2),
        ("= [4000000000, BIG]; const Z = Y[0] / 4", 1_000_000_000),
        ("= 300 as u8 + 0b1", 45),
        (": i8 = 100 + 100", -56),
        (": fixed = 1 / 2", ONE / 2),
        ("= 3 * 0.5 + 1", 5 * ONE / 2),
        ("= 0.5 * 40000", 20000 * ONE),
        ("= 0.1", 6554),
        ("= 0.00000762939453124999", 0),
        ("= 0.00000762939453125", 1),
        ("= -32768.0", i32::MIN),
        ("= -1.5 as i32", -2),
        ("= 5.5 % 2 << 1", 3 * ONE),
        ("= bits(from_bits(-1) * 0.5)", -1),
        ("= sin(0x4000) + hypot(3, 4)", 6 * ONE),
        ("= atan2(1, 0)", 0x4000),
        ("= (true ^ false) as i32", 1),
        ("= !Body.HIT", 0xFE),
        ("= Body.BOTH.has(Body.HIT | Body.GONE) && !Body.HIT.has(Body.BOTH)", 1),
        ("= Body.HIT.any(Body.BOTH)", 1),
        (": Sound = Sound.BLAST", 0x18),
        ("= GRID[1][0]", 3),
        ("= if false { 1 } else if BIG > 0 { 2 } else { 3 }", 2),
        ("= match 5 { 0..5 => 1, 3..=9 | 20 => 2, 5 => 3, _ => 4 }", 2),
        ("= match BIG { 1..=4294967295 => 1, 0 => 2 }", 1),
        ("= First + Pair * 10 + Next * 100", 1 + 70 + 1000),
        ("= 9 == Pair && Pair != 8", 1),
        ("= Pair.Late + Last", 11),
    ] {
        let program = accepted(&format!(
            "const Y {declaration};
            use math;
            const BIG: u32 = 4294967295;
            const GRID: [[u8; 2]; Body.GONE as i32] = [[1, 2], [3; 2]];
            flags Body: u8 {{ HIT, GONE, BOTH = HIT | Body.GONE }}
            enum Sound: u8 {{ SHOT = 0x17, BLAST }}
            controller First {{}}
            controller Pair = 7 | 9 {{ state Late = 5 {{}} state Last {{}} }}
            controller Next {{}}"
        ))
        .program;
        assert_eq!(program.constants[0].value, expected, "{declaration}");
        assert!(program.tables.is_empty());
    }
}

#[test]
fn keywords_serve_as_names() {
    let words = "after alias become before const controller count emit entity enum event export \
        extern flags frame global goto input invariant max option param pool quirk start state \
        stop until use wait";
    for word in words.split(' ') {
        let field = if word == "state" { String::new() } else { format!("{word}: i32") };
        let analysis = accepted(&format!(
            "entity {{ {field} }}
            fn f({word}: i32) -> i32 {{ {word} }}
            controller A {{ state B {{
                let {word} = self.{word};
                {word} += max({word}, count(A));
                while 0 < {word} max 3 {{ {word} = f({word}); }}
                wait {word};
                wait until {word} == 1;
            }} }}"
        ));
        assert_eq!(analysis.program.controllers[0].states[0].body.locals[0].name, word);
    }
}

#[test]
fn callees_come_first_and_become_leads_onward() {
    let program = accepted(
        "fn outer() { inner(); } fn inner() {}
        controller A { before { become C; } state B {} state C { become B; } }",
    )
    .program;
    assert_eq!([&program.functions[0].name, &program.functions[1].name], ["inner", "outer"]);
    let Action::Call(_, call) = &program.functions[1].body.block[0].action else { panic!() };
    assert_eq!(call.callee, Callee::Function(FunctionId(0)));
    let controller = &program.controllers[0];
    assert_eq!([controller.states[0].number, controller.states[1].number], [Some(1), Some(0)]);
    assert!(matches!(controller.states[0].body.block[0].action, Action::Become(1)));
    assert!(matches!(controller.before.as_ref().unwrap().block[0].action, Action::Become(0)));
}

#[test]
fn the_first_arm_wins_and_unsigned_ranges_are_split() {
    let program = accepted(
        "fn f(n: u32) { match n { 3 => (), 3 => (), 0..6 => (), 0x7FFF_FFFF..=0x8000_0001 => () } }",
    )
    .program;
    let Action::Match(_, arms, _) = &program.functions[0].body.block[0].action else { panic!() };
    let cases: Vec<_> = arms.iter().map(|(cases, _)| &cases[..]).collect();
    let across = [(i32::MIN, i32::MIN + 1), (i32::MAX, i32::MAX)];
    assert_eq!(cases, [&[(3, 3)][..], &[(0, 2), (4, 5)], &across]);
}

#[test]
fn a_state_may_share_its_name_with_a_controller() {
    let program = accepted(
        "controller Shot = 5 | 6 {}
        controller Gun { state Shot = 9 { self.kind = Shot; self.state = Shot; } }
        invariant \"\" for e in Gun | Shot | 6 { true }",
    )
    .program;
    let stored = program.controllers[1].states[0].body.block.iter().map(|it| match it.action {
        Action::Assign(_, Expression::Constant(word)) => word,
        _ => panic!(),
    });
    assert_eq!(stored.collect::<Vec<_>>(), [5, 9]);
    assert_eq!(program.invariants[0].each.as_ref().unwrap().1, Kinds::Only(vec![5, 6, 7]));
}

#[test]
fn an_interface_keeps_its_documentation_and_declared_exports() {
    let program = accepted(
        "entity {\n/// Across.\n///\n/// In units.\nx: [fixed; 2], y: u8 } alias z = y;
        /// Fires.
        export fn fire(at: ref) -> bool;
        export fn unused();
        export fn fire(target: ref) -> bool { true }",
    )
    .program;
    assert_eq!(program.fields[0].documentation, "Across.\n\nIn units.");
    assert_eq!([program.fields[1].offset, program.aliases[0].offset], [5, 5]);
    assert_eq!(program.exports[0].signature.documentation, "Fires.");
    let functions: Vec<_> = program.exports.iter().map(|export| export.function).collect();
    assert_eq!(functions, [Some(FunctionId(0)), None]);
}
