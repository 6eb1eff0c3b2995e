//! The crates that a run could not finish, so that it can go on with the others.

use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, Error, Report};

/// The keys are the names of crates, or of split entries that could not be read.
#[derive(Debug, Default)]
pub(crate) struct Failures(BTreeMap<String, Error>);

impl Failures {
    /// Returns the value, or records the error under `name`.
    pub fn note<T>(&mut self, name: &str, result: Result<T, impl Into<Error>>) -> Option<T> {
        let note = |error: Error| self.0.insert(name.to_owned(), error);
        result.map_err(Into::into).map_err(note).ok()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Fails if any crate has failed.
    pub fn check(&self) -> Result<(), Error> {
        self.report().finish().map(drop)
    }

    /// Ends a `--keep-going` run. It is like [`Self::check`], with a last error that lists the crates.
    pub fn finish(&self) -> Result<(), Error> {
        let Err(error) = self.check() else {
            return Ok(());
        };
        let names = Vec::from_iter(self.0.keys().map(String::as_str)).join(", ");
        Err(error.and(Diagnostic::error(format!(
            "these failed, and are as they were: {names}"
        ))))
    }

    fn report(&self) -> Report {
        let mut report = Report::default();
        for error in self.0.values() {
            report.note(Err::<(), _>(error.clone()));
        }
        report
    }
}
