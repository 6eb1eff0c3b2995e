//! Picks out what a schema says that its Rust type cannot.

use std::sync::Arc;

use super::own_type::has_own_type;
use crate::codegen::model::{Constraints, Docs};
use crate::read::schema::{Form, Keywords, Schema};

/// `is_typed` is false for a value that holds no struct or enum, which an earlier release may have decided.
pub(super) fn of(schema: &Schema, description: Option<&Arc<str>>, is_typed: bool) -> Docs {
    // An element with a type of its own has its constraints there.
    let nodes = std::iter::successors(Some(schema), |node| {
        node.element()
            .filter(|element| !(is_typed && has_own_type(element)))
    });
    let constraints = nodes.enumerate().filter_map(|(depth, node)| {
        let keywords = Arc::new(unexpressed(node, is_typed)?);
        Some(Constraints { depth, keywords })
    });
    Docs {
        description: description.cloned(),
        constraints: constraints.collect(),
        ..Docs::default()
    }
}

fn unexpressed(schema: &Schema, is_typed: bool) -> Option<Keywords> {
    let mut keywords = Keywords::clone(&schema.keywords);
    let is_annotation = |name: &str| matches!(name, "title" | "example");
    keywords.others.retain(|(name, _)| !is_annotation(name));
    match &schema.form {
        Form::StringEnum(_) if is_typed => keywords.members.clear(),
        Form::Reference(_) => keywords.junctors.all_of.clear(),
        Form::IntOrString => {
            keywords.junctors.any_of.clear();
            keywords.junctors.one_of.clear();
        }
        Form::Integer { .. } => {
            keywords
                .format
                .take_if(|format| matches!(&**format, "int32" | "int64"));
        }
        Form::Object(_)
            if keywords
                .required
                .iter()
                .all(|name| schema.property(name).is_some()) =>
        {
            keywords.required.clear();
        }
        _ => {}
    }
    (keywords != Keywords::default()).then_some(keywords)
}
