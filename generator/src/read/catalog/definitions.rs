//! Finds the definitions among the objects of a document.

use crate::read::json::Json;

pub(super) const CRD: &str = "CustomResourceDefinition";
pub(super) const CRD_LIST: &str = "CustomResourceDefinitionList";

/// The JSON is complete, so that it can be saved and read as a document of its own.
#[derive(Debug, PartialEq)]
pub(crate) enum Definition {
    Crd(Json),
    /// An OpenAPI v3 or Swagger 2 document.
    OpenApi(Json),
}

/// The document itself if it is a definition, or those among its items if it is a list.
pub(crate) fn definitions(document: &Json) -> Vec<Definition> {
    match document.text("kind").unwrap_or_default() {
        CRD | CRD_LIST if document.get("items").is_none() => {
            vec![Definition::Crd(document.clone())]
        }
        "List" => document
            .list("items")
            .iter()
            .flat_map(definitions)
            .collect(),
        CRD_LIST => {
            let items = document.list("items").iter();
            items
                .flat_map(|item| definitions(&typed(item, document)))
                .collect()
        }
        _ if is_openapi(document) => vec![Definition::OpenApi(document.clone())],
        _ => document.items().iter().flat_map(definitions).collect(),
    }
}

/// `None` unless the document is a list that may hold definitions.
pub(super) fn items(document: &Json) -> Option<&[Json]> {
    match document.text("kind") {
        Some("List" | CRD_LIST) => Some(document.list("items")),
        _ => document.is_list().then(|| document.items()),
    }
}

/// The API server's own lists leave the type out of their items.
fn typed(item: &Json, list: &Json) -> Json {
    let mut item = item.clone();
    if item.text("kind").is_none() {
        item = item.with("kind", CRD);
    }
    match (item.text("apiVersion"), list.text("apiVersion")) {
        (None, Some(api_version)) => item.with("apiVersion", api_version),
        _ => item,
    }
}

/// A mere `openapi` or `swagger` key is no sign: a chart's values, with their passwords, may have one.
fn is_openapi(document: &Json) -> bool {
    let components = document.get("components");
    components.is_some_and(|all| all.get("schemas").is_some())
        || (document.get("swagger").is_some() && document.get("definitions").is_some())
}
