//! The verdict on each document, and how it is printed.

use serde::Serialize;

use crate::diagnostic::{Diagnostic, printable};

pub(crate) struct CheckedFile {
    pub name: String,
    pub findings: Vec<Finding>,
}

pub(crate) struct Finding {
    /// Such as `Issuer letsencrypt`.
    pub subject: String,
    pub is_skipped: bool,
    pub errors: Vec<Fault>,
}

#[derive(Serialize)]
pub(crate) struct Fault {
    pub field: String,
    pub message: String,
    pub line: u32,
}

impl Finding {
    pub fn to_text(&self, file: &str) -> String {
        let line = |Fault {
                        field,
                        message,
                        line,
                    }: &Fault| {
            let parts = [self.subject.as_str(), field, message]
                .into_iter()
                .filter(|part| !part.is_empty());
            // A rule's source may span lines, but an error takes one, for editors and grep.
            let text = format!("{file}:{line}: {}", parts.collect::<Vec<_>>().join(": "))
                .replace('\n', " ");
            format!("{}\n", printable(&text))
        };
        self.errors.iter().map(line).collect()
    }

    pub fn to_json(&self, file: &str, index: usize) -> String {
        let mut line = serde_json::json!({
            "file": file,
            "index": index,
            "valid": self.errors.is_empty(),
            "errors": self.errors,
        });
        if self.is_skipped {
            line["skipped"] = true.into();
        }
        format!("{line}\n")
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    pub valid: usize,
    pub invalid: usize,
    pub skipped: usize,
}

impl Tally {
    pub fn of(files: &[CheckedFile]) -> Self {
        let mut tally = Self::default();
        for finding in files.iter().flat_map(|file| &file.findings) {
            *match (finding.is_skipped, finding.errors.is_empty()) {
                (true, _) => &mut tally.skipped,
                (_, true) => &mut tally.valid,
                (_, false) => &mut tally.invalid,
            } += 1;
        }
        tally
    }

    /// A run that checked nothing should not pass for a clean one.
    pub fn doubt(&self) -> Option<Diagnostic> {
        (self.valid + self.invalid == 0).then(|| match self.skipped {
            0 => Diagnostic::error("the manifests hold no document").with_hint(
                "check the command that made them; a folder is searched for .yaml, .yml and .json files",
            ),
            _ => Diagnostic::warning("every document was skipped")
                .with_hint("pass the CRDs of their kinds with `--schema`"),
        })
    }
}
