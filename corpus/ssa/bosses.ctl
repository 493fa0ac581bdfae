// The Sirian Sphinx and the Wolfiator, which share one machine. Recovered.
//
// A boss never walks or falls. It fires five shots, summons a wave, and waits until the wave is dead.

use ssa_lifecycle;

entity {
    /// Offset 0x51.
    shots_left: u8,
    /// Offset 0x52.
    summons_left: u8,
}

/// The original keeps it in the same two bytes.
alias home_facing = search_angle;

/// The boss that is awake, or none.
global boss: ref;
/// Which of its two waves it summons next.
global boss_phase: u8;

private enum Pose { READY, ATTACK, SUMMON, WAIT, HURT, DEATH }
private enum Cry { SHOT, SUMMON, PAIN, DEATH }
enum Music: u8 { BOSS = 0x13, VICTORY }

private struct Monster { poses: [Clip; len(Pose)], cries: [u8; len(Cry)], last_aiming_index: u8, notice: u8 }

private const SPHINX = Monster {
    poses: [
        Clip { animation: 0x58, period: 10 },
        Clip { animation: 0x56, period: 10 },
        Clip { animation: 0x57, period: 10 },
        Clip { animation: 0x53, period: 10 },
        Clip { animation: 0x55, period: 10 },
        Clip { animation: 0x54, period: 10 },
    ],
    cries: [0x60, 0x5E, 0x5B, 0x62],
    last_aiming_index: 8,
    notice: 0x72,
};

private const WOLFIATOR = Monster {
    poses: [
        Clip { animation: 0x52, period: 10 },
        Clip { animation: 0x50, period: 6 },
        Clip { animation: 0x51, period: 10 },
        Clip { animation: 0x4D, period: 10 },
        Clip { animation: 0x4F, period: 6 },
        Clip { animation: 0x4E, period: 8 },
    ],
    cries: [0x65, 0x64, 0x63, 0x66],
    last_aiming_index: 6,
    notice: 0x73,
};

private const BOSSES = [SPHINX, WOLFIATOR];

const SHOTS_IN_A_VOLLEY = 5;
const PAIN_COOLDOWN = 60;

/// ROM 0x14AB8 and 0x14648. It does not react as it aims or turns home, so a hit then shields it until it moves on.
controller Boss = Type.SIRIAN_SPHINX | Type.WOLFIATOR {
    before {
        // Dormancy and decay count the timer down again, so for a boss both run at double speed.
        if self.timer != 0 {
            self.timer -= ticks;
            self.timer = max(self.timer, 0);
        }
    }
    state Dormant {
        if wake(health: 3000, radius: 70, height: 186) {
            self.home_facing = self.facing;
            (boss, boss_phase) = (self, 0);
            rearm();
            emit music(Music.BOSS);
            emit notice(BOSSES[which_boss()].notice);
        }
    }
    state Aiming {
        if track_player() < ON_TARGET {
            strike_pose(Pose.ATTACK);
            goto Attacking;
        }
    }
    state Attacking {
        if self.animation_index <= BOSSES[which_boss()].last_aiming_index {
            track_player();
        } else if !self.flags.has(Body.FIRED) {
            fire_at_player();
        }
        if is_cued() {
            strike_pose(Pose.READY);
            if self.shots_left > 0 {
                self.flags.clear(Body.FIRED);
                self.state = Aiming;
            } else {
                self.state = TurningHome;
            }
        }
        react();
    }
    state TurningHome {
        self.wanted_facing = self.home_facing;
        if veer() < ON_TARGET {
            self.facing = self.home_facing;
            self.summons_left = 1;
            strike_pose(Pose.SUMMON);
            goto Summoning;
        }
    }
    state Summoning {
        if is_cued() {
            start_script(wave_scripts[which_boss()][boss_phase]);
            self.summons_left -= 1;
            if self.summons_left == 0 {
                strike_pose(Pose.WAIT);
                self.state = Waiting;
            } else {
                strike_pose(Pose.SUMMON);
                cry(Cry.SUMMON);
            }
        }
        react();
    }
    state Waiting {
        track_player();
        // A wave whose script has spawned nobody yet already looks defeated.
        if group_count(wave_counters[which_boss()][boss_phase] + 1) == 0 {
            boss_phase ^= 1;
            rearm();
        }
        react();
    }
    state Hurt {
        if is_cued() {
            self.flags.clear(Body.HIT);
            strike_pose(Pose.WAIT);
            goto Waiting;
        }
    }
    state Dead {
        boss = none;
        decay();
    }
}

fn which_boss() -> i32 {
    self.kind - Type.SIRIAN_SPHINX
}

private fn strike_pose(pose: Pose) {
    show(BOSSES[which_boss()].poses[pose]);
}

private fn cry(which: Cry) {
    emit sound(BOSSES[which_boss()].cries[which]);
}

private fn rearm() {
    self.shots_left = SHOTS_IN_A_VOLLEY;
    self.state = Boss.Aiming;
    self.flags.clear(Body.FIRED);
    strike_pose(Pose.READY);
}

/// With the pool full the shot is dropped, and still counts (modelled: the original writes through a null pointer).
private fn fire_at_player() {
    self.shots_left -= 1;
    self.flags.set(Body.FIRED);
    let shot = shoot(Type.SPLITTER, heading_to(player()), 96.0, 0, 64.0);
    cry(Cry.SHOT);
    if shot != none {
        pitch_at(shot, player(), player().z + player().height - player().height / 2);
        shot.state = which_boss();
    }
}

private fn react() {
    if !flinches() {
        return;
    }
    if self.health <= 0 {
        self.state = Boss.Dead;
        die(BOSSES[which_boss()].poses[Pose.DEATH]);
        self.timer = 2 * CORPSE_TICKS;
        cry(Cry.DEATH);
        emit music(Music.VICTORY);
        return;
    }
    if self.state == Boss.Waiting {
        self.state = Boss.Hurt;
        strike_pose(Pose.HURT);
    } else {
        self.flags.clear(Body.HIT);
    }
    if self.timer == 0 {
        self.timer = PAIN_COOLDOWN;
        cry(Cry.PAIN);
    }
}
