//! Rewrites a node of an OpenAPI schema for a CRD, which cannot have `$ref`.

use crdsmith_validate::syntax::quantity;

use super::{
    INT_OR_STRING, JUNCTORS, PRESERVE, all_branches, branches, children, open_object, open_value,
};
use crate::read::json::Json;

/// Marks a node that omits part of the document's schema. The validator reports a value there as not evaluated.
const INCOMPLETE: &str = "x-crdsmith-incomplete";

/// Returns `target` with the keywords that stand beside the `$ref`, such as a description.
pub(crate) fn in_place_of(reference: &Json, target: &Json) -> Json {
    let own = reference.without(&["$ref", "allOf"]);
    Json::map(reference.span, [target.entries(), own.entries()].concat())
}

/// A placeholder for a schema that is not inlined. It states only the type.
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
    let outline = outline.with(INCOMPLETE, true);
    match schema.flag("nullable") {
        Some(true) => outline.with("nullable", true),
        _ => outline,
    }
}

/// Makes a node structural. It must not be a reference, and its children must be structural already.
pub(crate) fn structural(node: Json, branches_bring_fields: bool) -> Json {
    let declares = |keyword| node.get(keyword).is_some();
    // Unlike a CRD's schema, a document's schema keeps every field of an object that declares none.
    let is_open =
        branches_bring_fields || !(declares("properties") || declares("additionalProperties"));
    match node.text("type") {
        _ if is_int_or_string(&node) => node
            .without(&["oneOf", "format", "type"])
            .with(INT_OR_STRING, true),
        None | Some("object") if is_open => node.with(PRESERVE, true),
        _ => node,
    }
}

/// Adds the syntax of a quantity, which the server enforces although its document allows any string.
pub(crate) fn as_quantity(node: &Json) -> Json {
    node.with("pattern", quantity::PATTERN)
}

pub(crate) fn has_reference_in_a_branch(node: &Json) -> bool {
    all_branches(node).any(holds_reference)
}

/// A CRD's branches cannot declare fields or types, so a junctor with a `$ref` has to go.
pub(crate) fn without_referring_junctors(node: &Json) -> Json {
    let refers = |junctor: &&str| branches(node, junctor).any(holds_reference);
    let referring = Vec::from_iter(JUNCTORS.into_iter().filter(refers));
    node.without(&referring).with(INCOMPLETE, true)
}

fn is_int_or_string(node: &Json) -> bool {
    node.text("format") == Some("int-or-string") || node.flag(INT_OR_STRING) == Some(true)
}

fn holds_reference(node: &Json) -> bool {
    let mut nested = children(node).chain(all_branches(node));
    node.get("$ref").is_some() || nested.any(holds_reference)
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
            let expected = Json::parse(&expected).with(INCOMPLETE, true);
            assert_eq!(outline(&Json::parse(schema)), expected);
        }
    }

    #[test]
    fn only_a_junctor_with_a_reference_goes() {
        let kept = Json::parse("{type: object, properties: {a: {}}, anyOf: [{required: [a]}]}");
        assert_eq!(structural(kept.clone(), false), kept);
        assert_eq!(structural(kept.clone(), true), kept.with(PRESERVE, true));
        let inheriting = kept.with("allOf", Json::parse("[{not: {items: {$ref: A}}}]"));
        assert_eq!(
            without_referring_junctors(&inheriting),
            kept.with(INCOMPLETE, true)
        );
    }
}
