//! Bare scalars as Kubernetes reads them, which is close to YAML 1.1.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Number;

use crate::read::json::Data;

/// A bare scalar that JSON cannot hold.
#[derive(Debug, PartialEq)]
pub(super) struct NotFinite;

pub(super) fn resolve(text: &str) -> Result<Data, NotFinite> {
    Ok(match text {
        "" | "~" | "null" | "Null" | "NULL" => Data::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
            Data::Bool(true)
        }
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            Data::Bool(false)
        }
        ".nan" | ".NaN" | ".NAN" | ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF"
        | "-.inf" | "-.Inf" | "-.INF" => return Err(NotFinite),
        _ => number(text).map_or_else(|| Data::Text(text.into()), Data::Number),
    })
}

/// The text that a `!!binary` scalar encodes.
pub(super) fn binary(text: &str) -> Option<Data> {
    let bytes = BASE64_STANDARD
        .decode(text.replace(['\r', '\n'], ""))
        .ok()?;
    Some(Data::Text(String::from_utf8_lossy(&bytes).into()))
}

fn number(text: &str) -> Option<Number> {
    let can_begin = |c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | '.');
    if !text.starts_with(can_begin) || text.starts_with("._") {
        return None;
    }
    let plain = text.replace('_', "");
    integer(&plain).or_else(|| float(plain.parse().ok()?))
}

fn integer(text: &str) -> Option<Number> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok()?);
    let sign = if text.starts_with('-') { -1 } else { 1 };
    Number::from_i128(sign * magnitude)
}

/// A whole number loses its fraction on the way to the API server, so `10.0` is a valid length.
pub(super) fn float(value: f64) -> Option<Number> {
    if value.fract() == 0.0 && value.abs() < i64::MAX as f64 {
        return Some((value as i64).into());
    }
    Number::from_f64(value)
}
