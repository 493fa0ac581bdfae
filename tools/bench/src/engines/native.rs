//! The workloads in plain Rust, with the intrinsics inlined: the floor for any interpreter.

use std::hint::black_box;

use anyhow::Result;

use crate::engine::{Engine, Entry, Sample, time_frames};
use crate::host::{ENTITY_COUNT, Fields, Host, Inputs, starting_entities};
use crate::shots::{self, BOLT, Shot, TICKS, starting_shots};
use crate::workload::{LOOP_ITERATIONS, Workload};

pub struct Native;

impl Engine for Native {
    fn name(&self) -> &'static str {
        "native"
    }

    fn run(&self, workload: Workload, _: Entry, frames: u32) -> Result<Sample> {
        let entities = starting_entities(ENTITY_COUNT);
        match workload {
            Workload::Tick => run(tick, entities, frames),
            Workload::Swarm => run(swarm, entities, frames),
            Workload::Enemy => run(enemy, entities, frames),
            Workload::Loop => run(integer_loop, entities, frames),
            Workload::Projectiles => run(plain_shot, starting_shots(), frames),
        }
    }
}

/// Runs `swarm` with any number of entities.
pub fn run_swarm(count: usize, frames: u32) -> Result<Sample> {
    run(swarm, starting_entities(count), frames)
}

fn run<const FIELDS: usize>(
    controller: fn(&mut [i32; FIELDS], Inputs, &mut Host),
    entities: impl Iterator<Item = [i32; FIELDS]>,
    frames: u32,
) -> Result<Sample> {
    // Hidden from the optimiser, which could otherwise merge entities and whole frames.
    let controller = black_box(controller);
    let mut host = Host::new();
    let mut entities: Vec<_> = entities.collect();
    let time = time_frames(frames, |inputs| {
        for entity in &mut entities {
            controller(entity, inputs, &mut host);
        }
        Ok(())
    })?;
    Ok(Sample { time, checksum: host.checksum(entities) })
}

fn tick([.., timer, _hp, _seed]: &mut Fields, _: Inputs, _: &mut Host) {
    *timer += 1;
}

fn swarm([bounces, x, y, vx, vy, timer, hp, _seed]: &mut Fields, _: Inputs, host: &mut Host) {
    *vx = (*vx * 250) >> 8;
    *vy += 24;
    *x += *vx;
    *y += *vy;

    let floor = Host::ground(*x);
    if *y > floor {
        *y = floor;
        *vy = -((*vy * 3) >> 2);
        *bounces += 1;
    }

    *timer -= 1;
    let target = Host::probe(*x, *y);
    if target >= 0 {
        host.damage(target, *hp);
        *timer = 0;
    }
    if *timer <= 0 {
        *x = host.rand();
        *y = 8192;
        *vx = (host.rand() & 1023) - 512;
        *vy = -(host.rand() & 511);
        *timer = 30 + (host.rand() & 63);
        *bounces = 0;
    }
}

fn enemy([state, x, y, vx, vy, timer, hp, seed]: &mut Fields, inputs: Inputs, host: &mut Host) {
    const IDLE: i32 = 0;
    const PATROL: i32 = 1;
    const CHASE: i32 = 2;
    const ATTACK: i32 = 3;
    const FLEE: i32 = 4;
    const DEAD: i32 = 5;

    *seed = (*seed * 25173 + 13849) & 0xFFFF;
    *timer -= 1;
    let roll = *seed >> 8;
    let (dx, dy) = (inputs.px - *x, inputs.py - *y);
    let distance = dx.abs() + dy.abs();
    let expired = *timer <= 0;

    (*state, *timer) = match *state {
        IDLE if distance < 20000 => (CHASE, 40),
        IDLE if expired => {
            (*vx, *vy) = (roll - 128, (*seed & 255) - 128);
            (PATROL, 8 + (roll & 15))
        }
        PATROL => {
            (*x, *y) = (*x + *vx, *y + *vy);
            match distance {
                ..16000 => (CHASE, 40),
                _ if expired => (IDLE, 4 + (roll & 7)),
                _ => return,
            }
        }
        CHASE => {
            (*vx, *vy) = (steer(*vx, dx), steer(*vy, dy));
            (*x, *y) = (*x + *vx, *y + *vy);
            match distance {
                ..6000 => (ATTACK, 6),
                _ if expired => (IDLE, 5),
                _ => return,
            }
        }
        ATTACK if expired => {
            if roll < 128 {
                host.damage(0, 1 + (roll & 7));
            } else {
                *hp -= 3;
            }
            match *hp {
                ..=0 => (DEAD, 20),
                1..4 => (FLEE, 12),
                _ => (CHASE, 40),
            }
        }
        FLEE => {
            (*x, *y) = (*x - (dx >> 5), *y - (dy >> 5));
            *hp += i32::from(roll < 16);
            if expired { (IDLE, 3) } else { return }
        }
        DEAD if expired => {
            (*x, *y, *hp) = (*seed, (*seed * 7) & 0xFFFF, 9);
            (IDLE, 10)
        }
        _ => return,
    };
}

fn steer(speed: i32, gap: i32) -> i32 {
    (speed + (((gap >> 4) - speed) >> 2)).clamp(-300, 300)
}

fn integer_loop([_state, x, .., seed]: &mut Fields, _: Inputs, _: &mut Host) {
    let (mut a, mut b) = (*seed, *x);
    for k in 0..LOOP_ITERATIONS {
        a = (a * 75 + k) & 0xFFFF;
        b = if k & 3 == 0 { b + (a >> 4) } else { b ^ a };
        b &= 0xF_FFFF;
    }
    (*seed, *x) = (a, b);
}

fn plain_shot(shot: &mut Shot, _: Inputs, host: &mut Host) {
    const NEW: i32 = 0;
    const FLYING: i32 = 1;
    const LIFETIME: i32 = 480;
    const BLAST_RADIUS_SQUARED: i32 = 0x20000;

    let [state, x, y, z, vx, vy, vz, timer, kind, owner] = shot;
    let (animation, particle) = if *kind == BOLT { (0x44, 4) } else { (0x87, 15) };
    if *state == NEW {
        host.play(animation, 5);
        *state = FLYING;
    }

    assert!(*owner == 0, "no player fires in this workload");
    *timer += TICKS;
    let (goal_x, goal_y) = (*x + *vx * TICKS, *y + *vy * TICKS);
    if *timer <= LIFETIME && shots::try_move(goal_x, goal_y) {
        (*x, *y, *z) = (goal_x, goal_y, shots::vertical_step(*z, *vz));
        if *z > 0 {
            return;
        }
    }

    host.blast(*x, *y, BLAST_RADIUS_SQUARED, 5);
    host.show_particle(particle, *x, *y, *z);
    *shot = shots::launch(host.remove());
}
