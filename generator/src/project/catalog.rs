//! All the schemas of a config, for a command that generates nothing.

use std::collections::BTreeSet;

use crate::diagnostic::{Error, Report};
use crate::project::config::{Config, Failures};
use crate::project::lock::Lock;
use crate::project::sources::{self, Catalogs};
use crate::read::catalog::{Catalog, Kind};

impl Config {
    /// What these crates' sources define, at their pins. An empty `names` selects every crate.
    /// The lock is not written.
    pub(crate) fn catalog(&self, names: &[String], report: &mut Report) -> Result<Catalog, Error> {
        let (mut lock, mut failures) = (Lock::load(self)?, Failures::default());
        let selected = self.select_crates(names, &mut lock, &mut failures)?;
        failures.check()?;
        selected.prefetch(selected.crates.iter(), &lock);
        let (mut parts, fetcher) = (Vec::new(), selected.fetcher());
        for package in &selected.crates {
            let earlier = lock.earlier_of(package);
            let (catalogs, _) = sources::load(&package.sources, &earlier, &fetcher, report);
            parts.extend(first_variants(catalogs));
        }
        Ok(Catalog::merged(parts, report))
    }
}

/// A cluster has one variant of a kind, so a channel adds only the kinds that those before it lack.
fn first_variants(catalogs: Catalogs) -> Vec<Catalog> {
    let name = |kind: &Kind| (kind.group.clone(), kind.name.clone());
    let (mut taken, mut parts) = (BTreeSet::new(), Vec::new());
    for (channel, mut catalog) in catalogs {
        if channel.is_some() {
            catalog.retain(|kind, _| !taken.contains(&name(kind)));
        }
        taken.extend(catalog.kinds.iter().map(name));
        parts.push(catalog);
    }
    parts
}
