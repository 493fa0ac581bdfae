//! Functions that call themselves, up to their `max`.

use camwheel_compiler::{assemble, disassemble};
use camwheel_runtime::{Engine, Global, state_words};
use fastrand::Rng;

use super::{Source, fault, refusal, said, steppable};
use crate::hostless::{image, load};
use crate::logs::play;

const FIBONACCI: &str =
    "fn fib(n: i32) -> i32 max MOST { if n < 2 { return n; } fib(n - 1) + fib(n - 2) }
                         start { log(\"{} {}\", fib(10), fib(10)); }";

#[test]
fn each_call_from_outside_may_come_to_max_calls_and_no_more() {
    assert_eq!(said(&FIBONACCI.replace("MOST", "177"), 0), "55 55");
    let told = fault(&FIBONACCI.replace("MOST", "176"));
    assert!(
        told.contains("one call of `fib` came to more calls of it than its `max 176`"),
        "{told}"
    );
    assert!(told.contains("test.ctl:1"), "{told}");

    for most in [1, 2, 16, 200, 4096] {
        let chain = |calls: u32| {
            format!(
                "fn sum(n: i32) -> i32 max {most} {{ if n == 1 {{ return 1; }} n + sum(n - 1) }}
                 start {{ log(\"{{}}\", sum({calls})); }}"
            )
        };
        assert_eq!(said(&chain(most), 0), (most * (most + 1) / 2).to_string());
        assert!(fault(&chain(most + 1)).contains(&format!("`max {most}`")));
    }
}

#[test]
fn one_cycle_may_call_another_and_be_entered_anywhere() {
    let source = r#"
        fn is_even(n: i32) -> bool max 6 { n == 0 || is_odd(n - 1) }
        fn is_odd(n: i32) -> bool { n != 0 && is_even(n - 1) }
        fn odds(n: i32) -> (i32, i32) max 400 {
            if n == 0 { return (0, 0); }
            let (count, total) = odds(n - 1);
            if is_odd(n) { return (count + 1, total + n); }
            (count, total)
        }
        fn plain(n: i32) -> i32 max 3 { n + 1 }
        start { let (count, total) = odds(9); log("{} {} {} {}", count, total, is_odd(11), plain(1)); }"#;
    assert_eq!(said(source, 0), "5 25 true 2");
}

#[test]
fn a_cycle_whose_closing_call_is_never_made_still_runs_its_head() {
    for inner in [
        "if DEEP && head(n - 1) > 0 { return 1; } n",
        "let result = if DEEP { head(n - 1) } else { n }; result",
        "return n; head(n - 1)",
    ] {
        let source = format!(
            "const DEEP = false;
             fn head(n: i32) -> i32 max 8 {{ inner(n) + middle(n) + 100 }}
             fn middle(n: i32) -> i32 {{ inner(n) + 1 }}
             fn inner(n: i32) -> i32 {{ {inner} }}
             start {{ log(\"{{}} {{}}\", head(7), middle(7)); }}"
        );
        assert_eq!(said(&source, 0), "115 8", "{inner}");
    }
}

const BARRELS: &str = r#"
    pool 12;
    entity { x: i32, is_lit: bool }
    fn explode() max 12 {
        self.is_lit = true;
        log("{} goes", self.x);
        for other in Barrel {
            if !other.is_lit && abs(other.x - self.x) <= 2 { other.explode(); }
        }
        log("{} went", self.x);
        release(self);
    }
    controller Barrel { state S { if self.x == 2 && frame == 1 { explode(); } } }
    start { for x in [0, 2, 4, 6, 9] { let e = spawn(Barrel) else { return; }; e.x = x; } }
    invariant "one is left" { count(Barrel) == 1 }"#;

#[test]
fn a_chain_of_explosions_reaches_each_barrel_once() {
    let expected = "2 goes; 0 goes; 0 went; 4 goes; 6 goes; 6 went; 4 went; 2 went";
    assert_eq!(said(BARRELS, 2), expected);
    assert!(fault(&BARRELS.replace("max 12", "max 3")).contains("`max 3`"));
}

#[test]
fn a_run_that_goes_back_from_a_fault_deep_in_a_recursion_is_as_it_was() {
    let image = image(
        "global total: i32; input divisor: i32;
         fn sum(n: i32) -> i32 max 500 { if n == 0 { return 9 / divisor; } n + sum(n - 1) }
         start { let _ = spawn(A); } controller A { state S { total += sum(random(400) + 1); } }
         invariant \"a check may recurse too\" { sum(300) > 0 }",
    );
    let mut words = vec![0; state_words(load(&image).shape())];
    let mut engine = Engine::new(load(&image), &mut words, ()).unwrap();
    let step = |engine: &mut Engine<'_, ()>, divisor: i32| {
        engine.world().set(Global::at(1), divisor);
        engine.step(&mut ()).map(|()| engine.hash()).ok()
    };
    engine.start(&mut ()).unwrap();
    step(&mut engine, 1).unwrap();
    let (mut checkpoint, mut bytes) =
        (vec![0; engine.checkpoint_words()], vec![0; engine.snapshot_bytes()]);
    engine.checkpoint(&mut checkpoint).unwrap();
    let snapshot = engine.snapshot(&mut bytes).unwrap();
    let expected = step(&mut engine, 1).unwrap();

    assert_eq!(step(&mut engine, 0), None);
    engine.roll_back(&checkpoint).unwrap();
    assert_eq!(step(&mut engine, 1), Some(expected));
    assert_eq!(step(&mut engine, 0), None);
    engine.restore(snapshot).unwrap();
    assert_eq!(step(&mut engine, 1), Some(expected));
}

#[test]
fn a_disassembly_with_two_routines_of_one_name_assembles_again() {
    let image = image(
        "global n: i32; fn a() max 9 { if n < 5 { b(); } } fn b() { for i in 0..2 { n += 1; a(); } }
         start { b(); a(); }",
    );
    let text = disassemble(&load(&image));
    assert_eq!(assemble(Source::new("a.asm", text)).unwrap(), image);
}

#[test]
fn a_call_on_none_faults_on_its_own_line() {
    let told = fault(
        "entity { next: ref } fn walk() max 4 {\nself.next.walk();\n}
                      start { let e = spawn(1) else { return; }; e.walk(); }",
    );
    assert!(told.contains("none") && told.contains("test.ctl:2"), "{told}");
}

#[test]
fn a_loop_keeps_its_max_across_the_calls_inside_it() {
    for header in
        ["for i in 0..turns max 3", "for i in depth..turns + depth max 3", "while left > 0 max 3"]
    {
        let source = |turns: i32| {
            format!(
                "global calls: i32; fn f(depth: i32, turns: i32) max 99 {{ calls += 1; let left = turns;
                     if depth < 2 {{ {header} {{ left -= 1; f(depth + 1, turns); }} }} }}
                 start {{ f(0, {turns}); log(\"{{}}\", calls); }}"
            )
        };
        assert_eq!(said(&source(3), 0), "13");
        assert!(fault(&source(4)).contains("loop"), "{header}");
    }
}

/// Seventy-five actions in a table, each of which may set the state three times.
fn monsters(most: u32) -> String {
    let action = |n: u32| {
        format!(
            "fn action{n}() {{
                 if random(4) == 0 {{ set_state({}); return; }}
                 if self.health < {n} {{ set_state({}); }}
                 self.health -= 1;
                 if self.target != none {{ self.target.hurt({n}); }}
             }}\n",
            (n + 1) % 75,
            n * 7 % 75
        )
    };
    let names = Vec::from_iter((0..75).map(|n| format!("action{n}"))).join(", ");
    format!(
        "pool 1; entity {{ health: i32, target: ref, tics: i32, step: u8 }}
         const ACTIONS = [{names}];
         fn set_state(step: u8) max {most} {{ self.step = step; ACTIONS[step](); self.tics = step; }}
         fn hurt(damage: i32) {{ self.health -= damage; if self.health < 0 {{ set_state(3); }} }}
         {} controller Imp {{ state S {{ set_state(self.step); }} }}",
        String::from_iter((0..75).map(action))
    )
}

#[test]
fn the_bound_grows_in_step_with_max() {
    let bound = |most| load(&image(&monsters(most))).frame_instructions();
    let [small, middle, large] = [16, 256, 4096].map(bound);
    assert!(small < 16 * 200, "{small}");
    assert!(middle < 20 * small && large < 17 * middle, "{small} {middle} {large}");
}

#[test]
fn a_small_stack_takes_no_state_and_a_large_one_must_fit_the_globals() {
    let sum = |most: u32, padding: u32| {
        format!(
            "global padding: [i32; {padding}];
             fn sum(n: i32) -> i32 max {most} {{ if n == 0 {{ return 0; }} n + sum(n - 1) }}
             start {{ log(\"{{}}\", sum({most} - 1)); }}"
        )
    };
    assert_eq!(load(&image(&sum(16, 1))).shape().global_words, 1);
    assert_eq!(said(&sum(1001, 64_344), 0), "500500");
    assert!(refusal(&sum(1001, 64_345)).contains("the 1000 words that this recursion may keep"));

    let barrels = |pool: u32| BARRELS.replace("pool 12", &format!("pool {pool}"));
    assert_eq!(said(&barrels(5445), 1), said(BARRELS, 1));
    assert!(refusal(&barrels(5446)).contains("lower its `max`"));
    // A controller's own `max` is all that a loop over it can list.
    let few = barrels(5446).replace("controller Barrel", "controller Barrel max 5");
    assert_eq!(said(&few, 1), said(BARRELS, 1));
    assert_eq!(load(&image(&few)).shape().global_words, 12 * 5);
}

/// Writes the functions of a cycle. `#` follows the name of each, and `@` that of the head where it is called.
struct Writer(Rng);

impl Writer {
    /// `helpers` is how many of the cycle's other functions it may call.
    fn call(&mut self, helpers: usize) -> String {
        let receiver = self.0.choice(["", "", "other.", "self."]).unwrap();
        let arguments = self.0.choice(["a, b", "b, a", "b + 1, 3", "self.n, a"]).unwrap();
        match self.0.usize(..=helpers) {
            0 => format!("{receiver}head@(depth + 1, {arguments})"),
            helper => format!("{receiver}helper{helper}_#(depth, {arguments})"),
        }
    }

    fn statement(&mut self, helpers: usize, loops: u32) -> String {
        let (call, also) = (self.call(helpers), self.call(helpers));
        let choice = self.0.u32(..if loops < 2 { 16 } else { 10 });
        let body = if choice < 10 { String::new() } else { self.block(helpers, loops + 1) };
        match choice {
            0 => format!("a = a * 3 + {call};"),
            1 => format!("self.n += {call} - {also};"),
            2 => format!("row[{call} & 1] ^= b;"),
            3 => format!("if {call} & 1 == 0 && {also} > 4 {{ return b; }}"),
            4 => "if random(3) == 0 { let _ = spawn(1 + random(2)); }".to_owned(),
            5 => "if random(5) == 0 && alive(other) { release(other); }".to_owned(),
            6 => "log(\"{} {} {} {} {}\", self, other, a, b, row);".to_owned(),
            7 if loops > 0 => "if random(3) == 0 { break; }".to_owned(),
            8 if loops > 0 => "if random(3) == 0 { continue; }".to_owned(),
            7..10 => format!("b = match a & 3 {{ 0 => {call}, 1 => 7, _ => b + {also} }};"),
            10 => format!("for i in 0..2 {{ b += i; {body} }}"),
            11 => format!("for i in 0..random(3) max 2 {{ a ^= i; {body} }}"),
            12 => format!(
                "{{ let left = 2; while left > 0 && {call} != 9 max 2 {{ left -= 1; {body} }} }}"
            ),
            13 => format!("for e in entities {{ other = e; {body} e.n += 1; }}"),
            14 => format!("for e in 2 {{ other = e; {body} }}"),
            _ => format!("for i in 0..1 {{ let kept = [a, b]; {body} a += kept[b & 1]; }}"),
        }
    }

    fn block(&mut self, helpers: usize, loops: u32) -> String {
        (0..self.0.u32(1..4)).map(|_| self.statement(helpers, loops)).collect()
    }

    fn function(&mut self, name: &str, most: &str, helpers: usize) -> String {
        format!(
            "fn {name}#(depth: i32, a: i32, b: i32) -> i32 {most} {{
                 fuel -= 1; if depth > 1 || fuel < 0 {{ return a - b; }}
                 let other = self; let row = [b, 5]; {}
                 log(\"{name} {{}} {{}} {{}}\", self, self.n, row); a + b }}\n",
            self.block(helpers, 0)
        )
    }
}

#[test]
fn random_cycles_do_what_copies_for_each_depth_do_and_leave_nothing_behind() {
    const REST: &str = "pool 3; entity { n: i32 } global fuel: i32;
        start { let _ = spawn(1); let _ = spawn(2); }
        controller A = 1 { state S { fuel = 25;
            let results = [head#(0, 1, 2), helper2_#(0, 3, 4)]; log(\"= {}\", results); } }";
    let (mut compared, mut in_globals) = (0, 0);
    for seed in 0..60 {
        let mut writer = Writer(Rng::with_seed(seed));
        let cycle = writer.function("head", "MAX", 2)
            + &writer.function("helper1_", "", 0)
            + &writer.function("helper2_", "", 1);
        let copy = |depth: u32| {
            let text = cycle.replace("MAX", "").replace('#', &depth.to_string());
            text.replace('@', &(depth + 1).to_string())
        };
        let last = "fn head2(depth: i32, a: i32, b: i32) -> i32 { fuel -= 1; a - b }";
        let unrolled = format!("{} {} {last} {}", copy(0), copy(1), REST.replace('#', "0"));
        // The bound of the copies often passes what an image can state.
        let Ok(unrolled) =
            super::compile(Source::new("a.ctl", unrolled), &super::FileResolver::new())
                .inspect_err(|refusal| {
                    assert!(refusal.to_string().contains("the worst case"), "{refusal}")
                })
        else {
            continue;
        };
        let expected = play(&unrolled.image, 3).0;
        let source = (cycle.replace("MAX", "max 200") + REST).replace(['#', '@'], "");
        let image = image(&source);
        assert_eq!(play(&image, 3).0, expected, "seed {seed}: {source}");
        assert_eq!(play(&steppable(&source).image, 3).0, expected, "seed {seed}: {source}");

        let shape = load(&image).shape();
        let mut words = vec![0; state_words(shape)];
        let mut engine = Engine::new(load(&image), &mut words, ()).unwrap();
        engine.start(&mut ()).and_then(|()| engine.step(&mut ())).unwrap();
        let mut unnamed =
            (1..shape.global_words).map(|word| engine.world().get(Global::<i32>::at(word)));
        assert!(unnamed.all(|word| word == 0), "seed {seed}: {source}");
        compared += 1;
        in_globals += u32::from(shape.global_words > 1);
    }
    assert!(compared > 40 && in_globals > 30, "{compared} {in_globals}");
}
