//! The rules of a match, which no vector covers. The numbers are worked out from them.

use camwheel_lab::{
    console::Transcript,
    run::{Ending, Run},
    scenario::Scenario,
};
use camwheel_runtime::Entity;
use camwheel_runtime::ssa::bindings::{Body, Fields, Globals, Item, Type, Weapon};
use camwheel_tests::Result;

const ROOM: &str =
    "{ ceiling = 256, outline = [[-2048, -2048], [-2048, 2048], [2048, 2048], [2048, -2048]] }";
/// Players 1 and 2 face each other.
const FACING: &str =
    "{ type = 1, x = 64, y = 64 }, { type = 2, x = 64, y = 464, heading = 0x8000 }";

/// A match in one room, at ten ticks a frame, with no autopilot.
struct Match(Run<'static>);

impl Match {
    /// `keys` are more of the scenario's.
    fn new(keys: &str, things: &str) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("match.toml");
        let map = format!("[map]\nsectors = [{ROOM}]\nthings = [{things}]");
        std::fs::write(
            &path,
            format!("game = 'ssa'\nplace_things = true\nticks = 10\n{keys}\n{map}"),
        )?;
        let scenario = Scenario::read(camwheel_games::lab(), &path, &mut Transcript::default())?;
        let mut run = Run::new(Box::leak(Box::new(scenario.plan)), Box::leak(Box::default()))?;
        assert_eq!(run.advance(&mut ()), None);
        Ok(Self(run))
    }

    fn step(&mut self, frames: usize) {
        (0..frames).for_each(|_| assert_eq!(self.0.advance(&mut ()), None));
    }

    /// From 1.
    fn player(&self, number: usize) -> Entity<'static> {
        let world = self.0.world();
        world.pool().entity(world.player_bodies().get(number - 1).unwrap()).unwrap()
    }

    fn place(&self, number: usize) -> (i32, i32) {
        (self.player(number).x().to_num(), self.player(number).y().to_num())
    }

    fn kills(&self) -> Vec<u8> {
        self.0.world().kills().iter().collect()
    }

    /// The item and x of each.
    fn pickups(&self) -> Vec<(u16, i32)> {
        let pickups = self.0.world().pool().live().filter(|body| body.kind() == Type::PICKUP);
        pickups.map(|pickup| (pickup.animation(), pickup.x().to_num())).collect()
    }

    /// Puts a request at the head of a player's queue.
    fn request(&self, sender: usize, target: u32, what: u16) {
        self.0.world().link_queue().set((sender - 1) * 8, (u32::from(what) << 16) | (target - 1));
    }

    fn rounds(&self, number: usize, weapon: u8) -> Option<u16> {
        self.0.world().ammunition().get((number - 1) * 10 + usize::from(weapon - 1))
    }
}

#[test]
fn starts_are_taken_in_order_of_placement_whoever_they_name() -> Result {
    let things = "{ type = 4, x = 400, y = 0, heading = 0x4000 }, { type = 2, x = 200, y = 0 }, \
                  { type = 4, x = 600, y = 0 }, { type = 1, x = 100, y = 0 }";
    let game = Match::new("params = { players = 4, local_player = 1 }", things)?;
    assert_eq!([1, 2, 3, 4].map(|number| game.place(number).0), [100, 200, 400, 600]);
    assert_eq!(
        [1, 2, 3, 4].map(|number| game.player(number).flags().bits()),
        [0x1A, 0x9A, 0x1A, 0x1A]
    );
    assert_eq!((game.player(3).kind(), game.player(3).heading()), (Type::PLAYER_3, 0x4000));

    let crowded = Match::new("params = { players = 3 }", FACING)?;
    assert_eq!(crowded.place(3), crowded.place(1));
    Ok(())
}

