//! The lock and the snapshots while a command changes them.

use std::collections::BTreeSet;

use super::{Assessment, Draft, snapshot, version};
use crate::diagnostic::Diagnostic;
use crate::lifecycle::diff::Bump;
use crate::project::config::{Config, ConfigPaths, Crate};
use crate::project::lock::{Lock, PendingWrites, Release, VersionFingerprint};
use crate::project::sources::{Digest, Fetcher, Remote, Snapshot};

pub(crate) struct LockUpdate {
    pub lock: Lock,
    /// [`Self::close`] adds the lock and the snapshots to these.
    pub pending: PendingWrites,
    snapshots: Vec<Snapshot>,
}

/// Whether a new release can break the users of the recorded one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Compatibility {
    Compatible,
    MayBreak,
}

impl Compatibility {
    pub fn of(changes: Option<&Assessment>) -> Self {
        match changes.map(|changes| changes.bump) {
            Some(Bump::Major) => Self::MayBreak,
            _ => Self::Compatible,
        }
    }
}

impl LockUpdate {
    pub fn open(config: &Config) -> Result<Self, Diagnostic> {
        let (lock, mut pending) = (Lock::load(config)?, PendingWrites::new(config));
        if let Some(file) = &lock.file {
            pending.rely_on(file.clone());
        }
        Ok(Self {
            lock,
            pending,
            snapshots: Vec::new(),
        })
    }

    /// Notes that the crate's version is made from `draft`, and has the fingerprint `code`.
    pub fn record(
        &mut self,
        package: &Crate,
        draft: Draft,
        compatibility: Compatibility,
        code: Digest,
    ) {
        let (name, version) = (&package.name, package.version.clone());
        let mut lineage = self.lock.lineage(name);
        lineage.retain(|earlier| {
            compatibility == Compatibility::Compatible
                && earlier.version < version
                && version::are_compatible(&earlier.version, &version)
        });
        let code = Some(code);
        lineage.push(VersionFingerprint { version, code });
        self.lock.lineages.insert(name.clone(), lineage);

        let locked = self.lock.crates.entry(name.clone()).or_default();
        locked.release = Some(Release {
            choices: package.choices.clone(),
            ..draft.release
        });
        let remotes =
            BTreeSet::from_iter(package.sources.iter().flat_map(|source| source.remotes()));
        locked.pins.retain(|pin| {
            remotes.contains(&pin.remote) || matches!(pin.remote, Remote::Folder { .. })
        });
        self.snapshots.extend(draft.snapshots);
    }

    /// What must be written. The lock comes last, so that a kill never leaves it ahead of the rest.
    pub fn close(
        mut self,
        config: &Config,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<PendingWrites, Diagnostic> {
        if let Some(paths) = &config.paths {
            warnings.extend(self.purge_snapshots(paths));
            self.store_snapshots(paths, &config.fetcher());
        }
        self.lock.save(&mut self.pending)?;
        Ok(self.pending)
    }

    /// Rewrites old snapshots. Release 0.1 kept a CRD's cluster state in them, and 0.1.0 kept a whole
    /// `List`, which could hold a Secret.
    fn purge_snapshots(&mut self, paths: &ConfigPaths) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (digest, path) in snapshot::stored(paths) {
            let Some(old) = Snapshot::open(&path) else {
                continue;
            };
            let Some((new, others)) = old.purged() else {
                continue;
            };
            if !others.is_empty() {
                let others = Vec::from_iter(others).join(", ");
                let message = format!(
                    "a snapshot held more than definitions ({others}), and git history may still hold it"
                );
                let warning = Diagnostic::warning(message).in_file(path.display().to_string());
                warnings.push(warning.with_hint(
                    "change any password or key that it held, and commit the snapshot that replaces it",
                ));
            } else if old.digest() != digest {
                // The snapshot is damaged. One that held other objects may differ from its hash,
                // because the user may have blanked a password in it.
                continue;
            }
            let crates = self.lock.crates.values_mut();
            let releases = crates.filter_map(|locked| locked.release.as_mut());
            let digests = releases.flat_map(|release| release.snapshots.values_mut());
            digests
                .filter(|recorded| **recorded == digest)
                .for_each(|recorded| *recorded = new.digest());
            self.snapshots.push(new);
        }
        warnings
    }

    /// Keeps just the snapshots that a release or a pin needs.
    fn store_snapshots(&mut self, paths: &ConfigPaths, fetcher: &Fetcher) {
        let pins = self.lock.crates.values().flat_map(|locked| &locked.pins);
        let rendered = pins.filter(|pin| pin.rendered_by.is_some());
        let mut needed = BTreeSet::from_iter(rendered.map(|pin| &pin.sha256));
        let found = needed.iter().filter_map(|digest| fetcher.snapshot(digest));
        self.snapshots.extend(found);
        let releases = self.lock.crates.values().flat_map(|locked| &locked.release);
        needed.extend(releases.flat_map(|release| release.snapshots.values()));
        for snapshot in self.snapshots.drain(..) {
            let digest = snapshot.digest();
            if needed.contains(&digest) {
                let path = snapshot::path(paths, &digest);
                self.pending.set(path, snapshot.into_text());
            }
        }
        let obsolete = snapshot::stored(paths).filter(|(digest, _)| !needed.contains(digest));
        self.pending.obsolete.extend(obsolete.map(|(_, path)| path));
    }
}
