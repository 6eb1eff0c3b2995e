//! Which files and kinds a run leaves out.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use globset::{GlobBuilder, GlobMatcher};

use super::objects;
use crate::diagnostic::{Diagnostic, Report};
use crate::project::paths;
use crate::read::input::{self, Input};
use crate::read::json::Json;

pub(crate) struct Selection {
    pub excluded: Vec<GlobMatcher>,
    pub skipped_kinds: Vec<KindName>,
    /// Whether a document without a schema is an error.
    pub denies_skips: bool,
}

/// `Kind`, `group/Kind` or `group/version/Kind`.
#[derive(Clone)]
pub(crate) struct KindName {
    /// A group or an `apiVersion`.
    qualifier: Option<String>,
    kind: String,
}

impl Selection {
    /// Each file that is not excluded, with its name.
    pub(super) fn read(
        &self,
        paths: &[PathBuf],
        report: &mut Report,
    ) -> Vec<(String, Result<Input, Diagnostic>)> {
        let mut inputs = Vec::new();
        for given in paths {
            let files = input::files_at(given, report);
            if files.is_empty() {
                let error = Diagnostic::io("read", given, "it has no YAML or JSON file");
                report
                    .push(error.with_hint("a folder is searched for .yaml, .yml and .json files"));
            }
            for (file, is_named) in files {
                if !self.excludes(&file, given) {
                    let input = Input::open(&file, is_named);
                    // Any manifest may be a Secret, and that cannot be told if it fails to parse.
                    match &input {
                        Ok(input) => input.file.keep_private(),
                        Err(error) => error.keep_file_private(),
                    }
                    inputs.push((file.display().to_string(), input));
                }
            }
        }
        inputs
    }

    /// A relative glob matches the end of the file's path, or of a folder's. Folders above the given path do
    /// not count, so that `--exclude tests` does not exclude a repository that lies in a folder called
    /// `tests`.
    fn excludes(&self, file: &Path, given: &Path) -> bool {
        let is_within = |path: &&Path| given.is_relative() || path.starts_with(given);
        let is_matched = |path: &Path| {
            let parts = Vec::from_iter(path.components());
            self.excluded.iter().any(|glob| {
                let matches = |path: PathBuf| glob.is_match(path);
                if Path::new(glob.glob().glob()).is_absolute() {
                    return paths::absolute(path).is_ok_and(matches);
                }
                (0..parts.len()).any(|start| matches(PathBuf::from_iter(&parts[start..])))
            })
        };
        !self.excluded.is_empty()
            && given != Path::new("-")
            && file.ancestors().take_while(is_within).any(is_matched)
    }

    pub(super) fn skips(&self, object: &Json) -> bool {
        let api_version = object.text("apiVersion").unwrap_or_default();
        let is_in_group = |qualifier: &str| {
            qualifier == api_version || qualifier == objects::group_of(api_version)
        };
        self.skipped_kinds.iter().any(|name| {
            object.text("kind") == Some(&name.kind)
                && name.qualifier.as_deref().is_none_or(is_in_group)
        })
    }

    /// Normalizes the path first, so that `./a/` means `a`.
    pub fn glob(text: &str) -> Result<GlobMatcher, globset::Error> {
        let path = paths::join(Path::new(""), Path::new(text));
        // Braces and backslashes match themselves, as the folders of templates have them.
        let pattern = path
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/");
        let pattern = pattern
            .replace('\\', r"\\")
            .replace('{', r"\{")
            .replace('}', r"\}");
        let mut builder = GlobBuilder::new(&pattern);
        builder.literal_separator(true).backslash_escape(true);
        Ok(builder.build()?.compile_matcher())
    }
}

impl FromStr for KindName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (qualifier, kind) = match text.trim().rsplit_once('/') {
            Some((qualifier, kind)) => (Some(qualifier.to_owned()), kind),
            None => (None, text.trim()),
        };
        if kind.is_empty() || kind.contains(['.', '*']) {
            return Err(
                "write a kind as `Issuer`, `cert-manager.io/Issuer` or `cert-manager.io/v1/Issuer`",
            );
        }
        let kind = kind.to_owned();
        Ok(Self { qualifier, kind })
    }
}
