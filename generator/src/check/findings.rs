//! The verdict on each document, and how it is printed.

use serde::Serialize;
use serde_json::json;

use super::objects::Identity;
use crate::diagnostic::{Diagnostic, printable};

pub(crate) struct CheckedFile {
    pub(super) name: String,
    /// Or why it cannot be read.
    pub(super) content: Result<Vec<Finding>, Diagnostic>,
}

pub(super) struct Finding {
    pub identity: Identity,
    pub skip: Option<Skip>,
    /// A skipped document has one if skips are denied.
    pub errors: Vec<Fault>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Skip {
    /// By `--skip-kind`.
    Asked,
    NoSchema,
}

#[derive(Serialize)]
pub(super) struct Fault {
    pub field: String,
    pub message: String,
    pub line: u32,
}

impl CheckedFile {
    pub(super) fn findings(&self) -> &[Finding] {
        self.content.as_deref().unwrap_or_default()
    }

    /// A line for each error.
    pub fn text_lines(&self) -> impl Iterator<Item = String> {
        self.findings().iter().flat_map(move |finding| {
            let Identity { kind, name, .. } = &finding.identity;
            let subject = [kind, name]
                .into_iter()
                .flatten()
                .map(|part| format!("{part:.253}"));
            let subject = Vec::from_iter(subject).join(" ");
            (finding.errors.iter()).map(move |fault| fault.to_text(&self.name, &subject))
        })
    }

    /// A line for each document, or one for a file that cannot be read.
    pub fn json_lines(&self) -> impl Iterator<Item = String> {
        let unreadable = self.content.as_ref().err().map(|error| Finding {
            identity: Identity::default(),
            skip: None,
            errors: vec![Fault {
                field: String::new(),
                message: error.message().to_owned(),
                line: error.line().unwrap_or(1),
            }],
        });
        let records = self.findings().iter().enumerate();
        let records = records.map(|(index, finding)| finding.to_json(&self.name, index));
        records.chain(unreadable.map(|finding| finding.to_json(&self.name, 0)))
    }
}

impl Finding {
    fn to_json(&self, file: &str, index: usize) -> String {
        let Identity {
            api_version,
            kind,
            namespace,
            name,
        } = &self.identity;
        let mut record = json!({
            "file": file,
            "index": index,
            "valid": self.errors.is_empty(),
            "errors": self.errors,
        });
        for (key, text) in [
            ("apiVersion", api_version),
            ("kind", kind),
            ("namespace", namespace),
            ("name", name),
        ] {
            if let Some(text) = text {
                record[key] = (**text).into();
            }
        }
        if self.skip.is_some() {
            record["skipped"] = true.into();
        }
        format!("{record}\n")
    }
}

impl Fault {
    fn to_text(&self, file: &str, subject: &str) -> String {
        let parts = [subject, &self.field, &self.message];
        let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
        // A rule's source may span lines, but an error takes one, for editors and grep.
        let text = format!("{file}:{}: {}", self.line, parts.join(": ")).replace('\n', " ");
        format!("{}\n", printable(&text))
    }
}
