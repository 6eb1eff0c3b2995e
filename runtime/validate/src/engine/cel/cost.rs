//! What the API server charges for a call, or less where that depends on its type checker.

use super::library::Function;
use super::value::Value;

pub const NEW_LIST: usize = 10;
pub const NEW_MAP: usize = 30;

/// Functions whose cost depends on their result add that part themselves.
pub fn of_call(function: Function, arguments: &[Value]) -> usize {
    use Function as F;
    use Value::{Bytes, List, String};
    match (function, arguments) {
        (F::Equals | F::NotEquals, [a, b]) => reading(size(a).min(size(b))),
        (F::Less | F::LessOrEqual | F::Greater | F::GreaterOrEqual, [a, b]) => {
            reading(size(a).min(size(b)))
        }
        (F::Plus, [a @ (String(_) | Bytes(_)), b]) => reading(size(a) + size(b)),
        (F::In, [_, List(list)]) => list.len(),
        (F::Contains, [text, part]) => reading(size(text)).saturating_mul(reading(size(part))),
        (F::Matches | F::Find | F::FindAll, [text, pattern, ..]) => {
            reading(1 + size(text)).saturating_mul(size(pattern).div_ceil(4))
        }
        (F::Replace | F::Split | F::IsCanonical, [text, ..]) => reading(2 * size(text)),
        (F::IndexOf | F::LastIndexOf, [String(text), ..]) => text.len() / 10,
        (
            F::IndexOf | F::LastIndexOf | F::IsSorted | F::Sum | F::Min | F::Max,
            [List(list), ..],
        ) => {
            match list.get(0) {
                // The server rounds each string's share down, and so charges nothing for a short one.
                Some(Ok(Value::Int(_) | Value::Uint(_) | Value::Double(_))) => list.len(),
                _ => 0,
            }
        }
        (F::SetsContains | F::SetsIntersects, [a, b]) => size(a).saturating_mul(size(b)),
        (F::SetsEquivalent, [a, b]) => size(a).saturating_mul(2 * size(b)),
        (F::Sort | F::Distinct, [list]) => of_sorting(size(list)),
        (F::Range, [Value::Int(count)]) => usize::try_from(*count).unwrap_or(0),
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
        ) => reading(size(text)),
        (F::Join, _) => 0,
        _ => 1,
    }
}

pub fn of_sorting(count: usize) -> usize {
    count.saturating_mul(2 * count)
}

/// The cost of passing over this many characters or items.
pub fn reading(size: usize) -> usize {
    size.div_ceil(10)
}

fn size(value: &Value) -> usize {
    value.size().unwrap_or(1)
}
