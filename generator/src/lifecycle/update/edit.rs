//! Changes versions, refs and licence files in the config's text, and nothing around them.

use std::path::{Path, PathBuf};

use semver::Version;
use toml_edit::{DocumentMut, Item, Value};

use crate::diagnostic::{Diagnostic, Error};
use crate::project::config::Config;
use crate::project::disk::LoadedFile;
use crate::project::lock::PendingWrites;

pub(super) struct ConfigEditor {
    path: PathBuf,
    document: DocumentMut,
    has_byte_order_mark: bool,
    is_changed: bool,
}

impl ConfigEditor {
    pub fn open(file: &LoadedFile) -> Result<Self, Diagnostic> {
        let (path, bytes) = (file.path.clone(), file.bytes.as_deref().unwrap_or_default());
        let document = file.required_text()?.text().parse();
        Ok(Self {
            document: document.map_err(|error| Diagnostic::io("read", &path, error))?,
            has_byte_order_mark: bytes.starts_with("\u{feff}".as_bytes()),
            is_changed: false,
            path,
        })
    }

    /// The config as it now reads.
    pub fn config(&self) -> Result<Config, Error> {
        Config::parse(&LoadedFile::with_text(
            &self.path,
            &self.document.to_string(),
        ))
    }

    /// A version that came from `[package]` stays there for the other crates.
    pub fn set_version(&mut self, name: &str, version: &Version) {
        set(
            &mut self.document["crates"][name]["version"],
            &version.to_string(),
        );
        self.is_changed = true;
    }

    /// If a crate in `staying` inherits the same sources from `[package]`, this crate gets a copy.
    pub fn set_ref(&mut self, name: &str, position: usize, reference: &str, staying: &[&str]) {
        if self.inherits_sources(name) && staying.iter().any(|other| self.inherits_sources(other)) {
            let mut copy = self.document["package"]["sources"].clone();
            copy.make_value();
            // A comment after the list would swallow the end of an inline table.
            if let Some(list) = copy.as_value_mut() {
                list.decor_mut().clear();
            }
            self.document["crates"][name]["sources"] = copy;
        }
        let table = if self.inherits_sources(name) {
            &mut self.document["package"]
        } else {
            &mut self.document["crates"][name]
        };
        set(&mut table["sources"][position]["ref"], reference);
        self.is_changed = true;
    }

    /// Adds a path to the crate's `license-files`, or removes it. A list in `[package]` stays as it is.
    pub fn list_license_file(&mut self, name: &str, path: &str, is_listed: bool) {
        const KEY: &str = "license-files";
        let own = self.document["crates"][name].get(KEY);
        let inherited = || {
            let mut list = self.document.get("package")?.get(KEY)?.as_array()?.clone();
            list.decor_mut().clear();
            Some(list)
        };
        let list = own.and_then(Item::as_array).cloned().or_else(inherited);
        let mut list = list.unwrap_or_default();
        list.retain(|other| other.as_str().map(Path::new) != Some(Path::new(path)));
        if is_listed {
            list.push(path);
        }
        self.document["crates"][name][KEY] = Item::Value(list.into());
        self.is_changed = true;
    }

    fn inherits_sources(&self, name: &str) -> bool {
        self.document["crates"][name].get("sources").is_none()
    }

    pub fn save(self, pending: &mut PendingWrites) {
        if !self.is_changed {
            return;
        }
        let mut text = self.document.to_string();
        if self.has_byte_order_mark {
            text.insert(0, '\u{feff}');
        }
        pending.set(self.path, text);
    }
}

fn set(item: &mut Item, text: &str) {
    let mut value = Value::from(text);
    if let Some(old) = item.as_value() {
        value.decor_mut().clone_from(old.decor());
    }
    *item = Item::Value(value);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inherited_sources_move_for_the_chosen_crates_in_any_style_of_toml() {
        let sources = [
            "[package]\nsources = [ # Upstream.\n  { git = 'r', ref = 'v1' },\n] # All.\n",
            "[[package.sources]] # Upstream.\n# Its address.\ngit = 'r'\nref = 'v1' # Moved.\n",
        ];
        let crates = [
            "[crates.a]\n[crates.b]\n",
            "[crates]\na = {}\nb = {}\n",
            "[crates]\na.layout = 'shared'\nb.layout = 'shared'\n",
        ];
        for text in sources
            .iter()
            .flat_map(|head| crates.map(|tail| [head, tail].concat()))
        {
            for (staying, expected) in [(&["b"][..], ["v2", "v1"]), (&[], ["v2", "v2"])] {
                let mut editor =
                    ConfigEditor::open(&LoadedFile::with_text("absent/a.toml".as_ref(), &text))
                        .unwrap();
                editor.set_ref("a", 0, "v2", staying);
                let crates = editor.config().expect(&text).crates;
                let refs = crates
                    .iter()
                    .flat_map(|package| package.sources[0].entry.reference.as_deref());
                assert_eq!(Vec::from_iter(refs), expected, "{text}");
            }
        }
    }
}
