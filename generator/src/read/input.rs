//! Reads files, folders and standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, FileText, Report};
use crate::read::{limits, walk};

/// The text of one file.
#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub file: FileText,
    /// Whether the user named the file itself. A folder may hold unrelated files, but this should not be one.
    pub is_named: bool,
}

impl Input {
    pub fn read(name: String, from: impl Read, is_named: bool) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        let read = from
            .take(limits::MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes);
        read.map_err(|error| Diagnostic::io("read", Path::new(&name), error))?;
        if bytes.len() as u64 > limits::MAX_FILE_BYTES {
            let message = format!(
                "the file is past the limit of {} MiB",
                limits::MAX_FILE_BYTES >> 20
            );
            let error = Diagnostic::error(message).in_file(name);
            return Err(error.with_hint("split it, and pass the folder"));
        }
        // A byte-order mark overrides the encoding that is named here.
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        // Files that were joined each bring their own mark.
        let file = FileText::new(name, text.replace("\n\u{feff}", "\n"));
        if is_malformed || text.contains('\0') {
            let at = file.text().find(['\u{fffd}', '\0']).unwrap_or(0);
            let error =
                Diagnostic::error("the file is not UTF-8, or UTF-16 with a byte-order mark");
            return Err(error.at(&file.at(at..at)).with_hint("save it as UTF-8"));
        }
        Ok(Self { file, is_named })
    }

    /// `-` is standard input.
    pub fn open(path: &Path, is_named: bool) -> Result<Self, Diagnostic> {
        if path == Path::new("-") {
            return Self::read("-".to_owned(), io::stdin(), is_named);
        }
        let file = File::open(path).map_err(|error| Diagnostic::io("read", path, error))?;
        Self::read(path.display().to_string(), file, is_named)
    }
}

/// Reads each path: a file, a folder's YAML and JSON files at any depth, or `-`.
pub(crate) fn read(paths: &[impl AsRef<Path>], report: &mut Report) -> Vec<Input> {
    let mut inputs = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        for (file, is_named) in files_at(path, report) {
            inputs.extend(report.note(Input::open(&file, is_named)));
        }
    }
    inputs
}

/// The files that a path stands for, each with whether it is the one that was named.
pub(crate) fn files_at(path: &Path, report: &mut Report) -> Vec<(PathBuf, bool)> {
    if path == Path::new("-") || !path.is_dir() {
        return vec![(path.to_owned(), true)];
    }
    let files = files_in(path, report).into_iter();
    files.map(|file| (file, false)).collect()
}

/// The YAML and JSON files below a folder, in order, less hidden ones and our own copies.
pub(crate) fn files_in(folder: &Path, report: &mut Report) -> Vec<PathBuf> {
    walk::inputs(folder, is_yaml_or_json, report)
}

pub(crate) fn is_yaml_or_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        let is_this = |known: &&str| extension.eq_ignore_ascii_case(known);
        ["yaml", "yml", "json"].iter().any(is_this)
    })
}
