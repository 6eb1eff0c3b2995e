//! The result for each object, and how it is printed.

use serde::Serialize;
use serde_json::json;

use super::objects::Identity;
use crate::diagnostic::{Diagnostic, printable};

pub(crate) struct CheckedFile {
    pub(super) name: String,
    /// An error if the file cannot be read.
    pub(super) content: Result<Vec<ObjectResult>, Diagnostic>,
}

pub(super) struct ObjectResult {
    pub identity: Identity,
    pub skip: Option<Skip>,
    /// A skipped document has an error only with `--deny-skipped`.
    pub errors: Vec<FieldError>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Skip {
    /// `--skip-kind` names its kind.
    Requested,
    NoSchema,
}

#[derive(Serialize)]
pub(super) struct FieldError {
    pub field: String,
    pub message: String,
    pub line: u32,
}

impl CheckedFile {
    pub(super) fn results(&self) -> &[ObjectResult] {
        self.content.as_deref().unwrap_or_default()
    }

    /// A line for each error.
    pub fn text_lines(&self) -> impl Iterator<Item = String> {
        self.results().iter().flat_map(move |result| {
            let Identity { kind, name, .. } = &result.identity;
            let subject = [kind, name]
                .into_iter()
                .flatten()
                .map(|part| format!("{part:.253}"));
            let subject = Vec::from_iter(subject).join(" ");
            (result.errors.iter()).map(move |error| error.to_text(&self.name, &subject))
        })
    }

    /// A line for each document, or one for a file that cannot be read.
    pub fn json_lines(&self) -> impl Iterator<Item = String> {
        let unreadable = self.content.as_ref().err().map(|error| ObjectResult {
            identity: Identity::default(),
            skip: None,
            errors: vec![FieldError {
                field: String::new(),
                message: error.message().to_owned(),
                line: error.line().unwrap_or(1),
            }],
        });
        let records = self.results().iter().enumerate();
        let records = records.map(|(index, result)| result.to_json(&self.name, index));
        records.chain(unreadable.map(|result| result.to_json(&self.name, 0)))
    }
}

impl ObjectResult {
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

impl FieldError {
    fn to_text(&self, file: &str, subject: &str) -> String {
        let parts = [subject, &self.field, &self.message];
        let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
        // A rule's source may span lines, but editors and grep need one line for each error.
        let text = format!("{file}:{}: {}", self.line, parts.join(": ")).replace('\n', " ");
        format!("{}\n", printable(&text))
    }
}
