//! Runs the binary on files in a scratch folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_crdsmith-under-test");

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.command(arguments).output().unwrap().into()
    }

    pub fn print(&self, paths: &[&str]) -> Outcome {
        self.run(&[&["print"], paths].concat())
    }

    pub fn print_from_standard_input(&self, name: &str) -> Outcome {
        let mut command = self.command(&["print", "-"]);
        command.stdin(File::open(self.path(name)).unwrap());
        command.output().unwrap().into()
    }

    /// Generates the crate `out/sample`.
    pub fn generate(&self, paths: &[&str]) -> Outcome {
        self.run(&[&["generate", "--out", "out", "--name", "sample"], paths].concat())
    }

    /// The diagnostics of a `generate` that must fail and write nothing.
    #[track_caller]
    pub fn refusal(&self, paths: &[&str]) -> String {
        let outcome = self.generate(paths);
        assert_eq!(outcome.status, Some(2), "{:.2000}", outcome.stderr);
        assert_eq!(outcome.stdout, "");
        assert!(!self.path("out").exists(), "a failed run wrote files");
        outcome.stderr
    }

    /// On Linux, every run has 2 GiB of address space.
    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        if cfg!(target_os = "linux") {
            command = Command::new("sh");
            command.args(["-c", r#"ulimit -v 2097152 && exec "$0" "$@""#, BINARY]);
        }
        command.args(arguments).current_dir(self.0.path());
        command
    }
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
    /// The output of a run that must succeed.
    #[track_caller]
    pub fn code(&self) -> &str {
        assert_eq!(self.status, Some(0), "{:.2000}", self.stderr);
        &self.stdout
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

#[track_caller]
pub fn assert_mentions(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no `{phrase}` in:\n{text:.3000}");
    }
}
