//! `crdsmith import`, against a real API server and against servers that misbehave.

mod faulty;
mod real;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A folder that holds a kubeconfig, and the output in `out`.
struct Workplace(TempDir);

impl Workplace {
    fn new(kubeconfig: &Value) -> Self {
        let this = Self(tempfile::tempdir().unwrap());
        fs::write(this.path("kubeconfig"), kubeconfig.to_string()).unwrap();
        this
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// With no environment, no proxy and no other kubeconfig can take a request off loopback.
    fn command(&self, program: impl Into<PathBuf>) -> Command {
        let mut command = Command::new(program.into());
        command
            .env_clear()
            .env("HOME", self.0.path())
            .current_dir(&self.0);
        command
    }

    fn crdsmith(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_crdsmith-under-test"))
    }

    fn import(&self, arguments: &[&str]) -> Output {
        let flags = ["import", "--kubeconfig", "kubeconfig", "--out", "out"];
        self.crdsmith()
            .args(flags)
            .args(arguments)
            .output()
            .unwrap()
    }

    /// The names of the files in `out` after an import that succeeds.
    #[track_caller]
    fn saved(&self, arguments: &[&str]) -> Vec<String> {
        let output = self.import(arguments);
        assert!(output.status.success(), "{output:?}");
        let entries = fs::read_dir(self.path("out")).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Checks that an import fails with these words and writes nothing, and gives its message.
    #[track_caller]
    fn assert_refused(&self, arguments: &[&str], words: &str) -> String {
        let output = self.import(arguments);
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(
            stderr.contains(words) && stderr.contains("help: "),
            "{stderr}"
        );
        assert_eq!(output.status.code(), Some(2));
        assert_eq!(fs::read_dir(&self.0).unwrap().count(), 1);
        stderr
    }
}
