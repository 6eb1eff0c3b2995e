//! Applies a source's `groups`, `kinds` and `versions`.

use wildmatch::WildMatch;

use super::SourceEntry;
use crate::diagnostic::{Diagnostic, nearest};
use crate::read::catalog::{Catalog, Kind, Version};

type Name = for<'a> fn(&'a Kind, &'a Version) -> &'a str;

/// Each filter's key, its globs, and the name that they look at.
fn filters(entry: &SourceEntry) -> impl Iterator<Item = (&str, &[String], Name)> {
    let all: [(&str, _, Name); 3] = [
        ("groups", &entry.groups, |kind, _| &kind.group),
        ("kinds", &entry.kinds, |kind, _| &kind.name),
        ("versions", &entry.versions, |_, version| &version.name),
    ];
    all.into_iter()
        .filter_map(|(key, globs, name)| Some((key, globs.as_deref()?, name)))
}

pub(super) fn has_any(entry: &SourceEntry) -> bool {
    filters(entry).next().is_some()
}

pub(super) fn apply(entry: &SourceEntry, catalog: &mut Catalog) -> Result<(), Diagnostic> {
    for (key, globs, name) in filters(entry) {
        let kinds = catalog.kinds.iter();
        let names: Vec<&str> = kinds
            .flat_map(|kind| kind.versions.iter().map(move |version| name(kind, version)))
            .collect();
        // What an exclusion names may well be gone upstream, but an inclusion is expected.
        for glob in globs.iter().filter(|glob| !glob.starts_with('!')) {
            if !names.iter().any(|name| matches(glob, name)) {
                let error = Diagnostic::error(format!(
                    "`{key}` names `{glob}`, which matches nothing in the source"
                ));
                return Err(match nearest(glob, names) {
                    Some(name) => error.with_hint(format!("did you mean `{name}`?")),
                    None => error,
                });
            }
        }
    }
    catalog.retain(|kind, version| {
        filters(entry).all(|(_, globs, name)| admits(globs, name(kind, version)))
    });
    if catalog.kinds.is_empty() {
        return Err(Diagnostic::error("the source's filters leave no kind")
            .with_hint("a version is kept only if `groups`, `kinds` and `versions` all admit it"));
    }
    Ok(())
}

fn admits(globs: &[String], name: &str) -> bool {
    let (excluded, included): (Vec<_>, Vec<_>) =
        globs.iter().partition(|glob| glob.starts_with('!'));
    (included.is_empty() || included.iter().any(|glob| matches(glob, name)))
        && !excluded.iter().any(|glob| matches(&glob[1..], name))
}

fn matches(glob: &str, name: &str) -> bool {
    WildMatch::new(glob).matches(name)
}
