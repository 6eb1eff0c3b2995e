//! Compares generated files with the output folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::{Files, marker};
use crate::diagnostic::{Diagnostic, Error, Report};

/// What must change. Paths are below `out`.
pub(crate) struct Plan<'a> {
    pub(super) out: &'a Path,
    pub writes: Vec<(&'a str, &'a [u8])>,
    pub removals: Vec<String>,
    pub unchanged: usize,
}

enum State {
    Current,
    Stale,
    /// Something that we did not generate stands at this path.
    Blocked(PathBuf),
}

impl<'a> Plan<'a> {
    /// `crates` are the folders in which our files go when they are no longer generated.
    pub fn new(
        out: &'a Path,
        parts: [&'a Files; 2],
        crates: &BTreeSet<String>,
    ) -> Result<Self, Error> {
        let files: BTreeMap<&str, &[u8]> = parts.into_iter().flat_map(Files::iter).collect();
        let mut plan = Self {
            out,
            writes: Vec::new(),
            removals: Vec::new(),
            unchanged: 0,
        };
        let mut report = Report::default();
        let states: Vec<State> = files
            .par_iter()
            .map(|(path, text)| state(out, path, text))
            .collect();
        for ((path, text), state) in files.iter().zip(states) {
            match state {
                State::Current => plan.unchanged += 1,
                State::Stale => plan.writes.push((path, text)),
                State::Blocked(path) => report.push(
                    Diagnostic::error("crdsmith did not generate this, and will not overwrite it")
                        .in_file(path.display().to_string())
                        .with_hint("move it away, or choose another output folder"),
                ),
            }
        }
        report.finish()?;
        let leftovers = crates.iter().flat_map(|name| paths_in(out, name));
        plan.removals = leftovers
            .filter(|path| !files.contains_key(path.as_str()) && marker::is_ours(out, path))
            .collect();
        Ok(plan)
    }
}

fn state(out: &Path, path: &str, bytes: &[u8]) -> State {
    let file = out.join(path);
    // A link could lead out of the output folder.
    let mut folders = Path::new(path)
        .ancestors()
        .skip(1)
        .filter(|folder| *folder != Path::new(""));
    if let Some(folder) = folders
        .find(|folder| fs::symlink_metadata(out.join(folder)).is_ok_and(|found| !found.is_dir()))
    {
        return State::Blocked(out.join(folder));
    }
    if fs::symlink_metadata(&file).is_err() {
        return State::Stale;
    }
    if !marker::is_ours(out, path) {
        return State::Blocked(file);
    }
    match fs::read(&file) {
        Ok(found) if found == bytes || is_same_text(path, &found, bytes) => State::Current,
        _ => State::Stale,
    }
}

/// git may check text out with CRLF, and an editor may end the last line of a marked file.
fn is_same_text(path: &str, found: &[u8], wanted: &[u8]) -> bool {
    let (Ok(found), Ok(wanted)) = (str::from_utf8(found), str::from_utf8(wanted)) else {
        return false;
    };
    let end_alike = found.ends_with('\n') == wanted.ends_with('\n');
    found.lines().eq(wanted.lines()) && (end_alike || wanted.starts_with(&marker::line(path)))
}

fn paths_in(out: &Path, package: &str) -> impl Iterator<Item = String> {
    let walk = WalkDir::new(out.join(package))
        .follow_root_links(false)
        .sort_by_file_name();
    let entries = walk
        .into_iter()
        .filter_entry(|entry| entry.depth() != 1 || entry.file_name() != "target");
    entries.flatten().filter_map(move |entry| {
        let path = entry.path().strip_prefix(out).ok()?.to_str()?;
        Some(path.replace(std::path::MAIN_SEPARATOR, "/"))
    })
}
