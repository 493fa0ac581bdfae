//! How the cost of a frame of Serious Sam Advance grows with its entities and with the size of its map.

use std::{fmt::Write, fs, time::Duration};

use camwheel_lab::{
    console::Transcript,
    error::{Error, Result},
    run::{Plan, Run, Storage},
    target::Target,
};
use cpu_time::ThreadTime;

const FRAMES: u32 = 200;
const ROUNDS: usize = 30;

/// A hall in which enemies run at a far-off player, with pillars beyond the player that no enemy comes near.
fn scenario(entities: usize, pillars: usize) -> String {
    let pillar = |index: usize| {
        let (x, y) = (-3000 + 250 * (index % 25) as i32, 3200 + 200 * (index / 25) as i32);
        format!(
            "[[{x}, {y}], [{x}, {top}], [{right}, {top}], [{right}, {y}]]",
            top = y + 64,
            right = x + 64
        )
    };
    let holes: Vec<String> = (0..pillars).map(pillar).collect();
    let mut text = format!(
        "game = 'ssa'\ncontrollers = 'ssa_game'\nticks = 1\nframes = {FRAMES}\n\
         [[map.sectors]]\nceiling = 512\noutline = [[-4000, -4000], [-4000, 6000], [4000, 6000], [4000, -4000]]\n\
         holes = [{}]\n\
         [[bodies]]\ntype = 'player_1'\ny = 2500\nradius = 32\nheight = 100\nhealth = 100\nflags = ['player']\n",
        holes.join(", ")
    );
    // Each ten are spread alike, so that an enemy's rays are as long in a small crowd as in a large one.
    for index in 1..entities as i32 {
        let (x, y) = (-2700 + 600 * (index % 10), -1000 - 300 * ((index + index / 10) % 10));
        let kind = ["kamikaze", "werebull", "methug_commander"][index as usize % 3];
        writeln!(text, "[[bodies]]\ntype = '{kind}'\nx = {x}\ny = {y}")
            .expect("a string takes any text");
    }
    text
}

/// Times the frames of a run, and counts their allocations.
fn time(plan: &Plan) -> Result<(Duration, u64)> {
    let mut storage = Storage::default();
    let mut run = Run::new(plan, &mut storage)?;
    let mut ending = run.advance(&mut ());
    let (live, start) = (run.world().pool().live_count(), ThreadTime::now());
    let allocations = allocation_counter::measure(|| {
        while ending.is_none() {
            ending = run.advance(&mut ());
        }
    });
    let (time, world) = (start.elapsed(), run.world());
    if (world.frame(), world.pool().live_count()) != (FRAMES, live) {
        return Err(Error::wrong(format_args!(
            "the run did not keep its entities to the end: {ending:?}"
        )));
    }
    Ok((time, allocations.count_total))
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("hall.toml");
    println!("entities  lines  ns a frame  ns an entity  allocations");
    for (entities, pillars) in [(10, 0), (100, 0), (10, 250), (100, 250)] {
        fs::write(&path, scenario(entities, pillars))?;
        let plan = Target::open(camwheel_games::lab(), &path, &mut Transcript::default())?.plan;
        let rounds = (0..ROUNDS).map(|_| time(&plan)).collect::<Result<Vec<_>>>()?;
        let frame = rounds.iter().map(|round| round.0).min().unwrap_or_default().as_nanos()
            / u128::from(FRAMES);
        let allocations: u64 = rounds.iter().map(|round| round.1).sum();
        println!(
            "{entities:8}  {:5}  {frame:10}  {:12}  {allocations:11}",
            4 + 4 * pillars,
            frame / entities as u128
        );
        if allocations > 0 {
            return Err("a frame allocated".into());
        }
    }
    Ok(())
}
