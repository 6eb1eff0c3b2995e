//! Applies a source's `groups`, `kinds`, `versions` and `served-only`.

use wildmatch::WildMatch;

use super::{Listed, Source, SourceEntry};
use crate::diagnostic::{Diagnostic, nearest};
use crate::read::catalog::Catalog;

type Name = fn(&Listed) -> &str;

/// Each filter's key, its globs, and the name that they look at.
fn filters(entry: &SourceEntry) -> impl Iterator<Item = (&str, &[String], Name)> {
    let all: [(&str, _, Name); 3] = [
        ("groups", &entry.groups, |one| &one.group),
        ("kinds", &entry.kinds, |one| &one.kind),
        ("versions", &entry.versions, |one| &one.version),
    ];
    all.into_iter()
        .filter_map(|(key, globs, name)| Some((key, globs.as_deref()?, name)))
}

impl Source {
    pub fn has_filters(&self) -> bool {
        self.group.is_some() || self.entry.served_only || filters(&self.entry).next().is_some()
    }

    pub fn admits(&self, one: &Listed) -> bool {
        (one.is_served || !self.entry.served_only)
            && self.group.as_ref().is_none_or(|group| *group == one.group)
            && filters(&self.entry).all(|(_, globs, name)| admits(globs, name(one)))
    }

    pub(super) fn filter(&self, catalog: &mut Catalog) -> Result<(), Diagnostic> {
        // The filters of a source that is split have been checked on the whole of it.
        if self.group.is_none() {
            self.check_filters(&Listed::all_in(catalog))?;
        }
        catalog.retain(|kind, version| self.admits(&Listed::of(kind, version)));
        Ok(())
    }

    /// `all` is what the source defines.
    pub fn check_filters(&self, all: &[Listed]) -> Result<(), Diagnostic> {
        for (key, globs, name) in filters(&self.entry) {
            // What an exclusion names may well be gone upstream, but an inclusion is expected.
            for glob in globs.iter().filter(|glob| !glob.starts_with('!')) {
                if !all.iter().any(|one| matches(glob, name(one))) {
                    let error = Diagnostic::error(format!(
                        "`{key}` names `{glob}`, which matches nothing in the source"
                    ));
                    return Err(self.blame(match nearest(glob, all.iter().map(name)) {
                        Some(name) => error.with_hint(format!("did you mean `{name}`?")),
                        None => error,
                    }));
                }
            }
        }
        if self.has_filters() && !all.iter().any(|one| self.admits(one)) {
            let error = Diagnostic::error("the source's filters leave no kind");
            return Err(
                self.blame(error.with_hint("a version is kept only if every filter admits it"))
            );
        }
        Ok(())
    }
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
