//! The definitions of a source, in the form that is kept beside the config.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::digest::Digest;
use crate::diagnostic::FileText;
use crate::read::catalog::{Definition, definitions, portable};
use crate::read::input::Input;
use crate::read::json::Json;

/// A JSON array with a line for each definition, whatever its file's name, comments and style.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Snapshot(String);

impl Snapshot {
    pub fn of_lines(lines: BTreeSet<String>) -> Self {
        Self(format!("[\n{}\n]\n", Vec::from_iter(lines).join(",\n")))
    }

    /// All else in a document, such as a Secret or the owner of a dumped CRD, is left out.
    pub fn lines_of(document: &Json) -> Vec<String> {
        let line = |definition| match definition {
            Definition::Crd(crd) => portable(&crd).to_string(),
            Definition::OpenApi(json) => json.to_string(),
        };
        definitions(document).into_iter().map(line).collect()
    }

    pub(super) fn of_bytes(bytes: &[u8]) -> Self {
        Self(String::from_utf8_lossy(bytes).into_owned())
    }

    /// git may check it out with CRLF.
    pub fn open(path: &Path) -> Option<Self> {
        Some(Self(fs::read_to_string(path).ok()?.replace("\r\n", "\n")))
    }

    /// Its file in a config's folder of snapshots.
    pub fn path(folder: &Path, digest: &Digest) -> PathBuf {
        folder.join(format!("{}.json", digest.as_str()))
    }

    pub fn digest(&self) -> Digest {
        Digest::of(self.0.as_bytes())
    }

    pub fn into_text(self) -> String {
        self.0
    }

    /// Each line is a file of its own, since a folder may hold more than the limits allow one file.
    pub fn inputs(&self, name: &str) -> Vec<Input> {
        let lines = self.0.lines();
        let lines = lines.filter(|line| !matches!(*line, "[" | "]" | ""));
        let input = |line: &str| Input {
            file: FileText::new(name, line.trim_end_matches(',')),
            is_named: false,
        };
        lines.map(input).collect()
    }
}
