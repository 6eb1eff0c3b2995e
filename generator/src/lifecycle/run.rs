//! The last step of `generate` and `update`: writes the result, or only lists what would change.

use std::path::PathBuf;

use crate::diagnostic::{Diagnostic, Error};
use crate::lifecycle::release::LockUpdate;
use crate::project::config::{Config, Crate, Failures};
use crate::project::generate::{Generated, Written};
use crate::project::lock::WriteError;

#[derive(Clone, Copy, Default)]
pub(crate) enum Mode {
    #[default]
    Write,
    Check,
}

/// What a run may do.
#[derive(Clone, Copy, Default)]
pub(crate) struct Policy {
    pub mode: Mode,
    /// Whether the lock must stay as it is.
    pub is_locked: bool,
    /// Whether to finish the other crates when one fails.
    pub keeps_going: bool,
}

impl Policy {
    /// Reports a crate that differs from its recorded release. Under `--locked` that is an error.
    pub(super) fn update_is_due(self, package: &Crate, reason: &str) -> Diagnostic {
        let message = format!("`update` is due: {reason}");
        let problem = match self.is_locked {
            true => Diagnostic::error(message),
            false => Diagnostic::warning(message),
        };
        package.blame(problem.with_hint(format!("run `update {}`", package.name)))
    }

    pub(super) fn check_failures(self, failures: &Failures) -> Result<(), Error> {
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

/// What `generate` or `update` has worked out, before any of it is written.
pub(crate) struct Run {
    pub config: Config,
    pub generated: Generated,
    pub failures: Failures,
}

impl Run {
    /// Adds the lock and the snapshots to what `generated` will write.
    pub(super) fn new(
        config: Config,
        mut generated: Generated,
        lock_update: LockUpdate,
        failures: Failures,
    ) -> Result<Self, Diagnostic> {
        generated.pending = lock_update.close(&config, &mut generated.warnings)?;
        for file in &config.files {
            generated.pending.rely_on(file.clone());
        }
        Ok(Self {
            config,
            generated,
            failures,
        })
    }

    pub(super) fn apply(&self, policy: Policy) -> Result<Effect, WriteError> {
        if let Mode::Check = policy.mode {
            return Ok(Effect::Stale(self.generated.stale_files()?));
        }
        if policy.is_locked {
            self.generated.pending.check_lock_stays()?;
        }
        Ok(Effect::Written(self.generated.try_write()?))
    }
}

/// Starts again if a person or another run has meanwhile changed a file that the attempt read.
pub(super) fn retry_on_conflict<T>(
    attempt: impl Fn() -> Result<T, WriteError>,
) -> Result<T, Error> {
    // Of the runs that race, one wins each round.
    const MAX_ATTEMPTS: usize = 16;
    for _ in 1..MAX_ATTEMPTS {
        match attempt() {
            Err(WriteError::Conflict(_)) => {}
            outcome => return outcome.map_err(WriteError::into_error),
        }
    }
    attempt().map_err(WriteError::into_error)
}
