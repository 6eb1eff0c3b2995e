//! Functions on optionals. `or` and `orValue` are lazy, so the evaluator has them.

use super::Function as F;
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::types::Timestamp;
use crate::engine::cel::value::{EvalResult, List, Value};

pub fn call<'a>(function: F, arguments: &[Value<'a>], meter: &mut Meter) -> EvalResult<'a> {
    let inner = match (function, arguments) {
        (F::OptionalNone, []) => None,
        (F::OptionalOfNonZero, [value]) if is_zero(value) => None,
        (F::OptionalOf | F::OptionalOfNonZero, [value]) => Some(value.clone()),
        (F::First, [Value::List(list)]) => list.iter().next().transpose()?,
        (F::Last, [Value::List(list)]) => list.iter().next_back().transpose()?,
        (F::HasValue, [Value::Optional(inner)]) => return Ok(Value::Bool(inner.is_some())),
        (F::Value, [Value::Optional(inner)]) => {
            let inner = inner.as_deref().cloned();
            return inner.ok_or_else(|| EvalError::failed("an optional has no value"));
        }
        (F::Unwrap | F::UnwrapOpt, [Value::List(list)]) => {
            meter.add_steps(list.len())?;
            return meter.list(list.iter().filter_map(|item| match item {
                Ok(Value::Optional(inner)) => inner.as_deref().cloned().map(Ok),
                other => Some(other.and(Err(EvalError::no_overload()))),
            }));
        }
        _ => return Err(EvalError::no_overload()),
    };
    Ok(Value::optional(inner))
}

/// A list or map of the document is never zero to the server, even if it is empty.
fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) | Value::Duration(0) => true,
        Value::Timestamp(time) => time.instant() == Timestamp::EARLIEST.instant(),
        Value::List(List::Stored(..)) | Value::Fields(_) => false,
        _ => value.size() == Some(0) || value.as_double() == Some(0.0),
    }
}
