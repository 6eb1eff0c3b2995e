//! A user's folder with a config.

use std::fs;
use std::ops::{Deref, DerefMut};

use crdsmith_tests::Folder;
use crdsmith_tests::crds::{crd_in_versions, object, string};
pub use crdsmith_tests::sha256;
use serde_json::{Value, json};

pub const CONFIG: &str = "crdsmith.toml";
pub const LOCK: &str = "crdsmith.lock";

pub struct Project(Folder);

impl Deref for Project {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.0
    }
}

impl DerefMut for Project {
    fn deref_mut(&mut self) -> &mut Folder {
        &mut self.0
    }
}

impl Project {
    pub fn empty() -> Self {
        Self(Folder::new())
    }

    /// One crate, `widgets` 0.1.0, with this source and no helpers.
    pub fn with_source(source: &str) -> Self {
        let project = Self::empty();
        let table = "[crates.widgets]\nversion = \"0.1.0\"\nhelpers = []";
        project.write(CONFIG, format!("{table}\nsources = [{source}]\n"));
        project
    }

    /// The version in a generated manifest.
    pub fn version(&self, name: &str) -> String {
        let manifest = self.toml(&format!("generated/{name}/Cargo.toml"));
        manifest["package"]["version"].as_str().unwrap().to_owned()
    }

    /// Leaves what a fresh clone on another machine would have.
    pub fn forget_output_and_cache(&self) {
        let _ = fs::remove_dir_all(self.path("generated"));
        let _ = fs::remove_dir_all(self.cache());
    }

    /// Writes a program that prints one expression, in which `kind` is the module of a Widget.
    pub fn write_program(&self, name: &str, dependency: &str, expression: &str) {
        let package = format!("[package]\nname = \"{name}\"\nedition = \"2024\"");
        let manifest = format!("{package}\n[dependencies]\nbindings = {{ {dependency} }}\n");
        self.write(&format!("{name}/Cargo.toml"), manifest);
        let import = "use bindings::example_com::v1::widget as kind;";
        let main = format!("{import}\nfn main() {{ print!(\"{{:?}}\", {expression}); }}\n");
        self.write(&format!("{name}/src/main.rs"), main);
        let version = "[env]\nK8S_OPENAPI_ENABLED_VERSION = \"1.34\"\n";
        self.write(&format!("{name}/.cargo/config.toml"), version);
    }
}

/// The text of a CRD whose spec has these properties.
pub fn crd(group: &str, kind: &str, versions: &[&str], spec: &Value) -> String {
    let root = object(json!({"spec": object(spec.clone())}));
    format!("{:#}\n", crd_in_versions(group, kind, versions, root))
}

/// A CRD whose spec has these fields, all strings.
pub fn widget(fields: &[&str]) -> String {
    let fields = fields.iter().map(|name| (*name, string()));
    crd("example.com", "Widget", &["v1"], &fields.collect())
}
