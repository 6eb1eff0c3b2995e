//! Makes candidates of the files with CRDs, and of the folders that hold them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::candidate::{Candidate, Contents, Form, shown};
use super::checkout::{Checkout, folders_above};
use super::standing::{Standing, is_about_crds};
use crate::project::sources::globs::Globs;
use crate::project::sources::render::{self, child, is_within};
use crate::project::sources::retry::Failure;

/// The contents of each file that defines a kind.
pub(super) type CrdFiles<'a> = BTreeMap<&'a str, Contents>;

pub(super) fn candidates(checkout: &Checkout<'_>, files: &CrdFiles<'_>) -> Vec<Candidate> {
    let mut folders = BTreeSet::new();
    let mut all = Vec::new();
    for (path, contents) in files {
        all.push(Candidate::new(checkout, path, Form::File, contents.clone()));
        folders.extend(folders_above(path).take(1));
        folders.extend(folders_above(path).filter(|folder| is_for_crds(folder)));
    }
    // In reverse, a folder comes before the one that holds it, which may have no more to give.
    for folder in folders.into_iter().rev() {
        let candidate = of_folder(checkout, folder, files);
        let is_new = all.iter().all(|other| other.files != candidate.files);
        if is_new && (candidate.files.len() > 1 || is_about_crds(folder)) {
            all.push(candidate);
        }
    }
    all
}

/// Such a folder may spread its CRDs over others.
fn is_for_crds(folder: &str) -> bool {
    folder.rsplit('/').next().is_some_and(is_about_crds)
}

/// Of two files that define the same version, it takes one: a file for each kind before a bundle.
fn of_folder(checkout: &Checkout<'_>, folder: &str, files: &CrdFiles<'_>) -> Candidate {
    let mut candidate = Candidate::new(checkout, folder, Form::Folder, Contents::default());
    let mut inside = Vec::from_iter(files.iter().filter(|(path, _)| {
        let is_child = folders_above(path).next() == Some(folder);
        (is_child || (is_for_crds(folder) && is_within(path, folder)))
            && Standing::of_file(&checkout.template(path)) == candidate.standing
    }));
    inside.sort_by_key(|(path, contents)| {
        let fullness = (contents.versions.len(), contents.descriptions);
        (contents.kinds().len(), Reverse(fullness), path.len())
    });
    for (path, contents) in inside {
        if contents.versions.is_disjoint(&candidate.contents.versions) {
            candidate.contents.add(contents);
            candidate.files.insert((*path).to_owned());
        }
    }
    candidate
}

/// Adds the CRDs that a folder links to, which a search by content finds only at their real paths.
pub(super) fn add_linked(
    checkout: &Checkout<'_>,
    candidate: &mut Candidate,
) -> Result<(), Failure> {
    for (path, blob) in checkout.tree.listing(&candidate.place)?.files {
        if blob.is_behind_link
            && Standing::of_file(&checkout.template(&path)) >= candidate.standing
            && let Ok(contents) = contents_of(checkout, &path)
            && contents.versions.is_disjoint(&candidate.contents.versions)
        {
            candidate.contents.add(&contents);
            candidate.files.insert(path);
        }
    }
    Ok(())
}

/// Makes a folder's `path` exclude what cannot be read, and the CRDs that are not the candidate's.
pub(super) fn exclude_others(
    checkout: &Checkout<'_>,
    candidate: &mut Candidate,
) -> Result<(), Failure> {
    let (folder, own) = (&candidate.place, &candidate.files);
    let listing = checkout.tree.listing(folder)?;
    let mut excluded = BTreeSet::<&str>::new();
    // A whole folder is left out if it has none of the candidate's files.
    let widest = |path| {
        let is_spare = |above: &&str| !own.iter().any(|file| is_within(file, above));
        folders_above(path)
            .take_while(is_spare)
            .last()
            .unwrap_or(path)
    };
    excluded.extend(listing.unreachable.iter().map(|path| widest(path)));
    for path in listing.files.keys() {
        if own.contains(path) || excluded.contains(widest(path)) {
            continue;
        }
        let contents = contents_of(checkout, path);
        if !contents.is_ok_and(|contents| contents.versions.is_empty()) {
            excluded.insert(widest(path));
        }
    }
    if !excluded.is_empty() {
        let excluded = excluded.iter().map(|path| format!("!{path}"));
        let globs = [shown(folder).to_owned()].into_iter().chain(excluded);
        let globs = globs.map(|glob| checkout.template(&glob));
        candidate.keys.path = Some(Globs::Several(globs.collect()));
    }
    // The candidate stands for the files as they are.
    let is_rendered = listing.files.contains_key(&child(folder, "Chart.yaml"))
        || render::needs_build(&checkout.tree, folder)?;
    candidate.keys.render = is_rendered.then_some(false);
    Ok(())
}

fn contents_of(checkout: &Checkout<'_>, path: &str) -> Result<Contents, Failure> {
    Ok(Contents::of(&[checkout.file(path)?])?)
}
