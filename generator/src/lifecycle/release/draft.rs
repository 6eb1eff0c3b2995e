//! A crate as it now stands, in the form in which the lock would record it.

use std::collections::BTreeMap;

use super::extras::{PublicApi, TraitImpl};
use super::settings;
use crate::diagnostic::Error;
use crate::project::config::{Config, Crate, own_version};
use crate::project::lock::{Lock, Release};
use crate::project::sources::{Digest, Place, Snapshot};
use crate::workers;

/// The same draft is compared and then recorded, so that an edit in between is not recorded unseen.
#[derive(Clone)]
pub(crate) struct Draft {
    pub release: Release,
    pub(super) snapshots: Vec<Snapshot>,
    /// The trait impls in its hand-written code.
    pub(super) impls: Vec<TraitImpl>,
}

impl Draft {
    pub fn of(config: &Config, package: &Crate, lock: &Lock) -> Result<Self, Error> {
        let (mut snapshots, mut digests) = (Vec::new(), BTreeMap::new());
        let earlier = lock.earlier_of(package);
        for source in &package.sources {
            if let (Place::Local(_), Some(key)) = (&source.place, source.entry.snapshot_key()) {
                let snapshot = Snapshot::take(source, &earlier, &config.fetcher())?;
                digests.insert(key, snapshot.digest());
                snapshots.push(snapshot);
            }
        }
        let api = |extras| {
            let derives = package
                .options
                .derives
                .values()
                .flat_map(|entry| &entry.value);
            workers::run(|| PublicApi::of(extras, derives.map(String::as_str)))?
        };
        let api = package.extras.as_deref().map(api).transpose()?;
        let (public_items, impls) = api.map(|api| (api.items, api.impls)).unzip();
        let sources = package.sources.iter().map(|source| source.entry.clone());
        let licenses = config.licenses(package)?.into_iter();
        let licenses = licenses
            .map(|(_, text)| text)
            .reduce(|all, next| all + &next);
        let release = Release {
            version: package.version.clone(),
            crdsmith: own_version(),
            group: package.part.as_ref().map(|part| part.group.clone()),
            extras: package.extras.as_ref().map(|extras| extras.digest()),
            public_items,
            licenses: licenses.map(|text| Digest::of(text.as_bytes())),
            settings: settings::effective(config, package),
            snapshots: digests,
            sources: sources.collect(),
            choices: package.choices.clone(),
        };
        Ok(Self {
            release,
            snapshots,
            impls: impls.unwrap_or_default(),
        })
    }
}
