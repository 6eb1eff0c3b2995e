//! Walks folders, with the `ignore` crate.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use ignore::{DirEntry, Error, WalkBuilder};

use crate::diagnostic::{Diagnostic, Report};

/// The file in a generated crate that lists the hand-written files which were copied there.
pub(crate) const COPIES: &str = ".crdsmith-copies";

/// A walk in the order of names, which leaves nothing out and follows no link.
pub(crate) fn all(folder: &Path) -> WalkBuilder {
    let mut walk = WalkBuilder::new(folder);
    walk.standard_filters(false).sort_by_file_name(OsStr::cmp);
    walk
}

/// The wanted files below a folder, less hidden ones and what crdsmith or Cargo has put there.
///
/// `.gitignore` is not applied, because people ignore the folders that they download schemas into.
pub(super) fn inputs(
    folder: &Path,
    is_wanted: fn(&Path) -> bool,
    report: &mut Report,
) -> Vec<PathBuf> {
    let mut walk = all(folder);
    walk.follow_links(true)
        .filter_entry(|entry| !is_hidden(entry.path()) && !is_cargo_target(entry));
    let (mut files, mut copies) = (Vec::new(), BTreeSet::new());
    for entry in walk.build() {
        match entry {
            Ok(entry) if entry.path().is_dir() => {
                let list = fs::read_to_string(entry.path().join(COPIES)).unwrap_or_default();
                copies.extend(list.lines().map(|copy| entry.path().join(copy)));
            }
            Ok(entry) if is_file(&entry) && is_wanted(entry.path()) => {
                files.push(entry.into_path());
            }
            Err(error) if may_hide_a_file(&error, is_wanted) => {
                report.push(Diagnostic::io("read", folder, error));
            }
            Ok(_) | Err(_) => {}
        }
    }
    files.retain(|file| !copies.contains(file));
    files
}

pub(crate) fn is_file(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_file())
}

pub(crate) fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".")
}

fn is_cargo_target(entry: &DirEntry) -> bool {
    entry.file_name() == "target" && entry.path().with_file_name("Cargo.toml").is_file()
}

/// Where a walk has failed. It follows a link before it asks its filters, so they may exclude this.
pub(crate) fn path_of(error: &Error) -> Option<&Path> {
    match error {
        Error::WithPath { path, .. } | Error::Loop { child: path, .. } => Some(path),
        Error::WithDepth { err, .. } => path_of(err),
        _ => None,
    }
}

fn may_hide_a_file(error: &Error, is_wanted: fn(&Path) -> bool) -> bool {
    let Some(path) = path_of(error).filter(|_| error.depth() != Some(0)) else {
        return true;
    };
    match error.io_error().map(io::Error::kind) {
        _ if is_hidden(path) => false,
        Some(io::ErrorKind::NotFound) => is_wanted(path),
        Some(_) => true,
        // A link back up the tree leads only to files that the walk finds anyway.
        None => false,
    }
}
