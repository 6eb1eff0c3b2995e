//! The files that a tool is given.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use crate::diagnostic::Diagnostic;
use crate::project::paths;
use crate::project::sources::digest::Digest;
use crate::project::sources::retry::Failure;

/// Links and references can form a circle, which only these limits end.
const MAX_STEPS: usize = 20_000;
const MAX_DEPTH: usize = 32;
const MAX_BYTES: usize = 512 << 20;

/// A commit, or a folder on disk. Paths start from its top, and have forward slashes.
pub(in crate::project::sources) trait Files {
    /// `None` if no file is there.
    fn file(&self, path: &str) -> Result<Option<Vec<u8>>, Failure>;

    /// The names in a folder. Empty for anything else.
    fn names(&self, folder: &str) -> Result<Vec<String>, Failure>;
}

#[derive(Default)]
pub(super) struct Bundle {
    files: BTreeMap<String, Vec<u8>>,
    steps: usize,
    bytes: usize,
}

impl Bundle {
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    /// The files below a folder.
    pub fn below(&self, folder: &str) -> impl Iterator<Item = (&str, &[u8])> {
        let prefix = child(folder, "");
        let files = self.files.iter();
        files.filter_map(move |(path, bytes)| Some((path.strip_prefix(&prefix)?, &bytes[..])))
    }

    pub fn add(&mut self, path: String, bytes: Vec<u8>) -> Result<(), Diagnostic> {
        let mut parts = Path::new(&path).components();
        if !parts.all(|part| matches!(part, Component::Normal(_))) {
            return Err(leads_outside(&path));
        }
        self.bytes += bytes.len();
        self.count_step(&path, 0)?;
        self.files.insert(path, bytes);
        Ok(())
    }

    /// Call it for each folder that is entered, with the number of those that have led to it.
    pub fn count_step(&mut self, path: &str, depth: usize) -> Result<(), Diagnostic> {
        self.steps += 1;
        if self.steps <= MAX_STEPS && depth <= MAX_DEPTH && self.bytes <= MAX_BYTES {
            return Ok(());
        }
        let error = Diagnostic::error(format!(
            "`{path}` is past the limit of {MAX_STEPS} files, {MAX_DEPTH} levels or {} MiB",
            MAX_BYTES >> 20
        ));
        Err(error.with_hint("check for links or references that form a circle"))
    }

    /// It is the same wherever the folder lies, and in a checkout with CRLF.
    pub fn digest(&self, folder: &str) -> Digest {
        let from = Path::new("/").join(folder);
        let hashes = self.files.iter().map(|(path, bytes)| {
            let hash = match str::from_utf8(bytes) {
                Ok(text) => Digest::of(text.replace("\r\n", "\n").as_bytes()),
                Err(_) => Digest::of(bytes),
            };
            (paths::relative(&from, &Path::new("/").join(path)), hash)
        });
        let hashes = BTreeMap::from_iter(hashes);
        Digest::of(serde_json::json!(hashes).to_string().as_bytes())
    }

    pub fn write(&self, top: &Path) -> Result<(), Diagnostic> {
        for (path, bytes) in &self.files {
            let path = top.join(path);
            fs::create_dir_all(paths::folder_of(&path))
                .and_then(|()| fs::write(&path, bytes))
                .map_err(|error| Diagnostic::io("write", &path, error))?;
        }
        Ok(())
    }
}

pub(in crate::project::sources) fn child(folder: &str, name: &str) -> String {
    match folder {
        "" => name.to_owned(),
        _ => format!("{folder}/{name}"),
    }
}

pub(in crate::project::sources) fn is_within(path: &str, folder: &str) -> bool {
    Path::new(path).starts_with(folder)
}

/// Where a relative path leads from a folder. `None` if it is absolute, or leaves the top.
pub(super) fn resolve(folder: &str, relative: &str) -> Option<String> {
    if relative.starts_with('/') || relative.contains(['\\', ':', '\0']) {
        return None;
    }
    let mut names = Vec::new();
    for name in folder.split('/').chain(relative.split('/')) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()?),
            name => names.push(name),
        }
    }
    Some(names.join("/"))
}

pub(in crate::project::sources) fn leads_outside(path: &str) -> Diagnostic {
    Diagnostic::error(format!("`{path}` leads outside the source"))
        .with_hint("give what it names a source of its own, or set `render = false` to read the files as they are")
}
