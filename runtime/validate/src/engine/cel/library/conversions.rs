//! The functions that are named after types.

use super::{Function as F, go_numbers};
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::types::Timestamp;
use crate::engine::cel::value::{EvalResult, Value};
use crate::syntax::duration;

const TWO_TO_63: f64 = 9_223_372_036_854_775_808.0;

pub fn call<'a>(function: F, arguments: &[Value<'a>], meter: &mut Meter) -> EvalResult<'a> {
    use Value::{Bool, Bytes, Double, Duration, Int, String, Uint};
    let [value] = arguments else {
        return Err(EvalError::no_overload());
    };
    let converted = match (function, value) {
        (F::Dyn, _)
        | (F::Bool, Bool(_))
        | (F::Bytes, Bytes(_))
        | (F::Duration, Duration(_))
        | (F::Int, Int(_))
        | (F::String, String(_))
        | (F::Timestamp, Value::Timestamp(_))
        | (F::Uint, Uint(_)) => Some(value.clone()),
        (F::Type, _) => Some(Value::Type(value.type_name())),
        (F::String, _) => return meter.text(to_text(value)?),
        (F::Bytes, String(text)) => return meter.byte_string(text.as_bytes()),
        (_, String(text)) => return parse(function, text),
        (F::Double, Int(_) | Uint(_) | Double(_)) => value.as_double().map(Double),
        (F::Int, Uint(number)) => (*number).try_into().ok().map(Int),
        (F::Int, Double(number)) => (number.abs() < TWO_TO_63).then_some(Int(*number as i64)),
        (F::Int, Duration(nanoseconds)) => Some(Int(*nanoseconds)),
        (F::Int, Value::Timestamp(time)) => Some(Int(time.seconds)),
        (F::Uint, Int(number)) => (*number).try_into().ok().map(Uint),
        (F::Uint, Double(number)) => {
            ((0.0..2.0 * TWO_TO_63).contains(number)).then_some(Uint(*number as u64))
        }
        (F::Timestamp, Int(seconds)) => Timestamp::at(*seconds).in_range().map(Value::Timestamp),
        _ => return Err(EvalError::no_overload()),
    };
    converted.ok_or_else(EvalError::overflow)
}

/// What `string()` gives.
pub fn to_text(value: &Value) -> Result<String, EvalError> {
    Ok(match value {
        Value::Bool(flag) => flag.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Uint(number) => number.to_string(),
        Value::Double(number) => go_numbers::shortest(*number),
        Value::String(text) => text.to_string(),
        Value::Bytes(bytes) => String::from_utf8(bytes.to_vec())
            .map_err(|_| EvalError::failed("the bytes are not UTF-8"))?,
        Value::Duration(nanoseconds) => {
            format!("{}s", super::time::count(*nanoseconds, duration::SECOND))
        }
        Value::Timestamp(time) => time.to_string(),
        Value::Ip(address) => address.to_string(),
        Value::Cidr(network) => network.to_string(),
        _ => return Err(EvalError::no_overload()),
    })
}

fn parse<'a>(function: F, text: &str) -> EvalResult<'a> {
    let (parsed, what) = match function {
        F::Bool => (boolean(text).map(Value::Bool), "a boolean"),
        F::Int => (text.parse().ok().map(Value::Int), "an int"),
        F::Uint => {
            let number = text.parse().ok().filter(|_| !text.starts_with('+'));
            (number.map(Value::Uint), "a uint")
        }
        F::Double => (go_numbers::parse(text).map(Value::Double), "a double"),
        F::Duration => (duration::parse(text).map(Value::Duration), "a duration"),
        _ => {
            let time = Timestamp::parse(text).and_then(Timestamp::in_range);
            (time.map(Value::Timestamp), "a timestamp")
        }
    };
    parsed.ok_or_else(|| EvalError::not_a(text, what))
}

fn boolean(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}
