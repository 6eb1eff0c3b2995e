//! Loads YAML and JSON as Kubernetes does, within the limits.

mod hints;
mod json;
mod map;
mod scalar;
mod surprises;
mod tree;
mod yaml;

use crate::diagnostic::{Diagnostic, FileText};
use crate::read::json::Json;
pub(crate) use hints::HELM_HINT;
use surprises::Surprises;
use tree::Tree;

/// One document of a file.
#[derive(Debug)]
pub(crate) struct Document {
    pub json: Json,
    pub surprises: Surprises,
}

/// The documents that are not empty, or the first error.
pub(crate) fn load(file: &FileText) -> Result<Vec<Document>, Diagnostic> {
    let (documents, errors) = load_all(file);
    errors.into_iter().next().map_or(Ok(documents), Err)
}

/// The documents that can be read, and the first error in each of the others.
pub(crate) fn load_all(file: &FileText) -> (Vec<Document>, Vec<Diagnostic>) {
    let (tree, errors) = as_json(file).unwrap_or_else(|| yaml::parse(file));
    let errors = errors.into_iter().map(|error| error.of(file)).collect();
    let mut errors = hints::explain(errors, file.text());
    let mut documents = tree.into_documents();
    documents.retain_mut(|document| {
        let error = document.surprises.missing_separator.take();
        let is_sound = error.is_none();
        errors.extend(error);
        is_sound
    });
    (documents, errors)
}

/// `None` if the text may be YAML, which can begin as JSON does.
fn as_json(file: &FileText) -> Option<(Tree<'_>, Vec<Diagnostic>)> {
    let text = file.text();
    if !text.trim_start().starts_with(['{', '[']) {
        return None;
    }
    let mut tree = Tree::new(file);
    let Err(error) = json::parse(text, &mut tree) else {
        return Some((tree, Vec::new()));
    };
    // YAML allows no second value without a separator.
    let is_stream = tree.has_begun_a_second_document();
    (is_stream || tree.is_past_a_limit()).then(|| (tree, vec![error]))
}
