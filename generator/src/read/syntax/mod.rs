//! Loads YAML and JSON as Kubernetes does, within the limits.

mod builder;
mod hints;
mod json;
mod lints;
mod map;
mod scalar;
mod yaml;

use crate::diagnostic::{Diagnostic, FileText};
pub(crate) use builder::Document;
use builder::DocumentBuilder;
pub(crate) use hints::HELM_HINT;

/// The documents that are not empty, or the first error.
pub(crate) fn load(file: &FileText) -> Result<Vec<Document>, Diagnostic> {
    let (documents, errors) = load_all(file);
    errors.into_iter().next().map_or(Ok(documents), Err)
}

/// The documents that can be read, and the first error in each of the others.
pub(crate) fn load_all(file: &FileText) -> (Vec<Document>, Vec<Diagnostic>) {
    let (builder, errors) = as_json(file).unwrap_or_else(|| as_yaml(file));
    let errors = errors
        .into_iter()
        .map(|error| error.with_file(file))
        .collect();
    let mut errors = hints::explain(errors, file.text());
    let mut documents = builder.into_documents();
    documents.retain_mut(|document| {
        let error = document.lints.missing_separator.take();
        let is_valid = error.is_none();
        errors.extend(error);
        is_valid
    });
    (documents, errors)
}

fn as_yaml(file: &FileText) -> (DocumentBuilder<'_>, Vec<Diagnostic>) {
    let mut builder = DocumentBuilder::new(file);
    let errors = yaml::parse(file.text(), &mut builder);
    (builder, errors)
}

/// Returns `None` if the text may be YAML, which can begin as JSON does. kubectl chooses likewise.
fn as_json(file: &FileText) -> Option<(DocumentBuilder<'_>, Vec<Diagnostic>)> {
    let text = file.text();
    if !text.trim_start().starts_with(['{', '[']) {
        return None;
    }
    let mut builder = DocumentBuilder::new(file);
    let Err(error) = json::parse(text, &mut builder) else {
        return Some((builder, Vec::new()));
    };
    // YAML allows no second value without a separator.
    let is_stream = builder.has_begun_a_second_document();
    (is_stream || builder.is_past_a_limit()).then(|| (builder, vec![error]))
}
