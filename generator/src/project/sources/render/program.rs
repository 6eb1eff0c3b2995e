//! Runs helm and kustomize apart from the user's cluster, plugins and secrets.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, io};

use tempfile::TempDir;

use crate::diagnostic::{Diagnostic, printable};
use crate::project::sources::process;

/// What a program, or a version manager's stand-in for it, needs in order to start.
const INHERITED: [&str; 7] = [
    "HOME",
    "PATH",
    "PATHEXT",
    "SYSTEMROOT",
    "TEMP",
    "TMPDIR",
    "USERPROFILE",
];

pub(super) const READ_AS_THEY_ARE: &str =
    "set `render = false` in the source to read its files as they are";

/// A temporary folder, which stands in for every folder of the tools' own.
pub(super) struct Sandbox(TempDir);

/// Why a program gave no output.
pub(super) enum Fault {
    NotInstalled,
    /// With what it said.
    Failed(String),
}

impl Sandbox {
    pub fn new() -> Result<Self, Diagnostic> {
        process::scratch().map(Self)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf, Diagnostic> {
        let path = self.path(name);
        fs::write(&path, text).map_err(|error| Diagnostic::io("write", &path, error))?;
        Ok(path)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(self.0.path());
        command.envs(inherited(&INHERITED));
        for name in [
            "HELM_CACHE_HOME",
            "HELM_DATA_HOME",
            "HELM_PLUGINS",
            "HELM_REPOSITORY_CONFIG",
            "KUBECONFIG",
            "KUSTOMIZE_PLUGIN_HOME",
        ] {
            command.env(name, self.path(name));
        }
        // kustomize would clone a remote base with git, and kubectl takes default flags from a kuberc.
        command
            .env("GIT_ALLOW_PROTOCOL", "none")
            .env("KUBERC", "off");
        // Google Cloud's kubectl asks a server for its version, by default the one at localhost:8080.
        command.env("KUBERNETES_MASTER", "none://none");
        command
    }

    /// Returns the program's standard output.
    pub fn run(&self, command: &mut Command) -> Result<String, Fault> {
        let said = match process::run(command, self.0.path()) {
            Ok(Some(output)) if output.status.success() => {
                return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
            }
            Ok(Some(output)) => String::from_utf8_lossy(&output.stderr).into_owned(),
            Ok(None) => "it is too slow; CRDSMITH_TIMEOUT gives it longer".to_owned(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Err(Fault::NotInstalled);
            }
            Err(error) => error.to_string(),
        };
        let said = said.replace(&self.path("source").join("").display().to_string(), "");
        let words = Vec::from_iter(said.split_whitespace());
        Err(Fault::Failed(printable(&words.join(" "))))
    }
}

/// Those of the variables that are set.
pub(super) fn inherited<'a>(names: &[&'a str]) -> impl Iterator<Item = (&'a str, OsString)> {
    names
        .iter()
        .filter_map(|name| Some((*name, env::var_os(name)?)))
}
