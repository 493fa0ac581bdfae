//! How harm is scaled, absorbed, dealt and credited (ROM 0x37F4, recovered).

use super::send_request;
use crate::ssa::bindings::{Body, Event, Fields, Globals};
use crate::ssa::kinds::{MAX_PLAYERS, enemy_index, is_boss, is_ordinary_enemy, is_shot};
use crate::{Array, Context, Entity, Fault, World};

const WEAPONS: u8 = 10;
/// Ticks for which a hurt player takes no more damage.
const SHIELDED_TICKS: i16 = 30;
/// The same, for a player whom another has killed.
const KILLED_TICKS: i16 = 3000;
const HURT_FLASH_FRAMES: u32 = 9;
/// For even frames, and for odd ones.
const HURT_SOUNDS: [u16; 2] = [0x0F, 0x10];
const KILL_SCORE: u32 = 2000;

/// Who gains from some damage.
#[derive(Clone, Copy)]
pub struct Beneficiary {
    /// The player, from 1, who gets the kill and the score; or 0.
    player: u8,
    /// The element of `weapon_hits` that counts the hit, if any does.
    hit_counter: Option<usize>,
}

impl Beneficiary {
    /// A player from 1 and a weapon from 1. Either may be 0 for none.
    pub fn new(world: &World<'_>, player: u8, weapon: u8) -> Result<Self, Fault> {
        if player > world.players().min(MAX_PLAYERS) {
            return Err(Fault::host_value(
                "credit goes to someone who is not a player",
                player.into(),
            ));
        }
        if weapon > WEAPONS {
            return Err(Fault::host_value(
                "credit goes to a weapon that does not exist",
                weapon.into(),
            ));
        }
        let indices = player.checked_sub(1).zip(weapon.checked_sub(1));
        Ok(Self {
            player,
            hit_counter: indices.map(|(player, weapon)| usize::from(player * WEAPONS + weapon)),
        })
    }
}

/// Hurts a body. It destroys nothing: the victim's controller reacts to `HIT` and `health` in its own turn.
pub fn damage(
    context: &mut Context<'_>,
    target: Entity<'_>,
    amount: u32,
    attacker: Option<Entity<'_>>,
    beneficiary: Beneficiary,
) -> Result<(), Fault> {
    let world = context.world();
    if world.boss_projectile_immunity()
        && attacker.is_some_and(|shot| is_own_shot(world, shot, target))
    {
        return Ok(());
    }
    Event::Damaged { target: target.id(), amount }.emit(context);
    let is_single = world.players() <= 1;
    if is_single {
        count(world.weapon_hits(), beneficiary.hit_counter);
    }
    if !is_single && world.winner() != 0 || target.flags().contains(Body::HIT) {
        return Ok(());
    }
    let amount = match (target.flags().contains(Body::PLAYER), is_single, attacker) {
        (false, ..) => scaled_for_enemy(amount, world.difficulty()),
        (true, true, None) => return Err(Fault::host("the player is damaged by nobody")),
        (true, true, Some(attacker)) => {
            count_hit_taken(world, attacker);
            let amount =
                if world.god_mode() { 0 } else { scaled_for_player(amount, world.difficulty()) };
            target.set_timer(SHIELDED_TICKS);
            hurt_player(context, target, amount)
        }
        (true, false, Some(attacker)) => {
            request_over_network(context, target, amount, attacker);
            return Ok(());
        }
        // Inferred: this is such a request, arriving.
        (true, false, None) => hurt_player(context, target, amount),
    };
    target.set_health(target.health().wrapping_sub(amount as i16));
    if target.health() <= 0 {
        kill(world, target, beneficiary);
    }
    let shield = if is_single { Body::HIT } else { Body::empty() };
    target.set_flags(target.flags().union(shield).difference(Body::HELD));
    Ok(())
}

/// Whatever holds an entity's `source` slot now.
fn source<'a>(world: &World<'a>, entity: Entity<'_>) -> Option<Entity<'a>> {
    world.pool().entity(entity.source()).ok()
}

