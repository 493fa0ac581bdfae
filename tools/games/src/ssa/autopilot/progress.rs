//! Telling whether a level is getting anywhere.

use camwheel_runtime::ssa::{bindings::Fields, is_enemy, movers::MoverFlags};

use super::{SECOND, View, arena, combat, goals::Errand, goals::Goal, stall};

/// The longest that the player waits for a wave.
const WAVE_PATIENCE: i32 = 20 * SECOND;

/// Clocks, in ticks, that different kinds of change set back.
#[derive(Debug, Default)]
pub struct Progress {
    /// Since any enemy's health changed, or one came or went.
    pub since_a_hit: i32,
    /// Since that, or anything else that counts.
    pub since_anything: i32,
    /// Whether a door or lift has just started or stopped, or been locked or unlocked.
    pub movers_changed: bool,
    /// Whether a script is running that waits on nothing but time.
    pub is_script_busy: bool,
    /// Whether more enemies may be about to appear or wake, so that this is no time to start another fight.
    pub is_wave_coming: bool,
    /// The time with a foe in sight since the last hit.
    pub since_engaging: i32,
    /// How long `is_wave_coming` has had cause.
    waited: i32,
    enemy_health: i32,
    /// Sectors visited, and switches and pickups left.
    landmarks: (usize, usize),
    movers: Vec<MoverFlags>,
}

impl Progress {
    pub fn observe(&mut self, view: &View<'_>, errands: &[Errand]) {
        let (state, ticks) = (view.game.state(), view.spin.ticks);
        let enemies = view
            .world
            .pool()
            .live()
            .filter(|&body| combat::is_target(body) || arena::is_rival(view, body));
        let enemy_health = enemies.map(|enemy| i32::from(enemy.health())).sum();
        let sectors = 0..view.game.stage().map.sector_count() as u16;
        let is_fixed = |errand: &&Errand| {
            matches!(errand.goal, Goal::Switch(_) | Goal::Pickup(_) | Goal::Supply(_))
        };
        let landmarks = (
            sectors.filter(|&sector| state.scripts.has_visited(sector)).count(),
            errands.iter().filter(is_fixed).count(),
        );
        self.movers_changed = self.movers != state.movers.flags();
        self.is_script_busy = stall::waits(view.game).count() < state.scripts.threads().len();
        let was_hit = enemy_health != self.enemy_health;
        let has_changed =
            was_hit || self.movers_changed || self.is_script_busy || landmarks != self.landmarks;
        let is_waking = |body| stall::is_dormant(body) && is_enemy(body.kind());
        let may_come = self.is_script_busy || view.world.pool().live().any(is_waking);
        self.waited = if may_come && !was_hit { self.waited.saturating_add(ticks) } else { 0 };
        self.is_wave_coming = may_come && self.waited < WAVE_PATIENCE;
        if was_hit {
            self.since_engaging = 0;
        }
        self.since_a_hit = if was_hit { 0 } else { self.since_a_hit.saturating_add(ticks) };
        self.since_anything = if has_changed { 0 } else { self.since_anything + ticks };
        (self.enemy_health, self.landmarks) = (enemy_health, landmarks);
        state.movers.flags().clone_into(&mut self.movers);
    }
}
