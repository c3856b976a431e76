//! Finds the line of each value in a RON text, which serde does not keep.
//!
//! A value's key is its path joined with dots: field names, map keys, and positions counted from 1.
//! This only skims the text; judging it is left to the real parser.

use std::collections::HashMap;

/// No format nests nearly this deep, and the bound keeps hostile text from costing much.
const MAX_DEPTH: usize = 16;

pub(super) fn is_blank(text: &str) -> bool {
    Tokens::new(text).next().is_none()
}

/// The number in the outermost `version` field.
pub(super) fn version(text: &str) -> Option<f64> {
    let mut version = None;
    walk(text, |path, _, mut value| {
        if matches!(path, [only] if only.key == "version") {
            version = value.next().and_then(|token| token.text.parse().ok());
        }
    });
    version
}

pub(super) fn lines(text: &str) -> HashMap<String, usize> {
    let mut lines = HashMap::new();
    walk(text, |path, line, _| {
        let keys: Vec<_> = path.iter().map(|level| level.key.as_str()).collect();
        lines.insert(keys.join("."), line);
    });
    lines
}

/// Each key that appears twice in one map, with both line numbers.
pub(super) fn repeated_keys(text: &str) -> Vec<(String, usize, usize)> {
    let mut seen = HashMap::new();
    let mut repeats = Vec::new();
    walk(text, |path, line, _| {
        if let Some(level) = path.last().filter(|level| level.is_map)
            && let Some(first) = seen.insert((level.serial, level.key.clone()), line)
        {
            repeats.push((level.key.clone(), first, line));
        }
    });
    repeats
}

/// Finds a typo up to `last_line` that would trip the parser, there or later. Returns its line and a hint.
pub(super) fn find_typo(text: &str, last_line: usize) -> Option<(usize, String)> {
    let mut open = Vec::new();
    for Token { text, line } in Tokens::new(text) {
        let cause = match text.chars().next()? {
            _ if line > last_line => return None,
            '"' if text.contains('\n') => "a quote is not closed on this line",
            '“' | '”' | '„' | '‘' | '’' => "these are curly quotes; use straight ones",
            '\u{a0}' => "this line has a non-breaking space; use an ordinary one",
            '−' | '–' | '—' | '‐' | '‑' => {
                "this line has a typographic minus or dash; type the plain - instead"
            }
            first if first.is_control() => "this line has a control character, as text pasted from a terminal can",
            first if !first.is_ascii() && !first.is_alphanumeric() => {
                let code = u32::from(first);
                return Some((
                    line,
                    format!("\"{first}\" (U+{code:04X}) can stand only inside quotes; type the plain sign"),
                ));
            }
            '(' | '[' | '{' if open.len() < MAX_DEPTH => {
                open.push((line, text));
                continue;
            }
            ')' | ']' | '}' => {
                open.pop();
                continue;
            }
            _ => continue,
        };
        return Some((line, cause.into()));
    }
    open.pop().map(|(line, bracket)| (line, format!("the \"{bracket}\" on this line is never closed")))
}

/// The first two numbers on `line` with only a comma between them, as in `69,5`.
pub(super) fn decimal_comma(text: &str, line: usize) -> Option<(&str, &str)> {
    let tokens: Vec<_> = Tokens::new(text.lines().nth(line.checked_sub(1)?)?).map(|token| token.text).collect();
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let touches = |left: &str, right: &str| left.as_bytes().as_ptr_range().end == right.as_ptr();
    tokens.windows(3).find_map(|three| match *three {
        [whole, comma @ ",", part] if touches(whole, comma) && touches(comma, part) => {
            (is_digits(whole.trim_start_matches('-')) && is_digits(part)).then_some((whole, part))
        }
        _ => None,
    })
}

/// One open bracket, and the entry of it that is being read.
struct Level {
    serial: usize,
    is_map: bool,
    entries: usize,
    key: String,
}

/// Calls `visit` with the path, the line and the tokens of each value.
fn walk<'a>(text: &'a str, mut visit: impl FnMut(&[Level], usize, Tokens<'a>)) {
    let mut tokens = Tokens::new(text);
    let mut path: Vec<Level> = Vec::new();
    let mut opened = 0;
    let mut at_entry = false;
    loop {
        let before = tokens.clone();
        let Some(token) = tokens.next() else { return };
        let closes = matches!(token.text, ")" | "]" | "}");
        if let Some(level) = path.last_mut().filter(|_| at_entry && !closes) {
            level.entries += 1;
            let mut value = tokens.clone();
            if value.next().is_some_and(|next| next.text == ":") {
                // Character keys are case-sensitive, and ids are not.
                let key = token.text.trim_matches('"').trim();
                level.key = if key.starts_with('\'') { key.into() } else { key.to_lowercase() };
            } else {
                level.key = level.entries.to_string();
                value = before;
            }
            visit(&path, token.line, value);
        }
        at_entry = matches!(token.text, "(" | "[" | "{" | ",");
        if closes {
            path.pop();
        } else if at_entry && token.text != "," {
            if path.len() == MAX_DEPTH {
                return;
            }
            opened += 1;
            path.push(Level { serial: opened, is_map: token.text == "{", entries: 0, key: String::new() });
        }
    }
}

struct Token<'a> {
    text: &'a str,
    line: usize,
}

/// A tokenizer for words, quoted text and punctuation. It skips spaces and comments.
#[derive(Clone)]
struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    fn take_bytes(&mut self, count: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(count);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    /// The length in bytes of the quoted text, including both quotes.
    fn quoted_length(&self, quote: char) -> Option<usize> {
        let mut escaped = false;
        let closing = self.rest[1..].find(|c| {
            let closes = c == quote && !escaped;
            escaped = c == '\\' && !escaped;
            closes
        })?;
        Some(closing + 2)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let is_word = |c: char| c.is_alphanumeric() || "_.+-".contains(c);
        loop {
            let first = self.rest.chars().next()?;
            let (length, is_token) = if first.is_ascii_whitespace() {
                (self.rest.find(|c: char| !c.is_ascii_whitespace()), false)
            } else if self.rest.starts_with("//") {
                (self.rest.find('\n'), false)
            } else if self.rest.starts_with("/*") {
                let end = self.rest[2..].find("*/");
                (end.map(|end| end + 4), end.is_none())
            } else if first == '"' || first == '\'' {
                (self.quoted_length(first), true)
            } else if is_word(first) {
                (self.rest.find(|c| !is_word(c)), true)
            } else {
                (Some(first.len_utf8()), true)
            };
            let line = self.line;
            let text = self.take_bytes(length.unwrap_or(self.rest.len()));
            if is_token {
                return Some(Token { text, line });
            }
        }
    }
}
