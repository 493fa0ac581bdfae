//! The program or scenario that `CAMWHEEL_TARGET` names, played as a game's own target plays it.
//!
//! `CAMWHEEL_DENY` lists the suspicions that count as crashes, such as `leak,stuck`. `CAMWHEEL_FRAMES` is the length
//! of a case, and `CAMWHEEL_FINDINGS` the folder for replays.

#![no_main]

use std::{env, sync::LazyLock};

use camwheel_lab::{
    Class, Lab,
    fuzzing::{Case, Fuzzer},
};

const SUSPICIONS: [Class; 3] = [Class::Leak, Class::Stuck, Class::Overflow];

static FUZZER: LazyLock<Fuzzer> = LazyLock::new(|| {
    let findings = concat!(env!("CARGO_MANIFEST_DIR"), "/artifacts/play");
    let fuzzer = Fuzzer::new(lab, setting("CAMWHEEL_TARGET").unwrap_or(camwheel_corpus::DEMO))
        .with_findings(setting("CAMWHEEL_FINDINGS").unwrap_or(findings));
    match setting("CAMWHEEL_FRAMES") {
        Some(frames) => fuzzer.with_frames(frames.parse().expect("CAMWHEEL_FRAMES is no number")),
        None => fuzzer,
    }
});

fn setting(name: &str) -> Option<&'static str> {
    Some(env::var(name).ok().filter(|text| !text.is_empty())?.leak())
}

fn lab() -> Lab {
    let names = setting("CAMWHEEL_DENY").into_iter().flat_map(|names| names.split(','));
    let denied = names.map(|name| {
        let class = SUSPICIONS.into_iter().find(|class| class.name() == name.trim());
        class.unwrap_or_else(|| panic!("CAMWHEEL_DENY: `{name}` is not leak, stuck or overflow"))
    });
    camwheel_games::lab().clone().with_denied(&Vec::from_iter(denied))
}

libfuzzer_sys::fuzz_target!(|case: Case| FUZZER.play(&case));
