//! Reads files and tags from a repository through the `git` program, with the user's credentials.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

use super::digest::Commit;
use super::pin::Remote;
use super::process;
use super::retry::{Failure, response_timeout, with_retries};
use crate::diagnostic::{Diagnostic, without_secrets};
use crate::read::input::Input;

/// A git hook sets these for the user's own repository.
const INHERITED: [&str; 7] = [
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_INDEX_FILE",
    "GIT_NAMESPACE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_WORK_TREE",
];

/// What git says when the fault lies with the network.
const TRANSIENT: [&str; 8] = [
    "Connection",
    "Could not resolve",
    "Failed to connect",
    "RPC failed",
    "early EOF",
    "error: 429",
    "error: 5",
    "too slow",
];

/// What git says when the server wants other credentials.
const DENIED: [&str; 4] = [
    "Authentication failed",
    "could not read Password",
    "could not read Username",
    "error: 403",
];

/// A bare repository in a temporary folder. Nothing is checked out, so no hook or filter runs.
pub(crate) struct Repository<'a> {
    address: &'a str,
    /// A relative address is found from here.
    folder: &'a Path,
    scratch: TempDir,
}

impl<'a> Repository<'a> {
    pub fn new(address: &'a str, folder: &'a Path) -> Result<Self, Failure> {
        let scratch = process::scratch()?;
        let repository = Self {
            address,
            folder,
            scratch,
        };
        repository.init("sha1")?;
        Ok(repository)
    }

    fn init(&self, hash: &str) -> Result<(), Failure> {
        let _ = fs::remove_dir_all(self.scratch.path().join("git"));
        let format = format!("--object-format={hash}");
        self.git(&["init", "--quiet", "--bare", "--template=", &format])?;
        Ok(())
    }

    /// Fetches a tag, a branch or a commit.
    pub(super) fn fetch(&self, wanted: &str) -> Result<Commit, Failure> {
        match self.fetch_with_same_hash(wanted) {
            // Only `git clone` takes on the hash function of the remote.
            Err(Failure::Other(error)) if error.message().contains("mismatched algorithms") => {
                self.init("sha256")?;
                self.fetch_with_same_hash(wanted)
            }
            outcome => outcome,
        }
    }

    fn fetch_with_same_hash(&self, wanted: &str) -> Result<Commit, Failure> {
        let shallow = ["fetch", "--quiet", "--no-tags", "--depth=1", "--"];
        let name = match self.git(&[&shallow[..], &[self.address, wanted]].concat()) {
            Ok(_) => "FETCH_HEAD",
            Err(transient @ Failure::Transient(_)) => return Err(transient),
            // Not every server gives out a shallow history, or a commit by its id.
            Err(_) => {
                let all = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
                self.git(&[&["fetch", "--quiet", "--", self.address], &all[..]].concat())?;
                wanted
            }
        };
        let name = format!("{name}^{{commit}}");
        let id = self.git(&["rev-parse", "--verify", "--end-of-options", &name]);
        let id = id.map(|id| String::from_utf8_lossy(&id).trim().to_owned());
        id.ok().and_then(|id| id.try_into().ok()).ok_or_else(|| {
            let error = Diagnostic::error(format!("{} has no ref `{wanted}`", self.shown()));
            Failure::Gone(error.with_hint("`git ls-remote` lists its tags and branches"))
        })
    }

    /// A record for each file, link and submodule, ended by a zero byte.
    pub(super) fn tree(&self, commit: &Commit) -> Result<String, Failure> {
        let records = self.git(&["ls-tree", "-r", "-z", commit.as_str()])?;
        Ok(String::from_utf8_lossy(&records).into_owned())
    }

    pub(super) fn blob(&self, id: &str) -> Result<Vec<u8>, Failure> {
        self.git(&["cat-file", "blob", id])
    }

    pub(super) fn read(&self, name: &str, id: &str) -> Result<Input, Failure> {
        let bytes = self.blob(id)?;
        Ok(Input::read(
            format!("{}: {name}", self.shown()),
            &bytes[..],
            false,
        )?)
    }

