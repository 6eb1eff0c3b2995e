//! Shorthands for a run on one file.

use std::path::Path;

use crdsmith_tests::Outcome;
pub use crdsmith_tests::{Folder, assert_mentions};
use serde_json::{Value, json};

pub fn print(content: impl AsRef<[u8]>) -> Outcome {
    Folder::new().with("crd.yaml", content).print(&["crd.yaml"])
}

#[track_caller]
pub fn refusal(content: impl AsRef<[u8]>) -> String {
    Folder::new()
        .with("crd.yaml", content)
        .refusal(&["crd.yaml"])
}

/// Judges a Widget with this spec.
pub fn validate(schemas: &Value, spec: Value) -> Outcome {
    let widget = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a"}, "spec": spec});
    Folder::new()
        .with("api.json", schemas.to_string())
        .with("widget.json", widget.to_string())
        .crdsmith("validate --schema api.json widget.json")
}

pub fn text_of(path: &Path) -> &str {
    path.to_str().unwrap()
}
