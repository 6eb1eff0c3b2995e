//! Picks the CRDs out of what a tool prints.

use std::collections::BTreeSet;

use super::program::READ_AS_THEY_ARE;
use super::yaml;
use crate::diagnostic::Diagnostic;
use crate::project::sources::recipe::Tool;
use crate::project::sources::snapshot::Snapshot;
use crate::workers;

/// Other objects are not even parsed, so no mistake in one stops the run or shows a Secret.
pub(super) fn snapshot(tool: Tool, manifests: &str) -> Result<Snapshot, Diagnostic> {
    let mut lines = BTreeSet::new();
    for text in manifests.split("\n---") {
        if text.contains("CustomResourceDefinition") {
            let found = yaml::documents("", text.as_bytes());
            let found = found.map_err(|error| unreadable(text, &error))?;
            lines.extend(workers::run(|| {
                Vec::from_iter(found.iter().flat_map(Snapshot::lines_of))
            })?);
        }
    }
    if !lines.is_empty() {
        return Ok(Snapshot::of_lines(lines));
    }
    Err(match tool {
        Tool::Helm => Diagnostic::error("the chart gives no CRD").with_hint(
            "many charts need a value for that, such as `values = { crds.enabled = true }`; see the chart's values.yaml",
        ),
        Tool::Kustomize => Diagnostic::error("the kustomization gives no CRD").with_hint(READ_AS_THEY_ARE),
    })
}

/// It quotes no line, since one may hold a value.
fn unreadable(text: &str, error: &Diagnostic) -> Diagnostic {
    let file = text
        .lines()
        .find_map(|line| line.strip_prefix("# Source: "));
    let file = file.unwrap_or("a document");
    Diagnostic::error(format!(
        "{file} cannot be read once it is rendered: {}",
        error.message()
    ))
}
