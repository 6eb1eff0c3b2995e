//! Generated files, in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::marker;
use crate::read::walk::COPIES;

/// Generated files by their paths below the output folder, with forward slashes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files(pub(super) BTreeMap<String, File>);

#[derive(Clone, Debug)]
pub(super) struct File {
    pub bytes: Arc<[u8]>,
    /// Set only for hand-written files, because some file systems make every file executable.
    pub is_executable: Option<bool>,
}

impl Files {
    /// Adds a file, with the line that marks it as ours.
    pub fn add(&mut self, path: String, text: &str) {
        let marked = [&marker::line(&path), "\n", text].concat();
        self.insert(path, marked.into_bytes().into());
    }

    /// Adds files to a crate as they are, with the list that marks them as ours.
    pub fn add_copies(&mut self, name: &str, copies: &BTreeMap<String, Arc<[u8]>>) {
        if !copies.is_empty() {
            let list: String = copies.keys().map(|path| format!("{path}\n")).collect();
            self.add(format!("{name}/{COPIES}"), &list);
        }
        for (path, bytes) in copies {
            self.insert(format!("{name}/{path}"), bytes.clone());
        }
    }

    fn insert(&mut self, path: String, bytes: Arc<[u8]>) {
        let is_executable = None;
        self.0.insert(
            path,
            File {
                bytes,
                is_executable,
            },
        );
    }

    pub fn set_executable(&mut self, path: &str, is_executable: bool) {
        if let Some(file) = self.0.get_mut(path) {
            file.is_executable = Some(is_executable);
        }
    }

    pub fn is_executable(&self, path: &str) -> bool {
        self.0.get(path).and_then(|file| file.is_executable) == Some(true)
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The manifest of a crate among them.
    pub fn manifest(&self, name: &str) -> toml::Table {
        let text = &self.0[&format!("{name}/Cargo.toml")].bytes;
        toml::from_slice(text).expect("we printed it as TOML")
    }

    /// The files in a folder, by their paths below it.
    pub fn below(&self, folder: &str) -> BTreeMap<&str, &[u8]> {
        self.iter()
            .filter_map(|(path, text)| Some((path.strip_prefix(folder)?.strip_prefix('/')?, text)))
            .collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0
            .iter()
            .map(|(path, file)| (path.as_str(), &*file.bytes))
    }
}
