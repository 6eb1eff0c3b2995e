//! Reads a folder of hand-written files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::project::disk::{self, LoadedFile};
use crate::project::sources::Digest;
use crate::project::{packaged_files, paths};

pub(crate) const README: &str = "README.md";

/// The limit for all files together, which are held in memory. The public registry takes 10 MiB, packed.
const MAX_BYTES: u64 = 64 << 20;

/// Each file is under its path in the folder, with forward slashes.
#[derive(Debug, Default)]
pub(crate) struct Extras {
    pub folder: PathBuf,
    /// Rust files and the README, as UTF-8 with LF.
    pub texts: BTreeMap<String, String>,
    /// All others, which code may read byte for byte.
    pub data: BTreeMap<String, Arc<[u8]>>,
    /// The paths of the executable files among both.
    pub executables: BTreeSet<String>,
}

impl Extras {
    /// What Cargo would not package is left out. `out` is the output folder.
    pub fn read(folder: &Path, out: &Path) -> Result<Self, Diagnostic> {
        if !folder.is_dir() {
            return Err(Diagnostic::io("read", folder, "there is no such folder"));
        }
        let (own, out) = (paths::canonical(folder)?, paths::canonical(out)?);
        if out.starts_with(&own) {
            let error = Diagnostic::error("the output folder lies within `extras`");
            return Err(error.with_hint("give the hand-written files a folder of their own"));
        }
        let files = packaged_files::files(folder)?.into_iter();
        let files = Vec::from_iter(files.map(|path| folder.join(path)));
        check_size(&files)?;
        let mut extras = Self {
            folder: folder.to_owned(),
            ..Self::default()
        };
        files.iter().try_for_each(|file| extras.add(file))?;
        Ok(extras)
    }

    fn add(&mut self, file: &Path) -> Result<(), Diagnostic> {
        let mut path = paths::relative(&self.folder, file);
        // The name goes into a comment, and into a list with a line for each.
        if file.to_str().is_none() || path.contains(char::is_control) {
            return Err(Diagnostic::io("copy", file, "its name is not plain text"));
        }
        if path.eq_ignore_ascii_case(README) {
            path = README.to_owned();
        }
        if disk::is_executable(file) == Some(true) {
            self.executables.insert(path.clone());
        }
        if path == README || path.ends_with(".rs") {
            let text = LoadedFile::read(file)?.required_text()?.text().to_owned();
            self.texts.insert(path, text);
        } else {
            let bytes = fs::read(file).map_err(|error| Diagnostic::io("read", file, error))?;
            self.data.insert(path, bytes.into());
        }
        Ok(())
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.texts
            .keys()
            .chain(self.data.keys())
            .map(|path| &**path)
    }

    /// A hash that ignores line ends. Locks hold it, so the method must not change.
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

fn check_size(files: &[PathBuf]) -> Result<(), Diagnostic> {
    let size = |file: &&PathBuf| fs::metadata(file).map_or(0, |found| found.len());
    let total = (files.iter()).fold(0, |sum: u64, file| sum.saturating_add(size(&file)));
    let Some(largest) = files.iter().max_by_key(size).filter(|_| total > MAX_BYTES) else {
        return Ok(());
    };
    let (total, limit) = (total.div_ceil(1 << 20), MAX_BYTES >> 20);
    let error = Diagnostic::error(format!(
        "`extras` holds {total} MiB, past the limit of {limit} MiB"
    ));
    Err(error.with_hint(format!(
        "the largest file is {}; move it away, or name it in a `.gitignore`",
        largest.display()
    )))
}
