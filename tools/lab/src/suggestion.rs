//! What to say when a name is not known.

/// Names that are listed before the rest are left out.
const MOST_LISTED: usize = 12;

/// "did you mean …?" if one of `known` is near `name`, or is `name` itself; else the known names. `None` if there are none.
pub fn hint<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let known: Vec<&str> = known.into_iter().collect();
    let same = known.iter().copied().find(|&other| other == name);
    if let Some(nearest) = same.or_else(|| camwheel_compiler::nearest(name, known.iter().copied()))
    {
        return Some(format!("did you mean `{nearest}`?"));
    }
    let listed = known.chunks(MOST_LISTED).next()?.join("`, `");
    let rest = if known.len() > MOST_LISTED { ", …" } else { "" };
    Some(format!("choose from `{listed}`{rest}"))
}

/// The same as the end of a message: `; did you mean …?`, or nothing.
pub fn ending<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    hint(name, known).map(|hint| format!("; {hint}")).unwrap_or_default()
}
