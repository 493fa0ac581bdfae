//! A live session. Each line of the input is a page's request if it begins with `{`, and an edit if it begins with a
//! digit. The other lines are a scenario's `keys` and `view`. Every request gets an update, and a saved replay plays as it was recorded.

#![no_main]

use std::{fs, path::Path};

use camwheel_fuzz::{HOSTED, scratch_folder};
use camwheel_lab::{
    Result,
    console::Transcript,
    live::{Memory, Session, TabId},
    replay::Replay,
    run::Plan,
    target::Target,
};

/// So small that short inputs reach every limit.
const MEMORY: Memory =
    Memory { reel_numbers: 600, numbers: 2000, reels: 4, saved_bytes: 40_000, replay_entries: 300 };
const EDITS: [(&str, &str); 5] = [
    ("", ""),
    ("STEP = 1", "STEP = 9"),
    ("x: i32", "x: i8"),
    ("Flying", "Gliding"),
    ("global", "globe"),
];

fn open(scenario: &Path, (old, new): (&str, &str)) -> Result<Target> {
    fs::write(scratch_folder().join("host.ctl"), HOSTED.replace(old, new)).unwrap();
    let target = Target::open(camwheel_games::lab(), scenario, &mut Transcript::default())?;
    Ok(Target { plan: Plan { frames: u32::MAX, ..target.plan }, ..target })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (input, console) = (String::from_utf8_lossy(bytes), &mut Transcript::default());
    let (folder, scenario) = (scratch_folder(), scratch_folder().join("live.toml"));
    // No other key may be given, since some name files.
    let settings =
        input.lines().filter(|line| line.starts_with("keys.") || line.starts_with("view."));
    fs::write(
        &scenario,
        settings.fold("controllers = 'host.ctl'".to_owned(), |all, line| all + "\n" + line),
    )
    .unwrap();
    let session =
        open(&scenario, EDITS[0]).and_then(|target| Session::new("live", target, folder, MEMORY));
    let Ok(mut session) = session else { return };
    let saved = folder.join("live-1.replay");
    for line in input.lines().chain([r#"{"do":"save"}"#]) {
        match line.as_bytes() {
            [b'{', ..] => _ = session.answer(TabId(line.len() as u64 % 2), line, console).unwrap(),
            [digit @ b'0'..=b'9', ..] => session.reload(
                open(&scenario, EDITS[usize::from(*digit - b'0') % EDITS.len()]),
                "",
                console,
            ),
            _ => {}
        }
        if saved.exists() {
            let (replay, _) = Replay::open(camwheel_games::lab(), &saved, &[]).unwrap();
            fs::remove_file(&saved).unwrap();
            assert_eq!(replay.divergence(u32::MAX).unwrap(), None);
        }
    }
});
