//! Reads a folder of hand-written files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::diagnostic::Diagnostic;
use crate::project::disk::Seen;
use crate::project::paths;
use crate::project::sources::Digest;

pub(crate) const README: &str = "README.md";

/// Each file is under its path in the folder, with forward slashes.
#[derive(Debug, Default)]
pub(crate) struct Extras {
    pub folder: PathBuf,
    /// Rust files and the README, as UTF-8 with LF.
    pub texts: BTreeMap<String, String>,
    /// All others, which code may read byte for byte.
    pub data: BTreeMap<String, Vec<u8>>,
}

impl Extras {
    /// Hidden files and Cargo's `target` are left out. `out` is the output folder.
    pub fn read(folder: &Path, out: &Path) -> Result<Self, Diagnostic> {
        if !folder.is_dir() {
            return Err(Diagnostic::io("read", folder, "there is no such folder"));
        }
        let (own, out) = (paths::canonical(folder)?, paths::canonical(out)?);
        if out.starts_with(&own) {
            let error = Diagnostic::error("the output folder lies within `extras`");
            return Err(error.with_hint("give the hand-written files a folder of their own"));
        }
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().as_encoded_bytes();
            entry.depth() == 0
                || !(name.starts_with(b".") || (entry.depth(), name) == (1, b"target"))
        };
        let mut extras = Self {
            folder: folder.to_owned(),
            ..Self::default()
        };
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_wanted) {
            let entry = entry.map_err(|error| Diagnostic::io("read", folder, error))?;
            if entry.file_type().is_file() {
                extras.add(entry.path())?;
            }
        }
        Ok(extras)
    }

    fn add(&mut self, file: &Path) -> Result<(), Diagnostic> {
        let path = paths::relative(&self.folder, file);
        // The name goes into a comment, and into a list with a line for each.
        if file.to_str().is_none() || path.contains(char::is_control) {
            return Err(Diagnostic::io("copy", file, "its name is not plain text"));
        }
        if path.eq_ignore_ascii_case(README) || path.ends_with(".rs") {
            let text = Seen::read(file)?.required_text()?.text().to_owned();
            let path = if path.ends_with(".rs") {
                path
            } else {
                README.to_owned()
            };
            self.texts.insert(path, text);
        } else {
            let bytes = fs::read(file).map_err(|error| Diagnostic::io("read", file, error))?;
            self.data.insert(path, bytes);
        }
        Ok(())
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.texts
            .keys()
            .chain(self.data.keys())
            .map(|path| &**path)
    }

    /// The same wherever git checked the files out. Locks hold it, so it must not change.
    pub fn digest(&self) -> Digest {
        let of_data = |bytes: &[u8]| match str::from_utf8(bytes) {
            Ok(text) => Digest::of(text.replace("\r\n", "\n").as_bytes()),
            Err(_) => Digest::of(bytes),
        };
        let texts = (self.texts.iter()).map(|(path, text)| (path, Digest::of(text.as_bytes())));
        let data = self.data.iter().map(|(path, bytes)| (path, of_data(bytes)));
        let all = serde_json::json!(BTreeMap::from_iter(texts.chain(data)));
        Digest::of(all.to_string().as_bytes())
    }

    /// Points a diagnostic at a file or a folder among them.
    pub fn blame(&self, path: &str, problem: Diagnostic) -> Diagnostic {
        problem.in_file(self.folder.join(path).display().to_string())
    }
}
