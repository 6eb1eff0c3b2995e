//! How the API server treats patterns and string formats.

use std::cell::RefCell;
use std::collections::HashMap;

use crdsmith_validate::syntax::format::{CelType, Format};
use regex_lite::Regex;

/// `None` if the server takes every string in this format.
pub(super) fn checked_format(name: &str) -> Option<Format> {
    Format::named(name).filter(|format| *format != Format::Password)
}

/// Whether a CEL rule sees such a string as bytes, a timestamp or a duration.
pub(super) fn is_typed_in_cel(format: &str) -> bool {
    CelType::of_format(format).is_some()
}

#[derive(Default)]
pub(super) struct Patterns(RefCell<HashMap<String, Option<Regex>>>);

impl Patterns {
    /// None where Go's answer may differ from ours.
    pub fn is_match(&self, pattern: &str, text: &str) -> Option<bool> {
        // Go's `\s` lacks the vertical tab, and Go ignores case beyond ASCII.
        let is_ascii = pattern.is_ascii() && text.is_ascii() && !pattern.contains("\\x");
        if text.contains('\x0b') || (pattern.contains("(?") && !is_ascii) {
            return None;
        }
        let mut compiled = self.0.borrow_mut();
        let regex = compiled.entry(pattern.to_owned());
        let regex = regex.or_insert_with(|| compile(pattern)).as_ref()?;
        Some(regex.is_match(text))
    }
}

fn compile(pattern: &str) -> Option<Regex> {
    // Go reads these as plain text, and likewise a count with a space or a leading zero.
    let has_assertion = [r"\<", r"\>", r"\b{"]
        .iter()
        .any(|escape| pattern.contains(escape));
    let mut braces = pattern.split('{').skip(1);
    let has_odd_count = braces.any(|rest| {
        let mut counts = rest.split('}').next().unwrap_or(rest).split(',');
        counts.any(|count| {
            count.contains(char::is_whitespace) || (count.len() > 1 && count.starts_with('0'))
        })
    });
    Regex::new(pattern)
        .ok()
        .filter(|_| !has_assertion && !has_odd_count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_gets_the_answer_of_go_or_none() {
        for (pattern, text, answer) in [
            (r"^[a-z]([-a-z0-9]*\.)+\/\d{1,3}$", "a-b./12", Some(true)),
            (r"^\w+$", "größe", Some(false)),
            ("b", "abc", Some(true)),
            ("^a$", "a\n", Some(false)),
            ("(?i)^k$", "K", Some(true)),
            ("(?i)^k$", "\u{212a}", None),
            (r"\s", "\x0b", None),
            (r"\<a", "a", None),
            ("^a{01}$", "a", None),
            ("^a{1, 2}$", "a", None),
            ("[a&&b]", "&", None),
            ("[[a]]", "a", None),
            (r"\pL", "a", None),
        ] {
            let found = Patterns::default().is_match(pattern, text);
            assert_eq!(found, answer, "{pattern}");
        }
    }
}
