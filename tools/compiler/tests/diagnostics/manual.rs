//! The programs in the language's reference pages, as written and with slips of the pen.

use crate::{accepted, check};

fn examples() -> Vec<String> {
    let path = |name| format!("{}/../../docs/{name}.md", env!("CARGO_MANIFEST_DIR"));
    let pages =
        ["language", "script-formats"].map(|name| std::fs::read_to_string(path(name)).unwrap());
    let page = pages.concat().replace("\r\n", "\n");
    let blocks = page.split("```ctl\n").skip(1);
    let examples: Vec<_> =
        blocks.map(|rest| rest.split("```").next().unwrap().to_owned()).collect();
    assert!(!examples.is_empty());
    examples
}

#[test]
fn every_example_is_clean() {
    for example in examples() {
        assert_eq!(accepted(&example).warnings.to_string(), "");
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    for example in examples() {
        let saved = format!("\u{FEFF}{}", example.replace('\n', "\r\n"));
        assert_eq!(format!("{:?}", accepted(&saved)), format!("{:?}", accepted(&example)));
    }
}

#[test]
fn a_lost_mark_or_a_cut_file_gives_few_errors() {
    for example in examples() {
        for (at, _) in example.match_indices(|mark: char| mark.is_ascii_punctuation()) {
            let slipped = format!("{}{}", &example[..at], &example[at + 1..]);
            if let Err(errors) = check(&slipped) {
                assert!(errors.items().len() <= 2, "{slipped}\n{errors}");
            }
            if let Err(errors) = check(&example[..at]) {
                assert!(errors.to_string().contains("help:"));
            }
        }
    }
}
