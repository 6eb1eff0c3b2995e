//! One item of a crate's `sources`.

use std::path::Path;
use std::sync::Arc;

use super::access::Access;
use super::address;
use super::entry::{Place, SourceEntry};
use super::filter::Filters;
use super::globs::{Globs, Local};
use super::outline::KindVersion;
use super::pin::Remote;
use super::recipe::Values;
use crate::diagnostic::{Diagnostic, Origin};

/// An entry of `sources` that has been checked.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// Without the secrets of its addresses, which only `access` has.
    pub entry: SourceEntry,
    pub place: Place,
    /// The only group that it gives, if its crate is split by group.
    pub group: Option<String>,
    pub(super) origin: Option<Origin>,
    pub(super) access: Arc<Access>,
    filters: Arc<Filters>,
}

impl Source {
    pub fn local(path: &Path) -> Self {
        Self {
            entry: SourceEntry::default(),
            place: Place::Local(Local {
                base: path.to_owned(),
                globs: Globs::One(String::new()),
            }),
            group: None,
            origin: None,
            access: Arc::default(),
            filters: Arc::default(),
        }
    }

    /// `folder` is the folder of the config.
    pub fn new(
        entry: SourceEntry,
        folder: &Path,
        origin: Option<Origin>,
    ) -> Result<Self, Diagnostic> {
        let written = [&entry.url, &entry.git, &entry.helm, &entry.repository];
        let checked = (written.into_iter().flatten()).try_for_each(|text| address::check(text));
        let place = checked.and_then(|()| entry.locked().place(folder));
        let addresses = entry.remotes().into_iter();
        let addresses = addresses.map(|(written, locked)| (locked, written.address().to_owned()));
        Ok(Self {
            place: place.map_err(|error| origin.iter().fold(error, Diagnostic::at))?,
            entry: entry.locked(),
            group: None,
            origin,
            filters: Arc::new(Filters::new(&entry)),
            access: Arc::new(Access {
                addresses: addresses.collect(),
                repository: entry.git.or(entry.repository),
                token_env: entry.token_env,
                values: entry.values.as_ref().and_then(Values::json),
            }),
        })
    }

    /// A source that the lock has recorded. It is fetched with the secrets of a source in the config.
    pub fn recorded(entry: SourceEntry, folder: &Path) -> Result<Self, Diagnostic> {
        Ok(Self {
            access: Arc::default(),
            ..Self::new(entry, folder, None)?
        })
    }

    pub fn remotes(&self) -> &[Remote] {
        match &self.place {
            Place::Local(_) => &[],
            Place::Remote(remotes) => remotes,
        }
    }

    /// The address of the git repository that has its tags.
    pub fn repository(&self) -> Option<&str> {
        self.access.repository.as_deref()
    }

    /// Whether it has the files of a folder as they are, though `render = false` has not asked for that.
    pub(super) fn may_miss_patches(&self) -> bool {
        self.entry.render.is_none() && self.entry.url.is_none()
    }

    pub fn has_filters(&self) -> bool {
        self.group.is_some() || !self.filters.is_empty()
    }

    pub fn admits(&self, listed: &KindVersion) -> bool {
        let is_in_group = (self.group.as_ref()).is_none_or(|group| *group == listed.group);
        is_in_group && self.filters.admits(listed)
    }

    /// `defined` is all that the source has, before any filter or split.
    pub(super) fn check_filters(&self, defined: &[KindVersion]) -> Result<(), Diagnostic> {
        let checked = self.filters.check(defined);
        checked.map_err(|error| self.blame(error))
    }

    /// Points a diagnostic that has no place of its own at this source's line.
    pub fn blame(&self, error: Diagnostic) -> Diagnostic {
        match (&self.origin, error.file()) {
            (Some(origin), None) => error.at(origin),
            _ => error,
        }
    }
}
