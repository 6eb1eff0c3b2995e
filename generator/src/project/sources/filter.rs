//! A source's `groups`, `kinds`, `versions` and `served-only`.

use super::entry::SourceEntry;
use super::outline::KindVersion;
use crate::diagnostic::{Diagnostic, nearest};
use crate::read::glob::Glob;

#[derive(Debug, Default)]
pub(super) struct Filters {
    by_name: Vec<NameFilter>,
    served_only: bool,
}

/// One of `groups`, `kinds` and `versions`.
#[derive(Debug)]
struct NameFilter {
    key: &'static str,
    name_of: NameOf,
    /// Each glob with its text.
    included: Vec<(String, Glob)>,
    excluded: Glob,
}

type NameOf = fn(&KindVersion) -> &str;

impl Filters {
    pub fn new(entry: &SourceEntry) -> Self {
        let keys: [(&str, _, NameOf); 3] = [
            ("groups", &entry.groups, |listed| &listed.group),
            ("kinds", &entry.kinds, |listed| &listed.kind),
            ("versions", &entry.versions, |listed| &listed.version),
        ];
        let by_name = keys.into_iter().filter_map(|(key, globs, name_of)| {
            Some(NameFilter::new(key, globs.as_ref()?, name_of))
        });
        Self {
            by_name: by_name.collect(),
            served_only: entry.served_only,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty() && !self.served_only
    }

    pub fn admits(&self, listed: &KindVersion) -> bool {
        (listed.is_served || !self.served_only)
            && self.by_name.iter().all(|filter| filter.admits(listed))
    }

    /// `defined` is all that the source has.
    pub fn check(&self, defined: &[KindVersion]) -> Result<(), Diagnostic> {
        (self.by_name.iter()).try_for_each(|filter| filter.check(defined))?;
        if !self.is_empty() && !defined.iter().any(|listed| self.admits(listed)) {
            let error = Diagnostic::error("the source's filters leave no kind");
            return Err(error.with_hint("a version is kept only if every filter admits it"));
        }
        Ok(())
    }
}

impl NameFilter {
    fn new(key: &'static str, globs: &[String], name_of: NameOf) -> Self {
        let included = globs.iter().filter(|glob| !glob.starts_with('!'));
        let included = included.map(|glob| (glob.clone(), Glob::new(glob)));
        let excluded = globs.iter().filter_map(|glob| glob.strip_prefix('!'));
        Self {
            key,
            name_of,
            included: included.collect(),
            excluded: Glob::any_of(&Vec::from_iter(excluded)),
        }
    }

    fn admits(&self, listed: &KindVersion) -> bool {
        let name = (self.name_of)(listed);
        let is_included = self.included.iter().any(|(_, glob)| glob.matches(name));
        (is_included || self.included.is_empty()) && !self.excluded.matches(name)
    }

    /// Each inclusion must match. An exclusion need not, since upstream may have dropped its kind.
    fn check(&self, defined: &[KindVersion]) -> Result<(), Diagnostic> {
        let names = || defined.iter().map(self.name_of);
        let mut included = self.included.iter();
        let unmatched = included.find(|(_, glob)| !names().any(|name| glob.matches(name)));
        let Some((glob, _)) = unmatched else {
            return Ok(());
        };
        let error = Diagnostic::error(format!(
            "`{}` names `{glob}`, which matches nothing in the source",
            self.key
        ));
        Err(match nearest(glob, names()) {
            Some(name) => error.with_hint(format!("did you mean `{name}`?")),
            None => error,
        })
    }
}
