//! YAML and JSON files, read as Kubernetes reads them.

use std::path::Path;

use serde_json::Value;

use crate::diagnostic::{Error, Report};
use crate::read::input;
use crate::read::syntax;

/// The documents of a file, or of every YAML and JSON file in a folder. Empty ones are left out.
///
/// Unlike most YAML readers, and like `kubectl`, this takes a bare `yes` for a boolean.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<Value>, Error> {
    let mut report = Report::default();
    let mut values = Vec::new();
    for input in input::read(&[path], &mut report) {
        let documents = report.note(syntax::load(&input.file));
        values.extend(
            documents
                .iter()
                .flatten()
                .map(|document| document.json.to_value()),
        );
    }
    report.finish()?;
    Ok(values)
}
