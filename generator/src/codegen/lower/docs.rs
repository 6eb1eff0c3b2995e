//! Picks out what a schema says that its Rust type cannot.

use std::sync::Arc;

use crate::codegen::model::{Constraints, Docs};
use crate::diagnostic::Span;
use crate::read::json::{Entry, Json};
use crate::read::schema::{Additional, Form, Schema};

pub(super) fn of(schema: &Schema, description: Option<&Arc<str>>) -> Docs {
    // An element with a type of its own has its constraints there.
    let nodes = std::iter::successors(Some(schema), |node| {
        element(node).filter(|element| !super::types::has_own_type(element))
    });
    let constraints = nodes.enumerate().filter_map(|(depth, node)| {
        let entries = node.json.entries().iter();
        let kept: Vec<Entry> = entries
            .filter(|entry| is_constraint(node, entry))
            .cloned()
            .collect();
        (!kept.is_empty()).then(|| Constraints {
            depth,
            keywords: Json::map(Span::NOWHERE, kept),
        })
    });
    Docs {
        description: description.cloned(),
        constraints: constraints.collect(),
    }
}

fn element(schema: &Schema) -> Option<&Schema> {
    match &schema.form {
        Form::Array(items) => items.as_deref(),
        Form::Object(object) => match &object.additional {
            Additional::Typed(values) => Some(values),
            Additional::None | Additional::Any => None,
        },
        _ => None,
    }
}

fn is_constraint(schema: &Schema, (keyword, value): &Entry) -> bool {
    match (&**keyword, &schema.form) {
        _ if value.is_null() => false,
        ("type" | "description" | "properties" | "items" | "additionalProperties", _)
        | ("nullable" | "title" | "example" | "$ref", _)
        | ("x-kubernetes-int-or-string" | "x-kubernetes-preserve-unknown-fields", _)
        | ("enum", Form::StringEnum(_))
        | ("allOf", Form::Reference(_))
        | ("anyOf" | "oneOf", Form::IntOrString) => false,
        ("format", Form::Integer { .. }) => !matches!(value.as_str(), Some("int32" | "int64")),
        ("required", Form::Object(object)) => value.items().iter().any(|name| {
            let find = |name| {
                object
                    .properties
                    .binary_search_by(|one| (*one.name).cmp(name))
            };
            name.as_str().is_some_and(|name| find(name).is_err())
        }),
        _ => true,
    }
}
