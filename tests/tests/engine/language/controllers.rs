//! Fields of one kind, behaviours, reactions and spawning with values.

use super::said;
use crate::hostless::{image, load};

#[test]
fn a_behaviours_fields_are_reached_through_any_of_its_controllers() {
    let source = r#"
        behaviour Armed { fields { ammo: u8 } }
        behaviour Mortal { fields { health: i16 } }
        controller Tank: Armed, Mortal { fields { fuel: fixed } }
        controller Crate: Mortal { fields { fuel: u8 } }
        controller Mine: Armed {}
        fn hurt(amount: i32) { self.health -= amount; }
        fn refuel(self: ref Tank) { self.fuel += 0.5; hurt(1); }
        start {
            let tank = spawn(Tank { health: 9, ammo: 3, fuel: 1 }) else { return; };
            let _ = spawn(Crate { fuel: 7, health: 5 });
            let _ = spawn(Mine { ammo: 1 });
            tank.refuel();
            for e in Mortal { e.hurt(2); log("{}", e.health); }
            for e in Tank | Mine { log("{}", e.ammo); }
            for e in entities {
                let crate = e as ref Crate else { continue; };
                log("{} {} {}", crate.fuel, e.kind == Mortal, count(Armed));
            }
            log("{}", tank.fuel);
            let any: ref = tank;
            release(tank);
            log("{} {}", any as ref Mortal, none as ref Tank);
        }"#;
    assert_eq!(said(source, 0), "6; 3; 3; 1; 7 true 2; 1.5; none none");
}

#[test]
fn kinds_share_the_words_of_their_own_fields() {
    let image = image(
        "entity { x: fixed } controller A { fields { a: [u8; 5] } } controller B { fields { b: [u8; 4] } }",
    );
    assert_eq!(load(&image).shape().slot_words, 3 + 1 + 5);
}

#[test]
fn a_reaction_enters_its_state_at_once_and_does_not_restart_it() {
    let source = r#"
        behaviour Mortal {
            fields { health: i8 }
            before { log("{} before", frame); }
            on self.health <= 0 => Dying;
            state Dying { log("dying"); wait 2; log("dead"); release(self); }
            state Resting { log("shared"); }
        }
        controller Imp: Mortal {
            before { self.health -= 1; }
            on self.health == 1 => Resting;
            state Walking { log("walking"); wait 100; }
            state Resting { log("own"); }
        }
        start { let _ = spawn(Imp { health: 3 }); }"#;
    let expected = "1 before; walking; 2 before; own; 3 before; dying; 4 before; 5 before; dead";
    assert_eq!(said(source, 9), expected);
}

#[test]
fn spawning_with_values_works_them_out_first_even_in_a_full_pool() {
    let source = r#"
        pool 1;
        global calls: i32;
        fn next() -> i32 { calls += 1; calls }
        controller Other { state Late {} }
        controller Thing { fields { seen: i32, number: i32 } state Early {} state Late {} }
        start {
            let first = spawn(Thing { seen: count(Thing), number: next(), state: Late }) else { return; };
            let second = spawn(Thing { number: next() });
            log("{} {} {} {} {}", first.seen, first.number, first.state, second, calls);
        }"#;
    assert_eq!(said(source, 0), "0 1 1 none 2");
}

#[test]
fn a_variable_that_begins_as_one_kind_without_fields_may_hold_another() {
    let source = r#"
        controller A { state S { let e = self; e = spawn(B); let all = [self, e]; log("{}", all); release(self); } }
        controller B {}
        start { let e = spawn(B); e = spawn(A); }"#;
    assert_eq!(said(source, 1), "[slot 1, slot 2]");
}

#[test]
fn a_test_changes_nothing_in_the_image() {
    let program = "const T = [1, 2]; global g: i32; fn f() { g += 1; } start { f(); }";
    let tested = format!(r#"{program} test "t" {{ f(); wait 1; assert(T[g] == 2, "m"); }}"#);
    assert_eq!(load(&image(program)).fingerprint(), load(&image(&tested)).fingerprint());
}

#[test]
fn a_behaviours_states_are_numbered_past_all_that_come_before() {
    let source = r#"behaviour B { state Shared {} state Fixed = 1 {} state Last {} }
        controller A: B { state High = 7 {} state First = 0 {} }
        start { log("{} {} {}", A.Shared, A.Fixed, A.Last); }"#;
    assert_eq!(said(source, 0), "8 1 9");
}

#[test]
fn a_small_behaviour_fills_the_gap_that_another_controller_leaves() {
    let image = image(
        "behaviour Large { fields { a: [u8; 9] } } behaviour Small { fields { b: u8 } }
         controller A: Large, Small {} controller B: Large {} controller C: Small { fields { c: [u8; 9] } }",
    );
    assert_eq!(load(&image).shape().slot_words, 3 + 9 + 1);
}

#[test]
fn a_heading_without_a_body_places_a_controller() {
    let fingerprint = |source| load(&image(source)).fingerprint();
    assert_eq!(
        fingerprint(
            "pool Shots 9; controller Shot in Shots; controller Shot {} controller Shot max 2;"
        ),
        fingerprint("pool Shots 9; controller Shot in Shots max 2 {}")
    );
}
