//! Reads the two sides of a comparison.

use std::path::Path;

use super::{Diff, compare};
use crate::diagnostic::{Diagnostic, Error, Report};
use crate::options::Options;
use crate::read::catalog::Catalog;
use crate::read::input;
use crate::workers;

/// Each side is a file, a folder or `-`. Also returns the warnings from reading them.
pub(crate) fn compare_paths(
    old: &Path,
    new: &Path,
    options: &Options,
) -> Result<(Diff, Vec<Diagnostic>), Error> {
    let mut report = Report::default();
    let [old, new] = workers::run(|| {
        [old, new].map(|path| {
            // With a report of its own, an empty side is an error whatever the other's faults.
            let mut own = Report::default();
            let catalog = Catalog::read(&input::read(&[path], &mut own), &mut own);
            report.absorb(own);
            catalog
        })
    })?;
    let warnings = report.finish()?;
    Ok((compare(&old, &new, options), warnings))
}
