//! What the API server charges for a call.

use super::error::EvalError;
use super::meter::{Cost, Meter};
use super::value::Value;
use crate::syntax::cel::Function;

pub const NEW_LIST: usize = 10;
pub const NEW_MAP: usize = 30;

/// The base cost of a call that makes a list.
const LIST_CALL: usize = 1 + NEW_LIST;

/// Functions whose cost depends on their result add that part themselves.
pub fn of_call(
    function: Function,
    arguments: &[Value],
    meter: &mut Meter,
) -> Result<Cost, EvalError> {
    use Function as F;
    use Value::{Bytes, Cidr, Format, Ip, List, String};
    let exact = match (function, arguments) {
        (F::Equals | F::NotEquals, [Ip(_) | Cidr(_), _]) => return Ok(Cost::up_to(2)),
        (F::Equals | F::NotEquals, [a, b]) => of_scan(size(a).min(size(b))),
        (F::Less | F::LessOrEqual | F::Greater | F::GreaterOrEqual, [a, b]) => {
            return Ok(of_overloaded(of_scan(size(a).min(size(b)))));
        }
        (F::Plus, [a @ (String(_) | Bytes(_)), b]) => {
            return Ok(of_overloaded(of_scan(size(a) + size(b))));
        }
        (F::String, [text @ Bytes(_)]) | (F::Bytes, [text @ String(_)]) => {
            return Ok(of_overloaded(of_scan(size(text))));
        }
        (F::In, [_, List(list)]) => return Ok(of_overloaded(list.len())),
        (F::Contains, [text, part]) => of_scan(size(text)).saturating_mul(of_scan(size(part))),
        (F::Matches | F::Find | F::FindAll, [text, pattern, ..]) => of_match(text, size(pattern)),
        (F::Validate, [Format(format), text]) => of_match(text, format.pattern_size),
        (F::Replace | F::Split | F::IsCanonical, [text, ..]) => of_scan(2 * size(text)),
        (
            F::IndexOf | F::LastIndexOf | F::Includes | F::IsSorted | F::Sum | F::Min | F::Max,
            [all, ..],
        ) => of_traversal(all, meter)?,
        (F::SetsContains | F::SetsIntersects, [a, b]) => {
            size(a).saturating_mul(size(b)).saturating_add(1)
        }
        (F::SetsEquivalent, [a, b]) => size(a).saturating_mul(2 * size(b)).saturating_add(1),
        (F::Sort | F::Distinct, [List(list)]) => {
            of_sorting(list.len(), list.get(0).and_then(Result::ok).as_ref())
        }
        (F::Range, [Value::Int(count)]) => LIST_CALL + usize::try_from(*count).unwrap_or(0),
        (F::Slice | F::Reverse | F::Flatten, _) => LIST_CALL,
        (F::ContainsIp | F::ContainsCidr, [_, other]) => {
            const MAX_PREFIX_COST: usize = 7;
            return Ok(Cost::up_to(MAX_PREFIX_COST + of_scan(size(other))));
        }
        // The server may have worked these out beforehand.
        (F::Type | F::Negate, _) => return Ok(Cost::up_to(1)),
        (F::Ip, [Cidr(_)]) => return Ok(Cost::up_to(2)),
        (
            F::StartsWith
            | F::EndsWith
            | F::Quote
            | F::Format
            | F::LowerAscii
            | F::UpperAscii
            | F::Substring
            | F::Trim
            | F::Url
            | F::Ip
            | F::IsIp
            | F::Cidr
            | F::IsCidr
            | F::Quantity
            | F::IsQuantity
            | F::Semver
            | F::IsSemver,
            [text, ..],
        ) => of_scan(size(text)),
        (F::Join, _) => 0,
        _ => 1,
    };
    Ok(exact.into())
}

/// The server charges 1 instead if its type checker cannot tell which overload is called.
fn of_overloaded(cost: usize) -> Cost {
    Cost::between(cost, cost.max(1))
}

/// `first` is the first sort key, whose type affects the cost.
pub fn of_sorting(count: usize, first: Option<&Value>) -> usize {
    let pairs = count.saturating_mul(count);
    let is_text = matches!(first, Some(Value::String(_) | Value::Bytes(_)));
    (pairs.saturating_mul(2)).saturating_add(LIST_CALL + if is_text { pairs / 10 } else { 0 })
}

/// The cost of passing over this many characters or items. The server works it out in floating point.
pub fn of_scan(size: usize) -> usize {
    (size as f64 * 0.1).ceil() as usize
}

fn of_match(text: &Value, pattern_size: usize) -> usize {
    of_scan(1 + size(text)).saturating_mul(pattern_size.div_ceil(4))
}

/// The cost of passing over all that a value holds. Each string's share is rounded down.
fn of_traversal(value: &Value, meter: &mut Meter) -> Result<usize, EvalError> {
    meter.add_steps(1)?;
    let is_list = match value {
        Value::String(_) | Value::Bytes(_) => return Ok(value.byte_size() / 10),
        Value::List(_) => true,
        Value::Fields(_) | Value::Map(_) => false,
        _ => return Ok(1),
    };
    value.entries()?.try_fold(0, |sum, (key, item)| {
        let key = if is_list {
            0
        } else {
            of_traversal(&key, meter)?
        };
        Ok(sum + key + item.map_or(Ok(1), |item| of_traversal(&item, meter))?)
    })
}

fn size(value: &Value) -> usize {
    match value {
        Value::Optional(Some(inner)) => size(inner),
        _ => value.size().unwrap_or(1),
    }
}
