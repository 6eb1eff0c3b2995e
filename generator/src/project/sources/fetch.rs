//! Gets a source's files from the disk, the cache or the network, and holds them to their pins.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::access::{Access, SecretIndex};
use super::digest::Digest;
use super::globs::Local;
use super::memo::{Memo, in_parallel};
use super::outline::{self, KindVersion};
use super::pack::{Packed, Unpacked};
use super::pin::{Pin, Remote};
use super::recipe::{Recipe, Tool};
use super::render::{Disk, Job, PackagedChart};
use super::retry::{Failure, with_retries};
use super::snapshot::Snapshot;
use super::source::Source;
use super::{cache, git};
use crate::diagnostic::{Diagnostic, Error, FileText};
use crate::read::input::Input;

type Outline = Result<Arc<[KindVersion]>, Error>;

/// The places around a config that matter to its sources.
#[derive(Default)]
pub(crate) struct ProjectPaths {
    /// The folder of the config, from which the path of a local repository starts.
    pub folder: PathBuf,
    pub snapshots: Option<PathBuf>,
    /// The config, and the files and folders that crdsmith writes.
    pub own: Vec<PathBuf>,
}

/// Caches all that it reads and downloads, so each run needs a new one.
#[derive(Default)]
pub(crate) struct Fetcher {
    paths: ProjectPaths,
    is_offline: bool,
    /// Those of all the config's sources.
    accesses: Vec<Arc<Access>>,
    /// Built from `accesses` when a download first needs it.
    secrets: OnceLock<SecretIndex>,
    local: Memo<Local, Result<Vec<Input>, Error>>,
    /// `None` for a folder that needs no tool.
    rendered: Memo<(Local, Recipe), Result<Option<Pin>, Failure>>,
    /// The key includes the address as it was written, since a token may choose the file.
    latest: Memo<(Remote, Option<String>), Result<Pin, Failure>>,
    pinned: Memo<Pin, Result<Arc<Unpacked>, Failure>>,
    /// The key is the pointer to a file's text. The value keeps the text, so the pointer stays unique.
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
        paths: ProjectPaths,
        is_offline: bool,
        sources: impl Iterator<Item = &'a Source>,
    ) -> Self {
        Self {
            paths,
            is_offline,
            accesses: sources.map(|source| source.access.clone()).collect(),
            ..Self::default()
        }
    }

    /// Downloads sources in parallel, at their pins if they have any. A failure is cached, and
    /// reported by the call that needs the files.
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
        in_parallel(Vec::from_iter(jobs), |((remote, pin), source)| match pin {
            Some(pin) => drop(self.unpacked(source, pin)),
            None => drop(self.latest_pin(source, remote)),
        });
    }

    pub fn prefetch_tags(&self, addresses: BTreeSet<&str>) {
        in_parallel(Vec::from_iter(addresses), |address| {
            drop(self.tags(address))
        });
    }

    pub fn tags(&self, address: &str) -> Result<Vec<String>, Failure> {
        let list = || git::Repository::new(address, &self.paths.folder)?.tags();
        self.tags.get(&address.to_owned(), list)
    }

    pub fn has_branch(&self, address: &str, name: &str) -> Result<bool, Failure> {
        let branches = git::Repository::new(address, &self.paths.folder)?.branches()?;
        Ok(branches.iter().any(|branch| branch == name))
    }

    pub(super) fn local(&self, local: &Local) -> Result<Vec<Input>, Error> {
        self.local.get(local, || local.read())
    }

    /// The pin of a local folder that a tool renders. The tool runs unless `held` has that pin.
    pub(super) fn local_pin(
        &self,
        source: &Source,
        local: &Local,
        held: &[Pin],
    ) -> Result<Option<Pin>, Failure> {
        let recipe = source.entry.recipe();
        // A path from the command line has no key to turn rendering off, and no lock.
        let Some(path) = source
            .entry
            .path
            .as_ref()
            .filter(|_| recipe.render != Some(false))
        else {
            return Ok(None);
        };
        self.rendered.get(&(local.clone(), recipe.clone()), || {
            let disk = Disk::around(&local.root(), &self.paths.folder, &self.paths.own)?;
            let Some(job) = Job::plan(&disk, &disk.folder(), &recipe)? else {
                return Ok(None);
            };
            let remote = Remote::Folder {
                folder: path.key(),
                inputs: job.inputs(),
                recipe: recipe.clone(),
            };
            let known = remote.pins_in(held).next();
            if let Some(pin) = known.filter(|pin| self.snapshot(&pin.sha256).is_some()) {
                return Ok(Some(pin.clone()));
            }
            let packed = Packed::rendered(job.tool, job.run(source.access.values.as_deref())?);
            let pin = packed.pin(&remote);
            cache::put(&pin.sha256, &packed.bytes)?;
            Ok(Some(pin))
        })
    }

    /// What a tool has rendered, from beside the config or else from the cache.
    pub fn snapshot(&self, digest: &Digest) -> Option<Snapshot> {
        let folder = self.paths.snapshots.as_ref();
        let stored = folder.and_then(|folder| Snapshot::open(&Snapshot::path(folder, digest)));
        let stored = stored.filter(|snapshot| snapshot.digest() == *digest);
        stored.or_else(|| Some(Snapshot::of_bytes(&cache::get(digest)?)))
    }

    /// The highest version of a `helm` source's chart. `None` for any other source.
    pub fn newest_chart(&self, source: &Source) -> Option<Result<String, Failure>> {
        let chart = PackagedChart {
            repository: source.access.addresses.values().next()?,
            name: source.entry.chart.as_ref()?,
        };
        Some(with_retries(|| chart.newest_version()))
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
        let inputs = files.choose(&pin.remote, source.entry.filled_path().as_ref())?;
        Ok(self.narrow_to_group(source, inputs))
    }

    /// Leaves out the files of other groups if the source is split, or each crate would read them all.
    pub(super) fn narrow_to_group(&self, source: &Source, mut inputs: Vec<Input>) -> Vec<Input> {
        if let Some(group) = &source.group {
            inputs.retain(|input| match self.outline(input) {
                Ok(versions) => versions.iter().any(|listed| listed.group == *group),
                Err(_) => true,
            });
        }
        inputs
    }

    fn unpacked(&self, source: &Source, pin: &Pin) -> Result<Arc<Unpacked>, Failure> {
        self.pinned.get(pin, || {
            let kept = match pin.rendered_by {
                Some(_) => self
                    .snapshot(&pin.sha256)
                    .map(|found| found.into_text().into_bytes()),
                None => cache::get(&pin.sha256),
            };
            let bytes = match kept {
                Some(bytes) => bytes,
                None => self.download(source, &pin.remote, Some(pin))?.0,
            };
            Ok(Arc::new(Unpacked::new(pin, &bytes)?))
        })
    }

    /// The pin of what upstream has now.
    pub(super) fn latest_pin(&self, source: &Source, remote: &Remote) -> Result<Pin, Failure> {
        let key = (remote.clone(), source.access.addresses.get(remote).cloned());
        self.latest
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
        let packed = match source.access.addresses.get(remote) {
            Some(address) => self.transfer(
                source,
                remote,
                address,
                source.entry.token_env.as_deref(),
                locked,
            )?,
            None => self.transfer_earlier(source, remote, locked)?,
        };
        let pin = packed.pin(remote);
        if let Some(locked) = locked.filter(|locked| locked.sha256 != pin.sha256) {
            let (found, wanted) = (pin.sha256.as_str(), locked.sha256.as_str());
            let error = Diagnostic::error(format!(
                "hash mismatch: {remote} has the SHA-256 {found}, but the lock has {wanted}"
            ));
            return Err(Failure::Gone(error.with_hint(
                "upstream has changed since it was pinned; if you trust the change, run `update`",
            )));
        }
        cache::put(&pin.sha256, &packed.bytes)?;
        Ok((packed.bytes, pin))
    }

    /// Downloads what the config no longer names. It counts as gone if today's secrets are refused.
    fn transfer_earlier(
        &self,
        source: &Source,
        remote: &Remote,
        locked: Option<&Pin>,
    ) -> Result<Packed, Failure> {
        let secrets = self
            .secrets
            .get_or_init(|| SecretIndex::new(&self.accesses));
        let (address, token_env) = secrets.restore(remote).ok_or_else(|| {
            let message = format!("the config no longer has the query of {remote}");
            Failure::Gone(Diagnostic::error(message))
        })?;
        let token_env = token_env.or(source.entry.token_env.as_deref());
        match self.transfer(source, remote, &address, token_env, locked) {
            Err(Failure::Denied(error)) => Err(Failure::Gone(error)),
            outcome => outcome,
        }
    }

    /// `address` is the remote's, with its secrets.
    fn transfer(
        &self,
        source: &Source,
        remote: &Remote,
        address: &str,
        token_env: Option<&str>,
        locked: Option<&Pin>,
    ) -> Result<Packed, Failure> {
        let values = source.access.values.as_deref();
        with_retries(|| match remote {
            Remote::Url { .. } => get(address, token_env).map(Packed::plain),
            Remote::Git {
                reference,
                path,
                recipe,
                ..
            } => {
                let commit = locked.and_then(|pin| pin.commit.as_ref());
                let repository = git::Repository::new(address, &self.paths.folder)?;
                let commit = repository.fetch(commit.map_or(reference, |id| id.as_str()))?;
                Packed::of_commit(&repository, &commit, path, (recipe, values), locked)
            }
            Remote::Chart {
                chart,
                version,
                recipe,
                ..
            } => {
                let chart = PackagedChart {
                    repository: address,
                    name: chart,
                };
                Ok(Packed::rendered(
                    Tool::Helm,
                    chart.render(version, recipe, values)?,
                ))
            }
            Remote::Folder { folder, .. } => Err(Failure::Gone(Diagnostic::error(format!(
                "the snapshot of {folder} is missing"
            )))),
        })
    }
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
