//! Keeps a ref that was edited by hand from passing by the check of upstream's licence.

use crate::project::config::Crate;
use crate::project::lock::Lock;
use crate::project::sources::SourceEntry;

/// A reason, if the crate has copies of upstream's licence files and `update` has not seen its ref.
pub(crate) fn why_unchecked(package: &Crate, lock: &Lock) -> Option<String> {
    package.folder_of_license_copies()?;
    let is_git = |entry: &&SourceEntry| entry.git.is_some();
    let recorded = lock.release(&package.name)?.sources.iter().find(is_git)?;
    let reference = package.source_entries().find(is_git)?.reference.as_ref()?;
    (recorded.reference.as_ref() != Some(reference)).then(|| {
        let name = &package.name;
        format!("the licence of {name} has not been compared with upstream's at {reference}")
    })
}
