//! Reads tags as releases, and finds the newest.

use semver::Version;

/// `api/v1.2` is the prefix `api/v` and two numbers of the version 1.2.0.
#[derive(Clone)]
pub(crate) struct Tag<'a> {
    pub(super) text: &'a str,
    prefix: &'a str,
    pub(super) version: Version,
    numbers: usize,
}

impl<'a> Tag<'a> {
    /// Where the text can be split in several ways, the version with the most numbers wins.
    pub fn parse(text: &'a str) -> Option<Self> {
        [3, 2, 1].into_iter().find_map(|numbers| {
            text.char_indices().find_map(|(position, _)| {
                let (prefix, rest) = text.split_at(position);
                let version = padded(rest, numbers)?;
                Some(Self {
                    text,
                    prefix,
                    version,
                    numbers,
                })
            })
        })
    }

    /// The text without its prefix, which fills `{version}`. A commit's id has none.
    pub fn version_text(&self) -> Option<&'a str> {
        let is_commit = self.text.len() >= 7
            && !self.prefix.is_empty()
            && self.text.bytes().all(|byte| byte.is_ascii_hexdigit());
        (!is_commit).then(|| &self.text[self.prefix.len()..])
    }

    /// The part of a repository that a tag such as `widget-1.2.3` or `charts/widget/v1.2.3` releases.
    #[cfg(feature = "commands")]
    pub(super) fn part(&self) -> Option<&'a str> {
        let prefix = self
            .prefix
            .trim_end_matches('v')
            .trim_end_matches(['-', '/', '_']);
        prefix.rsplit('/').next().filter(|name| !name.is_empty())
    }

    /// Whether `text` spells out this version, and not just the start or end of a longer number.
    pub fn is_named_in(&self, text: &str) -> bool {
        let version = &self.text[self.prefix.len()..];
        let is_digit = |c: char| c.is_ascii_digit();
        let stands_alone = |(at, _): (usize, &str)| {
            let (before, after) = (&text[..at], &text[at + version.len()..]);
            !before.trim_end_matches('.').ends_with(is_digit)
                && !after.trim_start_matches('.').starts_with(is_digit)
        };
        self.numbers > 1 && text.match_indices(version).any(stands_alone)
    }

    pub fn is_after(&self, other: &Tag<'_>) -> bool {
        self.version > other.version
    }

    /// Whether any of `tags` has this one's prefix.
    pub fn has_series_in(&self, tags: &[String]) -> bool {
        let mut tags = tags.iter().filter_map(|tag| Tag::parse(tag));
        tags.any(|other| other.prefix == self.prefix)
    }

    /// A branch or a commit can end in one number or two, such as `release-1.2`.
    pub fn is_surely_a_release(&self) -> bool {
        self.numbers == 3 || (self.numbers == 2 && matches!(self.prefix, "" | "v"))
    }

    /// The highest release among `tags` that is above this one, and has its prefix.
    pub fn newest_after<'b>(&self, tags: &'b [String]) -> Option<&'b str> {
        if self.numbers < 3 && !tags.iter().any(|tag| tag == self.text) {
            return None;
        }
        let later = tags
            .iter()
            .filter_map(|tag| Tag::parse(tag))
            .filter(|other| {
                // Among tags like `v1.2`, a tag like `v2` is a date or a moving tag, and no release.
                (other.prefix, other.numbers == 1) == (self.prefix, self.numbers == 1)
                    && other.version.pre.is_empty()
                    && other.is_after(self)
            });
        Some(
            later
                .max_by_key(|tag| (tag.version.clone(), tag.numbers))?
                .text,
        )
    }
}

/// For each prefix, its newest release and its number of tags. A pre-release counts where there is no other.
#[cfg(feature = "commands")]
pub(super) fn newest_by_prefix(tags: &[String]) -> Vec<(Tag<'_>, usize)> {
    let tags = tags.iter().filter_map(|tag| Tag::parse(tag));
    let mut tags = Vec::from_iter(tags.filter(Tag::is_surely_a_release));
    // Among tags like `v1.2.3`, a tag like `v2024.01` is a date.
    tags.sort_by_key(|tag| {
        (
            tag.prefix,
            tag.version.pre.is_empty(),
            tag.numbers,
            tag.version.clone(),
        )
    });
    let series = tags.chunk_by(|left, right| left.prefix == right.prefix);
    series
        .filter_map(|all| Some((all.last()?.clone(), all.len())))
        .collect()
}

/// Parses a version of exactly `count` numbers. They may have leading zeros, as in `24.04`.
fn padded(text: &str, count: usize) -> Option<Version> {
    let (numbers, suffix) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    let numbers = numbers.split('.').map(|number| number.parse().ok());
    let numbers: Vec<u64> = numbers.collect::<Option<_>>()?;
    let [major, minor, patch] = [0, 1, 2].map(|at| numbers.get(at).copied().unwrap_or(0));
    let version = format!("{major}.{minor}.{patch}{suffix}").parse().ok();
    version.filter(|_| numbers.len() == count && (count > 1 || suffix.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_is_what_follows_the_prefix() {
        for (tag, expected) in [
            ("v1.2.3", Some("1.2.3")),
            ("api/v11.2.3-rc.1", Some("11.2.3-rc.1")),
            ("k8s-1.2", Some("1.2")),
            ("20240105", Some("20240105")),
            ("main", None),
            ("24e3f07a1", None),
        ] {
            let version = Tag::parse(tag).and_then(|tag| tag.version_text());
            assert_eq!(version, expected, "{tag}");
        }
    }

    #[test]
    fn a_version_is_not_found_inside_a_longer_number() {
        let tag = Tag::parse("v0.0.1").unwrap();
        assert!(tag.is_named_in("releases/widget-0.0.1.yaml"));
        for text in ["http://127.0.0.1/a", "widget-0.0.10.yaml", "10.0.1"] {
            assert!(!tag.is_named_in(text), "{text}");
        }
    }

    #[test]
    fn the_newest_release_has_the_same_prefix_and_any_number_of_parts() {
        for (current, tags, expected) in [
            ("v1.0", "v1.0 v1.1 v1.10 v1.9 v2.0-rc1", Some("v1.10")),
            ("v1.0", "v1.0 v1.1 v1.1.0 v2", Some("v1.1.0")),
            ("v1.2.3", "v1.3 api/v2.0.0", Some("v1.3")),
            ("api/v11.2.3", "v12.0.0 api/v11.3.0", Some("api/v11.3.0")),
            ("k8s-1.2.3-rc.1", "k8s-1.2.3", Some("k8s-1.2.3")),
            ("24.04", "24.04 24.10", Some("24.10")),
            ("r9", "r9 r10", Some("r10")),
            ("release-1.2", "release-1.3", None),
            ("v1.1", "v1.0 v1.1 v1.1.0", None),
        ] {
            let tags = Vec::from_iter(tags.split(' ').map(str::to_owned));
            let newest = Tag::parse(current).unwrap().newest_after(&tags);
            assert_eq!(newest, expected, "{current}");
        }
    }
}
