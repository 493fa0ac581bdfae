// The score economy: every point of damage is a transaction between players. Recovered from RPPLAYER.cpp.
use red_planet;

/// How long an attacker stays in the revenge queue.
const REVENGE_FRAMES = 2 * FRAME_RATE;

// Modelled.
const PENALTY_FRAMES = 3 * FRAME_RATE;
const ZONE_POINTS: fixed = 250;
const MAX_MULTIPLIER = 64;
const MAX_SCORE: fixed = 32000;

entity {
    /// The top of the revenge queue. Older entries expire first, so none of them is ever consulted.
    attacker: ref,
    attacked_with: Damage,
    attacked_in: i32,
    /// The frame in which it left the drop zone.
    dropped_in: i32,
    /// The team at whose end a Runner scores next.
    goal: u8,
    /// The sum of its `scored` events.
    posted: fixed,
}

/// The only way in which a score changes.
fn post(reason: Points, points: fixed) {
    let points = clamp(points, -MAX_SCORE - min(self.score, 0), MAX_SCORE - max(self.score, 0));
    self.score += points;
    self.posted += points;
    emit scored(self, reason, points);
}

fn remember(attacker: ref, damage: Damage) {
    if attacker == none || attacker == self { return; }
    (self.attacker, self.attacked_with, self.attacked_in) = (attacker, damage, frame);
}

/// The most recent attacker of the last two seconds, or none.
fn top_attacker() -> ref {
    if frame - self.attacked_in <= REVENGE_FRAMES { self.attacker } else { none }
}

/// Hurting a team mate is a foul, and so is hurting a player who has only just dropped in.
fn is_foul(attacker: ref, victim: ref) -> bool {
    attacker.team == victim.team || frame - victim.dropped_in < PENALTY_FRAMES
}

/// The victim loses the points and the top attacker gains them, even if a wall did the damage. The same attacker has the kill.
fn score_hit(points: fixed, is_fatal: bool) {
    let attacker = top_attacker();
    if is_fatal {
        (self.deaths, self.multiplier) = (self.deaths + 1, 1);
        emit died(self, attacker);
    }
    post(Points.DAMAGE_LOSS, -points);
    if attacker == none { return; }

    let is_penalty = death_bonus < 0 || is_foul(attacker, self);
    let bonus = if is_penalty { -points } else { points };
    attacker.post(if is_penalty { Points.DROP_ZONE_HIT } else { Points.DAMAGE_BONUS }, bonus);
    emit credited(attacker, self, self.attacked_with, bonus);
    if is_fatal {
        attacker.kills += 1;
        attacker.post(Points.KILL_BONUS, if is_penalty { -abs(death_bonus) } else { death_bonus });
    }
}

/// Each pass is worth twice the last. That a Runner must take the two zones in turn is modelled.
fn score_zone_pass() {
    if self.role != Role.RUNNER || !is_in_score_zone(self, self.goal) { return; }
    post(Points.SCORE_ZONE, ZONE_POINTS * self.multiplier);
    self.multiplier = min(2 * self.multiplier, MAX_MULTIPLIER);
    self.goal = 1 - self.goal;
}