#[test]
fn each_player_has_its_own_inputs() -> Result {
    let mut game = Match::new("params = { players = 2 }\ninputs = [{ move_2 = -1 }]", FACING)?;
    game.step(2);
    assert_eq!(game.place(1), (64, 64));
    assert!(game.place(2).1 > 600, "{:?}", game.place(2));
    Ok(())
}

#[test]
fn players_nearer_than_80_push_each_other_away() -> Result {
    for (gap, is_pushed) in [(60, true), (80, false)] {
        let things = format!("{{ type = 1, x = 0, y = 64 }}, {{ type = 2, x = {gap}, y = 64 }}");
        let mut game = Match::new("params = { players = 2 }", &things)?;
        game.step(1);
        // (80 - 60) / 4, less ten ticks of decay, plus 1, for ten ticks.
        let expected = if is_pushed { -54 } else { 0 };
        assert!((game.place(1).0 - expected).abs() <= 1, "{:?}", game.place(1));
        game.step(1);
        assert!((game.place(1).0 - expected).abs() <= 1, "the push is reset in every frame");
    }
    Ok(())
}

#[test]
fn a_console_sends_one_request_a_frame_whoever_is_local() -> Result {
    let keys = "options = ['god_mode']\nparams = { players = 2, difficulty = 0 }\n\
                inputs = [{ weapon_2 = 3 }, { frame = 10, fire_2 = true }, { frame = 11, fire_2 = false }]";
    let mut game = Match::new(
        keys,
        "{ type = 1, x = 64, y = 64 }, { type = 2, x = 64, y = 264, heading = 0x8000 }",
    )?;
    game.step(10);
    let healths = [(); 4].map(|()| {
        game.step(1);
        game.player(1).health()
    });
    // The shotgun's three hits, which neither the difficulty nor `god_mode` scales.
    assert_eq!(healths, [60, 50, 40, 40]);
    Ok(())
}

#[test]
fn a_kill_is_the_senders_and_counts_once() -> Result {
    let mut game = Match::new("params = { players = 3 }", FACING)?;
    game.request(2, 1, 100);
    game.request(3, 1, 100);
    game.step(1);
    assert_eq!(game.kills(), [0, 1, 0, 0]);
    game.request(3, 3, 100);
    game.step(1);
    assert_eq!(game.kills(), [0, 1, 1, 0], "even one's own death counts");
    Ok(())
}

#[test]
fn the_dead_come_back_at_the_loneliest_start_with_the_chainsaw() -> Result {
    let things = format!(
        "{FACING}, {{ type = 3, x = 1064, y = 64, heading = 0x4000 }}, {{ type = 4, x = -936, y = 64 }}"
    );
    let mut game = Match::new("options = ['god_mode']\nparams = { players = 2 }", &things)?;
    game.player(2).set_armor_inner(30);
    game.request(1, 2, 255);
    game.step(31);
    assert_eq!((game.player(2).health(), game.place(2)), (0, (64, 464)));
    game.step(1);
    let (player, world) = (game.player(2), *game.0.world());
    assert_eq!((game.place(2), player.heading()), ((1064, 64), 0x4000), "the first wins a tie");
    assert_eq!((player.health(), player.armor_inner(), player.flags().bits()), (100, 0, 0x98));
    assert_eq!(world.weapons_owned().get(1), Some(1 << Weapon::CHAINSAW));
    assert_eq!(world.weapon_in_hand().get(1), Some(Weapon::CHAINSAW));
    assert_eq!(game.rounds(2, Weapon::CANNON), Some(999));

    // 50 ticks are left, and each update takes its ticks twice.
    game.step(2);
    assert!(!player.flags().contains(Body::TARGETABLE));
    game.step(1);
    assert_eq!(player.flags(), Body::PLAYER | Body::SLIDES | Body::TARGETABLE);
    Ok(())
}

