//! The method `format`, as in `'%s has %d'.format([name, count])`. Kubernetes keeps cel-go's older behaviour,
//! which writes numbers for American English.

use std::fmt::Write;
use std::sync::LazyLock;

use regex::Regex;

use super::{Function, conversions, go_numbers, strings};
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::value::{EvalResult, Value};

pub fn call<'a>(_: Function, arguments: &[Value<'a>], meter: &mut Meter) -> EvalResult<'a> {
    let [Value::String(template), Value::List(values)] = arguments else {
        return Err(EvalError::no_overload());
    };
    let malformed = || EvalError::not_a(template, "a format for these values");
    let (mut output, mut rest, mut values) = (String::new(), &**template, values.iter());
    while let Some((plain, clause)) = rest.split_once('%') {
        output.push_str(plain);
        if let Some(after) = clause.strip_prefix('%') {
            output.push('%');
            rest = after;
            continue;
        }
        let (precision, verb, after) = parse_clause(clause).ok_or_else(malformed)?;
        let value = values.next().ok_or_else(malformed)??;
        match verb {
            's' => write_text(&value, &mut output, meter)?,
            'f' | 'e' => output += &double(verb, precision, &value)?,
            _ => output += &integer(verb, &value).ok_or_else(malformed)?,
        }
        meter.add_steps(4)?;
        meter.ensure_room(output.len())?;
        rest = after;
    }
    meter.text(output + rest)
}

/// The precision, the verb, and what follows.
fn parse_clause(clause: &str) -> Option<(usize, char, &str)> {
    let (precision, rest) = match clause.strip_prefix('.') {
        Some(digits) => {
            let (digits, rest) = digits.split_at(digits.find(|c: char| !c.is_ascii_digit())?);
            (digits.parse().ok()?, rest)
        }
        None => (6, clause),
    };
    let mut rest = rest.chars();
    Some((precision, rest.next()?, rest.as_str()))
}

fn integer(verb: char, value: &Value) -> Option<String> {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let (sign, size) = match (verb, value) {
        ('X', _) => return integer('x', value).map(|text| text.to_ascii_uppercase()),
        ('x', Value::String(text)) => return Some(hex(text.as_bytes())),
        ('x', Value::Bytes(bytes)) => return Some(hex(bytes)),
        ('b', Value::Bool(flag)) => ("", u64::from(*flag)),
        (_, Value::Int(number)) => (if *number < 0 { "-" } else { "" }, number.unsigned_abs()),
        (_, Value::Uint(number)) => ("", *number),
        _ => return None,
    };
    Some(match verb {
        'd' => format!("{sign}{size}"),
        'b' => format!("{sign}{size:b}"),
        'o' => format!("{sign}{size:o}"),
        'x' => format!("{sign}{size:x}"),
        _ => return None,
    })
}

fn double(verb: char, precision: usize, value: &Value) -> Result<String, EvalError> {
    let number = match (value, value.as_str()) {
        (Value::Double(number), _) => *number,
        (_, Ok("NaN")) => f64::NAN,
        (_, Ok("Infinity")) => f64::INFINITY,
        (_, Ok("-Infinity")) => f64::NEG_INFINITY,
        _ => return Err(EvalError::no_overload()),
    };
    if precision > 100 {
        return Err(EvalError::unsupported("a precision above 100"));
    }
    let sign = if number < 0.0 { "-" } else { "" };
    let size = match go_numbers::scientific(number.abs(), Some(6)) {
        None if number.is_nan() => "NaN".to_owned(),
        None => "∞".to_owned(),
        Some(_) if verb == 'f' => grouped(&format!("{:.precision$}", number.abs())),
        Some((digits, exponent)) => format!("{digits}×10{}", superscript(exponent)),
    };
    // The server treats the precision of `%e` as a width.
    let width = if verb == 'e' { precision } else { 0 };
    Ok(format!("{:>width$}", format!("{sign}{size}")))
}

fn grouped(digits: &str) -> String {
    let mut text = digits.to_owned();
    let whole = digits.find('.').unwrap_or(digits.len());
    for at in (1..whole.saturating_sub(2)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

fn superscript(exponent: i32) -> String {
    let raise = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(c.to_digit(10)? as usize);
    let digits = format!("{:02}", exponent.abs());
    let sign = (exponent < 0).then_some('⁻').into_iter();
    sign.chain(digits.chars().filter_map(raise)).collect()
}

/// Writes a value for `%s`.
fn write_text(value: &Value, output: &mut String, meter: &mut Meter) -> Result<(), EvalError> {
    match value {
        Value::Null => output.push_str("null"),
        Value::Type(name) => output.push_str(name),
        Value::Ip(_) | Value::Cidr(_) => return Err(EvalError::no_overload()),
        Value::List(_) | Value::Map(_) | Value::Fields(_) => write_entries(value, output, meter)?,
        _ => output.push_str(&conversions::to_text(value)?),
    }
    Ok(())
}

fn write_entries(
    container: &Value,
    output: &mut String,
    meter: &mut Meter,
) -> Result<(), EvalError> {
    let is_list = matches!(container, Value::List(_));
    let mut entries = Vec::new();
    for (key, value) in container.entries()? {
        let mut label = String::new();
        if !is_list {
            write_literal(&key, &mut label, meter)?;
        }
        entries.push((label, value?));
    }
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    output.push(if is_list { '[' } else { '{' });
    for (index, (label, value)) in entries.iter().enumerate() {
        let (comma, colon) = (
            if index == 0 { "" } else { ", " },
            if is_list { "" } else { ":" },
        );
        output.extend([comma, label, colon]);
        write_literal(value, output, meter)?;
    }
    output.push(if is_list { ']' } else { '}' });
    Ok(())
}

/// Inside a list or map, a value is written much as an expression would have it.
fn write_literal(value: &Value, output: &mut String, meter: &mut Meter) -> Result<(), EvalError> {
    meter.add_steps(8 + value.byte_size())?;
    meter.ensure_room(output.len())?;
    let quoted = || conversions::to_text(value).map(|text| go_quoted(&text));
    output.push_str(&match value {
        Value::Double(number) if number.is_finite() => format!("{number:.6}"),
        Value::Double(_) | Value::String(_) => quoted()?,
        Value::Bytes(_) => format!("b{}", quoted()?),
        Value::Duration(_) => format!("duration({})", quoted()?),
        Value::Timestamp(_) => format!("timestamp({})", quoted()?),
        _ => return write_text(value, output, meter),
    });
    Ok(())
}

fn go_quoted(text: &str) -> String {
    static PRINTABLE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[\pL\pM\pN\pP\pS]").expect("the pattern is ours"));
    let is_printable = |c: char| match c {
        '\0'..='\x7f' => !c.is_control(),
        _ => PRINTABLE.is_match(c.encode_utf8(&mut [0; 4])),
    };
    let mut quoted = String::from('"');
    for c in text.chars() {
        _ = match (strings::short_escape(c), u32::from(c)) {
            (Some(letter), _) => write!(quoted, "\\{letter}"),
            _ if is_printable(c) => write!(quoted, "{c}"),
            (_, code @ ..0x80) => write!(quoted, "\\x{code:02x}"),
            (_, code @ ..0x10000) => write!(quoted, "\\u{code:04x}"),
            (_, code) => write!(quoted, "\\U{code:08x}"),
        };
    }
    quoted + "\""
}
