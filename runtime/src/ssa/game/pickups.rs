//! Touching a pickup, which happens inside a move. Health, armour, the pistol and triggers are recovered. The other
//! weapons and their ammunition are modelled, and an item for a weapon that we lack is left lying.

use super::{Ssa, Stage, State};
use crate::ssa::bindings::{Event, Fields, Globals, Item, Weapon};
use crate::ssa::kinds::is_player;
use crate::ssa::space::{Contacts, Space};
use crate::{Context, Entity, World};
use camwheel_vm::level_script::{Machine, Scripts, Tag};

const FULL: i16 = 100;
/// Rounds in a box of ammunition, and in a new weapon.
const ROUNDS: u16 = 10;

/// What a move needs in order to take what it touches.
pub(super) struct Collector<'h, 'a, 'c> {
    context: &'h mut Context<'c>,
    machine: &'h mut Machine,
    scripts: &'h Scripts<'a>,
}

impl<'a> Ssa<'a> {
    /// The map, and what takes the pickups that a move in it touches.
    pub(super) fn for_a_move<'h, 'c>(
        &'h mut self,
        context: &'h mut Context<'c>,
    ) -> (Space<'h>, Collector<'h, 'a, 'c>) {
        let (
            Stage { map, trigonometry, scripts, .. },
            State { heights, cells, scripts: machine, .. },
        ) = (&self.stage, &mut self.state);
        let space = Space {
            map: *map,
            trigonometry: *trigonometry,
            heights,
            cells,
            world: context.world(),
        };
        (space, Collector { context, machine, scripts })
    }
}

impl Contacts for Collector<'_, '_, '_> {
    fn touch(&mut self, mover: Entity<'_>, pickup: Entity<'_>) -> bool {
        if !is_player(mover.kind()) {
            return false;
        }
        if let Some(script) = Tag(pickup.tag()).script() {
            // The trigger is spent even if the start is rejected or the item refused.
            _ = self.machine.start(self.scripts, script);
            pickup.set_tag(pickup.tag() & !Tag::TRIGGER);
        }
        let item = pickup.animation();
        let is_taken = take(self.context.world(), mover, item);
        if is_taken {
            Event::PickedUp { item }.emit(self.context);
        }
        is_taken && self.context.release(pickup.id()).is_ok()
    }
}

fn take(world: &World<'_>, player: Entity<'_>, item: u16) -> bool {
    let outer = |gain: i16| {
        topped_up(player.armor_outer(), gain, FULL).map(|sum| player.set_armor_outer(sum)).is_some()
    };
    let inner = |gain: i16| {
        topped_up(player.armor_inner(), gain, FULL).map(|sum| player.set_armor_inner(sum)).is_some()
    };
    let health = |gain: i16, below: i16| {
        topped_up(player.health(), gain, below).map(|sum| player.set_health(sum)).is_some()
    };
    match item {
        Item::OUTER_ARMOR_25 => outer(25),
        Item::OUTER_ARMOR_50 => outer(50),
        Item::OUTER_ARMOR_100 => outer(FULL),
        Item::INNER_ARMOR_25 => inner(25),
        Item::INNER_ARMOR_50 => inner(50),
        Item::INNER_ARMOR_100 => inner(FULL),
        Item::HEALTH_25 => health(25, FULL),
        Item::HEALTH_50 => health(50, FULL),
        Item::HEALTH_100 => health(FULL, 2 * FULL),
        Item::PISTOL => acquire(world, Weapon::PISTOL),
        Item::ROCKET_LAUNCHER => arm(world, Weapon::ROCKET_LAUNCHER),
        Item::PRION_GUN => arm(world, Weapon::PRION_GUN),
        Item::CANNON => arm(world, Weapon::CANNON),
        Item::ROCKETS => load(world, Weapon::ROCKET_LAUNCHER, ROUNDS),
        Item::PRION_CELL => load(world, Weapon::PRION_GUN, ROUNDS),
        Item::CANNON_BALLS => load(world, Weapon::CANNON, ROUNDS),
        Item::BACKPACK => {
            let owned = (Weapon::CHAINSAW..=Weapon::CANNON)
                .filter(|weapon| world.weapons_owned() >> weapon & 1 != 0);
            owned.for_each(|weapon| _ = load(world, weapon, u16::MAX));
            true
        }
        _ => item == Item::ANKH,
    }
}

/// `None` unless there is less than `below`. Only the largest gain goes past full.
fn topped_up(now: i16, gain: i16, below: i16) -> Option<i16> {
    (now < below).then(|| if gain < FULL { FULL.min(now + gain) } else { now + gain })
}

fn acquire(world: &World<'_>, weapon: u8) -> bool {
    let owned = world.weapons_owned();
    world.set_weapons_owned(owned | 1 << weapon);
    owned >> weapon & 1 == 0
}

fn arm(world: &World<'_>, weapon: u8) -> bool {
    acquire(world, weapon) | load(world, weapon, ROUNDS)
}

fn load(world: &World<'_>, weapon: u8, rounds: u16) -> bool {
    let index = usize::from(weapon - 1);
    let (held, capacity) = (
        world.ammunition().get(index).unwrap_or(0),
        world.weapon_capacity().get(index).unwrap_or(0),
    );
    held < capacity
        && world.ammunition().set(index, held.saturating_add(rounds).min(capacity)).is_some()
}
