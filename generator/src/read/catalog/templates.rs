//! Takes out of a CRD's metadata what a chart's renderer would have filled in.

use crate::diagnostic::{Diagnostic, Origin, Report};
use crate::read::json::Json;

/// The API server refuses such a label, and so would refuse the CRD that a crate embeds.
pub(super) fn without_unrendered(crd: Json, origin: &Origin, report: &mut Report) -> Json {
    let Some(mut metadata) = crd.get("metadata").cloned() else {
        return crd;
    };
    for field in ["labels", "annotations"] {
        let Some(all) = metadata.get(field).cloned() else {
            continue;
        };
        let entries = all.entries().iter();
        let unrendered = entries
            .filter(|(key, value)| is_template(key) || value.as_str().is_some_and(is_template));
        let keys = Vec::from_iter(unrendered.map(|(key, _)| &**key));
        if keys.is_empty() {
            continue;
        }
        let message = format!(
            "these {field} are unrendered templates, and are left out of `crd()`: {}",
            keys.join(", ")
        );
        let warning = Diagnostic::warning(message).at(&origin.within(all.span));
        report.push(warning.with_hint("to keep them, pass the output of `helm template`"));
        metadata = match all.without(&keys) {
            kept if kept.entries().is_empty() => metadata.without(&[field]),
            kept => metadata.with(field, kept),
        };
    }
    crd.with("metadata", metadata)
}

fn is_template(text: &str) -> bool {
    text.split_once("{{")
        .is_some_and(|(_, rest)| rest.contains("}}"))
}
