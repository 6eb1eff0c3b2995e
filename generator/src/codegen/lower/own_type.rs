//! Tells which schemas get a struct or an enum of their own.

use crate::read::schema::{Form, Schema};

pub(super) fn has_own_type(schema: &Schema) -> bool {
    match &schema.form {
        Form::Object(object) => !object.properties.is_empty() || object.is_embedded_resource,
        Form::StringEnum(_) => true,
        _ => false,
    }
}
