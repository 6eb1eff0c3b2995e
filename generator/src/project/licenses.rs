//! Reads a crate's `license-files`.

use std::path::PathBuf;

use toml::Spanned;

use crate::diagnostic::Diagnostic;
use crate::project::config::{Config, Crate};
use crate::project::disk::LoadedFile;

/// Beside the config. `init` copies upstream's licence files into a folder in it.
pub(super) const FOLDER: &str = "licenses";

impl Crate {
    /// It is found from `license-files`, because the crate may have been renamed since `init`.
    pub fn folder_of_license_copies(&self) -> Option<&str> {
        let listed = self.settings.license_files.iter();
        let mut folders = listed.filter_map(|path| path.as_ref().parent());
        let found = folders.find(|folder| folder.parent() == Some(FOLDER.as_ref()));
        found?.to_str()
    }
}

impl Config {
    /// The name and the text of each file.
    pub(crate) fn licenses(&self, package: &Crate) -> Result<Vec<(String, String)>, Diagnostic> {
        let read = |key: &Spanned<PathBuf>| {
            let path = self.beside(key.as_ref());
            let file = match self.renewed_licenses.get(&path) {
                Some(text) => Ok(LoadedFile::with_text(&path, text)),
                None => LoadedFile::read(&path),
            };
            let file = file.and_then(|file| file.required_text());
            let file = file.map_err(|error| package.blame_at(key.span(), error))?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            Ok((name.into_owned(), file.text().to_owned()))
        };
        package.settings.license_files.iter().map(read).collect()
    }
}
