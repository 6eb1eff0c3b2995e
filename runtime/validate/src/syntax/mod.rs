//! The parsers and tables that the validator shares with the generator.
//!
//! They use only the standard library, so that a generator without the feature `engine` stays quick to build.

pub mod cel;
pub mod duration;
pub mod format;
pub mod quantity;

/// Splits `text` before the first character that `keep` refuses.
pub(crate) fn split_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}
