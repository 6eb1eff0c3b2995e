//! Where a crate's schemas come from: local paths, URLs and git repositories.

mod cache;
mod earlier;
pub(crate) mod entry;
mod fetch;
mod filter;
pub(crate) mod git;
#[cfg(feature = "fetch")]
mod http;
mod pin;
#[cfg(feature = "fetch")]
pub(crate) mod proxy;

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Origin, Report};
use crate::read::catalog::Catalog;
use crate::read::input::{self, Input};

pub(crate) use earlier::Earlier;
pub(crate) use entry::SourceEntry;
pub(crate) use fetch::{Failure, Fetcher};
pub(crate) use pin::{Digest, Pin, Remote};

/// One item of `sources`, checked.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub entry: SourceEntry,
    pub place: Place,
    origin: Option<Origin>,
}

#[derive(Clone, Debug)]
pub(crate) enum Place {
    /// From the current folder.
    Local(PathBuf),
    /// Several, where a `url` has `files`.
    Remote(Vec<Remote>),
}

impl Source {
    pub fn local(path: &Path) -> Self {
        Self {
            entry: SourceEntry::default(),
            place: Place::Local(path.to_owned()),
            origin: None,
        }
    }

    /// `folder` is the config's.
    pub fn new(
        entry: SourceEntry,
        folder: &Path,
        origin: Option<Origin>,
    ) -> Result<Self, Diagnostic> {
        let place = entry.place(folder);
        Ok(Self {
            place: place.map_err(|error| origin.iter().fold(error, Diagnostic::at))?,
            entry,
            origin,
        })
    }

    pub fn remotes(&self) -> &[Remote] {
        match &self.place {
            Place::Local(_) => &[],
            Place::Remote(remotes) => remotes,
        }
    }

    /// Each of its remotes' files, with their pins. One that has no pin in `held` is fetched afresh.
    pub fn fetch(
        &self,
        held: &[Pin],
        earlier: &Earlier,
        fetcher: &Fetcher,
    ) -> Result<Vec<(Vec<Input>, Pin)>, Diagnostic> {
        let one = |(position, remote): (usize, &Remote)| {
            if let Some(pin) = held.iter().find(|pin| pin.remote == *remote) {
                return Ok((fetcher.pinned(self, pin)?, pin.clone()));
            }
            let (inputs, pin) = fetcher.afresh(self, remote)?;
            // A branch that has moved on without touching the schemas keeps its pin.
            if let Some(same) = earlier.same_as(&pin) {
                return Ok((inputs, same.clone()));
            }
            earlier.check(self, position, &inputs, fetcher)?;
            Ok((inputs, pin))
        };
        let fetched: Result<_, Failure> = self.remotes().iter().enumerate().map(one).collect();
        fetched.map_err(|failure| self.blame(failure.into_diagnostic()))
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
) -> (Catalog, Vec<Pin>) {
    let (mut files, mut pins) = (Vec::new(), Vec::new());
    for source in sources {
        let inputs = match &source.place {
            Place::Local(path) => input::read(&[path], report),
            Place::Remote(_) => {
                let fetched = report.note(source.fetch(&earlier.pins, earlier, fetcher));
                let (inputs, more): (Vec<_>, Vec<_>) = fetched.into_iter().flatten().unzip();
                pins.extend(more);
                inputs.concat()
            }
        };
        files.push((source, inputs));
    }
    (catalog(files, report), pins)
}

/// Reads each source's files, and applies its filters.
pub(crate) fn catalog(files: Vec<(&Source, Vec<Input>)>, report: &mut Report) -> Catalog {
    let (mut parts, mut unfiltered) = (Vec::new(), Vec::new());
    for (source, inputs) in files {
        if !filter::has_any(&source.entry) {
            unfiltered.extend(inputs);
            continue;
        }
        let mut part = Catalog::read(&inputs, report);
        if !report.has_errors() {
            let filtered = filter::apply(&source.entry, &mut part);
            report.note(filtered.map_err(|error| source.blame(error)));
        }
        parts.push(part);
    }
    if parts.is_empty() {
        return Catalog::read(&unfiltered, report);
    }
    if !unfiltered.is_empty() {
        parts.push(Catalog::read(&unfiltered, report));
    }
    Catalog::merged(parts, report)
}
