//! Counts the verdicts of a run.

use std::collections::BTreeMap;

use super::results::{CheckedFile, Skip};
use crate::diagnostic::{Diagnostic, printable};

#[derive(Default)]
pub(crate) struct Summary<'a> {
    pub valid: usize,
    pub invalid: usize,
    pub skipped: usize,
    /// Whether a document is invalid, or was skipped despite `--deny-skipped`.
    pub has_errors: bool,
    lacks_a_schema: bool,
    /// The number of skipped documents, by kind and `apiVersion`.
    skipped_kinds: BTreeMap<(Option<&'a str>, Option<&'a str>), usize>,
}

impl<'a> Summary<'a> {
    pub fn of(files: &'a [CheckedFile]) -> Self {
        let mut summary = Self::default();
        for result in files.iter().flat_map(CheckedFile::results) {
            summary.has_errors |= !result.errors.is_empty();
            match result.skip {
                Some(skip) => {
                    let kind = result.identity.kind.as_deref();
                    let api_version = kind.and(result.identity.api_version.as_deref());
                    *summary
                        .skipped_kinds
                        .entry((kind, api_version))
                        .or_default() += 1;
                    summary.lacks_a_schema |= skip == Skip::NoSchema;
                    summary.skipped += 1;
                }
                None if result.errors.is_empty() => summary.valid += 1,
                None => summary.invalid += 1,
            }
        }
        summary
    }

    /// Texts such as `2 apps/v1/Deployment`, with the kind in the form that `--skip-kind` takes.
    pub fn skipped_kinds(&self) -> Vec<String> {
        let describe = |(names, count): (&(_, _), &usize)| match names {
            (Some(kind), Some(api_version)) => format!("{count} {api_version}/{kind}"),
            (Some(kind), None) => format!("{count} {kind}"),
            (None, _) => format!("{count} with no kind"),
        };
        let texts = self.skipped_kinds.iter().map(describe);
        texts
            .map(|text| printable(&text.replace('\n', " ")).to_string())
            .collect()
    }

    /// An error if no document was checked, so that such a run does not look like a success.
    pub(super) fn nothing_checked(&self) -> Option<Diagnostic> {
        if self.valid > 0 || self.has_errors {
            return None;
        }
        if self.skipped == 0 {
            return Some(Diagnostic::error("the manifests hold no document").with_hint(
                "check the command that made them, and any `--exclude`; a folder is searched for .yaml, .yml and .json files",
            ));
        }
        let kinds = self.skipped_kinds().join(", ");
        let error = Diagnostic::error(format!(
            "nothing was checked, as every document was skipped: {kinds}"
        ));
        Some(error.with_hint(if self.lacks_a_schema {
            "pass the CRDs of their kinds with `--schema`"
        } else {
            "`--skip-kind` names all their kinds"
        }))
    }
}
