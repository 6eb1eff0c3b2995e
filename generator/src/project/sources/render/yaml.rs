//! Reads the tools' own files, such as a Chart.yaml.

use crate::diagnostic::Diagnostic;
use crate::read::input::Input;
use crate::read::json::Json;
use crate::read::syntax;
use crate::workers;

pub(super) fn documents(name: &str, bytes: &[u8]) -> Result<Vec<Json>, Diagnostic> {
    let load = || syntax::load(&Input::read(name.to_owned(), bytes, false)?.file);
    let documents = workers::run(load)??.into_iter();
    Ok(documents.map(|document| document.json).collect())
}

/// The first document, or `None` if the file cannot be read.
pub(in crate::project::sources) fn first(bytes: &[u8]) -> Option<Json> {
    documents("", bytes).ok()?.into_iter().next()
}
