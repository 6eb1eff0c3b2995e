//! Remembers what each crate's version was made from, and judges the changes since.

mod assess;
pub(crate) mod notes;
mod settings;
mod snapshot;
mod version;

use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, Error};
use crate::project::config::{Config, Crate};
use crate::project::lock::{Lock, Records, Release};
use crate::project::sources::Place;

pub(crate) use assess::{Assessment, assess};
pub(crate) use snapshot::tidy;

/// The crate as it now stands. The snapshots that this needs go into `records`.
fn current(config: &Config, package: &Crate, records: &mut Records) -> Result<Release, Error> {
    let mut snapshots = BTreeMap::new();
    for source in &package.sources {
        if let (Place::Local(path), Some(key)) = (&source.place, &source.entry.path) {
            snapshots.insert(key.clone(), snapshot::take(config, path, records)?);
        }
    }
    Ok(Release {
        version: package.version.clone(),
        crdsmith: version::of_generator(),
        settings: settings::effective(config, package),
        snapshots,
        sources: package
            .sources
            .iter()
            .map(|one| one.entry.clone())
            .collect(),
    })
}

/// Notes that the crate's version is made from what it now has.
pub(crate) fn record(
    config: &Config,
    package: &Crate,
    lock: &mut Lock,
    records: &mut Records,
) -> Result<(), Error> {
    let release = current(config, package, records)?;
    lock.crates.entry(package.name.clone()).or_default().release = Some(release);
    Ok(())
}

/// Records each version that is generated for the first time, and returns warnings.
///
/// A version that was raised by hand, but not enough, stays unrecorded for `update` to correct.
pub(crate) fn record_new_versions(
    config: &Config,
    lock: &mut Lock,
    records: &mut Records,
) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for package in config.crates.iter().filter(|_| config.file.is_some()) {
        let locked = lock.crates.get(&package.name);
        let released = locked.and_then(|locked| locked.release.as_ref());
        if released.is_some_and(|release| release.version == package.version) {
            continue;
        }
        // Whatever fails here fails again in generating, which reports it with all the rest.
        match assess(config, package, lock, lock.pins(&package.name)) {
            Ok(Some(found)) if found.previous < package.version && found.next > package.version => {
                let warning =
                    Diagnostic::warning(found.shortfall(package)).with_hint("run `update`");
                warnings.push(package.origin.iter().fold(warning, Diagnostic::at));
            }
            _ => drop(record(config, package, lock, records)),
        }
    }
    tidy(config, lock, records);
    warnings
}
