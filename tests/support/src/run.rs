//! Runs crdsmith, Cargo and git.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::corpus::workspace_root;
use crate::{Folder, Outcome};

/// A program's arguments: a list, or a text that is split at spaces.
pub trait Arguments {
    /// Each argument.
    fn list(&self) -> Vec<&str>;
}

impl Arguments for str {
    fn list(&self) -> Vec<&str> {
        self.split_whitespace().collect()
    }
}

impl Arguments for String {
    fn list(&self) -> Vec<&str> {
        self.as_str().list()
    }
}

impl Arguments for [&str] {
    fn list(&self) -> Vec<&str> {
        self.to_vec()
    }
}

impl Arguments for Vec<&str> {
    fn list(&self) -> Vec<&str> {
        self.clone()
    }
}

impl<const N: usize> Arguments for [&str; N] {
    fn list(&self) -> Vec<&str> {
        self.to_vec()
    }
}

impl Folder {
    /// Runs the `crdsmith` binary here.
    #[track_caller]
    pub fn crdsmith(&self, arguments: &(impl Arguments + ?Sized)) -> Outcome {
        Outcome::of(&mut self.crdsmith_command(arguments))
    }

    /// The command of [`Self::crdsmith`], for a test that gives it input or runs it in the background.
    #[track_caller]
    pub fn crdsmith_command(&self, arguments: &(impl Arguments + ?Sized)) -> Command {
        let arguments = arguments.list();
        assert!(
            arguments.first() != Some(&"publish")
                || arguments.contains(&"--dry-run")
                || arguments.join(" ").contains("--registry loopback"),
            "a test publishes to its own registry alone"
        );
        let mut command = self.command(binary());
        command.args(arguments);
        command
    }

    /// Runs `crdsmith print`, within a limit on memory.
    #[track_caller]
    pub fn print(&self, paths: &[&str]) -> Outcome {
        self.within_memory(&[&["print"], paths].concat())
    }

    /// Generates the crate `out/sample`, within a limit on memory.
    #[track_caller]
    pub fn generate(&self, paths: &[&str]) -> Outcome {
        self.within_memory(&[&["generate", "--out", "out", "--name", "sample"], paths].concat())
    }

    /// The diagnostics of a [`Self::generate`] that must fail and write nothing.
    #[track_caller]
    pub fn refusal(&self, paths: &[&str]) -> String {
        let outcome = self.generate(paths);
        assert_eq!(outcome.exits(2).stdout, "");
        assert!(!self.path("out").exists(), "a failed run wrote files");
        outcome.stderr
    }

    /// On Linux, the run has 2 GiB of address space.
    #[track_caller]
    fn within_memory(&self, arguments: &[&str]) -> Outcome {
        if !cfg!(target_os = "linux") {
            return self.crdsmith(arguments);
        }
        let mut shell = self.command("sh");
        shell.args(["-c", r#"ulimit -v 2097152 && exec "$0" "$@""#]);
        Outcome::of(shell.arg(binary()).args(arguments))
    }

    /// Runs Cargo in a folder below this one.
    #[track_caller]
    pub fn cargo(&self, folder: &str, arguments: &(impl Arguments + ?Sized)) -> Outcome {
        self.run(env!("CARGO"), folder, arguments)
    }

    /// What git prints. It must succeed.
    #[track_caller]
    pub fn git(&self, arguments: &str) -> String {
        let identity = "-c user.name=test -c user.email=test@example.com";
        let unsigned = "-c commit.gpgsign=false -c tag.gpgsign=false";
        let outcome = self.run("git", "", &format!("{identity} {unsigned} {arguments}"));
        outcome.exits(0).stdout.trim().to_owned()
    }

    /// Runs any program in a folder below this one.
    #[track_caller]
    pub fn run(
        &self,
        program: impl AsRef<OsStr>,
        folder: &str,
        arguments: &(impl Arguments + ?Sized),
    ) -> Outcome {
        let mut command = self.command(program);
        Outcome::of(
            command
                .args(arguments.list())
                .current_dir(self.path(folder)),
        )
    }

    /// A command that runs here, and sees neither the user's cache nor their kubeconfig.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("CRDSMITH_CACHE_DIR", self.cache())
            .env("KUBECONFIG", self.path("kubeconfig"))
            .envs(nested_build_variables())
            .env("NO_PROXY", "127.0.0.1")
            .env("no_proxy", "127.0.0.1")
            .env_remove("K8S_OPENAPI_ENABLED_VERSION")
            .envs(self.variables.iter().cloned());
        command
    }
}

/// The suites are test targets of the package `crdsmith`, so Cargo has just built its binary.
fn binary() -> PathBuf {
    let path = env::var_os("CARGO_BIN_EXE_crdsmith");
    path.expect("Cargo runs this test, as one of the package `crdsmith`")
        .into()
}

/// The target folder of every build that a test starts.
pub fn nested_target() -> PathBuf {
    workspace_root().join("target/nested")
}

/// Nothing debugs these builds or builds them again, and both abilities cost time.
fn nested_build_variables() -> [(&'static str, OsString); 3] {
    [
        ("CARGO_TARGET_DIR", nested_target().into()),
        ("CARGO_INCREMENTAL", "0".into()),
        ("CARGO_PROFILE_DEV_DEBUG", "false".into()),
    ]
}

/// Runs Cargo in any folder, and returns its standard output. It must succeed with no warning from rustc.
#[track_caller]
pub fn cargo(folder: &Path, arguments: &(impl Arguments + ?Sized)) -> String {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(folder).args(arguments.list());
    let outcome = Outcome::of(command.envs(nested_build_variables()));
    let errors = &outcome.exits(0).stderr;
    let has_warning = errors.lines().any(|line| line.starts_with("warning: `"));
    assert!(!has_warning, "{command:?}:\n{errors:.8000}");
    outcome.stdout
}
