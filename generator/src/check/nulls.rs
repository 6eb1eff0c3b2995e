//! Reads null as a server with Go types does: as an empty list, map or byte string.

use serde_json::Value;

use crate::read::catalog::Catalog;
use crate::read::schema::{Form, Schema};

/// Fills each required field that is null and can be empty. An optional one is merely absent.
pub(super) fn fill(catalog: &Catalog, schema: &Schema, value: &mut Value) {
    let schema = catalog.resolved(schema);
    match (value, schema.element()) {
        (Value::Array(items), Some(element)) => {
            items.iter_mut().for_each(|one| fill(catalog, element, one));
        }
        (Value::Object(fields), element) => {
            for (name, field) in fields {
                let property = schema.property(name);
                let Some(member) = property.map(|one| &one.schema).or(element) else {
                    continue;
                };
                if !field.is_null() {
                    fill(catalog, member, field);
                } else if property.is_some_and(|one| one.is_required) {
                    *field = empty(catalog, member);
                }
            }
        }
        _ => {}
    }
}

fn empty(catalog: &Catalog, field: &Schema) -> Value {
    let target = catalog.resolved(field);
    let has_other_meaning = |one: &Schema| one.nullable || one.default().is_some();
    if has_other_meaning(field) || has_other_meaning(target) || !target.is_nil_in_go() {
        return Value::Null;
    }
    match target.form {
        Form::Array(_) => Value::Array(Vec::new()),
        Form::Object(_) => Value::Object(Default::default()),
        _ => "".into(),
    }
}
