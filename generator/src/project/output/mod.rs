//! Brings the output folder up to date, and touches nothing in it that is not ours.

mod marker;
mod owner;
mod plan;
mod surroundings;
mod write;

use std::collections::BTreeMap;

pub(crate) use marker::COPIES;
pub(crate) use owner::{Owner, crates_in, rival};
pub(crate) use plan::Plan;

/// Generated files by their paths below the output folder, with forward slashes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    /// Adds a file, with the line that marks it as ours.
    pub fn add(&mut self, path: String, text: &str) {
        let marked = [&marker::line(&path), "\n", text].concat();
        self.0.insert(path, marked.into_bytes());
    }

    /// Adds files to a crate as they are, with the list that marks them as ours.
    pub fn add_copies(&mut self, name: &str, copies: &BTreeMap<String, Vec<u8>>) {
        if !copies.is_empty() {
            let list: String = copies.keys().map(|path| format!("{path}\n")).collect();
            self.add(format!("{name}/{COPIES}"), &list);
        }
        for (path, bytes) in copies {
            self.0.insert(format!("{name}/{path}"), bytes.clone());
        }
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The manifest of a crate among them.
    pub fn manifest(&self, name: &str) -> toml::Table {
        let text = &self.0[&format!("{name}/Cargo.toml")];
        toml::from_slice(text).expect("we printed it as TOML")
    }

    /// The files in a folder, by their paths below it.
    #[cfg(feature = "commands")]
    pub fn below(&self, folder: &str) -> BTreeMap<&str, &[u8]> {
        self.iter()
            .filter_map(|(path, text)| Some((path.strip_prefix(folder)?.strip_prefix('/')?, text)))
            .collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0
            .iter()
            .map(|(path, text)| (path.as_str(), text.as_slice()))
    }
}
