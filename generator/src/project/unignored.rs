//! Lists the files of a folder that Cargo would put into a package.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::project::paths;
use crate::project::sources::git;
use crate::read::walk;

/// Paths below `folder`, less hidden files, `target`, and what git ignores and does not track.
pub(super) fn files(folder: &Path) -> Result<BTreeSet<PathBuf>, Diagnostic> {
    // The rules of the folders above are matched against this spelling.
    let root = paths::canonical(folder)?;
    let is_in_repository = root.ancestors().any(|above| above.join(".git").exists());
    let mut walk = walk::all(&root);
    walk.follow_links(true)
        .parents(true)
        .git_ignore(true)
        .git_exclude(true)
        .git_global(is_in_repository)
        // With this the rules end at the repository's root, but none count outside a repository.
        .require_git(is_in_repository);
    let mut rules = walk.build_matchers();
    let below = move |path: &Path| path.strip_prefix(&root).unwrap_or(path).to_owned();
    let filter = below.clone();
    walk.filter_entry(move |entry| is_eligible(&filter(entry.path())));

    let mut files = BTreeSet::new();
    for entry in walk.build() {
        match entry {
            Ok(entry) => files.extend(walk::is_file(&entry).then(|| below(entry.path()))),
            // git too passes over a rule that it cannot read.
            Err(error) if error.depth().is_none() && !error.is_io() => {}
            Err(error) => {
                let is_left_out = walk::path_of(&error).map(&below).is_some_and(|path| {
                    !is_eligible(&path) || rules[0].matched(&path, false).is_ignore()
                });
                if !is_left_out {
                    return Err(Diagnostic::io("read", folder, error));
                }
            }
        }
    }
    // Otherwise one person's global rules would change the crate that all commit to.
    let tracked = git::tracked_files(folder).into_iter();
    files.extend(tracked.filter(|path| is_eligible(path) && folder.join(path).is_file()));
    Ok(files)
}

fn is_eligible(path: &Path) -> bool {
    !path.starts_with("target") && !path.ancestors().any(walk::is_hidden)
}
