//! Brings the output folder up to date, and touches nothing in it that is not ours.

mod marker;
mod plan;
mod surroundings;
mod write;

use std::collections::BTreeMap;

pub(crate) use plan::{Plan, owned_crates};

/// Generated files by their paths below the output folder, with forward slashes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files(BTreeMap<String, String>);

impl Files {
    /// Adds a file, with the line that marks it as ours.
    pub fn add(&mut self, path: String, text: &str) {
        let marked = [&marker::line(&path), "\n", text].concat();
        self.0.insert(path, marked);
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(path, text)| (path.as_str(), text.as_str()))
    }

    /// Records in a crate's manifest which config it belongs to, so that it can go with its entry.
    pub fn claim_for(&mut self, package: &str, config: &str) {
        if let Some(text) = self.0.get_mut(&format!("{package}/Cargo.toml")) {
            let second_line = text.find('\n').map_or(0, |end| end + 1);
            text.insert_str(second_line, &format!("{}\n", config_line(config)));
        }
    }
}

fn config_line(config: &str) -> String {
    format!("# Its settings are in {config:?}.")
}
