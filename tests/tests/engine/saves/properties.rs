//! One game, spelt in many ways. However often a run is carried from one spelling to another, it plays the same.

use fastrand::Rng;

use super::*;

fn one_of<'t>(random: &mut Rng, choices: &[&'t str]) -> &'t str {
    choices[random.usize(..choices.len())]
}

/// The parts in any order, among some of the spare ones.
fn shuffled(random: &mut Rng, parts: &[&str], spare: &[&str], separator: &str) -> String {
    let mut all = Vec::from_iter(spare.iter().filter(|_| random.bool()).chain(parts).copied());
    random.shuffle(&mut all);
    all.join(separator)
}

/// The nest runs first, and nothing depends on which slots they have.
pub fn spelling(random: &mut Rng) -> String {
    let fields = [
        format!("hp: {}", one_of(random, &["i8", "i16", "i32"])),
        format!("trail: [{}; {}]", one_of(random, &["u8", "u16", "i32"]), random.u8(3..6)),
        "lit: bool".to_owned(),
        "mood: Mood".to_owned(),
        "body: Body".to_owned(),
        "friend: ref".to_owned(),
    ];
    let (own, common): (Vec<&str>, Vec<&str>) =
        fields.iter().map(String::as_str).partition(|_| random.bool());
    let common = shuffled(
        random,
        &[&common[..], &["id: u16"]].concat(),
        &["pad: [i16; 3]", "mark: bool"],
        ", ",
    );
    let own = shuffled(random, &[&own[..], &["pace: u8"]].concat(), &["junk: fixed"], ", ");
    let lets = shuffled(
        random,
        &["let pal = self.friend;", "let was: Mood = self.mood;", "let dice = [self.hp, self.id];"],
        &[],
        " ",
    );
    let hunting = format!(
        "state Hunting {{
            {lets}
            for step in 0..self.pace max 9 {{
                wait 1 + random(3);
                self.trail[step % 3] += 1;
                emit say(self.id * 1000 + step * 100 + self.trail[step % 3] + dice[step % 2]);
                emit say(if alive(pal) {{ pal.id }} else {{ -1 - (pal == none) as i32 }});
            }}
            emit say((was == Mood.ANGRY) as i32 + 2 * self.body.has(Body.WET) as i32 + 4 * self.lit as i32);
            (self.mood, self.lit) = (if was == Mood.CALM {{ Mood.ANGRY }} else {{ Mood.CALM }}, !self.lit);
            self.body = if self.body.has(Body.WET) {{ Body.HOT }} else {{ Body.WET }};
            goto Resting;
        }}"
    );
    let resting = "state Resting {
        rest(random(3));
        (self.hp, self.friend) = (self.hp - 1, recent[random(4)]);
        if self.hp < 0 { release(self); } else { goto Hunting; }
    }";
    let states = shuffled(
        random,
        &[&hunting, resting],
        &["state Spare { wait 4; wait until self.lit; }"],
        "\n",
    );
    let packed = [(); 2].map(|()| one_of(random, &["", "packed"]));
    let home = one_of(random, &["", "in Woods"]);
    let hunter =
        format!("controller Hunter {home} {{ {} fields {{ {own} }} {states} }}", packed[0]);
    let nest = "controller Nest in Nests { state Laying {
        wait until count(Hunter) < 12;
        let e = spawn(Hunter) else { return; };
        (born, recent[born % 4]) = (born + 1, e);
        (e.id, e.hp, e.pace, e.mood, e.state) = (born, random(3), 1 + random(3), Mood.CALM, Hunter.Hunting);
    } }";
    // Left at zero, the nest's mood could be a spare member, which the next spelling may lack.
    let calming =
        if common.contains("mood") { "before { self.mood = Mood.CALM; } state" } else { "state" };
    let nest = nest.replace("state Laying", &format!("{calming} Laying"));
    let parts = [
        &format!("pool {};", [random.u16(12..16), random.u16(12..70)][random.usize(..2)]),
        &format!("pool Woods {};", random.u16(12..20)),
        &format!("{} entity {{ {common} }}", packed[1]),
        &format!(
            "enum Mood: u8 {{ {} }}",
            shuffled(random, &["CALM", "ANGRY"], &["SAD", "GLAD"], ", ")
        ),
        &format!("flags Body: u8 {{ {} }}", shuffled(random, &["WET", "HOT"], &["SOLID"], ", ")),
        &format!("global born: {};", one_of(random, &["u16", "i32"])),
        &format!("global recent: [ref; {}];", random.u8(4..7)),
        "task rest(naps: i32) { for nap in 0..naps max 4 { wait 2; emit say(nap); } }",
        "goal \"hunters die\" for e in Hunter within 200 { false }",
        &hunter,
        &nest,
    ];
    let spare = [
        "global extra: [u8; 70];",
        "controller Idle { state S { wait 3; } }",
        "goal \"none\" within 3 { true }",
    ];
    format!(
        "schedule oldest_first; start {{ let _ = spawn(Nest); }} pool Nests 1;\n{}",
        shuffled(random, &parts, &spare, "\n")
    )
}

#[test]
fn a_run_that_is_carried_from_spelling_to_spelling_plays_as_one_that_never_stopped() {
    let mut moves = 0;
    for seed in 0..8 {
        let mut random = Rng::with_seed(seed);
        let first = spelling(&mut random);
        let (mut unbroken, mut carried) = (played(&first, 0), played(&first, 0));
        for _ in 0..12 {
            let (snapshot, source) = (save(&carried), spelling(&mut random));
            carried = played(&source, random.u32(..9));
            let report = take_up(&mut carried, &snapshot)
                .unwrap_or_else(|refusal| panic!("{refusal}\n{source}"));
            assert!(!report.concat().contains("restarted"), "{report:#?}");
            moves += report.iter().filter(|line| line.contains("other refs")).count();
            let frames = random.u32(1..25);
            assert_eq!(
                hear(&mut carried, frames),
                hear(&mut unbroken, frames),
                "seed {seed}\n{source}"
            );
        }
    }
    assert!(moves > 0, "no entity ever had to move");
}

/// One that had none would start its state again after every edit.
#[test]
fn every_word_that_a_generated_program_keeps_has_a_meaning() {
    let mut waits = 0;
    for seed in 0..25 {
        let source = camwheel_tests::generated::Case::of_seed(seed).to_string();
        let image = image(&source);
        let notes = String::from_iter(load(&image).symbols().map(|symbol| symbol.signature()));
        assert!(!notes.contains("?:"), "{source}\n{notes}");
        waits += notes.matches("\nw ").count();
    }
    assert!(waits > 25, "{waits}");
}