fn is_own_shot(world: &World<'_>, shot: Entity<'_>, target: Entity<'_>) -> bool {
    is_shot(shot.kind())
        && is_boss(target.kind())
        && source(world, shot).is_some_and(|boss| boss.slot() == target.slot())
}

fn count(counters: Array<'_, u32>, index: Option<usize>) {
    if let Some((index, count)) = index.and_then(|index| Some((index, counters.get(index)?))) {
        counters.set(index, count.wrapping_add(1));
    }
}

fn count_hit_taken(world: &World<'_>, attacker: Entity<'_>) {
    let culprit =
        if is_ordinary_enemy(attacker.kind()) { Some(attacker) } else { source(world, attacker) };
    count(world.hits_taken(), culprit.and_then(|culprit| enemy_index(culprit.kind())));
}

const fn one_and_a_half(amount: u32) -> u32 {
    amount.wrapping_add(amount >> 1)
}

const fn two_thirds(amount: u32) -> u32 {
    amount / 3 * 2
}

const fn scaled_for_enemy(amount: u32, difficulty: u8) -> u32 {
    match difficulty {
        0 => one_and_a_half(amount),
        2 => two_thirds(amount),
        _ => amount,
    }
}

const fn scaled_for_player(amount: u32, difficulty: u8) -> u32 {
    match difficulty {
        0 => amount >> 1,
        1 => two_thirds(amount),
        2 => one_and_a_half(amount),
        _ => amount,
    }
}

/// Each console decides only what its own player has hit, so enemy fire does nothing to players in multiplayer.
fn request_over_network(
    context: &mut Context<'_>,
    target: Entity<'_>,
    amount: u32,
    attacker: Entity<'_>,
) {
    let world = context.world();
    let is_player = |entity: &Entity<'_>| entity.flags().contains(Body::PLAYER);
    let culprit =
        Some(attacker).filter(is_player).or_else(|| source(world, attacker).filter(is_player));
    let Some(sender) = culprit.map(|culprit| culprit.player_index()) else { return };
    let (player, amount) = (target.player_index(), amount as u16);
    send_request(world, sender, player, amount);
    if sender == world.local_player() {
        Event::NetworkDamage { player, amount }.emit(context);
    }
}

/// Gives what gets through the armour.
fn hurt_player(context: &mut Context<'_>, player: Entity<'_>, amount: u32) -> u32 {
    let (outer, amount) = absorb(player.armor_outer(), amount);
    let (inner, amount) = absorb(player.armor_inner(), amount);
    player.set_armor_outer(outer);
    player.set_armor_inner(inner);
    let world = context.world();
    if player.player_index() == world.local_player()
        && !world.suppressed()
        && amount != 0
        && world.hurt_flash() == 0
    {
        let [even, odd] = HURT_SOUNDS;
        world.set_hurt_flash(HURT_FLASH_FRAMES);
        Event::Sound { id: if world.frame().is_multiple_of(2) { even } else { odd } }.emit(context);
    }
    amount
}

/// Armour halves an amount at twice its price, and passes on half of what it cannot pay. Gives both afterwards.
fn absorb(armor: i16, amount: u32) -> (i16, u32) {
    if armor == 0 {
        return (0, amount);
    }
    let left = armor.wrapping_sub((amount << 1) as i16);
    (left.max(0), (amount >> 1) + u32::from(left.min(0).unsigned_abs() >> 1))
}

/// It is counted again each time that a body with no health is hurt.
fn kill(world: &World<'_>, victim: Entity<'_>, beneficiary: Beneficiary) {
    victim.set_health(0);
    count(world.deaths(), enemy_index(victim.kind()));
    let Some(killer) = usize::from(beneficiary.player).checked_sub(1) else { return };
    if world.players() > 1 {
        let kills = world.kills().get(killer).unwrap_or(0).wrapping_add(1);
        world.kills().set(killer, kills);
        if kills == world.kill_limit() {
            world.set_winner(beneficiary.player);
        }
    } else if is_ordinary_enemy(victim.kind()) {
        world.set_score(world.score().wrapping_add(KILL_SCORE));
    }
    if victim.flags().contains(Body::PLAYER) {
        victim.set_timer(KILLED_TICKS);
        victim.set_flags(victim.flags() | Body::HIT);
    }
}
