//! Divides a source among the API groups that it defines.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::entry::Place;
use super::fetch::Fetcher;
use super::locked::LockedDownloads;
use super::pin::Pin;
use super::source::Source;
use crate::diagnostic::{Diagnostic, Error, Report};
use crate::read::input::Input;

impl Source {
    /// Returns a source for each group that the filters admit, and the pins of all downloads.
    pub fn by_group(
        &self,
        earlier: &LockedDownloads,
        fetcher: &Fetcher,
    ) -> Result<(BTreeMap<String, Self>, Vec<Pin>), Error> {
        let (downloads, pins) = self.files(earlier, fetcher)?;
        let outline = |inputs: &Vec<Input>| -> Vec<_> {
            inputs
                .par_iter()
                .map(|input| fetcher.outline(input))
                .collect()
        };
        let outlines: Vec<_> = downloads.par_iter().map(outline).collect();

        let (mut report, mut all) = (Report::default(), Vec::new());
        let mut positions: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        for (position, outlines) in outlines.into_iter().enumerate() {
            for versions in outlines
                .into_iter()
                .filter_map(|outline| report.note(outline))
            {
                for listed in versions.iter().filter(|listed| self.admits(listed)) {
                    positions
                        .entry(listed.group.clone())
                        .or_default()
                        .insert(position);
                }
                all.extend_from_slice(&versions);
            }
        }
        report.finish()?;
        if all.is_empty() {
            let error =
                Diagnostic::error("the source has no CRD, and so no group to make a crate for");
            return Err(self
                .blame(error.with_hint("check its files, or take it out"))
                .into());
        }
        self.check_filters(&all)?;
        let part = |(group, positions): (String, _)| (group.clone(), self.part(group, &positions));
        Ok((positions.into_iter().map(part).collect(), pins))
    }

    /// The source of one group. It keeps only the downloads at `positions`, so its crate pins no others.
    fn part(&self, group: String, positions: &BTreeSet<usize>) -> Self {
        fn keep<T: Clone>(all: &mut Vec<T>, positions: &BTreeSet<usize>) {
            *all = Vec::from_iter(positions.iter().filter_map(|&at| all.get(at).cloned()));
        }
        let mut part = self.clone();
        part.group = Some(group);
        if let (Place::Remote(remotes), Some(files)) = (&mut part.place, &mut part.entry.files) {
            keep(remotes, positions);
            keep(files, positions);
        }
        part
    }
}
