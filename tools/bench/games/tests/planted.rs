//! The planted bugs that the manual describes.

use camwheel_game_benchmarks::{BUGS, Planted, Search};
use camwheel_lab::fuzz::DEFAULT_RUNS;

#[test]
fn each_is_found_with_default_settings_and_none_by_the_targets_own_run() {
    let mut missed = Vec::new();
    for &bug in BUGS {
        let planted = Planted::new(bug).unwrap();
        let runs = |cap| Search::Guided.runs_to_find(&planted, 0, cap).unwrap();
        assert_eq!(runs(1), None, "{}", bug.target);
        missed.extend(runs(DEFAULT_RUNS).is_none().then_some(bug.target));
    }
    assert!(missed.is_empty(), "not found: {missed:?}");
}
