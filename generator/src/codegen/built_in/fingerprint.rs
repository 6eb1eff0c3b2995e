//! Tells whether a description is Kubernetes' own, without holding that text.

use std::fmt;

use crate::codegen::naming::short_hash;

/// Later sentences change more often from one version to the next, and tools cut them off.
const MAX_WORDS: usize = 10;

/// A hash of the words that a description begins with, whatever their case, marks and line breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(u32);

impl Fingerprint {
    /// None for a text with no word.
    pub fn of(description: &str) -> Option<Self> {
        let mut letters = String::new();
        for word in description.split_whitespace().take(MAX_WORDS) {
            let kept = word.chars().filter(char::is_ascii_alphanumeric);
            letters.extend(kept.map(|letter| letter.to_ascii_lowercase()));
            if word.ends_with('.') {
                break;
            }
        }
        (!letters.is_empty()).then(|| Self(short_hash(&letters)))
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        u32::from_str_radix(text, 16).ok().map(Self)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_of_the_first_sentence_count() {
        let plain = Fingerprint::of("The lamp's shade.");
        assert_eq!(Fingerprint::of("the `lamp's`\nshade. It is red."), plain);
        assert_ne!(Fingerprint::of("The lamp's base."), plain);
        assert_eq!(Fingerprint::of("--- "), None);
    }
}
