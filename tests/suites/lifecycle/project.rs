//! A user's folder with a config.

use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::Path;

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

    /// Leaves only git and these programs on the PATH.
    #[cfg(unix)]
    pub fn set_programs(&mut self, programs: &[&Path]) {
        let folder = self.cache().with_file_name("bin");
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).unwrap();
        let path = std::env::var_os("PATH").unwrap();
        let mut gits = std::env::split_paths(&path).map(|folder| folder.join("git"));
        let git = gits.find(|git| git.is_file()).unwrap();
        for program in programs.iter().chain([&&*git]) {
            std::os::unix::fs::symlink(program, folder.join(program.file_name().unwrap())).unwrap();
        }
        self.variables.push(("PATH", folder.display().to_string()));
    }

    /// Commits all files under a tag, in a repository that is made if need be. Returns its address.
    pub fn release(&self, tag: &str) -> toml::Value {
        for arguments in [
            "init",
            "add --all",
            "commit --allow-empty --message=release",
        ] {
            self.git(arguments);
        }
        self.git(&format!("tag {tag}"));
        self.path("").display().to_string().into()
    }

    /// Whether a file in this folder, or below it, has the text.
    pub fn mentions(&self, folder: &str, text: &str) -> bool {
        let has_text =
            |path: &Path| fs::read_to_string(path).is_ok_and(|found| found.contains(text));
        let files = self.files(has_text);
        files
            .iter()
            .any(|(path, has_text)| *has_text && path.starts_with(folder))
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
