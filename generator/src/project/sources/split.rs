//! Divides a source among the API groups that it defines.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::{Earlier, Fetcher, Pin, Place, Source};
use crate::diagnostic::{Diagnostic, Error, Report};
use crate::read::input::Input;

impl Source {
    /// For each group that the filters admit, a source of that group alone. With them come the pins.
    pub fn by_group(
        &self,
        earlier: &Earlier,
        fetcher: &Fetcher,
    ) -> Result<(BTreeMap<String, Self>, Vec<Pin>), Error> {
        let (downloads, pins) = self.files(earlier, fetcher)?;
        let outline = |inputs: &Vec<Input>| -> Vec<_> {
            inputs.par_iter().map(|one| fetcher.outline(one)).collect()
        };
        let outlines: Vec<_> = downloads.par_iter().map(outline).collect();

        let (mut report, mut all) = (Report::default(), Vec::new());
        let mut positions: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        for (position, outlines) in outlines.into_iter().enumerate() {
            for listed in outlines.into_iter().filter_map(|one| report.note(one)) {
                for one in listed.iter().filter(|one| self.admits(one)) {
                    positions
                        .entry(one.group.clone())
                        .or_default()
                        .insert(position);
                }
                all.extend_from_slice(&listed);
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

    /// It keeps the downloads at `positions`, so that the lock pins just those for its crate.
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

    /// Leaves out the files of other groups, or each crate would read them all.
    pub(super) fn narrowed(&self, mut inputs: Vec<Input>, fetcher: &Fetcher) -> Vec<Input> {
        if let Some(group) = &self.group {
            inputs.retain(|input| match fetcher.outline(input) {
                Ok(listed) => listed.iter().any(|one| one.group == *group),
                Err(_) => true,
            });
        }
        inputs
    }
}
