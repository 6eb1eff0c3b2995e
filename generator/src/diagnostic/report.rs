//! Gathers the diagnostics of a run.

use super::{Diagnostic, Error};

/// Collects diagnostics, so that one run reports them all.
#[derive(Debug, Default)]
pub(crate) struct Report {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    allows_omissions: bool,
}

impl Report {
    /// YAML aliases can repeat one mistake any number of times.
    const MAX_PER_SEVERITY: usize = 200;

    /// Real CRDs give one warning hundreds of times, which would hide the others.
    const MAX_REPEATS_OF_A_WARNING: usize = 5;

    /// A report that ignores omissions, for a released version's input, which can no longer be corrected.
    pub fn allowing_omissions() -> Self {
        Self {
            allows_omissions: true,
            ..Self::default()
        }
    }

    /// An error about input that seems to lack a definition, but can be read without it.
    pub fn push_omission(&mut self, error: Diagnostic) {
        if !self.allows_omissions {
            self.push(error);
        }
    }

    pub fn push(&mut self, mut diagnostic: Diagnostic) {
        if !self.has_room_for(&diagnostic) || self.diagnostics.contains(&diagnostic) {
            return;
        }
        let is_alike = |other: &&Diagnostic| other.message() == diagnostic.message();
        let alike = self.diagnostics.iter().filter(is_alike).count();
        if !diagnostic.is_error() && alike >= Self::MAX_REPEATS_OF_A_WARNING {
            diagnostic = Diagnostic::warning(format!("{}, in more places", diagnostic.message()));
        }
        if !self.diagnostics.contains(&diagnostic) {
            self.errors += usize::from(diagnostic.is_error());
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn has_room_for(&self, diagnostic: &Diagnostic) -> bool {
        let warnings = self.diagnostics.len() - self.errors;
        let count = if diagnostic.is_error() {
            self.errors
        } else {
            warnings
        };
        count < Self::MAX_PER_SEVERITY
    }

    pub fn absorb(&mut self, other: Self) {
        other
            .diagnostics
            .into_iter()
            .for_each(|diagnostic| self.push(diagnostic));
    }

    /// The value, or `None` after noting the errors.
    pub fn note<T>(&mut self, result: Result<T, impl Into<Error>>) -> Option<T> {
        let error = |error: Error| {
            error
                .diagnostics
                .into_iter()
                .for_each(|diagnostic| self.push(diagnostic))
        };
        result.map_err(Into::into).map_err(error).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// The warnings, unless there was an error.
    pub fn finish(self) -> Result<Vec<Diagnostic>, Error> {
        if self.has_errors() {
            // Errors go last, where a terminal still shows them.
            let mut diagnostics = self.diagnostics;
            diagnostics.sort_by_key(Diagnostic::is_error);
            return Err(Error { diagnostics });
        }
        Ok(self.diagnostics)
    }
}
