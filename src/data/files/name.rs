//! Ids as people type them, and what to say when one matches nothing.

use std::{borrow::Borrow, fmt, ops::Deref};

use serde::{Deserialize, Serialize};

/// An id from a file. Letter case and surrounding spaces do not matter.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Name(String);

impl<T: AsRef<str> + ?Sized> From<&T> for Name {
    fn from(text: &T) -> Self {
        Self(text.as_ref().trim().to_lowercase())
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self::from(&text)
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The error message for an unknown name. It suggests the nearest valid name, or else lists the choices.
pub fn unknown<'a>(noun: &str, found: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    const MAX_CHARS: usize = 60;
    const MAX_CHOICES: usize = 20;
    const LIKELY_TYPO: f64 = 0.5;

    let found: String = found.chars().take(MAX_CHARS).collect();
    let valid: Vec<_> = valid.into_iter().collect();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let found = found.to_lowercase();
        let part = if found.len() > 2 && name.contains(&found) { LIKELY_TYPO } else { 0.0 };
        strsim::normalized_damerau_levenshtein(&name, &found).max(part)
    };
    // Reversed, so that the first of equally near names wins.
    let nearest = valid.iter().rev().map(|name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0));
    let hint = match nearest {
        None => "none is defined".into(),
        Some((score, name)) if score >= LIKELY_TYPO || valid.len() > MAX_CHOICES => format!("did you mean \"{name}\"?"),
        Some(_) => format!("choose from {}", valid.join(", ")),
    };
    format!("there is no {noun} \"{found}\"; {hint}")
}
