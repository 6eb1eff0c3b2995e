//! Cuts text between characters.

/// As much of `text` as fits in `bytes`.
pub(super) fn prefix(text: &str, bytes: usize) -> &str {
    let mut ends = (0..=bytes.min(text.len())).rev();
    ends.find_map(|end| text.get(..end)).unwrap_or_default()
}
