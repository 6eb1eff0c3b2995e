//! Chooses the refs that sources move to.

use std::collections::BTreeSet;

use super::edit::ConfigEditor;
use crate::diagnostic::Diagnostic;
use crate::project::config::{Config, Crate, Failures};
use crate::project::sources::entry::check_ref;
use crate::project::sources::{Failure, Fetcher, Source, Tag};

pub(crate) enum Target {
    /// The refs that the config has.
    Same,
    Ref(String),
    /// Each source's newest release.
    Latest,
}

/// Returns the names of the entries that have moved.
pub(super) fn retarget(
    config: &Config,
    names: &[String],
    target: &Target,
    editor: &mut ConfigEditor,
    failures: &mut Failures,
) -> Result<BTreeSet<String>, Diagnostic> {
    let (mut crates, fetcher) = (config.entries_for(names)?, config.fetcher());
    let sources = crates.iter().flat_map(|package| &package.sources);
    match target {
        Target::Same => return Ok(BTreeSet::new()),
        Target::Ref(reference) => {
            check_ref(reference).and_then(|()| check_one_upstream(&crates))?
        }
        Target::Latest => {
            let tagged = sources.filter(|source| tag_of(source).is_some());
            fetcher.prefetch_tags(tagged.filter_map(Source::repository).collect());
        }
    }
    if let Some(part) = names.iter().find(|name| config.find(name).is_err()) {
        let error = Diagnostic::error(format!(
            "`{part}` has no table in the config, and so no ref to move"
        ));
        return Err(error.with_hint("name the entry that is split"));
    }
    crates.retain(|package| !failures.has(&package.name));
    let all = config.crates.iter().map(|package| package.name.as_str());
    let staying: Vec<&str> = all
        .filter(|name| crates.iter().all(|chosen| chosen.name != *name))
        .collect();
    let mut moved = BTreeSet::new();
    for package in crates {
        for (position, source) in package.sources.iter().enumerate() {
            let Some(current) = &source.entry.reference else {
                continue;
            };
            let wanted = match target {
                Target::Ref(reference) => Ok(Some(reference.clone())),
                _ => latest(source, &fetcher),
            };
            let wanted = wanted.and_then(|wanted| match wanted {
                Some(wanted) if wanted != *current => check_movable(source).map(|()| Some(wanted)),
                _ => Ok(None),
            });
            let wanted = wanted.map_err(|error| source.blame(error));
            if let Some(wanted) = failures.note(&package.name, wanted).flatten() {
                editor.set_ref(&package.name, position, &wanted, &staying);
                moved.insert(package.name.clone());
            }
        }
    }
    Ok(moved)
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

/// A file that is named after the old release would give the old types under the new tag.
fn check_movable(source: &Source) -> Result<(), Diagnostic> {
    let mut templates = source.entry.templates();
    let named = tag_of(source).filter(|tag| templates.any(|text| tag.is_named_in(text)));
    match named.and_then(|tag| tag.version_text()) {
        Some(version) => Err(Diagnostic::error(format!(
            "the source spells out the version {version}, so a new ref would give the old files"
        ))
        .with_hint("write `{version}` in its place, or edit `ref` and run `update` alone")),
        None => Ok(()),
    }
}

fn tag_of(source: &Source) -> Option<Tag<'_>> {
    Tag::parse(source.entry.reference.as_deref()?)
}

/// The newest release above the source's ref. A branch or commit has none.
fn latest(source: &Source, fetcher: &Fetcher) -> Result<Option<String>, Diagnostic> {
    let Some(current) = tag_of(source) else {
        return Ok(None);
    };
    if let Some(newest) = fetcher.newest_chart(source) {
        let newest = newest.map_err(Failure::into_diagnostic)?;
        let is_later = Tag::parse(&newest).is_some_and(|tag| tag.is_after(&current));
        return Ok(is_later.then_some(newest));
    }
    let Some(address) = source.repository() else {
        let error = Diagnostic::error("`--latest` cannot list the releases of a URL")
            .with_hint("add `repository` to the source, with the git address that has the tags");
        return if current.is_surely_a_release() {
            Err(error)
        } else {
            Ok(None)
        };
    };
    let tags = fetcher.tags(address).map_err(Failure::into_diagnostic)?;
    let name = source.entry.reference.as_deref().unwrap_or_default();
    if current.is_surely_a_release()
        && !current.has_series_in(&tags)
        && !(fetcher.has_branch(address, name)).map_err(Failure::into_diagnostic)?
    {
        let error = Diagnostic::error(format!("the repository has no tag like `{name}`"));
        return Err(error.with_hint(
            "make `ref` the whole tag, such as `v1.2.3`, and write `{version}` where `1.2.3` is needed",
        ));
    }
    Ok(current.newest_after(&tags).map(str::to_owned))
}
