//! Help for mistyped input.

/// The known word nearest to `typed`, if any is near.
pub(crate) fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(64).flat_map(char::to_lowercase).collect();
    let distances =
        known.into_iter().map(|word| (strsim::damerau_levenshtein(&typed, &word.to_lowercase()), word));
    distances.filter(|&(distance, word)| distance <= word.len().div_ceil(3)).min().map(|(_, word)| word)
}

/// The user's text in quotes for a message: short, and without control characters.
pub(crate) fn quoted(typed: &str) -> String {
    const SHOWN: usize = 60;
    let start: String =
        typed.chars().take(SHOWN).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    format!("'{start}{}'", if typed.chars().nth(SHOWN).is_some() { "..." } else { "" })
}
