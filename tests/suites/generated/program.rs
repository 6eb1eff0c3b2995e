//! A debug build of a program on a generated crate, which reads documents and writes them back.

use std::env;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use crdsmith::{Config, Layout, Options};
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
                .map_or(built_in_types, |it| it == "true"),
        }
    }
}

impl Program {
    pub fn build(name: &str, crd_files: &[PathBuf], settings: Settings) -> Self {
        let Settings {
            layout,
            built_in_types,
        } = settings;
        let variant = if built_in_types { "-built-in" } else { "" };
        let name = format!("{name}-{layout:?}{variant}").to_lowercase();
        let folder = lasting_folder(&name);
        fs::create_dir_all(folder.join("src")).unwrap();
        // Several tests may want the same program.
        let lock = File::create(folder.join("lock")).unwrap();
        lock.lock().unwrap();

        let options = Options::default()
            .layout(layout)
            .built_in_types(built_in_types)
            .compact(env::var_os("CRDSMITH_COMPACT").is_some_and(|it| it == "true"))
            .helpers([]);
        let config = Config::for_crate(&name, crd_files, folder.join("out"), options).unwrap();
        config.generate().unwrap().write().unwrap();
        let main = workspace_root().join("tests/programs/round_trip.rs");
        let manifest = format!(
            "[package]\nname = \"round-trip-{name}\"\nedition = \"2024\"\n[workspace]\n\
             [[bin]]\nname = \"round-trip-{name}\"\npath = {main:?}\n\
             [dependencies]\nserde_json = \"1\"\ntypes = {{ package = \"{name}\", path = \"out/{name}\" }}\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        cargo(&folder, &["build", "--config", "out/.cargo/config.toml"]);
        Self(nested_target().join(format!("debug/round-trip-{name}")))
    }

    /// Each document as it was written back, or the error of reading it.
    pub fn round_trip(&self, documents: &[Value]) -> Vec<Result<Value, String>> {
        let input = tempfile::NamedTempFile::new().unwrap();
        fs::write(
            &input,
            documents
                .iter()
                .map(|one| format!("{one}\n"))
                .collect::<String>(),
        )
        .unwrap();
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
        assert_eq!(answers.len(), documents.len());
        answers
    }
}
