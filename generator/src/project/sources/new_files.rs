//! Finds the CRD files that upstream has added beside those that a source's `files` lists.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::git::Repository;
use super::outline;
use super::pin::Remote;
use super::retry::{Failure, with_retries};
use super::source::Source;
use super::tree::{Blob, Tree};

impl Source {
    /// Paths in its `repository` that the ref `earlier` lacks. A file that was there already has
    /// been left out on purpose. `folder` is the config's.
    pub fn new_files(&self, earlier: &str, folder: &Path) -> Result<Vec<String>, Failure> {
        let (Some(address), Some(reference), Some(_)) =
            (self.repository(), &self.entry.reference, &self.entry.files)
        else {
            return Ok(Vec::new());
        };
        let repository = Repository::new(address, folder)?;
        let listing = |reference| {
            let commit = with_retries(|| repository.fetch(reference))?;
            Ok::<_, Failure>(Tree::read(&repository, &commit)?.listing("")?.files)
        };
        let (before, now) = (listing(earlier)?, listing(reference)?);
        let remotes = self.remotes().iter();
        let listed = BTreeSet::from_iter(remotes.flat_map(|remote| likeliest_paths(remote, &now)));
        let folders = BTreeSet::from_iter(listed.iter().map(|path| Path::new(path).parent()));
        let mut found = Vec::new();
        for (path, blob) in &now {
            if folders.contains(&Path::new(path).parent())
                && !listed.contains(path)
                && !before.contains_key(path)
            {
                let defined = outline::of(&repository.read(path, &blob.id)?).unwrap_or_default();
                found.extend(
                    defined
                        .iter()
                        .any(|listed| self.admits(listed))
                        .then(|| path.clone()),
                );
            }
        }
        Ok(found)
    }
}

/// The files whose paths end most like the address. Code hosts differ in what they put before a path.
fn likeliest_paths<'a>(remote: &Remote, files: &'a BTreeMap<String, Blob>) -> Vec<&'a String> {
    let address = remote.to_string();
    let likeness = |path: &String| {
        let pairs = path.rsplit('/').zip(address.rsplit('/'));
        let shared = pairs.take_while(|(left, right)| left == right).count();
        (shared, shared == path.split('/').count())
    };
    let best = files.keys().map(likeness).max().filter(|best| best.0 > 0);
    Vec::from_iter(files.keys().filter(|path| Some(likeness(path)) == best))
}
