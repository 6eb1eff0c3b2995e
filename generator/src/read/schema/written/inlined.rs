//! States one node of an OpenAPI schema as a CRD would, which has no `$ref`.

use super::{INT_OR_STRING, JUNCTORS, PRESERVE, branches, children, open_object, open_value};
use crate::read::json::Json;

/// `target`, with what the node that refers to it adds, such as a description.
pub(crate) fn in_place_of(reference: &Json, target: &Json) -> Json {
    let own = reference.without(&["$ref", "allOf"]);
    Json::map(reference.span, [target.entries(), own.entries()].concat())
}

/// Stands in for a schema that is not written out, and takes whatever has its type.
pub(crate) fn outline(schema: &Json) -> Json {
    let outline = match schema.text("type") {
        _ if is_int_or_string(schema) => Json::object([(INT_OR_STRING, true.into())]),
        Some("object") => open_object(),
        Some("array") => Json::object([("type", "array".into()), ("items", open_value())]),
        Some(name @ ("boolean" | "integer" | "number" | "string")) => {
            Json::object([("type", name.into())])
        }
        _ => open_value(),
    };
    match schema.flag("nullable") {
        Some(true) => outline.with("nullable", true),
        _ => outline,
    }
}

/// Takes a node that is no reference, and whose children are done.
pub(crate) fn structural(mut node: Json) -> Json {
    // A branch cannot declare fields, so what another schema would bring there is left open.
    let mut has_open_branch = false;
    for junctor in JUNCTORS {
        if branches(&node, junctor).any(holds_reference) {
            node = node.without(&[junctor]);
            has_open_branch = true;
        }
    }
    let declares = |keyword| node.get(keyword).is_some();
    // Unlike a CRD's, such a schema takes anything where it declares nothing.
    let is_open = has_open_branch || !(declares("properties") || declares("additionalProperties"));
    match node.text("type") {
        _ if is_int_or_string(&node) => node
            .without(&["oneOf", "format", "type"])
            .with(INT_OR_STRING, true),
        None | Some("object") if is_open => node.with(PRESERVE, true),
        _ => node,
    }
}

fn is_int_or_string(node: &Json) -> bool {
    node.text("format") == Some("int-or-string") || node.flag(INT_OR_STRING) == Some(true)
}

fn holds_reference(node: &Json) -> bool {
    let nested = JUNCTORS.iter().flat_map(|junctor| branches(node, junctor));
    node.get("$ref").is_some() || children(node).chain(nested).any(holds_reference)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_keeps_the_type_and_the_null() {
        for (schema, expected) in [
            ("{type: object, required: [a]}", "{type: object, OPEN}"),
            ("{type: array, minItems: 1}", "{type: array, items: {OPEN}}"),
            (
                "{type: string, enum: [a], nullable: true}",
                "{type: string, nullable: true}",
            ),
            (
                "{type: string, format: int-or-string}",
                "{x-kubernetes-int-or-string: true}",
            ),
            ("{$ref: A}", "{OPEN}"),
        ] {
            let expected = expected.replace("OPEN", &format!("{PRESERVE}: true"));
            assert_eq!(outline(&Json::parse(schema)), Json::parse(&expected));
        }
    }

    #[test]
    fn a_junctor_with_a_reference_gives_way_to_open_fields() {
        let kept = Json::parse("{type: object, properties: {a: {}}, anyOf: [{required: [a]}]}");
        assert_eq!(structural(kept.clone()), kept);
        let inheriting = kept.with("allOf", Json::parse("[{not: {items: {$ref: A}}}]"));
        assert_eq!(structural(inheriting), kept.with(PRESERVE, true));
    }
}
