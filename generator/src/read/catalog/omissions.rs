//! Finds where a definition was meant and none can be read, so that no kind is lost in silence.

use super::definitions::{CRD, CRD_LIST, definitions, items};
use crate::diagnostic::{Diagnostic, is_within_edits};
use crate::read::input::Input;
use crate::read::json::Json;
use crate::read::syntax::Document;

const DOWNLOAD_HINT: &str = "check the command or download that made it";

/// The keys of the errors that servers send as JSON.
const ERROR_KEYS: [&str; 10] = [
    "code",
    "detail",
    "documentation_url",
    "error",
    "error_description",
    "errors",
    "message",
    "status",
    "statusCode",
    "title",
];

/// The signs of a missing definition in a file that has no syntax error.
pub(crate) fn omissions(input: &Input, documents: &[Document]) -> Vec<Diagnostic> {
    let file = &input.file;
    if documents.iter().all(|document| is_empty(&document.json)) {
        // Helm leaves a comment where a template gives nothing, but no failed download does.
        if !input.is_named && file.text().contains('#') {
            return Vec::new();
        }
        let hint = match input.is_named {
            true => DOWNLOAD_HINT.to_owned(),
            false => format!(
                "{DOWNLOAD_HINT}; if it is meant to be empty, exclude it or put a comment in it"
            ),
        };
        return vec![
            Diagnostic::error("the file is empty")
                .with_file(file)
                .with_hint(hint),
        ];
    }
    if let [only] = documents
        && is_error_page(&only.json)
    {
        let error = Diagnostic::error("the file has no CRD, and looks like an error page");
        return vec![error.with_file(file).with_hint(DOWNLOAD_HINT)];
    }
    let misspelt_definitions = documents
        .iter()
        .flat_map(|document| misspelt_definitions(&document.json));
    misspelt_definitions
        .map(|error| error.with_file(file))
        .collect()
}

/// kubectl prints an empty list when it finds nothing, and when it is refused.
fn is_empty(document: &Json) -> bool {
    match items(document) {
        Some(items) => {
            items.is_empty()
                && document
                    .entry_like("items")
                    .is_none_or(|(key, _)| &**key == "items")
        }
        None => document.is_map() && document.entries().is_empty(),
    }
}

/// Words or HTML, `404: Not Found`, or an error in JSON.
fn is_error_page(document: &Json) -> bool {
    let is_status = |key: &str| matches!(key.parse::<u16>(), Ok(400..600));
    let mut keys = document.entries().iter().map(|(key, _)| &**key);
    document.text("kind") == Some("Status")
        || (!document.is_list()
            && keys.all(|key| ERROR_KEYS.contains(&key) || is_status(key) || key.starts_with('<')))
}

/// CRDs, and lists of them, that are not read because of a typo in their `kind` or `items`.
fn misspelt_definitions(document: &Json) -> Vec<Diagnostic> {
    let items = items(document);
    if items.is_none() && !definitions(document).is_empty() {
        return Vec::new();
    }
    if let Some(items) = items.filter(|items| !items.is_empty()) {
        // The items of a typed list need no kind.
        let is_read =
            |item: &&Json| document.text("kind") == Some(CRD_LIST) && item.text("kind").is_none();
        return items
            .iter()
            .filter(|item| !is_read(item))
            .flat_map(misspelt_definitions)
            .collect();
    }
    let holds_definitions = |(_, items): &(_, Json)| !definitions(items).is_empty();
    let (what, remedy) = if document.entry_like("items").is_some_and(holds_definitions) {
        (
            "a list of CRDs",
            "write `kind: List` and `items:`".to_owned(),
        )
    } else if items.is_none() && looks_like_a_crd(document) {
        ("a CRD", format!("write `kind: {CRD}`"))
    } else {
        return Vec::new();
    };
    let place = document
        .entry_like("kind")
        .map_or(document, |(_, kind)| kind);
    let error = Diagnostic::error(format!("this looks like {what}, but cannot be read as one"));
    vec![error.with_span(place.span).with_hint(remedy)]
}

fn looks_like_a_crd(document: &Json) -> bool {
    let [api_version, kind] =
        ["apiVersion", "kind"].map(|key| document.entry_like(key)?.1.as_str());
    let is_near = |kind: &str| {
        [CRD, CRD_LIST]
            .iter()
            .any(|name| is_within_edits(3, kind, name))
    };
    let has_names = |spec: &Json| spec.get("group").is_some() && spec.get("names").is_some();
    let is_in_group = api_version.is_some_and(|name| name.starts_with("apiextensions.k8s.io"));
    match kind {
        // The group's only other kind.
        Some("ConversionReview") => false,
        Some(kind) => is_in_group || is_near(kind),
        None => is_in_group || document.get("spec").is_some_and(has_names),
    }
}
