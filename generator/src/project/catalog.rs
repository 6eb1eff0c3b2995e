//! All the schemas of a config, for a command that generates nothing.

use crate::diagnostic::{Error, Report};
use crate::project::config::{Config, Failures};
use crate::project::lock::Lock;
use crate::project::sources;
use crate::read::catalog::Catalog;

impl Config {
    /// What these crates' sources define, at their pins. No name stands for all. The lock is not written.
    pub(crate) fn catalog(&self, names: &[String], report: &mut Report) -> Result<Catalog, Error> {
        let (lock, fetcher) = (Lock::load(self)?, self.fetcher());
        names
            .iter()
            .try_for_each(|name| self.find(name).map(drop))?;
        let mut parts = Vec::new();
        for package in
            (self.crates.iter()).filter(|one| names.is_empty() || names.contains(&one.name))
        {
            let earlier = lock.earlier(&package.name);
            parts.push(sources::load(&package.sources, &earlier, &fetcher, report).0);
        }
        Ok(Catalog::merged(parts, report))
    }
}
