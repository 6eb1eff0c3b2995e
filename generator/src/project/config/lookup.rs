//! Finds the crates that a command line names.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Config, Crate, Failures};
use crate::diagnostic::{Diagnostic, nearest};
use crate::project::paths;
use crate::project::sources::{Place, Source};

impl Crate {
    /// The crates of a split entry are known only once its sources are read, so any suffix passes.
    fn may_produce(&self, name: &str) -> bool {
        name == self.name || (self.settings.split.is_some() && is_below(name, &self.name))
    }
}

fn is_below(name: &str, entry: &str) -> bool {
    name.strip_prefix(entry)
        .is_some_and(|rest| rest.starts_with('-'))
}

impl Config {
    pub(crate) fn find(&self, name: &str) -> Result<&Crate, Diagnostic> {
        let found = self.crates.iter().find(|package| package.name == name);
        found.ok_or_else(|| self.unknown(name))
    }

    /// The crates that have a source at these paths, or all crates if none has.
    /// Of several that would generate the same types, only the first is returned.
    pub(crate) fn candidates_for(&self, schemas: &[&Path]) -> Vec<&Crate> {
        let schemas = Vec::from_iter(
            schemas
                .iter()
                .filter_map(|path| paths::canonical(path).ok()),
        );
        let overlaps = |root: &Path| {
            let mut schemas = schemas.iter();
            schemas.any(|path| path.starts_with(root) || root.starts_with(path))
        };
        let reads_them = |package: &&Crate| {
            package.sources.iter().any(|source| match &source.place {
                Place::Local(local) => {
                    paths::canonical(&local.root()).is_ok_and(|root| overlaps(&root))
                }
                Place::Remote(_) => false,
            })
        };
        let mut crates = Vec::from_iter(self.crates.iter().filter(reads_them));
        if crates.is_empty() {
            crates.extend(&self.crates);
        }
        let mut distinct = BTreeSet::new();
        crates.retain(|package| {
            let is_selective =
                |source: &Source| source.entry.module.is_some() || source.has_filters();
            package.sources.iter().any(is_selective)
                || distinct.insert(package.options.to_table().to_string())
        });
        crates
    }

    /// The config's tables that can produce these crates, or all tables if `names` is empty.
    pub(crate) fn entries_for(&self, names: &[String]) -> Result<Vec<&Crate>, Diagnostic> {
        let gives = |entry: &Crate, name: &str| match self.find(name) {
            Ok(own) => own.name == entry.name,
            Err(_) => entry.may_produce(name),
        };
        let is_unknown = |name: &&String| !self.crates.iter().any(|entry| gives(entry, name));
        if let Some(name) = names.iter().find(is_unknown) {
            return Err(self.unknown(name));
        }
        let is_chosen =
            |entry: &&Crate| names.is_empty() || names.iter().any(|name| gives(entry, name));
        Ok(self.crates.iter().filter(is_chosen).collect())
    }

    /// Checks names after [`Self::select_crates`]. A crate that failed, or whose split entry
    /// failed, counts as known.
    pub(crate) fn check_names(
        &self,
        names: &[String],
        failures: &Failures,
    ) -> Result<(), Diagnostic> {
        let has_failed = |name: &str| {
            let entries = name.match_indices('-').map(|(end, _)| &name[..end]);
            entries.chain([name]).any(|entry| failures.has(entry))
        };
        let is_known = |name: &String| {
            let only = std::slice::from_ref(name);
            has_failed(name)
                || self
                    .crates
                    .iter()
                    .any(|package| package.is_selected_by(only))
        };
        let unknown = names.iter().find(|name| !is_known(name));
        unknown.map_or(Ok(()), |name| Err(self.unknown(name)))
    }

    fn unknown(&self, name: &str) -> Diagnostic {
        const MAX_LISTED: usize = 20;
        let known = Vec::from_iter(self.crates.iter().map(|package| package.name.as_str()));
        let hint = match nearest(name, known.iter().copied()) {
            Some(meant) if known.len() > MAX_LISTED => format!("did you mean `{meant}`?"),
            _ => format!("it has {}", known.join(", ")),
        };
        Diagnostic::error(format!("the config has no crate `{name}`")).with_hint(hint)
    }
}
