//! Finds the schema of the objects that an operation takes or gives.

use crate::read::json::{Entry, Json};
use crate::read::schema::reference;

/// The entry of `schemas` for the resource that is sent, or else for the one that comes back, alone or in a list.
pub(super) fn object_schema<'a>(
    method: &str,
    operation: &'a Json,
    schemas: &'a Json,
) -> Option<&'a Entry> {
    // The others take options or a patch, and may give a `Status`.
    if !matches!(method, "get" | "post" | "put") {
        return None;
    }
    let parameters = operation.list("parameters").iter();
    let bodies = parameters.filter(|parameter| parameter.text("in") == Some("body"));
    let responses = operation
        .get("responses")
        .map_or(&[][..], Json::entries)
        .iter();
    let successes =
        responses.filter_map(|(code, response)| code.starts_with('2').then_some(response));
    let messages = bodies.chain(operation.get("requestBody")).chain(successes);
    // Swagger 2 has one schema for a message, and v3 one for each media type.
    let forms = messages.flat_map(|message| {
        let content = message.get("content").map_or(&[][..], Json::entries).iter();
        content.map(|(_, form)| form).chain([message])
    });
    forms
        .filter_map(|form| target(form.get("schema")?, schemas))
        .map(|named| item_of(&named.1, schemas).unwrap_or(named))
        .find(|(_, schema)| has_object_metadata(schema))
}

fn target<'a>(node: &Json, schemas: &'a Json) -> Option<&'a Entry> {
    let name = reference::name_in(node)?;
    let name = name.strip_prefix(reference::SWAGGER_PREFIX).unwrap_or(name);
    reference::resolve(name, |key| schemas.key_and_value(key))
}

fn item_of<'a>(list: &Json, schemas: &'a Json) -> Option<&'a Entry> {
    let items = list.get("properties")?.get("items")?.get("items")?;
    target(items, schemas).filter(|_| !has_object_metadata(list))
}

/// A list, and a `Status`, have metadata of another sort.
pub(super) fn has_object_metadata(schema: &Json) -> bool {
    let property = |name| schema.get("properties")?.get(name);
    property("metadata").is_some_and(|metadata| match reference::name_in(metadata) {
        Some(name) => name.ends_with("ObjectMeta"),
        None => property("items").is_none(),
    })
}
