//! Picks the CRDs out of what a tool prints.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::program::READ_AS_THEY_ARE;
use super::yaml;
use crate::diagnostic::Diagnostic;
use crate::project::sources::recipe::Tool;
use crate::project::sources::snapshot::Snapshot;
use crate::workers;

/// A value counts as a secret if its key ends in one of these.
const SECRET_KEYS: &str = "accesskey apikey password privatekey secret secretkey token";

/// A shorter text may be in a schema by chance.
const MIN_SECRET_LENGTH: usize = 6;

/// Other objects are not even parsed, so no mistake in one stops the run or shows a Secret.
pub(super) fn snapshot(
    tool: Tool,
    manifests: &str,
    values: Option<&str>,
) -> Result<Snapshot, Diagnostic> {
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
    let values = values.and_then(|values| serde_json::from_str(values).ok());
    check_secrets("", &values.unwrap_or_default(), &lines)?;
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

/// Refuses CRDs that hold a secret among `values`, since a crate publishes its CRDs.
fn check_secrets(key: &str, values: &Value, crds: &BTreeSet<String>) -> Result<(), Diagnostic> {
    let text = match values {
        Value::Object(all) => {
            return all
                .iter()
                .try_for_each(|(key, value)| check_secrets(key, value, crds));
        }
        Value::Array(all) => {
            return all
                .iter()
                .try_for_each(|value| check_secrets(key, value, crds));
        }
        Value::String(text) if text.len() >= MIN_SECRET_LENGTH => text,
        _ => return Ok(()),
    };
    let name = key.to_ascii_lowercase().replace(['-', '_'], "");
    let quoted = values.to_string();
    let spellings = [&quoted[1..quoted.len() - 1], &BASE64_STANDARD.encode(text)];
    let is_shown = |crd: &String| spellings.iter().any(|spelling| crd.contains(spelling));
    if SECRET_KEYS.split(' ').any(|end| name.ends_with(end)) && crds.iter().any(is_shown) {
        let error = Diagnostic::error(format!(
            "a rendered CRD holds the value of `{key}`, which the crate would publish"
        ));
        return Err(error.with_hint("take that key out of `values`"));
    }
    Ok(())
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
