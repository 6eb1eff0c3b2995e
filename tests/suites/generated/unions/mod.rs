//! Which unions are found, as `--verbose` lists them.

mod declared;
mod proved;
mod seeded;

use crdsmith_tests::crds::{object, string, widget};
use crdsmith_tests::{Folder, Outcome};
use serde_json::{Value, json};

/// An object with these string fields, and these keywords.
fn strings(names: &[impl AsRef<str>], keywords: Value) -> Value {
    let mut schema = object(names.iter().map(|name| (name.as_ref(), string())).collect());
    for (keyword, value) in keywords.as_object().unwrap() {
        match keyword.strip_prefix('.') {
            Some(field) => schema["properties"][field] = value.clone(),
            None => schema[keyword] = value.clone(),
        }
    }
    schema
}

fn rules(sources: &[impl AsRef<str>]) -> Value {
    let rules = sources
        .iter()
        .map(|source| json!({"rule": source.as_ref()}));
    json!({"x-kubernetes-validations": Value::from_iter(rules)})
}

fn print(spec: Value) -> Outcome {
    let folder = Folder::new().with("crd.json", widget(spec).to_string());
    folder.crdsmith("print crd.json --verbose")
}

/// What is said of each union of a type, without the quotes.
fn listed(outcome: &Outcome, type_name: &str) -> Vec<String> {
    let start = format!("::{type_name}` has a union: ");
    let lines = outcome.exits(0).stderr.lines();
    Vec::from_iter(lines.filter_map(|line| Some(line.split_once(&start)?.1.replace('`', ""))))
}