#[test]
fn the_match_ends_when_the_last_victim_would_come_back() -> Result {
    let mut game = Match::new("params = { players = 2, kill_limit = 1 }", FACING)?;
    game.request(2, 1, 100);
    game.step(1);
    assert_eq!(game.0.world().winner(), 2);
    game.request(1, 2, 100);
    assert_eq!(game.0.finish(), Ending::Stopped("match_over"));
    assert_eq!((game.0.world().frame(), game.player(2).health()), (32, 100));
    Ok(())
}

#[test]
fn a_win_with_no_dead_player_ends_the_match_too() -> Result {
    let mut game = Match::new("params = { players = 2, kill_limit = 1 }", FACING)?;
    game.0.world().set_winner(1);
    assert_eq!((game.0.finish(), game.0.world().frame()), (Ending::Stopped("match_over"), 41));
    Ok(())
}

#[test]
fn a_touched_pickup_is_lost_even_if_it_is_refused_and_a_box_needs_no_weapon() -> Result {
    let things = format!(
        "{FACING}, {{ type = 'health_25', x = 64, y = 0 }}, {{ type = 'shotgun_ammo', x = 64, y = 520 }}"
    );
    let mut game =
        Match::new("params = { players = 2 }\ninputs = [{ move = -1, move_2 = -1 }]", &things)?;
    game.step(2);
    assert_eq!((game.pickups(), game.player(1).health()), (vec![], 100));
    assert_eq!([1, 2].map(|number| game.rounds(number, Weapon::SHOTGUN)), [Some(0), Some(10)]);
    assert_eq!(game.0.world().pickups_taken(), 0);
    Ok(())
}

#[test]
fn a_request_takes_only_the_nearest_pickup_and_only_for_the_living() -> Result {
    let things = format!(
        "{FACING}, {{ type = 'pistol', x = 900, y = 64 }}, {{ type = 'health_25', x = 600, y = 64 }}"
    );
    let mut game = Match::new("params = { players = 2 }", &things)?;
    game.request(1, 1, Item::PISTOL << 8);
    game.request(2, 2, Item::HEALTH_25 << 8);
    game.player(2).set_health(0);
    game.step(1);
    assert_eq!(game.pickups().len(), 2);
    game.player(1).set_health(10);
    game.request(1, 1, Item::HEALTH_25 << 8);
    game.step(1);
    assert_eq!((game.pickups(), game.player(1).health()), (vec![(Item::PISTOL, 900)], 35));
    Ok(())
}

const MARKERS: &str = "{ type = 'pickup_marker', x = 900, y = 0 }, { type = 'pickup_marker', x = 1000, y = 0 }, { type = 'pickup_marker', x = 1100, y = 0 }";

#[test]
fn pickups_come_back_once_the_delay_is_exceeded_and_a_taken_marker_loses_its_turn() -> Result {
    let things = format!("{FACING}, {MARKERS}, {{ type = 'ankh', x = 1000, y = 0 }}");
    let mut game = Match::new("params = { players = 2 }", &things)?;
    game.step(30);
    assert_eq!(game.pickups(), [(Item::ANKH, 1000)]);
    game.step(1);
    assert_eq!(game.pickups()[1..], [(Item::PISTOL, 900)]);
    game.step(62);
    assert_eq!(game.pickups()[1..], [(Item::PISTOL, 900), (Item::SHOTGUN, 1100)]);

    let mut alone = Match::new("", &things)?;
    alone.step(93);
    assert_eq!(alone.pickups().len(), 1);
    Ok(())
}

#[test]
fn a_schedule_starts_again_at_a_delay_of_0() -> Result {
    let schedule = format!("[[5, 0x23], [5, 0x26]{}]", ", [0, 0]".repeat(15));
    let keys = format!("params = {{ players = 2, pickup_schedule = {schedule} }}");
    let mut game = Match::new(&keys, &format!("{FACING}, {MARKERS}"))?;
    game.step(9);
    let expected =
        [(Item::ROCKET_LAUNCHER, 900), (Item::CANNON, 1000), (Item::ROCKET_LAUNCHER, 1100)];
    assert_eq!(game.pickups(), expected);
    Ok(())
}
