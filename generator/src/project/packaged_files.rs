//! Lists the files of a folder that Cargo would put into a package.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use crate::diagnostic::Diagnostic;
use crate::project::paths;
use crate::project::sources::git;
use crate::read::walk;

/// Paths below `folder`, less hidden files, `target`, and what git ignores and does not track.
pub(super) fn files(folder: &Path) -> Result<BTreeSet<PathBuf>, Diagnostic> {
    // The ignore rules of parent folders are matched against the canonical path.
    let root = paths::canonical(folder)?;
    let mut walk = with_rules(&root);
    let mut rules = walk.build_matchers();
    let below = move |path: &Path| path.strip_prefix(&root).unwrap_or(path).to_owned();
    let filter = below.clone();
    walk.filter_entry(move |entry| is_eligible(&filter(entry.path())));

    let mut files = BTreeSet::new();
    for entry in walk.build() {
        match entry {
            Ok(entry) => files.extend(walk::is_file(&entry).then(|| below(entry.path()))),
            // git also skips a rule that it cannot read.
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
    // Tracked files always count, or one person's global ignore rules would change the crate.
    let tracked = git::tracked_files(folder).into_iter();
    files.extend(tracked.filter(|path| is_eligible(path) && folder.join(path).is_file()));
    check_links(folder, &files)?;
    Ok(files)
}

fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|above| above.join(".git").exists())
}

fn with_rules(root: &Path) -> WalkBuilder {
    let is_in_repository = repository_of(root).is_some();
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

/// Refuses a link to an ignored file, which would otherwise be published through it.
fn check_links(folder: &Path, files: &BTreeSet<PathBuf>) -> Result<(), Diagnostic> {
    let root = paths::canonical(folder)?;
    // A linked folder leads to many files under the same rules.
    let mut known = BTreeMap::new();
    for path in files {
        let link = root.join(path);
        let target = paths::canonical(&link)?;
        if target == link {
            continue;
        }
        let top = repository_of(&target)
            .or(target.ancestors().last())
            .unwrap_or(&target);
        let below = target.strip_prefix(top).unwrap_or(&target);
        let (rules, tracked) = known.entry(top.to_owned()).or_insert_with(|| {
            (
                with_rules(top).build_matchers(),
                BTreeSet::from_iter(git::tracked_files(top)),
            )
        });
        if rules[0].matched(below, false).is_ignore() && !tracked.contains(below) {
            let cause = format!("it leads to {}, which git ignores", target.display());
            let error = Diagnostic::io("copy", &folder.join(path), cause);
            return Err(error.with_hint("remove the link, or ignore it too"));
        }
    }
    Ok(())
}

fn is_eligible(path: &Path) -> bool {
    !path.starts_with("target") && !path.ancestors().any(walk::is_hidden)
}
