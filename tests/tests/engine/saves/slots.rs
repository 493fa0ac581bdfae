//! Pools that grow, shrink or divide, and the refs into them.

use camwheel_runtime::{Context, Fault, Global, Interface, IntrinsicId, Obstacle, Ref};

use super::*;

/// Twelve are spawned, and all but slots 0, 9 and 11 are released. The keeper holds refs to all, some across its wait.
const CROWD: &str = "
    pool 12;
    entity { id: u8, next: ref }
    global all: [ref; 12];
    start {
        for i in 0..12 {
            let e = spawn(if i == 0 { Keeper } else { Mote }) else { return; };
            (e.id, all[i]) = (i, e);
        }
        all[9].next = all[11];
        for i in 1..=10 { if i != 9 { release(all[i]); } }
    }
    controller Keeper { state S {
        let (living, dead) = (all[11], all[10]);
        wait 2;
        emit say(living.id);
        emit say(all[9].next.id);
        emit say((alive(living) && !alive(dead) && dead != none) as i32);
        while spawn(Mote) != none max 5000 {}
        let lives = 0;
        for i in 0..12 { lives += alive(all[i]) as i32; }
        emit say(lives + alive(dead) as i32);
        emit say(count(entities));
    } }
    controller Mote {}";

#[test]
fn refs_keep_their_meaning_in_a_pool_of_any_size_that_holds_the_entities() {
    for (slots, moved) in
        [(3, true), (4, true), (10, true), (11, true), (13, false), (16, false), (4000, false)]
    {
        let (mut run, report) = patch(CROWD, 1, &[("pool 12", &format!("pool {slots}"))]);
        assert_eq!(hear(&mut run, 2), [11, 11, 1, 3, slots]);
        assert_report(&report, if moved { &["other refs"] } else { &[] });
    }
    assert_refused(
        CROWD,
        1,
        &[("pool 12", "pool 2")],
        "3 entities are alive, and the pool has 2 slots",
    );
}

#[test]
fn refs_that_wait_in_a_struct_a_task_or_a_loop_over_an_array_follow_their_entities() {
    let source = "pool 9; entity { id: u8 }
        struct Pair { one: ref, other: ref }
        task slowly(e: ref) -> ref { wait 1; e }
        start { for i in 0..9 { let e = spawn(if i == 0 { Keeper } else { Mote }) else { return; }; e.id = i; } }
        controller Mote { state S { if self.id < 7 { release(self); } } }
        controller Keeper { state S {
            let last: [ref; 2] = [none, none];
            for e in Mote { if e.id >= 7 { last[e.id - 7] = e; } }
            let pair = Pair { one: last[0], other: last[1] };
            for e in last { let found = slowly(e); emit say(found.id); }
            emit say(pair.one.id + pair.other.id);
            wait 99;
        } }";
    let (mut run, report) = patch(source, 1, &[("pool 9", "pool 3")]);
    assert_eq!(hear(&mut run, 3), [7, 8, 15]);
    assert_report(&report, &["other refs"]);
}

#[test]
fn a_grown_pool_plays_as_if_it_had_always_been_so_large() {
    let grown = [("pool 12", "pool 40")];
    let (mut run, mut always) = (patch(CROWD, 1, &grown).0, played(&edit(CROWD, &grown), 1));
    assert_eq!((hear(&mut run, 3), run.hash()), (hear(&mut always, 3), always.hash()));
}

#[test]
fn a_ref_stays_dead_when_its_generation_no_longer_fits() {
    let source = "pool 3; global first: ref; global spare: ref;
        start { let _ = spawn(Boss); first = spawn(9); release(first); spare = spawn(9); }
        controller Boss { state S {
            emit say(alive(first) as i32 * 100 + alive(spare) as i32 * 10 + (first == spare) as i32);
            for i in 0..257 { release(spare); spare = spawn(9); }
        } }";
    // The slot has then been released 65,536 times, which the largest pool cannot count.
    let mut run = played(source, 255);
    for slots in ["pool 65535", "pool 2", "pool 200"] {
        let snapshot = save(&run);
        run = played(&edit(source, &[("pool 3", slots)]), 0);
        take_up(&mut run, &snapshot).unwrap();
        assert_eq!(hear(&mut run, 1), [11]);
    }
}

#[test]
fn a_ref_to_a_dropped_entity_is_stale() {
    let edits = [("Mote", "Speck"), ("pool 12", "pool 10"), ("emit say(all[9].next.id);", "")];
    let (mut run, report) = patch(CROWD, 1, &edits);
    assert_eq!(hear(&mut run, 2), [0, 0, 1, 10]);
    assert_report(&report, &["dropped every `Mote` whose controller or kind is gone (2 entities)"]);
}