    /// Each match of an extended regular expression in the files that `globs` name, after its file's path.
    #[cfg(feature = "commands")]
    pub(super) fn grep(
        &self,
        commit: &Commit,
        pattern: &str,
        globs: &[&str],
    ) -> Result<Vec<(String, String)>, Failure> {
        // The flags with `no` overrule the user's config.
        let flags =
            "grep -E -I -o -z --no-color --no-column --no-line-number --no-recurse-submodules -e";
        let rest = [pattern, commit.as_str(), "--"];
        let output = self.run(&[&Vec::from_iter(flags.split(' ')), &rest[..], globs].concat())?;
        // 1 means that nothing matches.
        if !matches!(output.status.code(), Some(0 | 1)) {
            return Err(self.failure(&String::from_utf8_lossy(&output.stderr)));
        }
        let found = |line: &str| {
            let (path, text) = line.split_once(':')?.1.split_once('\0')?;
            Some((path.to_owned(), text.to_owned()))
        };
        Ok(String::from_utf8_lossy(&output.stdout)
            .lines()
            .filter_map(found)
            .collect())
    }

    pub(super) fn tags(&self) -> Result<Vec<String>, Failure> {
        self.refs("tags")
    }

    pub(super) fn branches(&self) -> Result<Vec<String>, Failure> {
        self.refs("heads")
    }

    /// The names in one folder of `refs`.
    fn refs(&self, folder: &str) -> Result<Vec<String>, Failure> {
        let (flag, prefix) = (format!("--{folder}"), format!("\trefs/{folder}/"));
        let list = || self.git(&["ls-remote", &flag, "--refs", "--", self.address]);
        let listing = with_retries(list)?;
        let listing = String::from_utf8_lossy(&listing);
        let name = |line: &str| Some(line.split_once(&prefix)?.1.to_owned());
        Ok(listing.lines().filter_map(name).collect())
    }

    pub(super) fn shown(&self) -> String {
        Remote::without_secrets(self.address)
    }

    fn git(&self, arguments: &[&str]) -> Result<Vec<u8>, Failure> {
        let output = self.run(arguments)?;
        match output.status.success() {
            true => Ok(output.stdout),
            false => Err(self.failure(&String::from_utf8_lossy(&output.stderr))),
        }
    }

    fn run(&self, arguments: &[&str]) -> Result<Output, Failure> {
        let cannot_run = |error| {
            Diagnostic::error(format!("cannot run git: {error}"))
                .with_hint("a `git` source needs git on the PATH")
        };
        let mut git = command();
        git.args(["-c", "protocol.ext.allow=never"])
            .args([
                "-c",
                "maintenance.auto=false",
                "-c",
                "http.lowSpeedLimit=1",
                "-c",
            ])
            .arg(format!(
                "http.lowSpeedTime={}",
                response_timeout().as_secs()
            ))
            .args(arguments)
            .current_dir(self.folder)
            .env("GIT_DIR", self.scratch.path().join("git"))
            .env("GIT_TERMINAL_PROMPT", "0")
            .env("LC_ALL", "C");
        let output = process::run(&mut git, self.scratch.path()).map_err(cannot_run)?;
        output.ok_or_else(|| self.failure("git is too slow; CRDSMITH_TIMEOUT gives it longer"))
    }

    fn failure(&self, stderr: &str) -> Failure {
        // git also quotes parts of the address, such as the user whose password it lacks.
        let stderr = without_secrets(&stderr.trim().replace(self.address, &self.shown()));
        let error = Diagnostic::error(format!("cannot fetch {}: {stderr}", self.shown()));
        if TRANSIENT.iter().any(|sign| stderr.contains(sign)) {
            Failure::Transient(error)
        } else if DENIED.iter().any(|sign| stderr.contains(sign)) {
            Failure::Denied(error)
        } else {
            Failure::Other(error)
        }
    }
}

/// The files below a folder that its repository tracks, if it is in one.
pub(crate) fn tracked_files(folder: &Path) -> Vec<PathBuf> {
    let listing = command()
        .args(["ls-files", "-z"])
        .current_dir(folder)
        .output();
    let listing = listing.map(|output| output.stdout).unwrap_or_default();
    let listing = String::from_utf8_lossy(&listing);
    listing.split_terminator('\0').map(PathBuf::from).collect()
}

fn command() -> Command {
    let mut command = Command::new("git");
    for variable in INHERITED {
        command.env_remove(variable);
    }
    command
}
