//! Small pieces of English.

/// Joins names as "A, B and C".
pub fn listed(names: impl IntoIterator<Item = impl Into<String>>) -> String {
    match names.into_iter().map(Into::into).collect::<Vec<String>>().as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// `text` with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
