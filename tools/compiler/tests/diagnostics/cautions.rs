//! Warnings about legal code that does the wrong thing, and the sensible code beside it that must get none.

use crate::accepted;

const PRELUDE: &str = "
entity { hp: i8, t: u8, hit: bool, team: Team, noise: Sound }
enum Team: u8 { HERO, FOE } enum Sound: u8 { JUMP, SHOT }
const SIDE = Team.FOE; const MIXED = [Team.FOE, Sound.JUMP];
global n: i32; global alarm: bool; input pause: bool;
event sound(id: Sound);
fn play(id: Sound) {} fn side() -> Team { Team.FOE }
fn die() { release(self); } fn age() { self.t += 1; } fn is_dead() -> bool { self.hp <= 0 }
fn age_if_alive() { if alive(self) { age(); } }
controller Coin = 99 { state Lie { alarm = false; } }
";

/// Each line is source, then `⇒` and part of its only warning if it has one.
#[track_caller]
fn check_table(table: &str, wrap: impl Fn(&str) -> String) {
    let mut failures = String::new();
    for line in table.lines().filter(|line| !line.trim().is_empty()) {
        let (source, expected) =
            line.split_once(" ⇒ ").map_or((line, None), |it| (it.0, Some(it.1)));
        let warnings = accepted(&format!("{}{PRELUDE}", wrap(source))).warnings;
        let is_right = match (warnings.items(), expected) {
            ([only], Some(expected)) => only.line() == 1 && only.message().contains(expected),
            (all, expected) => all.is_empty() && expected.is_none(),
        };
        if !is_right {
            failures += &format!("{line}\n{warnings}\n\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

fn in_state(body: &str) -> String {
    format!("controller Test {{ state First {{ {body} }} }}")
}

#[test]
fn a_use_after_a_release() {
    let table = r#"
        release(self); self.t = 1; ⇒ after its release
        if self.hp < 0 { release(self); } self.t += 1; ⇒ after its release
        die(); age(); ⇒ after its release
        die(); release(self); ⇒ after its release
        for e in Coin { release(e); n += e.t; } ⇒ `e` after its release
        if self.hp < 0 { release(self); return; } self.t += 1;
        if self.hp < 0 { release(self); } else { self.t += 1; }
        let gone = self.hp < 0; if gone { die(); } if !gone { self.t += 1; }
        die(); age_if_alive();
        release(self); quirk "as the original" { self.t = 1; }
        for e in Coin { if e.hit { release(e); continue; } e.t = 1; }
        let e = self; release(e); e = spawn(Coin) else { return; }; e.t = 1;
    "#;
    check_table(table, in_state);
    let table = "
        self.t = 99; ⇒ after its release
        age(); ⇒ after its release
        if frame % 2 == 0 { self.t = 1; } ⇒ after its release
        if alive(self) { self.t = 99; }
        if !alive(self) { return; } self.t = 99;
        if alive(self) && self.hit { age(); }
        n += 1;
    ";
    for release in
        ["release(self); let c = spawn(Coin) else { return; };", "if self.hit { die(); }"]
    {
        check_table(table, |after| {
            format!("controller Foe {{ state Die {{ {release} }} after {{ {after} }} }}")
        });
    }
}

#[test]
fn a_change_of_state_that_repeats() {
    let table = "
        before { if self.hp <= 0 { goto Dead; } } ⇒ never runs
        before { if is_dead() { goto Dead; } } ⇒ never runs
        before { let dead = self.hp <= 0; if dead { goto Dying; } } ⇒ never runs
        before { if self.hp <= 0 { become Dying; } } ⇒ never ends
        before { if self.hp <= 0 { self.state = Dying; } } ⇒ never ends
        after { if self.hp <= 0 { goto Dying; } } ⇒ never ends
        before { if self.hp <= 0 { become Dead; } }
        after { if self.hp <= 0 { goto Dead; } }
        before { if self.hp <= 0 && self.state != Dying { become Dying; } }
        before { if self.state == Dead { return; } if self.hp <= 0 { goto Dead; } }
        before { match self.state { Play => if self.hp <= 0 { goto Dead; } } }
        before { if self.hit { self.hit = false; goto Dying; } }
        before { if self.t > 9 { become Cool; } }
        before { if pause { goto Dead; } if alarm { goto Dead; } }
        before { if self.hp <= 0 { goto Play; } }
    ";
    let states = r#"state Play {} state Dead { stop "lost"; } state Dying { wait 5; self.hp = 9; }
        state Cool { self.t = 0; wait 5; }"#;
    check_table(table, |part| format!("controller Hero {{ {part} {states} }}"));
}

#[test]
fn a_backward_range_or_a_negative_wait() {
    let table = "
        for i in 7..0 { n += 1; } ⇒ never runs
        for i in 1..=0 { n += 1; } ⇒ never runs
        for i in self.t..0 max 9 { n += 1; } ⇒ never runs
        wait -1; ⇒ one update
        for i in 0..0 {} for i in 1..=Team.HERO {} for i in self.hp..0 max 9 {}
    ";
    check_table(table, in_state);
}

#[test]
fn one_enum_for_another() {
    let table = "
        emit sound(Team.FOE); emit sound(77); ⇒ expected the enum `Sound`, found the enum `Team`
        play(side()); ⇒ `Sound`
        play(SIDE); ⇒ `Sound`
        self.noise = self.team; ⇒ `Sound`
        let team = self.team; play(team); ⇒ `Sound`
        let all: [Sound; 2] = [Sound.JUMP, Team.FOE]; ⇒ `Sound`
        play(if self.hit { Sound.JUMP } else { Team.FOE }); ⇒ `Sound`
        (self.t, self.noise) = (1, Team.FOE); ⇒ `Sound`
        if self.noise == Team.FOE {} ⇒ `Sound`
        match self.noise { Sound.JUMP => {} Team.FOE => {} } ⇒ `Sound`
        play(Team.FOE as Sound); play(Sound.JUMP + self.team); play(MIXED[1]); self.t = Team.FOE;
        let id = Team.FOE; { let id = Sound.JUMP; play(id); } self.team = id;
    ";
    check_table(table, in_state);
    let table = "
        fn f() -> Sound { Team.FOE } ⇒ `Sound`
        fn f() -> (u8, Sound) { return (1, side()); } ⇒ `Sound`
        const C: Sound = SIDE; ⇒ `Sound`
        struct Noise { kind: Sound } fn f() -> bool { self.kind == Team.FOE }
    ";
    check_table(table, str::to_owned);
}