#[test]
fn a_new_schedule_takes_the_live_list_as_it_finds_it() {
    let source = "schedule fair; entity { id: u8 }
        start { for i in 1..=4 { let e = spawn(T) else { return; }; e.id = i; } }
        controller T { state S { emit say(self.id); if self.id == 1 { release(self); } } }";
    for (schedule, order) in
        [("swap_last", [4, 2, 3]), ("oldest_first", [4, 2, 3]), ("by_slot", [2, 3, 4])]
    {
        for pool in ["entity", "pool 7; entity"] {
            assert_eq!(
                hear(&mut patch(source, 1, &[("fair", schedule), ("entity", pool)]).0, 1),
                order
            );
        }
    }
}

#[test]
fn a_spawn_quota_is_kept() {
    let (run, mut grown) = (played(CROWD, 1), played(&edit(CROWD, &[("pool 12", "pool 30")]), 0));
    run.world().set_spawn_quota(5);
    take_up(&mut grown, &save(&run)).unwrap();
    assert_eq!(grown.world().spawn_quota(), 5);
}

#[test]
fn a_controller_may_move_to_another_pool_and_back() {
    let divided = |pools: &str| {
        edit(CROWD, &[("pool 12;", pools), ("controller Mote", "controller Mote in Dust")])
    };
    let forms = [
        (CROWD.to_owned(), 12),
        (divided("pool 1; pool Dust 11;"), 12),
        (divided("pool Dust 15; pool 9;"), 16),
        (divided("pool 70; pool Spare 3; pool Dust 11;"), 12),
    ];
    for ((from, _), (to, most)) in
        forms.iter().flat_map(|from| forms.iter().map(move |to| (from, to)))
    {
        let mut run = played(to, 0);
        take_up(&mut run, &save(&played(from, 1))).unwrap();
        assert_eq!(hear(&mut run, 2), [11, 11, 1, 3, *most], "{from}\n{to}");
    }
    let crowded =
        [("pool 12;", "pool 9; pool Dust 1;"), ("controller Mote", "controller Mote in Dust")];
    assert_refused(CROWD, 1, &crowded, "2 entities belong in pool `Dust`, which has 1 slots");
}

#[test]
fn a_new_max_counts_the_entities_that_are_carried() {
    for (most, count) in [(2, 3), (5, 6)] {
        let (mut run, report) = patch(CROWD, 1, &[("Mote {}", &format!("Mote max {most} {{}}"))]);
        assert_eq!((hear(&mut run, 2), report), (vec![11, 11, 1, 3, count], vec![]));
    }
    assert_refused(
        CROWD,
        1,
        &[("Mote {}", "Mote max 1 {}")],
        "2 of `Mote` are alive, and its `max` is 1",
    );
}

/// A game that keeps a ref.
struct Holder {
    held: Ref,
    follows: bool,
}

impl Game for Holder {
    fn interface(&self) -> Interface<'static> {
        Interface(&[])
    }

    fn call(&mut self, _: IntrinsicId, _: &mut Context<'_>) -> Result<(), Fault> {
        Err(Fault::Internal)
    }

    fn encode(&self, write: &mut impl FnMut(i32)) {
        write(self.held.to_word());
    }

    fn decode(&mut self, words: &mut impl Iterator<Item = i32>) -> bool {
        words.next().map(|word| self.held = Ref::from_word(word)).is_some()
    }

    fn can_follow_moves(&self) -> bool {
        self.follows
    }

    fn follow_moves(&mut self, moved: &dyn Fn(Ref) -> Ref) {
        self.held = moved(self.held);
    }
}

#[test]
fn entities_move_only_if_the_game_can_follow() {
    let run = |slots: &str, follows| {
        hosted(&edit(CROWD, &[("pool 12", slots)]), Holder { held: Ref::NONE, follows })
    };
    let last = |run: &Run<Holder>| run.world().get(Global::<Ref>::at(11));
    let mut saved = run("pool 12", false);
    saved.start(&mut ()).unwrap();
    saved.game_mut().held = last(&saved);
    let snapshot = save(&saved);

    assert_eq!(
        take_up(&mut run("pool 4", false), &snapshot),
        Err(Obstacle::GameCannotFollow.into())
    );
    for (mut run, is_moved) in [(run("pool 4", true), true), (run("pool 40", false), false)] {
        take_up(&mut run, &snapshot).unwrap();
        assert_eq!((run.game().held, last(&run) != last(&saved)), (last(&run), is_moved));
    }
}
