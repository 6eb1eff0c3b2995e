//! Counts the schemas of one file against the limits on input.

use crate::diagnostic::Diagnostic;
use crate::read::json::Weight;
use crate::read::limits;

/// Each method fails once a limit is passed.
#[derive(Default)]
pub(crate) struct FileLimits {
    file_bytes: usize,
    roots: usize,
    path_bytes: usize,
    copied: Weight,
    is_past_a_limit: bool,
}

impl FileLimits {
    pub fn for_file(bytes: usize) -> Self {
        Self {
            file_bytes: bytes,
            ..Self::default()
        }
    }

    /// If so, the error has been reported, and the rest of the file need not be read.
    pub fn is_past_a_limit(&self) -> bool {
        self.is_past_a_limit
    }

    pub(super) fn add_root(&mut self) -> Result<(), Diagnostic> {
        self.roots += 1;
        if self.roots <= limits::MAX_ROOT_SCHEMAS {
            return Ok(());
        }
        let message = format!(
            "the file is past the limit of {} versions and named schemas",
            limits::MAX_ROOT_SCHEMAS
        );
        self.refuse(message, "split it")
    }

    pub(super) fn add_path(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        self.path_bytes += bytes;
        let limit = limits::MAX_PATH_BYTES + limits::PATH_BYTES_FOR_A_BYTE * self.file_bytes;
        if self.path_bytes <= limit {
            return Ok(());
        }
        let message = format!(
            "the paths of the file's fields are past the limit of {} MiB",
            limit >> 20
        );
        self.refuse(
            message,
            "shorten the names that have many fields below them",
        )
    }

    /// `cause` is the subject of the error's sentence.
    pub fn add_copy(&mut self, copy: Weight, cause: &str) -> Result<(), Diagnostic> {
        self.copied = self.copied + copy;
        let (values, bytes) = (limits::MAX_EXPANDED_VALUES, limits::MAX_EXPANDED_BYTES);
        if self.copied.values <= values && self.copied.bytes <= bytes {
            return Ok(());
        }
        let message = format!(
            "{cause} is repeated past the limit of {values} values or {} MiB",
            bytes >> 20
        );
        self.refuse(message, "make it smaller, or use it in fewer places")
    }

    fn refuse(&mut self, message: String, hint: &str) -> Result<(), Diagnostic> {
        self.is_past_a_limit = true;
        Err(Diagnostic::error(message).with_hint(hint))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_larger_file_may_have_longer_paths() {
        let mut file_limits = FileLimits::for_file(10);
        assert!(file_limits.add_path(limits::MAX_PATH_BYTES + 80).is_ok());
        assert!(!file_limits.is_past_a_limit());
        assert!(file_limits.add_path(1).is_err());
        assert!(file_limits.is_past_a_limit());
    }

    #[test]
    fn the_last_root_within_the_limit_is_admitted() {
        let mut file_limits = FileLimits::default();
        let admitted = std::iter::repeat_with(|| file_limits.add_root()).take_while(Result::is_ok);
        assert_eq!(admitted.count(), limits::MAX_ROOT_SCHEMAS);
    }
}
