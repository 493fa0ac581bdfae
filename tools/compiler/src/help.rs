//! What to do about a mistake: a sentence, and the edit itself where the compiler knows it.

use crate::source::Span;

/// Advice. Any text converts to it.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Help {
    pub(crate) text: String,
    pub(crate) edit: Option<Edit>,
}

/// What to do to the text that is at fault.
#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// From the first spelling to the second.
    Respell(String, String),
    Append(&'static str),
    /// To this type.
    Convert(String),
    /// A line for the top of its file.
    Import(&'static str),
}

/// An edit that mends a mistake.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Fix {
    /// What it does, for a menu.
    pub title: String,
    /// What it replaces.
    pub span: Span,
    /// What takes that place.
    pub text: String,
}

impl Help {
    pub(crate) fn with(text: impl Into<String>, edit: Edit) -> Self {
        Self { text: text.into(), edit: Some(edit) }
    }

    /// "write `right`" after `lead`, which replaces `wrong`.
    pub(crate) fn write(lead: &str, wrong: &str, right: String) -> Self {
        Self::with(format!("{lead}write `{right}`"), Edit::Respell(wrong.to_owned(), right))
    }
}

impl From<String> for Help {
    fn from(text: String) -> Self {
        Self { text, edit: None }
    }
}

impl From<&str> for Help {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Help {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<Help> for String {
    fn from(help: Help) -> Self {
        help.text
    }
}

impl Edit {
    /// `None` if the text is not what it expects, as in code that the compiler has generated.
    pub(crate) fn fix(self, span: Span, file: &str) -> Option<Fix> {
        let written = file.get(span.range())?;
        let (title, span, text) = match self {
            Self::Respell(old, _) if old != written => return None,
            Self::Respell(old, new) if new.is_empty() => {
                let spaces = file[span.range().end..].bytes().take_while(|&byte| byte == b' ');
                (
                    format!("Remove `{old}`"),
                    Span { end: span.end + spaces.count() as u32, ..span },
                    new,
                )
            }
            Self::Respell(_, new) => (format!("Change to `{new}`"), span, new),
            Self::Append(text) => (format!("Add `{}`", text.trim()), span.after(), text.to_owned()),
            Self::Convert(to) => {
                let is_simple = written.chars().all(|it| it.is_alphanumeric() || "_.".contains(it));
                let value = if is_simple { written.to_owned() } else { format!("({written})") };
                (format!("Convert with `as {to}`"), span, format!("{value} as {to}"))
            }
            Self::Import(line) => {
                (format!("Add `{line}`"), Span { start: 0, end: 0, ..span }, format!("{line}\n"))
            }
        };
        Some(Fix { title, span, text })
    }
}

/// Help that offers the candidate nearest to a misspelt name, or `otherwise` if none is near.
pub fn suggest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> Help {
    nearest(name, candidates).map_or_else(
        || otherwise.into(),
        |nearest| {
            let edit = Edit::Respell(name.to_owned(), nearest.to_owned());
            Help::with(format!("did you mean `{nearest}`?"), edit)
        },
    )
}

/// The candidate that a name is likely to be a misspelling of. Letter case counts for nothing.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let reach = (name.len() / 3).clamp(1, 3);
    let lower = name.to_ascii_lowercase();
    candidates
        .into_iter()
        .filter(|&candidate| candidate != name && candidate.len().abs_diff(name.len()) <= reach)
        .map(|candidate| (edit_distance(&lower, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= reach && distance < name.len())
        .min()
        .map(|(_, nearest)| nearest)
}

/// Names that differ over a long stretch count as far apart, which keeps this linear.
fn edit_distance(left: &str, right: &str) -> usize {
    const LONGEST_STRETCH: usize = 24;
    let same = |(left, right): &(u8, u8)| left == right;
    let prefix = left.bytes().zip(right.bytes()).take_while(same).count();
    let [left, right] = [left, right].map(|name| &name[name.floor_char_boundary(prefix)..]);
    let suffix = left.bytes().rev().zip(right.bytes().rev()).take_while(same).count();
    let [left, right] =
        [left, right].map(|name| &name[..name.ceil_char_boundary(name.len() - suffix)]);
    if left.len() > LONGEST_STRETCH { usize::MAX } else { strsim::osa_distance(left, right) }
}
