//! Finds a named format, and validates a string with it.

use super::Function as F;
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::types::NamedFormat;
use crate::engine::cel::value::{EvalResult, Value};

pub fn call<'a>(function: F, arguments: &[Value<'a>], meter: &mut Meter) -> EvalResult<'a> {
    match (function, arguments) {
        (F::NamedFormat, [Value::String(name)]) => {
            Ok(Value::optional(NamedFormat::named(name).map(Value::Format)))
        }
        (F::ConstantFormat, [Value::String(name)]) => NamedFormat::named(name)
            .map(Value::Format)
            .ok_or_else(|| EvalError::unsupported(&format!("`{}`", &**name))),
        (F::Validate, [Value::Format(format), Value::String(text)]) => {
            meter.add_steps(text.len())?;
            let violations = format.violations(text);
            let list = (!violations.is_empty()).then(|| meter.texts(violations));
            list.transpose().map(Value::optional)
        }
        _ => Err(EvalError::no_overload()),
    }
}
