//! Removes secrets from a lock of release 0.1, which stored addresses with their credentials.

use std::collections::{BTreeMap, BTreeSet};

use super::Lock;
use crate::diagnostic::Diagnostic;
use crate::project::config::Config;
use crate::project::sources::{Pin, SourceEntry};

impl Lock {
    pub(super) fn remove_secrets(&mut self, config: &Config) {
        // Only an entry knows which parts of an address came from `ref` and `files`.
        let written = config
            .crates
            .iter()
            .flat_map(|package| &package.settings.sources);
        let written = written.flat_map(|entry| entry.get_ref().remotes());
        let releases = self.crates.values().flat_map(|locked| &locked.release);
        let recorded = releases.flat_map(|release| &release.sources);
        let pairs = written.chain(recorded.flat_map(SourceEntry::remotes));
        let forms = pairs.flat_map(|(old, new)| [(old, new.clone()), (new.clone(), new)]);
        let forms = BTreeMap::from_iter(forms);

        for locked in self.crates.values_mut() {
            let before = locked.clone();
            let mut released = BTreeSet::new();
            for entry in locked
                .release
                .iter_mut()
                .flat_map(|release| &mut release.sources)
            {
                released.extend(entry.remotes().into_iter().map(|(old, _)| old));
                *entry = entry.locked();
            }
            // Two pins may differ only in a token. The release's pin is kept, so `update` sees any change.
            let mut pins = BTreeMap::new();
            for pin in &before.pins {
                let form = forms.get(&pin.remote).cloned();
                let remote = form.unwrap_or_else(|| pin.remote.locked());
                if released.contains(&pin.remote) || !pins.contains_key(&remote) {
                    pins.insert(
                        remote.clone(),
                        Pin {
                            remote,
                            ..pin.clone()
                        },
                    );
                }
            }
            if before
                .pins
                .iter()
                .any(|pin| !pins.contains_key(&pin.remote))
            {
                locked.pins = pins.into_values().collect();
            }
            self.had_secrets |= *locked != before;
        }
    }

    /// Tells the user to change the secrets that this run removes from the lock.
    pub fn secrets_warning(&self) -> Option<Diagnostic> {
        let file = self.file.as_ref().filter(|_| self.had_secrets)?;
        let warning = Diagnostic::warning(
            "the lock held the credentials or the query of an address, and git history may still hold them",
        );
        let warning = warning.in_file(file.path.display().to_string());
        Some(
            warning.with_hint("commit the new lock, and change any password or token that it held"),
        )
    }
}
