//! The verdict on each document, and how it is printed.

use std::fmt;

use serde::Serialize;

use crate::commands::{Verdict, terminal};
use crate::diagnostic::{Diagnostic, Printable};

pub(super) struct Finding {
    /// Such as `Issuer letsencrypt`.
    pub subject: String,
    pub is_skipped: bool,
    pub errors: Vec<Fault>,
}

#[derive(Serialize)]
pub(super) struct Fault {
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
            format!("{}\n", Printable(&text))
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
pub(super) struct Tally {
    valid: usize,
    invalid: usize,
    skipped: usize,
}

impl Tally {
    pub fn add(&mut self, finding: &Finding) {
        *match (finding.is_skipped, finding.errors.is_empty()) {
            (true, _) => &mut self.skipped,
            (_, true) => &mut self.valid,
            (_, false) => &mut self.invalid,
        } += 1;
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

    pub fn verdict(&self) -> Verdict {
        if self.invalid == 0 {
            Verdict::Positive
        } else {
            Verdict::Negative
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            valid,
            invalid,
            skipped,
        } = self;
        let total = terminal::count(valid + invalid + skipped, "document");
        write!(
            f,
            "{total}: {valid} valid, {invalid} invalid, {skipped} skipped"
        )
    }
}
