//! The formatter, on generated programs and the corpus, as they are and with their white space scrambled.

mod style;

use std::{fs, path::Path};

use camwheel_compiler::{Budget, FileResolver, Program, Source, compile, format, strip};
use camwheel_tests::generated::{Case, seeds};
use fastrand::Rng;

#[track_caller]
fn formatted(text: &str) -> String {
    let once = |text: &str| {
        format(Source::new("test.ctl", text)).unwrap_or_else(|errors| panic!("{text}\n{errors}"))
    };
    let first = once(text);
    let second = once(&first);
    let lines = first.lines().zip(second.lines());
    let changed = lines.enumerate().find(|(_, (one, other))| one != other);
    assert!(first == second, "{first}\nchanges when it is formatted again: {changed:#?}");
    first
}

fn code(text: &str) -> Vec<u8> {
    let compiled = compile(Source::new("test.ctl", text), &FileResolver::new());
    let image = compiled.unwrap_or_else(|errors| panic!("{text}\n{errors}")).image;
    strip(&Program::load(&image, &Budget::UNLIMITED).unwrap())
}

/// The same tokens with other white space, and with comments that are numbered from `#0;`. Gives their count too.
fn scrambled(text: &str, random: &mut Rng) -> (String, usize) {
    const SPACES: [&str; 6] = [" ", "   ", "\t", "\n", "\n\n\n  ", "\r\n"];
    const COMMENTS: [&str; 6] =
        ["/*#*/", " // #\n", "\n/// #\n", "\n\n// # \n\n", "/*#\n*/", "\n/*#*/ "];
    let (mut result, mut count) = (String::new(), 0);
    // From nearly all on one line to a break at every other token.
    let rarity = [2, 10, 100, 10_000][random.usize(..4)];
    for line in text.lines() {
        let (mut is_in_string, mut is_escaped) = (false, false);
        let line = format!("{}\n", line.trim());
        for (at, character) in line.char_indices() {
            if !is_in_string && line[at..].starts_with("//") {
                break;
            }
            is_in_string ^= character == '"' && !is_escaped;
            is_escaped = character == '\\' && !is_escaped;
            result.push(if character == '\n' { ' ' } else { character });
            // The parser wants the word after `ref`, and a pool's size, on the same line.
            let is_tied = result.ends_with("ref ") || line.starts_with("pool ");
            if is_in_string || is_tied || !" \n,;()[]{}".contains(character) {
                continue;
            }
            if random.usize(..rarity) == 0 {
                result += SPACES[random.usize(..SPACES.len())];
            }
            if random.usize(..rarity * 3) == 0 {
                let comment = COMMENTS[random.usize(..COMMENTS.len())];
                result += &comment.replace('#', &format!("#{count};"));
                count += 1;
            }
        }
    }
    (result, count)
}

/// Formats a scrambled copy, and checks that it keeps every comment.
fn formatted_scrambled(text: &str, seed: u64) -> String {
    let (text, comments) = scrambled(text, &mut Rng::with_seed(seed));
    let tidy = formatted(&text);
    let found = (0..comments).try_fold(&*tidy, |rest, number| {
        rest.split_once(&format!("#{number};")).map(|(_, after)| after)
    });
    assert!(found.is_some(), "seed {seed}: a comment was lost or moved in\n{tidy}");
    tidy
}

#[test]
fn formatting_a_generated_program_is_idempotent_and_keeps_its_code() {
    for seed in seeds(24) {
        let text = Case::of_seed(seed).to_string();
        let expected = code(&text);
        assert!(code(&formatted(&text)) == expected, "seed {seed}");
        assert!(code(&formatted_scrambled(&text, seed)) == expected, "seed {seed}, scrambled");
    }
}

/// These have what generated programs lack: imports, goals, tests and script formats.
#[test]
fn formatting_the_scrambled_corpus_is_idempotent() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let names = [
        "corpus/battletech/heat.ctl",
        "corpus/programs/shooter.ctl",
        "corpus/sky/format.ctl",
        "runtime/src/ssa/interface.ctl",
        "tests/native/programs/goals.ctl",
        "tests/native/programs/scripts.ctl",
        "tools/cli/src/starter/rust/game.ctl",
    ];
    for name in names {
        let text = fs::read_to_string(root.join(name)).unwrap();
        seeds(8).for_each(|seed| _ = formatted_scrambled(&text, seed));
    }
}
