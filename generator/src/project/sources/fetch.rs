//! Gets a source's files from the disk, the cache or the network, and holds them to their pins.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::access::{self, Access};
use super::memo::{Memo, side_by_side};
use super::pack::{self, Unpacked};
use super::pin::Commit;
use super::{Digest, Listed, Local, Pin, Remote, Source, cache, git, outline};
use crate::diagnostic::{Diagnostic, Error, FileText};
use crate::read::input::Input;

#[derive(Clone, Debug)]
pub(crate) enum Failure {
    /// Upstream answered, and does not have what was asked for.
    Gone(Diagnostic),
    /// Another attempt may succeed.
    Passing(Diagnostic),
    /// The server has said how long to wait for another attempt.
    Busy(Diagnostic, Duration),
    /// The server wants other credentials.
    Denied(Diagnostic),
    Other(Diagnostic),
}

impl Failure {
    pub fn into_diagnostic(self) -> Diagnostic {
        let (Self::Gone(error)
        | Self::Passing(error)
        | Self::Busy(error, _)
        | Self::Denied(error)
        | Self::Other(error)) = self;
        error
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Other(error)
    }
}

type Outline = Result<Arc<[Listed]>, Error>;

/// It gets nothing twice, so it must not outlast a run.
#[derive(Default)]
pub(crate) struct Fetcher {
    /// The config's, from which a local repository is found.
    folder: PathBuf,
    is_offline: bool,
    /// Those of the config's sources, if any has a secret.
    accesses: Vec<Arc<Access>>,
    local: Memo<Local, Result<Vec<Input>, Error>>,
    /// With the written address, since a token may choose the file.
    fresh: Memo<(Remote, Option<String>), Result<Pin, Failure>>,
    pinned: Memo<Pin, Result<Arc<Unpacked>, Failure>>,
    /// By the address of a file's text, which is kept so that no other text can take it.
    outlines: Memo<usize, (FileText, Outline)>,
    tags: Memo<String, Result<Vec<String>, Failure>>,
}

impl fmt::Debug for Fetcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fetcher").finish_non_exhaustive()
    }
}

impl Fetcher {
    /// `sources` are all of the config's.
    pub fn new<'a>(
        folder: &Path,
        is_offline: bool,
        sources: impl Iterator<Item = &'a Source>,
    ) -> Self {
        let accesses = Vec::from_iter(sources.map(|source| source.access.clone()));
        // Each download of an earlier ref searches them all, which is slow with thousands.
        let is_needed = accesses.iter().any(|access| access.has_secrets());
        Self {
            folder: folder.to_owned(),
            is_offline,
            accesses: if is_needed { accesses } else { Vec::new() },
            ..Self::default()
        }
    }

    /// Gets sources side by side, each at the pins beside it or else afresh. Any failure is kept
    /// for the call that needs the files.
    pub fn prefetch<'a>(&self, all: impl Iterator<Item = (&'a [Source], &'a [Pin])>) {
        let mut jobs = BTreeMap::new();
        for (sources, held) in all {
            let held = BTreeMap::from_iter(held.iter().rev().map(|pin| (&pin.remote, pin)));
            for source in sources {
                for remote in source.remotes() {
                    let pin = held.get(remote).copied();
                    jobs.entry((remote, pin)).or_insert(source);
                }
            }
        }
        side_by_side(Vec::from_iter(jobs), |((remote, pin), source)| match pin {
            Some(pin) => drop(self.unpacked(source, pin)),
            None => drop(self.afresh(source, remote)),
        });
    }

    pub fn prefetch_tags(&self, addresses: BTreeSet<&str>) {
        side_by_side(Vec::from_iter(addresses), |address| {
            drop(self.tags(address))
        });
    }

    pub fn tags(&self, address: &str) -> Result<Vec<String>, Failure> {
        let list = || git::Repository::new(address, &self.folder)?.tags();
        self.tags.get(&address.to_owned(), list)
    }

    pub(super) fn local(&self, local: &Local) -> Result<Vec<Input>, Error> {
        self.local.get(local, || local.read())
    }

    pub(super) fn outline(&self, input: &Input) -> Outline {
        let work = || (input.file.clone(), outline::of(input).map(Arc::from));
        self.outlines
            .get(&input.file.text().as_ptr().addr(), work)
            .1
    }

    /// The source's files among those that a pin stands for.
    pub fn pinned(&self, source: &Source, pin: &Pin) -> Result<Vec<Input>, Failure> {
        let files = self.unpacked(source, pin)?;
        let inputs = files.choose(&pin.remote, source.entry.path.as_ref())?;
        Ok(source.narrowed(inputs, self))
    }

    fn unpacked(&self, source: &Source, pin: &Pin) -> Result<Arc<Unpacked>, Failure> {
        self.pinned.get(pin, || {
            let bytes = match cache::get(&pin.sha256) {
                Some(bytes) => bytes,
                None => self.download(source, &pin.remote, Some(pin))?.0,
            };
            Ok(Arc::new(Unpacked::new(&pin.remote, &bytes)?))
        })
    }

    /// The pin of what upstream has now.
    pub(super) fn afresh(&self, source: &Source, remote: &Remote) -> Result<Pin, Failure> {
        let key = (remote.clone(), source.access.addresses.get(remote).cloned());
        self.fresh
            .get(&key, || Ok(self.download(source, remote, None)?.1))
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
        let (bytes, commit) = match source.access.addresses.get(remote) {
            Some(address) => {
                self.transfer(remote, address, source.entry.token_env.as_deref(), locked)?
            }
            None => self.transfer_earlier(source, remote, locked)?,
        };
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

    /// What the config no longer names is lost, if the secrets that it has now do not open it.
    fn transfer_earlier(
        &self,
        source: &Source,
        remote: &Remote,
        locked: Option<&Pin>,
    ) -> Result<(Vec<u8>, Option<Commit>), Failure> {
        let (address, token_env) = access::borrowed(remote, &self.accesses).ok_or_else(|| {
            let message = format!("the config no longer has the query of {remote}");
            Failure::Gone(Diagnostic::error(message))
        })?;
        let token_env = token_env.or(source.entry.token_env.as_deref());
        match self.transfer(remote, &address, token_env, locked) {
            Err(Failure::Denied(error)) => Err(Failure::Gone(error)),
            outcome => outcome,
        }
    }

    /// `address` is the remote's, with its secrets.
    fn transfer(
        &self,
        remote: &Remote,
        address: &str,
        token_env: Option<&str>,
        locked: Option<&Pin>,
    ) -> Result<(Vec<u8>, Option<Commit>), Failure> {
        with_retries(|| match remote {
            Remote::Url { .. } => Ok((get(address, token_env)?, None)),
            Remote::Git {
                reference, path, ..
            } => {
                let commit = locked.and_then(|pin| pin.commit.as_ref());
                let repository = git::Repository::new(address, &self.folder)?;
                let commit = repository.fetch(commit.map_or(reference, |id| id.as_str()))?;
                let bytes = pack::of_commit(&repository, &commit, path, locked)?;
                Ok((bytes, Some(commit)))
            }
        })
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
