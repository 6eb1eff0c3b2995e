//! Chooses the refs that sources move to.

use std::collections::BTreeSet;

use semver::Version;

use super::edit::Editor;
use crate::diagnostic::Diagnostic;
use crate::project::config::{Config, Crate};
use crate::project::sources::entry::check_ref;
use crate::project::sources::git::Repository;
use crate::project::sources::{Failure, Source};

pub(crate) enum Target {
    /// The refs that the config has.
    Same,
    Ref(String),
    /// Each source's newest release.
    Latest,
}

pub(super) fn retarget(
    config: &Config,
    crates: &[&Crate],
    target: &Target,
    editor: &mut Editor,
) -> Result<(), Diagnostic> {
    if let Target::Ref(reference) = target {
        check_ref(reference)?;
        check_one_upstream(crates)?;
    }
    let names = config.crates.iter().map(|one| one.name.as_str());
    let staying: Vec<&str> = names
        .filter(|name| crates.iter().all(|chosen| chosen.name != *name))
        .collect();
    for package in crates {
        for (position, source) in package.sources.iter().enumerate() {
            let Some(current) = &source.entry.reference else {
                continue;
            };
            let wanted = match target {
                Target::Same => None,
                Target::Ref(reference) => Some(reference.clone()),
                Target::Latest => {
                    latest(config, source, current).map_err(|error| source.blame(error))?
                }
            };
            if let Some(wanted) = wanted.filter(|wanted| wanted != current) {
                editor.set_ref(&package.name, position, &wanted, &staying);
            }
        }
    }
    Ok(())
}

/// Sources at different refs follow different releases, which one ref cannot name.
fn check_one_upstream(crates: &[&Crate]) -> Result<(), Diagnostic> {
    let sources = crates.iter().flat_map(|package| &package.sources);
    let refs: BTreeSet<&str> = sources
        .filter_map(|source| source.entry.reference.as_deref())
        .collect();
    match Vec::from_iter(refs)[..] {
        [_] => Ok(()),
        [] => Err(Diagnostic::error("`--to` needs a source with a `ref`")
            .with_hint("after editing a `path` source, run `update` alone")),
        ref several => Err(Diagnostic::error(format!(
            "`--to` names one ref, but the sources are at {}",
            several.join(", ")
        ))
        .with_hint("name one crate, or edit each `ref` in the config and run `update` alone")),
    }
}

/// The highest release above `current` whose tag has the same prefix. A branch or commit has none.
fn latest(config: &Config, source: &Source, current: &str) -> Result<Option<String>, Diagnostic> {
    let Some((prefix, version)) = split_tag(current) else {
        return Ok(None);
    };
    let entry = &source.entry;
    let address = entry.git.as_ref().or(entry.repository.as_ref());
    let address = address.ok_or_else(|| {
        Diagnostic::error("`--latest` cannot list the releases of a URL")
            .with_hint("add `repository` to the source, with the git address that has the tags")
    })?;
    let tags = Repository::new(address, config.folder()).and_then(|one| one.tags());
    let tags = tags.map_err(Failure::into_diagnostic)?;
    let releases = tags.iter().filter_map(|tag| {
        let (other_prefix, other) = split_tag(tag)?;
        (other_prefix == prefix && other.pre.is_empty() && other > version).then_some((other, tag))
    });
    Ok(releases.max().map(|(_, tag)| tag.clone()))
}

/// `api/v1.2.3` is `api/v` and 1.2.3.
fn split_tag(tag: &str) -> Option<(&str, Version)> {
    tag.char_indices().find_map(|(position, _)| {
        let (prefix, rest) = tag.split_at(position);
        Some((prefix, rest.parse().ok()?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_is_a_prefix_and_a_full_version() {
        let split = |tag| split_tag(tag).map(|(prefix, version)| (prefix, version.to_string()));
        assert_eq!(split("api/v11.2.3"), Some(("api/v", "11.2.3".to_owned())));
        assert_eq!(
            split("k8s-1.2.3-rc.1"),
            Some(("k8s-", "1.2.3-rc.1".to_owned()))
        );
        assert_eq!(split("release-1.2"), None);
    }
}
