//! Functions on strings. Positions count characters.

use super::{Function as F, lists};
use crate::engine::cel::cost;
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;
use crate::engine::cel::value::{EvalResult, List, Value};
use crate::engine::pattern::Pattern;
use crate::engine::text::prefix;

pub fn call<'a>(function: F, arguments: &[Value<'a>], meter: &mut Meter) -> EvalResult<'a> {
    use Value::{Bool, Int, String};
    let (text, rest): (&str, _) = match (function, arguments) {
        (_, [String(text), rest @ ..]) => (text, rest),
        (F::Join, [Value::List(list)]) => return join(list, "", meter),
        (F::Join, [Value::List(list), String(between)]) => return join(list, between, meter),
        _ => return lists::call(function, arguments, meter),
    };
    match (function, rest) {
        (F::Contains, [String(part)]) => Ok(Bool(text.contains(&**part))),
        (F::StartsWith, [String(part)]) => Ok(Bool(text.starts_with(&**part))),
        (F::EndsWith, [String(part)]) => Ok(Bool(text.ends_with(&**part))),
        (F::CharAt, [Int(index)]) => {
            let rest = &text[offset(text, *index)?..];
            meter.text(&rest[..rest.chars().next().map_or(0, char::len_utf8)])
        }
        (F::IndexOf | F::LastIndexOf, [String(part), Int(from)]) if part.is_empty() => {
            Ok(Int(*from))
        }
        (F::IndexOf | F::LastIndexOf, [String(_), Int(..0)]) => Err(out_of_range()),
        (F::IndexOf, [String(part)]) => Ok(position(text, text.find(&**part))),
        (F::LastIndexOf, [String(part)]) => Ok(position(text, text.rfind(&**part))),
        (F::IndexOf, [String(part), Int(from)]) => {
            let find = |start| Some(start + text[start..].find(&**part)?);
            Ok(position(text, offset(text, *from).ok().and_then(find)))
        }
        (F::LastIndexOf, [String(part), Int(from)]) => {
            let start = offset(text, *from).ok().filter(|start| *start < text.len());
            let find = |start| prefix(text, start + part.len()).rfind(&**part);
            Ok(position(text, start.and_then(find)))
        }
        (F::LowerAscii, []) => meter.text(text.to_ascii_lowercase()),
        (F::UpperAscii, []) => meter.text(text.to_ascii_uppercase()),
        (F::Trim, []) => meter.text(text.trim()),
        (F::Quote, []) => meter.text(quote(text)),
        (F::Substring, [Int(start)]) => meter.text(&text[offset(text, *start)?..]),
        (F::Substring, [Int(start), Int(end)]) => {
            let part = text.get(offset(text, *start)?..offset(text, *end)?);
            meter.text(part.ok_or_else(out_of_range)?)
        }
        (F::Replace, [String(old), String(new), max_count @ ..]) => {
            let count = text.matches(&**old).take(limit(max_count)?).count();
            meter.ensure_room(count.saturating_mul(new.len()))?;
            meter.add_steps(count)?;
            meter.text(text.replacen(&**old, new, count))
        }
        (F::Split, [String(separator), max_count @ ..]) if separator.is_empty() => {
            meter.texts(characters(text, limit(max_count)?))
        }
        (F::Split, [String(separator), max_count @ ..]) => {
            meter.texts(text.splitn(limit(max_count)?, &**separator))
        }
        _ => Err(EvalError::no_overload()),
    }
}

/// `matches`, `find` and `findAll`. `literal` is the compiled pattern, if the pattern is a literal.
pub fn search<'a>(
    function: F,
    arguments: &[Value<'a>],
    literal: Option<&Pattern>,
    meter: &mut Meter,
) -> EvalResult<'a> {
    let [Value::String(text), Value::String(source), max_count @ ..] = arguments else {
        return Err(EvalError::no_overload());
    };
    let computed;
    let pattern = match literal {
        Some(pattern) => pattern,
        None => {
            computed = meter.pattern(source)?;
            &computed
        }
    };
    let regex = (pattern.regex()).map_err(|problem| EvalError::Unsupported(problem.to_owned()))?;
    match function {
        F::Matches => Ok(Value::Bool(regex.is_match(text))),
        F::Find => meter.text(regex.find(text).map_or("", |found| found.as_str())),
        _ => {
            meter.texts((regex.find_iter(text).take(limit(max_count)?)).map(|found| found.as_str()))
        }
    }
}

fn join<'a>(list: &List<'a>, separator: &str, meter: &mut Meter) -> EvalResult<'a> {
    let mut joined = String::new();
    for (index, item) in list.iter().enumerate() {
        meter.add_steps(1)?;
        joined.extend([if index == 0 { "" } else { separator }, item?.as_str()?]);
        meter.ensure_room(joined.len())?;
    }
    meter.charge(cost::of_scan(2 * joined.chars().count()))?;
    meter.text(joined)
}

/// A negative or absent count means no limit.
fn limit(max_count: &[Value]) -> Result<usize, EvalError> {
    match max_count {
        [] => Ok(usize::MAX),
        [Value::Int(count)] => Ok(usize::try_from(*count).unwrap_or(usize::MAX)),
        _ => Err(EvalError::no_overload()),
    }
}

/// At most `max_count` parts, of which the last has all the rest.
fn characters(text: &str, max_count: usize) -> impl Iterator<Item = &str> {
    let starts = (1..=max_count).zip(text.char_indices());
    starts.map(move |(number, (start, c))| {
        if number == max_count {
            &text[start..]
        } else {
            &text[start..start + c.len_utf8()]
        }
    })
}

/// The byte at which a character starts. The position after the last one is valid.
fn offset(text: &str, position: i64) -> Result<usize, EvalError> {
    let mut offsets = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let found = usize::try_from(position).ok().and_then(|n| offsets.nth(n));
    found.ok_or_else(out_of_range)
}

fn position<'a>(text: &str, offset: Option<usize>) -> Value<'a> {
    offset.map_or(Value::Int(-1), |at| {
        Value::count(text[..at].chars().count())
    })
}

fn out_of_range() -> EvalError {
    EvalError::failed("the index is out of range")
}

fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        quoted.extend(short_escape(c).map(|_| '\\'));
        quoted.push(short_escape(c).unwrap_or(c));
    }
    quoted + "\""
}

/// The letter that stands for `c` after a backslash.
pub fn short_escape(c: char) -> Option<char> {
    let index = "\x07\x08\x0c\n\r\t\x0b\\\"".find(c)?;
    "abfnrtv\\\"".chars().nth(index)
}
