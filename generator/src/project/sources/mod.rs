//! Where a crate's schemas come from: local paths, URLs and git repositories.

mod access;
mod address;
mod cache;
mod channel;
#[cfg(feature = "commands")]
mod copy;
mod earlier;
pub(crate) mod entry;
mod fetch;
mod filter;
#[cfg(feature = "fetch")]
mod forward;
pub(crate) mod git;
mod globs;
#[cfg(feature = "fetch")]
mod http;
#[cfg(feature = "fetch")]
mod location;
mod memo;
mod newcomers;
mod outline;
mod pack;
mod pin;
#[cfg(feature = "fetch")]
pub(crate) mod proxy;
mod split;
mod tree;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Error, Origin, Report};
use crate::read::catalog::{Catalog, SourceFiles};
use crate::read::input::Input;

use access::Access;
pub(crate) use channel::{Catalogs, Channel};
#[cfg(feature = "commands")]
pub(crate) use copy::in_copy;
pub(crate) use earlier::Earlier;
pub(crate) use entry::SourceEntry;
pub(crate) use fetch::{Failure, Fetcher};
pub(crate) use globs::{Globs, Local};
pub(crate) use outline::Listed;
pub(crate) use pin::{Digest, Pin, Remote};

/// One item of `sources`, checked.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// Without the secrets of its addresses, which only `access` has.
    pub entry: SourceEntry,
    pub place: Place,
    /// The one group that it gives, where its entry is split.
    pub group: Option<String>,
    origin: Option<Origin>,
    access: Arc<Access>,
}

#[derive(Clone, Debug)]
pub(crate) enum Place {
    Local(Local),
    /// Several, where a `url` has `files`.
    Remote(Vec<Remote>),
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
        }
    }

    /// `folder` is the config's.
    pub fn new(
        entry: SourceEntry,
        folder: &Path,
        origin: Option<Origin>,
    ) -> Result<Self, Diagnostic> {
        let written = [&entry.url, &entry.git, &entry.repository];
        let checked = (written.into_iter().flatten()).try_for_each(|text| address::check(text));
        let place = checked.and_then(|()| entry.locked().place(folder));
        let addresses = entry.remotes().into_iter();
        let addresses = addresses.map(|(written, locked)| (locked, written.address().to_owned()));
        Ok(Self {
            place: place.map_err(|error| origin.iter().fold(error, Diagnostic::at))?,
            entry: entry.locked(),
            group: None,
            origin,
            access: Arc::new(Access {
                addresses: addresses.collect(),
                repository: entry.git.or(entry.repository),
                token_env: entry.token_env,
            }),
        })
    }

    /// One that the lock has recorded. To fetch it takes the secrets of one in the config.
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

    /// The git address that has its tags.
    pub fn repository(&self) -> Option<&str> {
        self.access.repository.as_deref()
    }

    /// Each of its remotes' files, with their pins. One that has no pin in `held` is fetched afresh.
    pub fn fetch(
        &self,
        held: &[Pin],
        earlier: &Earlier,
        fetcher: &Fetcher,
    ) -> Result<Vec<(Vec<Input>, Pin)>, Diagnostic> {
        let fetch = |(position, remote): (usize, &Remote)| {
            if let Some(pin) = remote.pins_in(held).next() {
                return Ok((fetcher.pinned(self, pin)?, pin.clone()));
            }
            let pin = fetcher.afresh(self, remote)?;
            let inputs = fetcher.pinned(self, &pin)?;
            // A branch that has moved on without touching the schemas keeps its pin.
            if let Some(same) = earlier.same_as(&pin) {
                return Ok((inputs, same.clone()));
            }
            earlier.check(self, position, &inputs, fetcher)?;
            Ok((inputs, pin))
        };
        let fetched: Result<_, Failure> = self.remotes().iter().enumerate().map(fetch).collect();
        fetched.map_err(|failure| self.blame(failure.into_diagnostic()))
    }

    /// The files of each download, or of the local path, and the pins.
    pub fn files(
        &self,
        earlier: &Earlier,
        fetcher: &Fetcher,
    ) -> Result<(Vec<Vec<Input>>, Vec<Pin>), Error> {
        match &self.place {
            Place::Local(local) => {
                let inputs = fetcher
                    .local(local)
                    .map_err(|error| error.map(|error| self.blame(error)))?;
                Ok((vec![self.narrowed(inputs, fetcher)], Vec::new()))
            }
            Place::Remote(_) => Ok(self
                .fetch(&earlier.pins, earlier, fetcher)?
                .into_iter()
                .unzip()),
        }
    }

    /// Points a diagnostic that has no place of its own at this source's line.
    pub fn blame(&self, error: Diagnostic) -> Diagnostic {
        match (&self.origin, error.file()) {
            (Some(origin), None) => error.at(origin),
            _ => error,
        }
    }
}

/// What a crate's sources define, and the pins of the remote ones.
///
/// A source that has a pin in `earlier` is held to it, and any other is fetched afresh.
pub(crate) fn load(
    sources: &[Source],
    earlier: &Earlier,
    fetcher: &Fetcher,
    report: &mut Report,
) -> (Catalogs, Vec<Pin>) {
    let (mut files, mut pins) = (Vec::new(), Vec::new());
    let earlier = &earlier.clone().sorted();
    for source in sources {
        let (inputs, more) = report
            .note(source.files(earlier, fetcher))
            .unwrap_or_default();
        pins.extend(more);
        files.push((source, inputs.concat()));
    }
    (catalogs(files, report), pins)
}

/// Reads each source's files, and applies its filters.
pub(crate) fn catalogs(files: Vec<(&Source, Vec<Input>)>, report: &mut Report) -> Catalogs {
    let mut channels: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (source, inputs) in files {
        let channel = channels.entry(source.entry.module.clone()).or_default();
        channel.push((source, inputs));
    }
    // A crate with no source at all is told that it has no CRD.
    if channels.is_empty() {
        channels.insert(None, Vec::new());
    }
    let mut catalogs = Catalogs::from([(None, Catalog::default())]);
    catalogs.extend((channels.into_iter()).map(|(name, files)| (name, catalog(files, report))));
    catalogs
}

fn catalog(files: Vec<(&Source, Vec<Input>)>, report: &mut Report) -> Catalog {
    let (mut parts, mut unfiltered) = (Vec::new(), Vec::new());
    for (source, inputs) in files {
        if !source.has_filters() {
            let origin = source.origin.clone().or_else(|| match &source.place {
                Place::Local(local) => Some(Origin::of_path(&local.base)),
                Place::Remote(_) => None,
            });
            unfiltered.push(SourceFiles { inputs, origin });
            continue;
        }
        let mut part = Catalog::read(&inputs, report);
        if !report.has_errors() {
            report.note(source.filter(&mut part));
        }
        parts.push(part);
    }
    if parts.is_empty() {
        return Catalog::read_sources(&unfiltered, report);
    }
    if !unfiltered.is_empty() {
        parts.push(Catalog::read_sources(&unfiltered, report));
    }
    Catalog::merged(parts, report)
}
