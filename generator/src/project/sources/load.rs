//! Reads a crate's sources into its catalogs.

use std::collections::BTreeMap;

use super::channel::Catalogs;
use super::entry::Place;
use super::fetch::Fetcher;
use super::locked::LockedDownloads;
use super::outline::KindVersion;
use super::pin::{Pin, Remote};
use super::render;
use super::retry::Failure;
use super::source::Source;
use crate::diagnostic::{Diagnostic, Error, Origin, Report};
use crate::read::catalog::{Catalog, SourceFiles};
use crate::read::input::Input;

impl Source {
    /// The files and the pin of each download. One that has no pin in `held` is fetched anew.
    pub fn fetch(
        &self,
        held: &[Pin],
        earlier: &LockedDownloads,
        fetcher: &Fetcher,
    ) -> Result<Vec<(Vec<Input>, Pin)>, Diagnostic> {
        let fetch = |(position, remote): (usize, &Remote)| {
            if let Some(pin) = remote.pins_in(held).next() {
                return Ok((fetcher.pinned(self, pin)?, pin.clone()));
            }
            let pin = fetcher.latest_pin(self, remote)?;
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
        earlier: &LockedDownloads,
        fetcher: &Fetcher,
    ) -> Result<(Vec<Vec<Input>>, Vec<Pin>), Error> {
        match &self.place {
            Place::Local(local) => {
                let blame = |failure: Failure| self.blame(failure.into_diagnostic());
                if let Some(pin) = fetcher
                    .local_pin(self, local, &earlier.pins)
                    .map_err(blame)?
                {
                    let inputs = fetcher.pinned(self, &pin).map_err(blame)?;
                    return Ok((vec![inputs], vec![pin]));
                }
                let inputs = fetcher
                    .local(local)
                    .map_err(|error| error.map(|error| self.blame(error)))?;
                Ok((vec![fetcher.narrow_to_group(self, inputs)], Vec::new()))
            }
            Place::Remote(_) => Ok(self
                .fetch(&earlier.pins, earlier, fetcher)?
                .into_iter()
                .unzip()),
        }
    }

    fn filter(&self, catalog: &mut Catalog) -> Result<(), Diagnostic> {
        // The filters of a source that is split were checked before the split.
        if self.group.is_none() {
            self.check_filters(&KindVersion::all_in(catalog))?;
        }
        catalog.retain(|kind, version| self.admits(&KindVersion::of(kind, version)));
        Ok(())
    }
}

/// What a crate's sources define, and the pins of the remote and the rendered ones.
///
/// A source that has a pin in `earlier` is held to it, and any other is fetched anew.
pub(crate) fn load(
    sources: &[Source],
    earlier: &LockedDownloads,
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
        let inputs = inputs.concat();
        if source.may_miss_patches() {
            let warnings = render::unapplied(&inputs).into_iter();
            warnings.for_each(|warning| report.push(warning));
        }
        files.push((source, inputs));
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
