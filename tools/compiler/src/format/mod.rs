//! Lays out source text in the language's one style.
//!
//! The parser says what each token is. [`page`] holds the tokens with the comments and line ends between them,
//! [`breaks`] settles where lines end, [`overlong`] adds ends until every line fits, and [`writer`] gives the text.
//! The result is a page that neither step would change, which is why formatting it again changes nothing.

mod breaks;
mod columns;
mod guard;
mod indents;
mod overlong;
mod page;
mod reader;
mod writer;

use crate::diagnostic::{Diagnostics, Report};
use crate::limits::{MAX_FILE_BYTES, SPLIT};
use crate::source::{Source, Span};
use crate::syntax::parsed_lexemes;

/// The most characters of code on a line.
const WIDTH: usize = 120;
/// The spaces in one level of indentation.
const INDENT: usize = 4;

/// The text of `source` in the language's one style, with `\n` for line ends and no byte-order mark.
///
/// Only white space and the comma that ends a list can change. The file has to parse, but its imports are not read
/// and its types are not checked.
///
/// ```
/// use camwheel_compiler::{Source, format};
///
/// let tidy = format(Source::new("twice.ctl", "fn twice(x:i32)->i32{\nx*2}"))?;
/// assert_eq!(tidy, "fn twice(x: i32) -> i32 {\n    x * 2\n}\n");
/// # Ok::<(), camwheel_compiler::Diagnostics>(())
/// ```
pub fn format(source: Source) -> Result<String, Diagnostics> {
    let (source, mut report) = (source.normalised(), Report::default());
    formatted(&source.text, &mut report).ok_or_else(|| report.finish(&[source]))
}

fn formatted(text: &str, report: &mut Report) -> Option<String> {
    report.within(Span::default(), text.len(), MAX_FILE_BYTES, "bytes in a file", SPLIT)?;
    let lexemes = parsed_lexemes(text, report);
    (report.error_count() == 0).then_some(())?;

    let mut page = reader::read(text, &lexemes);
    page.drop_stray_breaks();
    loop {
        page.settle_breaks();
        page.indent();
        if !page.break_overlong_lines() {
            break;
        }
    }
    page.space_declarations();
    page.align_columns();
    let result = page.text();

    let what = "bytes in a file, once it is formatted";
    report.within(Span::default(), result.len(), MAX_FILE_BYTES, what, SPLIT)?;
    if let Some(span) = guard::first_difference(text, &lexemes, &result) {
        let help = "this is a bug in Camwheel: please report it";
        return report.fail(span, "formatting would change the program here", help);
    }
    Some(result)
}
