//! Finds a named format, and validates a string with it.

use super::Function as F;
use crate::engine::cel::fault::Fault;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::types::NamedFormat;
use crate::engine::cel::value::{Outcome, Value};

pub fn call<'a>(function: F, arguments: &[Value<'a>], meter: &mut Meter) -> Outcome<'a> {
    match (function, arguments) {
        (F::NamedFormat, [Value::String(name)]) => {
            Ok(Value::optional(NamedFormat::named(name).map(Value::Format)))
        }
        (F::ConstantFormat, [Value::String(name)]) => NamedFormat::named(name)
            .map(Value::Format)
            .ok_or_else(|| Fault::unsupported(&format!("`{}`", &**name))),
        (F::Validate, [Value::Format(format), Value::String(text)]) => {
            meter.work(text.len())?;
            let complaints = format.complaints(text);
            let list = (!complaints.is_empty()).then(|| meter.texts(complaints));
            list.transpose().map(Value::optional)
        }
        _ => Err(Fault::no_overload()),
    }
}
