//! A file's content as it was read, kept to detect an edit during the run.

use std::fmt;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, FileText};
use crate::read::input::Input;
use crate::read::limits;

#[derive(Clone, PartialEq)]
pub(crate) struct LoadedFile {
    pub path: PathBuf,
    /// None if there was no such file.
    pub bytes: Option<Vec<u8>>,
}

impl LoadedFile {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| {
            file.take(limits::MAX_FILE_BYTES + 1)
                .read_to_end(&mut bytes)
        });
        let bytes = match read {
            Ok(_) => Some(bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(Diagnostic::io("read", path, error)),
        };
        let path = path.to_owned();
        Ok(Self { path, bytes })
    }

    /// A file as it would be with this text.
    pub fn with_text(path: &Path, text: &str) -> Self {
        Self {
            path: path.to_owned(),
            bytes: Some(text.into()),
        }
    }

    /// CRLF becomes LF, so that TOML's multi-line strings do not depend on git's checkout settings.
    pub fn text(&self) -> Result<Option<FileText>, Diagnostic> {
        let Some(bytes) = &self.bytes else {
            return Ok(None);
        };
        let file = Input::read(self.path.display().to_string(), &bytes[..], true)?.file;
        let text = file.text().replace("\r\n", "\n");
        Ok(Some(FileText::new(file.name(), text)))
    }

    pub fn required_text(&self) -> Result<FileText, Diagnostic> {
        let missing = || Diagnostic::io("read", &self.path, "there is no such file");
        self.text()?.ok_or_else(missing)
    }

    pub fn is_current(&self) -> bool {
        Self::read(&self.path).is_ok_and(|now| now == *self)
    }
}

impl fmt::Debug for LoadedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}
