//! The start of a crate's release notes, which `update` goes on from.

use std::collections::{BTreeMap, BTreeSet};

use semver::Version;

use super::provenance;
use crate::codegen::markdown::{code, listed};
use crate::project::sources::SourceEntry;

/// The title, and an entry for a version with nothing before it. `kinds` are pairs of an API version and a kind.
pub(crate) fn start<'a>(
    name: &str,
    version: &Version,
    sources: impl IntoIterator<Item = &'a SourceEntry>,
    kinds: impl IntoIterator<Item = (String, &'a str)>,
) -> String {
    let mut by_version: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for (api_version, kind) in kinds {
        by_version.entry(api_version).or_default().insert(kind);
    }
    let mut text = format!("# Changes to {name}\n\n## {version}\n");
    text.extend(origin(sources).map(|sentence| format!("\n{sentence}\n")));
    if !by_version.is_empty() {
        text += "\n### Kinds\n\n";
    }
    for (api_version, kinds) in by_version {
        let kinds = listed(kinds.into_iter().map(code));
        text += &format!("- {kinds} in {}\n", code(&api_version));
    }
    text
}

/// The sentence with which an entry names its upstream release.
pub(crate) fn origin<'a>(sources: impl IntoIterator<Item = &'a SourceEntry>) -> Option<String> {
    let refs = BTreeSet::from_iter(provenance::releases(sources).map(|(name, _)| name));
    (!refs.is_empty()).then(|| format!("From upstream {}.", listed(refs.into_iter().map(code))))
}
