//! What a match adds to the tactics: the other players are foes, and the way to one is an errand.

use camwheel_runtime::{
    Entity, Ref,
    ssa::bindings::{Body, Fields},
};

use super::{
    View,
    combat::{CHAINSAW_RANGE, Foe},
    goals::{Errand, Goal},
    place::Place,
    weapons,
};

/// In units of walking: a rival is chosen over supplies that are this much further off.
const WITH_A_GUN: i32 = 512;
const WITH_THE_CHAINSAW: i32 = 6000;
/// Added for shooting at a rival who cannot be reached.
const OUT_OF_REACH: i32 = 1 << 14;
/// Another rival must be this much nearer to take the place of the last.
const GRUDGE: i32 = 256;

/// Whether a body is another player, who can be shot at.
pub fn is_rival(view: &View<'_>, body: Entity<'_>) -> bool {
    body.flags().contains(Body::PLAYER | Body::TARGETABLE)
        && body.health() > 0
        && body.id() != view.player.id()
}

fn rivals<'v>(view: &View<'v>) -> Vec<Entity<'v>> {
    view.world.pool().live().filter(|&body| is_rival(view, body)).collect()
}

/// The nearest rival in sight and range.
pub fn foe<'v>(view: &View<'v>, last: Ref) -> Option<Foe<'v>> {
    let range = weapons::longest_range(view).max(CHAINSAW_RANGE);
    (rivals(view).into_iter().map(|body| Foe::new(view, body, true)))
        .filter(|foe| foe.distance <= range && view.sees(foe.body))
        .min_by_key(|foe| foe.distance - if foe.body.id() == last { GRUDGE } else { 0 })
}

/// The ways of getting at each rival. Without a gun, finding one comes first.
pub fn errands(view: &View<'_>) -> Vec<Errand> {
    let mut errands = Vec::new();
    for rival in rivals(view) {
        let (id, place) = (rival.id(), Place::of(rival));
        if weapons::has_gun(view) {
            let vantage = Goal::Vantage(id, weapons::longest_range(view) * 3 / 4);
            errands.push(Errand::new(Goal::Enemy(id), place, WITH_A_GUN));
            errands.push(Errand::new(vantage, place, OUT_OF_REACH));
        } else {
            errands.push(Errand::new(Goal::Enemy(id), place, WITH_THE_CHAINSAW));
        }
    }
    errands
}
