//! What to say when a name is not known.

/// Names that are listed before the rest are left out.
const MOST_LISTED: usize = 12;
const LEAST_LIKENESS: f64 = 0.5;

/// "did you mean …?" if one of `known` is near `name`, else the known names. `None` if there are none.
pub fn hint<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let known: Vec<&str> = known.into_iter().collect();
    let name = name.to_lowercase();
    let likeness =
        |other: &str| strsim::normalized_damerau_levenshtein(&name, &other.to_lowercase());
    let scored = known.iter().map(|other| (likeness(other), other));
    let (best, nearest) = scored.max_by(|left, right| left.0.total_cmp(&right.0))?;
    if best >= LEAST_LIKENESS {
        return Some(format!("did you mean `{nearest}`?"));
    }
    let listed: Vec<&str> = known.iter().copied().take(MOST_LISTED).collect();
    let rest = if known.len() > MOST_LISTED { ", …" } else { "" };
    Some(format!("choose from `{}`{rest}", listed.join("`, `")))
}
