//! How a command ends: it writes what it has worked out, or only says what would change.

use std::path::PathBuf;

use crate::diagnostic::{Diagnostic, Error};
use crate::lifecycle::release::Ledger;
use crate::project::config::{Config, Crate, Failures};
use crate::project::generate::{Generated, Written};
use crate::project::lock::Unwritten;

#[derive(Clone, Copy)]
pub(crate) enum Mode {
    Write,
    Check,
}

/// What a run may do.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub mode: Mode,
    /// Whether the lock must stay as it is.
    pub is_locked: bool,
    /// Whether to finish the other crates when one fails.
    pub keeps_going: bool,
}

impl Terms {
    /// For a crate that differs from what the lock has recorded, so that the lock needs to change.
    pub(super) fn update_is_due(self, package: &Crate, reason: &str) -> Diagnostic {
        let message = format!("`update` is due: {reason}");
        let problem = match self.is_locked {
            true => Diagnostic::error(message),
            false => Diagnostic::warning(message),
        };
        package.blame(problem.with_hint(format!("run `update {}`", package.name)))
    }

    pub(super) fn bear(self, failures: &Failures) -> Result<(), Error> {
        if self.keeps_going {
            Ok(())
        } else {
            failures.check()
        }
    }
}

pub(crate) enum Effect {
    Written(Written),
    /// The files that would change.
    Stale(Vec<PathBuf>),
}

pub(crate) struct Run {
    pub config: Config,
    pub generated: Generated,
    pub effect: Effect,
    pub failures: Failures,
}

impl Run {
    pub(super) fn finish(
        config: Config,
        mut generated: Generated,
        ledger: Ledger,
        failures: Failures,
        terms: Terms,
    ) -> Result<Self, Unwritten> {
        generated.records = ledger.close(&config, &mut generated.warnings)?;
        for file in &config.files {
            generated.records.rely_on(file.clone());
        }
        let effect = match terms.mode {
            Mode::Write => {
                if terms.is_locked {
                    generated.records.check_lock_stays()?;
                }
                Effect::Written(generated.try_write()?)
            }
            Mode::Check => Effect::Stale(generated.stale_files()?),
        };
        Ok(Self {
            config,
            generated,
            effect,
            failures,
        })
    }
}

/// Starts again if a person or another run has meanwhile changed a file that the attempt read.
pub(super) fn until_settled<T>(attempt: impl Fn() -> Result<T, Unwritten>) -> Result<T, Error> {
    // Of the runs that race, one wins each round.
    const MOST_ATTEMPTS: usize = 16;
    for _ in 1..MOST_ATTEMPTS {
        match attempt() {
            Err(Unwritten::Outdated(_)) => {}
            outcome => return outcome.map_err(Unwritten::into_error),
        }
    }
    attempt().map_err(Unwritten::into_error)
}
