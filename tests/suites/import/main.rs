//! `crdsmith import`, against a real API server and against servers that misbehave.

mod faulty;
mod real;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crdsmith_tests::{Folder, Outcome, assert_mentions};
use serde_json::Value;

/// A folder that holds a kubeconfig, and the output in `out`.
struct Workplace(Folder);

impl Workplace {
    fn new(kubeconfig: &Value) -> Self {
        Self(Folder::new().with("kubeconfig", kubeconfig.to_string()))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path(name)
    }

    /// With no environment, no proxy and no other kubeconfig can take a request off loopback.
    fn isolated(&self, mut command: Command) -> Command {
        command.env_clear().env("HOME", self.path(""));
        command
    }

    fn import(&self, arguments: &[&str]) -> Outcome {
        let command = self
            .0
            .crdsmith_command("import --kubeconfig kubeconfig --out out");
        Outcome::of(self.isolated(command).args(arguments))
    }

    /// The names of the files in `out` after an import that succeeds.
    #[track_caller]
    fn saved(&self, arguments: &[&str]) -> Vec<String> {
        self.import(arguments).exits(0);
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
        let outcome = self.import(arguments);
        assert_mentions(&outcome.exits(2).stderr, &[words, "help: "]);
        assert_eq!(fs::read_dir(self.path("")).unwrap().count(), 1);
        outcome.stderr
    }
}
