//! Tests of whole generated crates: their files, and what Cargo makes of them.

mod architecture;
mod built_in_types;
mod cargo;
mod command;
mod fidelity;
mod front_page;
mod golden;
mod old_rust;
mod output;
mod overrides;
mod program;
mod released;
mod unions;
mod writes;

use std::path::{Path, PathBuf};

use crdsmith_tests::cargo;
use crdsmith_tests::corpus::workspace_root;

fn case(name: &str) -> String {
    let file = workspace_root()
        .join("tests/cases")
        .join(name)
        .join("crd.yaml");
    file.to_str().unwrap().to_owned()
}

/// It outlives the test, so that the next run builds only what changed.
fn lasting_folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}
