//! What a program did, and assertions on it.

use std::process::{Command, Output};

use serde_json::Value;

/// A finished run.
#[derive(Debug)]
#[must_use]
pub struct Outcome {
    /// The exit status, or `None` after a signal.
    pub status: Option<i32>,
    /// What it printed.
    pub stdout: String,
    /// Its diagnostics.
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    /// Runs a command to its end.
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        command.output().expect("the program starts").into()
    }

    /// Checks the exit status.
    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        let Self { stdout, stderr, .. } = self;
        assert_eq!(self.status, Some(status), "{stdout:.3000}{stderr:.8000}");
        self
    }

    /// Checks that either stream has this text.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert_mentions(&format!("{}{}", self.stdout, self.stderr), &[text]);
        self
    }

    /// The output of a `print` that must succeed.
    #[track_caller]
    pub fn code(&self) -> &str {
        &self.exits(0).stdout
    }

    /// The CRDs that the printed code embeds.
    #[track_caller]
    pub fn definitions(&self) -> Vec<Value> {
        let embedded = self.code().lines().filter_map(embedded_json);
        embedded
            .map(|json| serde_json::from_str(json).unwrap())
            .collect()
    }

    /// The printed code, less its comments and embedded CRDs.
    #[track_caller]
    pub fn types(&self) -> Vec<&str> {
        let is_code = |line: &&str| !line.starts_with("//") && embedded_json(line).is_none();
        self.code().lines().map(str::trim).filter(is_code).collect()
    }
}

fn embedded_json(line: &str) -> Option<&str> {
    line.trim()
        .strip_prefix("pub const JSON: &str = r#\"")?
        .strip_suffix("\"#;")
}

/// Checks that the text has each phrase.
#[track_caller]
pub fn assert_mentions(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no `{phrase}` in:\n{text:.8000}");
    }
}
