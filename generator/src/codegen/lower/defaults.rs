//! Chooses the defaults that `x_mut()` starts from.

use std::sync::Arc;

use crate::codegen::built_in::is_zero;
use crate::read::schema::{Form, Schema};

/// The default of a field as JSON, unless Rust's `Default` gives the same. `resolved` is behind any reference.
/// `is_typed` is false where the field is a `String`, whether or not the schema lists its values.
pub(super) fn of(schema: &Schema, resolved: &Schema, is_typed: bool) -> Option<Arc<str>> {
    let default = schema.default().or(resolved.default())?;
    let is_rusts = match resolved.form {
        Form::Any | Form::IntOrString => false,
        Form::StringEnum(_) if is_typed => resolved.default() == Some(default),
        _ => is_zero(default),
    };
    (!is_rusts).then(|| default.to_value().to_string().into())
}
