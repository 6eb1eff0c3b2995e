//! Finds the name that a user probably meant.

#[cfg(feature = "cli")]
use std::hash::{DefaultHasher, Hasher};

/// A dictionary leaves out longer words, as comparing two takes the product of their lengths.
#[cfg(feature = "cli")]
const MAX_NAME_BYTES: usize = 128;

/// The candidate that is closest to a name, however far that is.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let name = name.to_lowercase();
    let distance = |candidate: &str| strsim::osa_distance(&name, &candidate.to_lowercase());
    candidates
        .into_iter()
        .min_by_key(|candidate| (distance(candidate), *candidate))
}

/// The candidate of which a name is probably a misspelling.
pub(crate) fn misspelling_of<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let is_plausible = |candidate: &&str| candidate.len().abs_diff(name.len()) <= 3;
    nearest(name, candidates.into_iter().filter(is_plausible))
        .filter(|candidate| is_within_edits(name.len() / 3 + 1, name, candidate))
}

/// Case does not count, and swapping two neighbours is one edit.
pub(crate) fn is_within_edits(edits: usize, name: &str, other: &str) -> bool {
    name.len().abs_diff(other.len()) <= edits
        && strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase()) <= edits
}

/// Corrects any number of names, each in a time that does not grow with the number of candidates.
#[cfg(feature = "cli")]
pub(crate) struct Dictionary<'a> {
    words: Vec<&'a str>,
    /// Each of the [`deletion_hashes`] of each word, with the word's position, in order. Empty for a few words.
    index: Vec<(u64, usize)>,
}

#[cfg(feature = "cli")]
impl<'a> Dictionary<'a> {
    /// Up to this many words are all compared. Among more, only a typo of one edit is sure to be found.
    const MAX_COMPARED: usize = 100;

    pub fn new(words: impl IntoIterator<Item = &'a str>) -> Self {
        let words = Vec::from_iter(
            words
                .into_iter()
                .filter(|word| word.len() <= MAX_NAME_BYTES),
        );
        let mut index = Vec::new();
        if words.len() > Self::MAX_COMPARED {
            for (position, word) in words.iter().enumerate() {
                index.extend(deletion_hashes(word).map(|hash| (hash, position)));
            }
            index.sort_unstable();
        }
        Self { words, index }
    }

    pub fn correct(&self, name: &str) -> Option<&'a str> {
        if name.len() > MAX_NAME_BYTES {
            return None;
        }
        if self.index.is_empty() {
            return misspelling_of(name, self.words.iter().copied());
        }
        let sharing = |hash: u64| {
            let first = self.index.partition_point(|(other, _)| *other < hash);
            (self.index[first..].iter()).take_while(move |(other, _)| *other == hash)
        };
        let near = deletion_hashes(name)
            .flat_map(sharing)
            .take(Self::MAX_COMPARED);
        misspelling_of(name, near.map(|(_, position)| self.words[*position]))
    }
}

/// Hashes of a word, and of it without each byte in turn. Two words that are one edit apart share one.
#[cfg(feature = "cli")]
fn deletion_hashes(word: &str) -> impl Iterator<Item = u64> + use<> {
    let word = word.to_lowercase().into_bytes();
    (0..=word.len()).rev().map(move |gap| {
        let mut hasher = DefaultHasher::new();
        hasher.write(&[&word[..gap], word.get(gap + 1..).unwrap_or_default()].concat());
        hasher.finish()
    })
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn one_edit_is_corrected_among_few_words_and_among_many() {
        for count in [1, 5000] {
            let words = Vec::from_iter((0..count).map(|number| format!("field{number}")));
            let dictionary = Dictionary::new(words.iter().map(String::as_str).chain(["replicas"]));
            for typo in ["eplicas", "replicass", "repilcas", "rebliCAS", "Replicas"] {
                assert_eq!(dictionary.correct(typo), Some("replicas"), "{typo}");
            }
            assert_eq!(dictionary.correct("strategy"), None);
        }
    }
}
