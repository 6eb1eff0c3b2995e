//! Recognises Crossplane's XRDs, which look like CRDs but lack the fields that Crossplane adds.

use crate::diagnostic::{Diagnostic, FileText};
use crate::read::json::Json;

const XRD: &str = "CompositeResourceDefinition";

/// The document itself if it is one, or those among its items.
pub(super) fn xrds(document: &Json) -> Vec<Json> {
    match document.text("kind") {
        Some(XRD) => vec![document.clone()],
        Some("List" | "CompositeResourceDefinitionList") => {
            document.list("items").iter().flat_map(xrds).collect()
        }
        _ => document.items().iter().flat_map(xrds).collect(),
    }
}

/// It is an error if the input has nothing else to read.
pub(super) fn explain(xrd: &Json, file: &FileText, is_error: bool) -> Diagnostic {
    let message = format!("this is a Crossplane XRD (`{XRD}`), not a CRD");
    let diagnostic = if is_error {
        Diagnostic::error(message)
    } else {
        Diagnostic::warning(message + ", so it is passed over")
    };
    let group = xrd.get("spec").and_then(|spec| spec.text("group"));
    let group = group.filter(|group| super::crd::is_valid_name(group, 253));
    diagnostic
        .at(&file.at(xrd.get("kind").unwrap_or(xrd).span))
        .with_hint(format!(
            "Crossplane makes CRDs from it, with fields of its own; apply it to a cluster that runs \
             Crossplane, and save them with `crdsmith import {} --out crds`",
            group.unwrap_or("GROUP")
        ))
}
