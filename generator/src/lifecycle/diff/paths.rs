//! Reads the two sides of a comparison.

use std::path::Path;

use super::{Diff, compare};
use crate::diagnostic::{Diagnostic, Error, Report};
use crate::options::Options;
use crate::project::sources::{self, Catalogs, Source};
use crate::read::catalog::Catalog;
use crate::read::input;
use crate::workers;

/// Each side is a file, a folder or `-`. `sources` are the crate's, which divide a folder among
/// its channels. Also returns the warnings from reading.
pub(crate) fn compare_paths(
    old: &Path,
    new: &Path,
    options: &Options,
    sources: &[Source],
) -> Result<(Diff, Vec<Diagnostic>), Error> {
    let has_channels = sources.iter().any(|one| one.entry.module.is_some());
    let divides = has_channels && old.is_dir() && new.is_dir();
    let mut report = Report::default();
    let [old, new] = workers::run(|| {
        [old, new].map(|path| {
            // With a report of its own, an empty side is an error whatever the other's faults.
            let mut own = Report::default();
            let catalogs = match divides {
                true => sources::catalogs(sources::in_copy(sources, path, &mut own), &mut own),
                false => Catalogs::from([(
                    None,
                    Catalog::read(&input::read(&[path], &mut own), &mut own),
                )]),
            };
            report.absorb(own);
            catalogs
        })
    })?;
    let warnings = report.finish()?;
    Ok((compare(&old, &new, options), warnings))
}
