//! Compares crates with their recorded versions before they are generated.
//!
//! So a command that does not raise versions still gives the code that `update` would.

use std::collections::BTreeMap;

use super::assess::{Assessment, Wishes, assess, comparison_failure};
use super::draft::Draft;
use crate::diagnostic::Error;
use crate::project::config::{Config, Crate};
use crate::project::lock::Lock;

pub(crate) struct Review {
    /// Kept only if the lock lacks the crate's version, because its snapshots are large.
    pub unrecorded: Option<Draft>,
    pub changes: Result<Option<Assessment>, Error>,
}

impl Review {
    /// Reviews the chosen crates, and gives each the choices that it keeps. Returns the reviews by name.
    pub fn of_each(
        config: &mut Config,
        lock: &Lock,
        is_chosen: impl Fn(&Crate) -> bool,
    ) -> BTreeMap<String, Result<Self, Error>> {
        let chosen = config.crates.iter().filter(|package| is_chosen(package));
        let reviews = chosen.map(|package| (package.name.clone(), Self::of(config, package, lock)));
        let reviews = BTreeMap::from_iter(reviews);
        for package in &mut config.crates {
            if let Some(Ok(review)) = reviews.get(&package.name)
                && let Ok(Some(changes)) = &review.changes
            {
                package.choices = changes.choices.clone();
            }
        }
        reviews
    }

    fn of(config: &Config, package: &Crate, lock: &Lock) -> Result<Self, Error> {
        let (draft, pins) = (
            Draft::of(config, package, lock)?,
            lock.earlier_of(package).pins,
        );
        let changes = assess(config, package, &draft, lock, &pins, Wishes::default());
        let recorded = lock.release(&package.name).map(|release| &release.version);
        let unrecorded = (recorded != Some(&package.version)).then_some(draft);
        Ok(Self {
            unrecorded,
            changes,
        })
    }

    /// A reason, if the crate's version is too low for its changes or cannot be compared.
    pub fn why_update_is_due(&self, package: &Crate) -> Option<String> {
        match &self.changes {
            Ok(changes) => (changes.as_ref())
                .filter(|found| found.previous <= package.version && found.next > package.version)
                .map(|found| found.shortfall(package)),
            Err(error) => Some(comparison_failure(package, error)),
        }
    }
}
