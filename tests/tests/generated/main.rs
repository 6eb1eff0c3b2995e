//! Tests of whole generated crates: their files, and what Cargo makes of them.

mod cargo;
mod command;
mod fidelity;
mod golden;
mod output;
mod program;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crdsmith_tests::corpus::workspace_root;

fn crdsmith(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crdsmith-under-test"));
    command
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap()
}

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

/// Runs Cargo with warnings denied, and returns its standard output.
#[track_caller]
fn cargo(folder: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(folder).args(arguments);
    command.env("CARGO_TARGET_DIR", workspace_root().join("target/nested"));
    command.env("CARGO_INCREMENTAL", "0");
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    let printed = String::from_utf8_lossy(&output.stdout);
    let has_warning = errors.lines().any(|line| line.starts_with("warning: `"));
    assert!(
        output.status.success() && !has_warning,
        "cargo {arguments:?}:\n{errors:.8000}\n{printed:.2000}"
    );
    printed.into_owned()
}
