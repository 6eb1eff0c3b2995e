//! Shorthands for a run on one file.

use std::path::Path;

use crdsmith_tests::Outcome;
pub use crdsmith_tests::{Folder, assert_mentions};

pub fn print(content: impl AsRef<[u8]>) -> Outcome {
    Folder::new().with("crd.yaml", content).print(&["crd.yaml"])
}

#[track_caller]
pub fn refusal(content: impl AsRef<[u8]>) -> String {
    Folder::new()
        .with("crd.yaml", content)
        .refusal(&["crd.yaml"])
}

pub fn text_of(path: &Path) -> &str {
    path.to_str().unwrap()
}
