//! A user's folder with a config, and the programs that they run in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crdsmith_tests::corpus::workspace_root;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use walkdir::WalkDir;

pub const CONFIG: &str = "crdsmith.toml";
pub const LOCK: &str = "crdsmith.lock";

pub struct Project {
    scratch: TempDir,
    pub variables: Vec<(&'static str, String)>,
}

impl Project {
    pub fn empty() -> Self {
        let scratch = TempDir::new().unwrap();
        fs::create_dir(scratch.path().join("project")).unwrap();
        let variables = Vec::new();
        Self { scratch, variables }
    }

    /// One crate, `widgets` 0.1.0, with this source and no helpers.
    pub fn with_source(source: &str) -> Self {
        let project = Self::empty();
        let table = "[crates.widgets]\nversion = \"0.1.0\"\nhelpers = []";
        project.write(CONFIG, format!("{table}\nsources = [{source}]\n"));
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.scratch.path().join("project").join(path)
    }

    pub fn cache(&self) -> PathBuf {
        self.scratch.path().join("cache")
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        let file = self.path(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} has no `{from}`:\n{text}");
        self.write(path, text.replacen(from, to, 1));
    }

    pub fn toml(&self, path: &str) -> toml::Table {
        self.read(path).parse().unwrap()
    }

    /// The version in a generated manifest.
    pub fn version(&self, name: &str) -> String {
        let manifest = self.toml(&format!("generated/{name}/Cargo.toml"));
        manifest["package"]["version"].as_str().unwrap().to_owned()
    }

    /// Every file and folder, to show that nothing has changed.
    pub fn tree(&self) -> BTreeMap<PathBuf, Option<String>> {
        let walk = WalkDir::new(self.path("")).into_iter().map(Result::unwrap);
        let hash = |path: &Path| fs::read(path).ok().map(sha256);
        walk.map(|one| (one.path().to_owned(), hash(one.path())))
            .collect()
    }

    /// Leaves what a fresh clone on another machine would have.
    pub fn forget_output_and_cache(&self) {
        let _ = fs::remove_dir_all(self.path("generated"));
        let _ = fs::remove_dir_all(self.cache());
    }

    /// The arguments are split at spaces.
    pub fn crdsmith(&self, arguments: &str) -> Outcome {
        assert!(
            !arguments.starts_with("publish") || arguments.contains("--registry loopback"),
            "a test publishes to its own registry alone"
        );
        self.run(env!("CARGO_BIN_EXE_crdsmith-under-test"), "", arguments)
    }

    pub fn cargo(&self, folder: &str, arguments: &str) -> Outcome {
        self.run(env!("CARGO"), folder, arguments)
    }

    #[track_caller]
    pub fn git(&self, arguments: &str) -> String {
        let identity = "-c user.name=test -c user.email=test@example.com";
        let unsigned = "-c commit.gpgsign=false -c tag.gpgsign=false";
        let outcome = self.run("git", "", &format!("{identity} {unsigned} {arguments}"));
        outcome.exits(0).stdout.trim().to_owned()
    }

    pub fn run(&self, program: impl AsRef<Path>, folder: &str, arguments: &str) -> Outcome {
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments.split_whitespace())
            .current_dir(self.path(folder))
            .env("CRDSMITH_CACHE_DIR", self.cache())
            .env("CARGO_TARGET_DIR", workspace_root().join("target/nested"))
            .env("NO_PROXY", "127.0.0.1")
            .env("no_proxy", "127.0.0.1")
            .env_remove("K8S_OPENAPI_ENABLED_VERSION")
            .envs(self.variables.iter().cloned());
        let output = command.output().unwrap();
        Outcome {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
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

#[must_use]
pub struct Outcome {
    code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert!(said.contains(text), "no `{text}` in:\n{said}");
        self
    }
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

pub fn crd(group: &str, kind: &str, versions: &[&str], spec: &Value) -> String {
    let plural = format!("{}s", kind.to_lowercase());
    let version = |(position, name)| {
        json!({
            "name": name, "served": true, "storage": position == 0,
            "schema": {"openAPIV3Schema": {"type": "object", "properties": {
                "spec": {"type": "object", "properties": spec},
            }}},
        })
    };
    let crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{group}")},
        "spec": {
            "group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural},
            "versions": versions.iter().enumerate().map(version).collect::<Vec<_>>(),
        },
    });
    format!("{crd:#}\n")
}

/// A CRD whose spec has these fields, all strings.
pub fn widget(fields: &[&str]) -> String {
    let fields = fields.iter().map(|name| (*name, json!({"type": "string"})));
    crd("example.com", "Widget", &["v1"], &fields.collect())
}
