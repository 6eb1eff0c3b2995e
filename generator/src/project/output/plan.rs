//! Compares generated files with the output folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::files::{File, Files};
use super::marker;
use crate::diagnostic::{Diagnostic, Error, Report};
use crate::project::disk;
use crate::read::walk;

/// What must change. Paths are below `out`.
pub(crate) struct WritePlan<'a> {
    pub(super) out: &'a Path,
    pub writes: Vec<(&'a str, &'a [u8])>,
    /// Those of the writes that must be executable.
    pub(super) executables: Vec<&'a str>,
    pub removals: BTreeSet<String>,
    pub unchanged: usize,
}

enum FileState {
    Current,
    Stale,
    /// Something that we did not generate stands at this path.
    Blocked(PathBuf),
}

impl<'a> WritePlan<'a> {
    /// `managed` has the folders and files in which generated files that are now obsolete are removed.
    pub fn new(
        out: &'a Path,
        parts: [&'a Files; 2],
        managed: &BTreeSet<String>,
    ) -> Result<Self, Error> {
        let files = parts.into_iter().flat_map(|part| &part.0);
        let files = BTreeMap::from_iter(files.map(|(path, file)| (path.as_str(), file)));
        let copies = BTreeSet::from_iter(managed.iter().flat_map(|name| marker::copies(out, name)));
        let is_ours = |path: &str| copies.contains(path) || marker::is_ours(out, path);
        let present = managed.iter().flat_map(|name| files_in(out, name));
        let mut plan = Self {
            out,
            writes: Vec::new(),
            executables: Vec::new(),
            removals: present
                .filter(|path| !files.contains_key(path.as_str()) && is_ours(path))
                .collect(),
            unchanged: 0,
        };
        let mut report = Report::default();
        let states: Vec<FileState> = files
            .par_iter()
            .map(|(path, file)| plan.state(path, file, is_ours))
            .collect();
        for ((path, file), state) in files.into_iter().zip(states) {
            match state {
                FileState::Current => plan.unchanged += 1,
                FileState::Stale => {
                    plan.writes.push((path, &file.bytes));
                    let is_executable = file.is_executable == Some(true);
                    plan.executables.extend(is_executable.then_some(path));
                }
                FileState::Blocked(path) => report.push(
                    Diagnostic::error("crdsmith did not generate this, and will not overwrite it")
                        .in_file(path.display().to_string())
                        .with_hint("move it away, or choose another output folder"),
                ),
            }
        }
        report.finish()?;
        Ok(plan)
    }

    /// A file that will be removed blocks nothing, so a file can become a folder, and a folder a file.
    fn state(&self, path: &str, wanted: &File, is_ours: impl Fn(&str) -> bool) -> FileState {
        let kind = |path| fs::symlink_metadata(self.out.join(path)).map(|found| found.file_type());
        let obstacle = |path: String| (!self.removals.contains(&path)).then(|| self.out.join(path));
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        // A link could lead out of the output folder.
        let not_a_folder = folders.find(|folder| kind(*folder).is_ok_and(|kind| !kind.is_dir()));
        let obstacle = match (not_a_folder, kind(path)) {
            (Some(folder), _) => obstacle(folder.to_owned()),
            (None, Err(_)) => None,
            (None, Ok(kind)) if kind.is_dir() => files_in(self.out, path).find_map(obstacle),
            _ if !is_ours(path) => Some(self.out.join(path)),
            _ if is_current(self.out, path, wanted) => return FileState::Current,
            _ => None,
        };
        obstacle.map_or(FileState::Stale, FileState::Blocked)
    }
}

fn is_current(out: &Path, path: &str, wanted: &File) -> bool {
    let (file, mut found) = (out.join(path), Vec::new());
    // CRLF can double a text's length, and anything longer differs.
    let limit = 2 * wanted.bytes.len() as u64 + 3;
    let read = fs::File::open(&file).and_then(|file| file.take(limit).read_to_end(&mut found));
    let has_permission = |wanted| disk::is_executable(&file).is_none_or(|found| found == wanted);
    read.is_ok()
        && (*found == *wanted.bytes || is_same_text(path, &found, &wanted.bytes))
        && wanted.is_executable.is_none_or(has_permission)
}

/// git may check text out with CRLF, and an editor may add a final newline to a generated file.
fn is_same_text(path: &str, found: &[u8], wanted: &[u8]) -> bool {
    let (Ok(found), Ok(wanted)) = (str::from_utf8(found), str::from_utf8(wanted)) else {
        return false;
    };
    let end_alike = found.ends_with('\n') == wanted.ends_with('\n');
    found.lines().eq(wanted.lines()) && (end_alike || wanted.starts_with(&marker::line(path)))
}

/// The files at or below `path`. No link is followed, and Cargo's `target` is left out.
fn files_in(out: &Path, path: &str) -> impl Iterator<Item = String> {
    let root = out.join(path);
    let mut walk = walk::all(&root);
    walk.filter_entry(|entry| entry.depth() != 1 || entry.file_name() != "target");
    let entries = (!root.is_symlink()).then(|| walk.build().flatten());
    entries.into_iter().flatten().filter_map(move |entry| {
        entry.file_type().filter(|kind| !kind.is_dir())?;
        let path = entry.path().strip_prefix(out).ok()?.to_str()?;
        Some(path.replace(std::path::MAIN_SEPARATOR, "/"))
    })
}
