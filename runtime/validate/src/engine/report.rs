//! Collects the errors of one object, within a limit.

use std::fmt::Display;

use serde_json::Value;

use super::errors::{Error, Errors, Reason};
use super::path::Path;

/// Each item of a long list may have many errors, and each error repeats the keys above it.
const MAX_ERRORS: usize = 1000;
const MAX_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Report {
    listed: Vec<Error>,
    /// The length of the text in `listed`.
    bytes: usize,
    /// The number of errors past the limit.
    unlisted: usize,
}

impl Report {
    pub fn add(&mut self, path: &Path, reason: Reason, detail: impl Display) {
        if self.is_full() {
            self.unlisted += 1;
        } else {
            self.push(Error::new(path, reason, detail));
        }
    }

    pub fn reject(&mut self, path: &Path, reason: Reason, value: &Value, detail: impl Display) {
        if self.is_full() {
            self.unlisted += 1;
        } else {
            self.push(Error::with_value(path, reason, value, detail));
        }
    }

    pub fn push(&mut self, error: Error) {
        if self.is_full() {
            self.unlisted += 1;
        } else {
            self.bytes += bytes_of(&error);
            self.listed.push(error);
        }
    }

    pub fn absorb(&mut self, other: Self) {
        other.listed.into_iter().for_each(|error| self.push(error));
        self.unlisted += other.unlisted;
    }

    /// Drops all errors but the first `count`.
    pub fn truncate(&mut self, count: usize) {
        let kept = count.min(self.listed.len());
        let dropped = self.listed.drain(kept..);
        self.bytes -= dropped.map(|error| bytes_of(&error)).sum::<usize>();
        self.unlisted = self.unlisted.min(count - kept);
    }

    pub fn listed(&self) -> &[Error] {
        &self.listed
    }

    pub fn len(&self) -> usize {
        self.listed.len() + self.unlisted
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn is_full(&self) -> bool {
        self.listed.len() >= MAX_ERRORS || self.bytes >= MAX_BYTES
    }

    pub fn finish<T>(mut self, value: T) -> Result<T, Errors> {
        if self.is_empty() {
            return Ok(value);
        }
        if self.unlisted > 0 {
            (self.listed).push(Error::new(
                &Path::Root,
                Reason::TooMany,
                format_args!("{} more errors are not listed", self.unlisted),
            ));
        }
        Err(Errors(self.listed))
    }
}

fn bytes_of(error: &Error) -> usize {
    error.field.len() + error.pointer.len() + error.message.len()
}
