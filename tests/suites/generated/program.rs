//! A debug build of a program on a generated crate, which answers each line of JSON with another.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crdsmith::{Config, Helper, Layout, Options};
use crdsmith_tests::corpus::workspace_root;
use crdsmith_tests::nested_target;
use serde_json::Value;

use crate::{cargo, lasting_folder};

pub struct Program(PathBuf);

#[derive(Clone, Copy)]
pub struct Settings {
    pub layout: Layout,
    pub built_in_types: bool,
}

impl Settings {
    /// These, unless `CRDSMITH_LAYOUT` and `CRDSMITH_BUILT_IN_TYPES` say otherwise.
    pub fn or_chosen(layout: Layout, built_in_types: bool) -> Self {
        let named = |name: String| serde_json::from_value(name.into()).unwrap();
        Self {
            layout: env::var("CRDSMITH_LAYOUT").map_or(layout, named),
            built_in_types: env::var("CRDSMITH_BUILT_IN_TYPES")
                .map_or(built_in_types, |value| value == "true"),
        }
    }
}

impl Program {
    /// `programs/round_trip.rs`.
    pub fn build(name: &str, crd_files: &[PathBuf], settings: Settings) -> Self {
        Self::of("round_trip", &[], name, crd_files, settings)
    }

    /// `programs/edit.rs`.
    pub fn editor(name: &str, crd_files: &[PathBuf], settings: Settings) -> Self {
        Self::of("edit", &[Helper::Apply], name, crd_files, settings)
    }

    fn of(
        program: &str,
        helpers: &[Helper],
        name: &str,
        crd_files: &[PathBuf],
        settings: Settings,
    ) -> Self {
        let Settings {
            layout,
            built_in_types,
        } = settings;
        let variant = if built_in_types { "-built-in" } else { "" };
        let name = format!("{name}-{layout:?}{variant}-{program}").to_lowercase();
        let folder = lasting_folder(&name);
        fs::create_dir_all(&folder).unwrap();
        // Several tests may want the same program.
        let lock = File::create(folder.join("lock")).unwrap();
        lock.lock().unwrap();

        let options = Options::default()
            .layout(layout)
            .built_in_types(built_in_types)
            .compact(env::var_os("CRDSMITH_COMPACT").is_some_and(|value| value == "true"))
            .helpers(helpers.iter().copied());
        let config = Config::for_crate(&name, crd_files, folder.join("out"), options).unwrap();
        config.generate().unwrap().write().unwrap();
        list_kinds(
            &folder.join("out").join(&name).join("README.md"),
            &folder.join("kinds.rs"),
        );
        let main = workspace_root().join(format!("tests/programs/{program}.rs"));
        let features = serde_json::to_string(helpers).unwrap();
        let manifest = format!(
            "[package]\nname = \"run-{name}\"\nedition = \"2024\"\n[workspace]\n\
             [[bin]]\nname = \"run-{name}\"\npath = {main:?}\n\
             [dependencies]\nserde_json = \"1\"\n\
             types = {{ package = \"{name}\", path = \"out/{name}\", features = {features} }}\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        // Several projects declare fields that this version lacks, which the resources must then remember.
        let kubernetes = "env.K8S_OPENAPI_ENABLED_VERSION='1.34'";
        cargo(&folder, &["build", "--config", kubernetes]);
        Self(nested_target().join(format!("debug/run-{name}")))
    }

    /// The answer to each request. A string is an error.
    pub fn ask(&self, requests: &[Value]) -> Vec<Result<Value, String>> {
        let input = tempfile::NamedTempFile::new().unwrap();
        let lines = requests.iter().map(|request| format!("{request}\n"));
        fs::write(&input, String::from_iter(lines)).unwrap();
        let output = Command::new(&self.0)
            .stdin(input.reopen().unwrap())
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let answer = |answer: serde_json::Result<Value>| match answer.unwrap() {
            Value::String(error) => Err(error),
            document => Ok(document),
        };
        let answers: Vec<_> = answers.map(answer).collect();
        assert_eq!(answers.len(), requests.len());
        answers
    }
}

/// Turns the table of a crate's README into a call of the program's macro `kinds!`.
fn list_kinds(readme: &Path, list: &Path) {
    let mut text = "kinds! {\n".to_owned();
    for row in fs::read_to_string(readme).unwrap().lines() {
        let cells = Vec::from_iter(row.split('|').map(|cell| cell.trim().trim_matches('`')));
        if let ["", kind, api_version, path, module, ""] = cells[..]
            && path.contains("::")
        {
            let api_version = api_version.split(' ').next().unwrap();
            let kind = kind.split(['[', ']']).nth(1).unwrap();
            let (version, name) = path.rsplit_once("::").unwrap();
            text += &format!(
                "{api_version:?} {kind:?} types::{path}, types::{version}::{module}::apply::{name};\n"
            );
        }
    }
    text += "}\n";
    // Writing it again would make Cargo build again.
    if fs::read_to_string(list).ok().as_ref() != Some(&text) {
        fs::write(list, text).unwrap();
    }
}
