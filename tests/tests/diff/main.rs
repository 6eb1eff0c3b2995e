//! `crdsmith diff`, as a user runs it.

mod command;
mod definitions;
mod fields;
mod history;
mod indirect;
mod openapi;
mod overrides;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

/// A change's path, and whether it breaks Rust and the wire.
type Verdicts<'a> = (&'a str, bool, bool);

struct Report(Value);

impl Report {
    /// Also checks that the exit status and the bump agree with the verdicts.
    fn read(output: &Output) -> Self {
        let stderr = String::from_utf8_lossy(&output.stderr);
        let report = Self(serde_json::from_slice(&output.stdout).expect(&stderr));
        let verdicts = report.verdicts();
        let is_breaking = verdicts.iter().any(|(_, rust, wire)| *rust || *wire);
        assert_eq!(output.status.code(), Some(is_breaking.into()));
        assert_eq!(report.bump() == "major", verdicts.iter().any(|one| one.1));
        report
    }

    fn bump(&self) -> &str {
        self.0["bump"].as_str().unwrap()
    }

    fn changes(&self) -> &[Value] {
        self.0["changes"].as_array().unwrap()
    }

    fn verdicts(&self) -> Vec<Verdicts<'_>> {
        let changes = self.changes().iter().map(|change| {
            let [rust, wire] =
                ["breaks_rust", "breaks_wire"].map(|key| change[key].as_bool().unwrap());
            (change["path"].as_str().unwrap(), rust, wire)
        });
        changes.collect()
    }

    #[track_caller]
    fn assert(&self, bump: &str, verdicts: &[Verdicts]) {
        assert_eq!(
            (self.bump(), &self.verdicts()[..]),
            (bump, verdicts),
            "{:#}",
            self.0
        );
    }

    #[track_caller]
    fn assert_breaks_rust(&self, words: &str) {
        let is_it = |one: &Value| {
            one["breaks_rust"] == true && one["change"].as_str().unwrap().contains(words)
        };
        assert!(
            self.changes().iter().any(is_it),
            "no {words:?} in {:#}",
            self.0
        );
    }
}

fn run_on_paths(old: &Path, new: &Path, flags: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crdsmith-under-test"));
    command
        .arg("diff")
        .args([old, new])
        .args(flags)
        .output()
        .unwrap()
}

fn run(old: &Value, new: &Value, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = [("old.json", old), ("new.json", new)].map(|(name, json)| {
        let path = folder.path().join(name);
        fs::write(&path, json.to_string()).unwrap();
        path
    });
    run_on_paths(&old, &new, flags)
}

fn diff(old: &Value, new: &Value, flags: &[&str]) -> Report {
    Report::read(&run(old, new, &[flags, &["--format", "json"]].concat()))
}

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

fn string() -> Value {
    json!({"type": "string"})
}

/// The value, with one key set at a JSON pointer.
fn with(mut json: Value, pointer: &str, value: Value) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    json.pointer_mut(parent).unwrap()[key] = value;
    json
}

fn crd_of(group: &str, kind: &str, root: Value) -> Value {
    let plural = format!("{}s", kind.to_lowercase());
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{group}")},
        "spec": {
            "group": group,
            "names": {"kind": kind, "plural": plural},
            "scope": "Namespaced",
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": root}}],
        },
    })
}

fn widget(spec: Value) -> Value {
    crd_of("example.com", "Widget", object(json!({"spec": spec})))
}

/// A widget whose spec has these properties.
fn widget_with(properties: Value) -> Value {
    widget(object(properties))
}
