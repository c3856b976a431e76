//! Rewords RON's parse errors in terms of the most likely typo.

use ron::{Error, error::SpannedError};

use super::{outline, unknown};

/// Returns the error's line number and a readable cause.
pub(super) fn explain(text: &str, error: &SpannedError) -> (usize, String) {
    // An error at the very end would point past the last line that the author sees.
    let line = error.span.end.line.min(text.trim_end().lines().count().max(1));
    let cause = match &error.code {
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected.iter().copied()),
        Error::NoSuchEnumVariant { expected, found, outer } => {
            unknown(&outer.as_deref().unwrap_or("choice").to_lowercase(), found, expected.iter().copied())
        }
        Error::MissingStructField { field, .. } => format!("the field \"{field}\" is missing"),
        Error::DuplicateStructField { field, .. } => format!("the field \"{field}\" is repeated"),
        Error::ExceededRecursionLimit => "brackets are nested too deeply".into(),
        Error::IntegerOutOfBounds => "this number is negative or too large".into(),
        Error::Message(message) => message.clone(),
        Error::SuggestRawIdentifier(word) if word.starts_with(|c: char| c.is_ascii_digit()) => {
            "a number has no commas; write 3.5 or 1000".into()
        }
        other => match outline::find_typo(text, line) {
            Some(typo) => return typo,
            None if *other == Error::ExpectedChar => "expected one letter in single quotes, such as 'Z'".into(),
            None if *other == Error::ExpectedString => "expected text in double quotes".into(),
            None => match outline::decimal_comma(text, line) {
                Some((whole, part)) => format!("{other}; if {whole},{part} is one number, write {whole}.{part}"),
                None => other.to_string(),
            },
        },
    };
    (line, cause)
}
