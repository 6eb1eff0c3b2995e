//! Lists the files of a folder that Cargo would put into a package.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use crate::diagnostic::Diagnostic;
use crate::project::paths;
use crate::project::sources::git;
use crate::read::walk;

/// Paths below `folder`, less hidden files, `target`, and what git ignores and does not track.
pub(super) fn files(folder: &Path) -> Result<BTreeSet<PathBuf>, Diagnostic> {
    // The rules of the folders above are matched against this spelling.
    let root = paths::canonical(folder)?;
    let mut walk = with_rules(&root, repository_of(&root).is_some());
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
    files.iter().try_for_each(|path| check_link(folder, path))?;
    Ok(files)
}

fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|above| above.join(".git").exists())
}

fn with_rules(root: &Path, is_in_repository: bool) -> WalkBuilder {
    let mut walk = walk::all(root);
    walk.follow_links(true)
        .parents(true)
        .git_ignore(true)
        .git_exclude(true)
        .git_global(is_in_repository)
        // With this the rules end at the repository's root, but none count outside a repository.
        .require_git(is_in_repository);
    walk
}

/// A link would publish a file that is ignored under its own name.
fn check_link(folder: &Path, path: &Path) -> Result<(), Diagnostic> {
    let link = paths::canonical(folder)?.join(path);
    let target = paths::canonical(&link)?;
    if target == link {
        return Ok(());
    }
    let repository = repository_of(&target);
    let top = repository.or(target.ancestors().last()).unwrap_or(&target);
    let below = target.strip_prefix(top).unwrap_or(&target);
    let mut rules = with_rules(top, repository.is_some()).build_matchers();
    let is_tracked = || {
        git::tracked_files(top)
            .iter()
            .any(|tracked| tracked == below)
    };
    if !rules[0].matched(below, false).is_ignore() || is_tracked() {
        return Ok(());
    }
    let cause = format!("it leads to {}, which git ignores", target.display());
    Err(Diagnostic::io("copy", &folder.join(path), cause)
        .with_hint("remove the link, or ignore it too"))
}

fn is_eligible(path: &Path) -> bool {
    !path.starts_with("target") && !path.ancestors().any(walk::is_hidden)
}
