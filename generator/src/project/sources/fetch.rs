//! Gets a remote source's files from the cache or the network, and holds them to their pins.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Digest, Pin, Remote, Source, cache, git};
use crate::diagnostic::Diagnostic;
use crate::read::input::Input;

#[derive(Debug)]
pub(crate) enum Failure {
    /// Upstream answered, and does not have what was asked for.
    Gone(Diagnostic),
    /// Another attempt may succeed.
    Passing(Diagnostic),
    /// The server has said how long to wait for another attempt.
    Busy(Diagnostic, Duration),
    Other(Diagnostic),
}

impl Failure {
    pub fn into_diagnostic(self) -> Diagnostic {
        let (Self::Gone(error) | Self::Passing(error) | Self::Busy(error, _) | Self::Other(error)) =
            self;
        error
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Other(error)
    }
}

pub(crate) struct Fetcher {
    /// The config's, from which a local repository is found.
    folder: PathBuf,
    is_offline: bool,
}

impl Fetcher {
    pub fn new(folder: &Path, is_offline: bool) -> Self {
        let folder = folder.to_owned();
        Self { folder, is_offline }
    }

    /// The files that a pin stands for.
    pub fn pinned(&self, source: &Source, pin: &Pin) -> Result<Vec<Input>, Failure> {
        let bytes = match cache::get(&pin.sha256) {
            Some(bytes) => bytes,
            None => self.download(source, &pin.remote, Some(pin))?.0,
        };
        Ok(unpack(&pin.remote, &bytes)?)
    }

    /// The files that upstream has now.
    pub(super) fn afresh(
        &self,
        source: &Source,
        remote: &Remote,
    ) -> Result<(Vec<Input>, Pin), Failure> {
        let (bytes, pin) = self.download(source, remote, None)?;
        Ok((unpack(remote, &bytes)?, pin))
    }

    fn download(
        &self,
        source: &Source,
        remote: &Remote,
        locked: Option<&Pin>,
    ) -> Result<(Vec<u8>, Pin), Failure> {
        if self.is_offline {
            let missing_from = if locked.is_some() { "cache" } else { "lock" };
            let error = Diagnostic::error(format!(
                "{remote} is not in the {missing_from}, and `--offline` forbids fetching it"
            ));
            return Err(error.with_hint("run once without `--offline`").into());
        }
        let (bytes, commit) = with_retries(|| match remote {
            Remote::Url { url } => Ok((get(url, source.entry.token_env.as_deref())?, None)),
            Remote::Git {
                git,
                reference,
                path,
            } => {
                let commit = locked.and_then(|pin| pin.commit.as_ref());
                let repository = git::Repository::new(git, &self.folder)?;
                let commit = repository.fetch(commit.map_or(reference, |id| id.as_str()))?;
                Ok((pack(&repository.files(&commit, path)?), Some(commit)))
            }
        })?;
        let sha256 = Digest::of(&bytes);
        if let Some(pin) = locked.filter(|pin| pin.sha256 != sha256) {
            let (found, wanted) = (sha256.as_str(), pin.sha256.as_str());
            let error = Diagnostic::error(format!(
                "hash mismatch: {remote} has the SHA-256 {found}, but the lock has {wanted}"
            ));
            return Err(Failure::Gone(error.with_hint(
                "upstream has changed since it was pinned; if you trust the change, run `update`",
            )));
        }
        cache::put(&sha256, &bytes)?;
        let remote = remote.clone();
        let pin = Pin {
            remote,
            commit,
            sha256,
        };
        Ok((bytes, pin))
    }
}

pub(super) fn with_retries<T>(attempt: impl Fn() -> Result<T, Failure>) -> Result<T, Failure> {
    const PAUSES_IN_MILLISECONDS: [u64; 3] = [250, 1000, 3000];
    for pause in PAUSES_IN_MILLISECONDS {
        match attempt() {
            Err(Failure::Passing(_)) => std::thread::sleep(Duration::from_millis(pause)),
            Err(Failure::Busy(_, wait)) if wait <= transfer_patience() => {
                std::thread::sleep(wait.max(Duration::from_millis(pause)));
            }
            Err(Failure::Busy(error, wait)) => {
                let hint = format!("the server asks to try again in {} s", wait.as_secs());
                return Err(Failure::Busy(error.with_hint(hint), wait));
            }
            outcome => return outcome,
        }
    }
    attempt()
}

/// How long a server may take to answer.
pub(super) fn patience() -> Duration {
    let seconds = std::env::var("CRDSMITH_TIMEOUT").ok();
    let seconds = seconds.and_then(|seconds| seconds.parse::<u16>().ok());
    Duration::from_secs(seconds.unwrap_or(30).max(1).into())
}

/// How long a whole transfer may take.
pub(super) fn transfer_patience() -> Duration {
    patience() * 20
}

#[cfg(feature = "fetch")]
use super::http::get;

#[cfg(not(feature = "fetch"))]
fn get(url: &str, _: Option<&str>) -> Result<Vec<u8>, Failure> {
    let url = Remote::without_secrets(url);
    let error = Diagnostic::error(format!(
        "{url} is not in the cache, and cannot be downloaded"
    ));
    Err(error.with_hint("enable crdsmith's feature `fetch`").into())
}

/// The lock holds the hash of these bytes, so their form is part of its format.
fn pack(files: &BTreeMap<String, String>) -> Vec<u8> {
    serde_json::Value::from_iter(files.clone())
        .to_string()
        .into_bytes()
}

fn unpack(remote: &Remote, bytes: &[u8]) -> Result<Vec<Input>, Diagnostic> {
    let Remote::Git { path: wanted, .. } = remote else {
        return Ok(vec![Input::read(remote.to_string(), bytes, true)?]);
    };
    let files: BTreeMap<String, String> = serde_json::from_slice(bytes).map_err(|_| {
        Diagnostic::error(format!(
            "the lock's hash for {remote} is not a git source's"
        ))
        .with_hint("run `update`")
    })?;
    let read = |(path, text): (&String, &String)| {
        Input::read(format!("{remote}: {path}"), text.as_bytes(), path == wanted)
    };
    files.iter().map(read).collect()
}
