//! Changes versions and refs in the config's text, and nothing around them.

use std::fs;
use std::path::PathBuf;

use semver::Version;
use toml_edit::{DocumentMut, Item, Value};

use crate::diagnostic::{Diagnostic, Error};
use crate::project::config::Config;
use crate::project::lock::Records;
use crate::read::input::Input;

pub(super) struct Editor {
    path: PathBuf,
    document: DocumentMut,
    has_byte_order_mark: bool,
    has_crlf: bool,
    is_changed: bool,
}

impl Editor {
    pub fn open(config: &Config) -> Result<Self, Diagnostic> {
        let path = config.file.clone().unwrap_or_default();
        let bytes = fs::read(&path).map_err(|error| Diagnostic::io("read", &path, error))?;
        let file = Input::read(path.display().to_string(), &bytes[..], true)?.file;
        let text = file.text();
        let document = text.replace("\r\n", "\n").parse();
        Ok(Self {
            document: document.map_err(|error| Diagnostic::io("read", &path, error))?,
            has_byte_order_mark: bytes.starts_with("\u{feff}".as_bytes()),
            has_crlf: text.contains("\r\n"),
            is_changed: false,
            path,
        })
    }

    /// The config as it now reads.
    pub fn config(&self) -> Result<Config, Error> {
        Config::parse(&self.path, self.document.to_string().as_bytes())
    }

    /// A version that came from `[package]` stays there for the other crates.
    pub fn set_version(&mut self, name: &str, version: &Version) {
        set(
            &mut self.document["crates"][name]["version"],
            &version.to_string(),
        );
        self.is_changed = true;
    }

    pub fn set_ref(&mut self, name: &str, position: usize, reference: &str) {
        let has_own_sources = self.document["crates"][name].get("sources").is_some();
        let table = if has_own_sources {
            &mut self.document["crates"][name]
        } else {
            &mut self.document["package"]
        };
        set(&mut table["sources"][position]["ref"], reference);
        self.is_changed = true;
    }

    pub fn save(self, records: &mut Records) {
        if !self.is_changed {
            return;
        }
        let mut text = self.document.to_string();
        if self.has_crlf {
            text = text.replace('\n', "\r\n");
        }
        if self.has_byte_order_mark {
            text.insert(0, '\u{feff}');
        }
        records.set(self.path, text);
    }
}

fn set(item: &mut Item, text: &str) {
    let mut value = Value::from(text);
    if let Some(old) = item.as_value() {
        value.decor_mut().clone_from(old.decor());
    }
    *item = Item::Value(value);
}
