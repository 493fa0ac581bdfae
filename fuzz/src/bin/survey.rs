//! What the language server asks of the compiler, on any text. It agrees with the checker, and every name that it
//! finds leads to a declaration that is spelt the same. A `@` marks the cursor.

#![no_main]

use camwheel_compiler::{
    Source, Span, analyse,
    survey::{Item, Survey, complete, open_call, outline},
};
use camwheel_fuzz::NoDisk;

fn source(text: impl Into<String>) -> Source {
    Source::new("fuzzed.ctl", text).normalised()
}

fn check_items(items: &[Item], text: &str) {
    for Item { name, span, whole, children, .. } in items {
        assert!(!name.trim().is_empty() && text.get(whole.range()).is_some());
        assert!(whole.start <= span.start && span.end <= whole.end, "`{name}` lies outside itself");
        check_items(children, text);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let marked = source(String::from_utf8_lossy(bytes)).text;
    let (before, after) = marked.split_once('@').unwrap_or((&marked, ""));
    let text = format!("{before}{after}");
    // Taking the mark out may have left a byte-order mark in front.
    if source(&text).text != text {
        return;
    }
    let survey = Survey::new(source(&text), &NoDisk);
    let checked =
        analyse(source(&text), &NoDisk).map_or_else(|errors| errors, |analysis| analysis.warnings);
    assert_eq!(survey.diagnostics.to_string(), checked.to_string());
    let spelling = |span: Span| &survey.files[span.file as usize].text[span.range()];
    for mention in &survey.mentions {
        assert_eq!(spelling(mention.span), survey.definitions[&mention.definition].name);
    }
    for fix in survey.diagnostics.items().iter().filter_map(|item| item.fix()) {
        assert_ne!(spelling(fix.span), fix.text);
    }
    check_items(&outline(&text), &text);
    open_call(before);
    complete(&text, before.len(), |text| (source(text), NoDisk));
});
