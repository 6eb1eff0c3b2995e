//! Corrects the schemas of OpenAPI documents to say what their servers do.

use super::{INT_OR_STRING, map_branches, map_children, map_values};
use crate::read::json::{Data, Json};
use crate::read::schema::reference::{OPENAPI_PREFIX, SWAGGER_PREFIX};

/// The OpenAPI v3 form of a Swagger 2 schema.
pub(crate) fn from_swagger(schema: &Json) -> Json {
    let node = convert_keywords(&map_children(schema, |_, child| from_swagger(child)));
    // Many generators of Swagger leave an object's type out.
    let has = |keyword| node.get(keyword).is_some();
    if !has("type") && (has("properties") || has("additionalProperties")) {
        return node.with("type", "object");
    }
    node
}

fn convert_keywords(node: &Json) -> Json {
    fn branch(node: &Json) -> Json {
        convert_keywords(&map_children(node, |_, child| branch(child)))
    }
    let node = map_values(&map_branches(node, branch), |(keyword, value)| {
        let target = value.as_str().filter(|_| &**keyword == "$ref");
        match target.and_then(|target| target.strip_prefix(SWAGGER_PREFIX)) {
            Some(name) => Json {
                span: value.span,
                data: Data::Text(format!("{OPENAPI_PREFIX}{name}").into()),
            },
            None => value.clone(),
        }
    });
    match node.get("x-nullable") {
        Some(flag) => node.without(&["x-nullable"]).with("nullable", flag.clone()),
        None => node,
    }
}

/// Rewrites a list of types, which JSON Schema allows, as `nullable` and `anyOf`.
pub(crate) fn without_type_lists(schema: &Json) -> Json {
    let node = map_children(schema, |_, child| without_type_lists(child));
    let node = map_branches(&node, without_type_lists);
    let listed = node.list("type");
    if listed.is_empty() || listed.iter().any(|name| name.as_str().is_none()) {
        return node;
    }
    let (nulls, names): (Vec<_>, Vec<_>) = listed
        .iter()
        .partition(|name| name.as_str() == Some("null"));
    let mut rest = node.without(&["type"]);
    if !nulls.is_empty() {
        rest = as_nullable(&rest);
    }
    let branch = |name: &&Json| Json::object([("type", (*name).clone())]);
    match names[..] {
        [only] => rest.with("type", only.clone()),
        _ if names.is_empty() || rest.get("anyOf").is_some() => rest,
        _ if rest.text("format") == Some("int-or-string") => rest,
        // With a format, the API server would require a string.
        _ => rest
            .without(&["format"])
            .with("anyOf", Vec::from_iter(names.iter().map(branch))),
    }
}

/// A schema that is generated from Go has the zero value as the default of each field that is not a pointer.
/// The server does not fill these in, and a required field stays required.
pub(crate) fn without_zero_defaults(schema: &Json) -> Json {
    let is_zero = |default: &Json| match &default.data {
        Data::Bool(value) => !value,
        Data::Number(value) => value.as_i64() == Some(0),
        Data::Text(text) => text.is_empty(),
        Data::Map(entries) => entries.is_empty(),
        Data::Null | Data::List(_) => false,
    };
    let node = map_children(schema, |_, child| without_zero_defaults(child));
    if node.get("default").is_some_and(is_zero) {
        return node.without(&["default"]);
    }
    node
}

pub(crate) fn as_int_or_string(schema: &Json) -> Json {
    schema.without(&["oneOf", "type"]).with(INT_OR_STRING, true)
}

pub(crate) fn as_nullable(schema: &Json) -> Json {
    schema.with("nullable", true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swagger_is_respelt_in_schemas_and_nowhere_else() {
        let swagger = Json::parse(
            "{properties: {x-nullable: {$ref: '#/definitions/A', x-nullable: true},
                           b: {default: {$ref: '#/definitions/A'}}},
              oneOf: [{properties: {b: {$ref: '#/definitions/A'}}}]}",
        );
        let expected = Json::parse(
            "{type: object,
              properties: {x-nullable: {$ref: '#/components/schemas/A', nullable: true},
                           b: {default: {$ref: '#/definitions/A'}}},
              oneOf: [{properties: {b: {$ref: '#/components/schemas/A'}}}]}",
        );
        assert_eq!(from_swagger(&swagger), expected);
    }

    #[test]
    fn only_a_zero_default_is_dropped() {
        let schema = "{default: {}, items: {default: 1}, properties: {default: {default: ''}}}";
        assert_eq!(
            without_zero_defaults(&Json::parse(schema)),
            Json::parse("{items: {default: 1}, properties: {default: {}}}")
        );
    }
}
