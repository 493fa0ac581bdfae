//! The game `red_planet`: the scoreboard, and the params that it refuses.

use crate::sandbox::Sandbox;

#[test]
fn football_ends_in_a_scoreboard_with_the_leader_first() {
    let found = Sandbox::new().run("run football --check --json").succeeds().json();
    let scores = |table: &str| -> Vec<i64> {
        let rows = found["tables"][table].as_array().unwrap();
        rows.iter().map(|row| row["score"].as_i64().unwrap()).collect()
    };
    let (players, teams) = (scores("scoreboard"), scores("teams"));
    assert_eq!((found["outcome"].as_str(), players.len()), (Some("full_time"), 6));
    assert!(players.is_sorted_by(|a, b| a >= b) && teams[0] > teams[1], "{found:#}");
    assert_eq!(players.iter().sum::<i64>(), teams.iter().sum::<i64>());
}

#[test]
fn a_bad_param_is_refused_by_name_from_a_file_or_a_flag() {
    let sandbox = Sandbox::new();
    for (key, value) in [
        ("mass_kg", "0"),
        ("crusher_mass_kg", "-5"),
        ("elasticity", "1"),
        ("elasticity", "-0.5"),
        ("max_impact_kmh", "0"),
        ("max_impact_kmh", "3600"),
        ("death_speed_kmh", "10"),
        ("bottom_armor_scale", "2"),
        ("explosive_armor", "0"),
        ("laser_damage", "30000"),
        ("rivet_damage", "30000"),
        ("splash_damage", "101"),
        ("death_bonus", "-30001"),
        ("gate_width", "200"),
        ("wall_height", "50"),
        ("door_period", "0"),
    ] {
        let name = format!("`{key}`");
        sandbox.write("a.toml", format!("game = 'red_planet'\nparams = {{ {key} = {value} }}\n"));
        sandbox.run("run a.toml").fails(2, &name);
        sandbox.run(&format!("run football --param {key}={value}")).fails(2, &name);
    }
    sandbox.run("fuzz football --param mass_kg=0").fails(2, "`mass_kg`: 0 is not from 1 to 30000");
}
