//! Operators and functions. Those that kube-cel lacks, or has otherwise than the server, are here; it does the rest.

use std::cmp::Ordering;
use std::sync::LazyLock;

use chrono::TimeDelta;
use kube_cel::KubeCelExt;
use kube_cel::cel::common::ast::{CallExpr, Expr, operators};
use kube_cel::cel::{self, Context, IdedExpr};

use super::url;
use super::value::{self, Fault, Outcome, Value};
use crate::engine::formats::time;
use crate::engine::pattern::Pattern;
use crate::engine::schema::ListType;

/// If `is_method`, the first argument is the receiver.
pub fn call<'a>(name: &str, is_method: bool, arguments: &[Value<'a>]) -> Outcome<'a> {
    use Value::{Fields, List, Map, Optional, Scalar, Url};
    use cel::Value::String as Text;
    let flag = |flag: bool| Ok(Value::scalar(flag));
    match (name, arguments) {
        (operators::EQUALS, [a, b]) => flag(a.equals(b)?),
        (operators::NOT_EQUALS, [a, b]) => flag(!a.equals(b)?),
        (operators::LOGICAL_NOT, [operand]) => flag(!operand.as_bool()?),
        (operators::LESS, [a, b]) => flag(compare(a, b)?.is_lt()),
        (operators::LESS_EQUALS, [a, b]) => flag(compare(a, b)?.is_le()),
        (operators::GREATER, [a, b]) => flag(compare(a, b)?.is_gt()),
        (operators::GREATER_EQUALS, [a, b]) => flag(compare(a, b)?.is_ge()),
        (operators::IN, [item, List(items, _)]) => flag(value::contains(items, item)?),
        (operators::IN, [key, map]) => flag(map.get(key)?.is_some()),
        (operators::ADD, [List(a, list_type), List(b, _)]) => concatenate(a, b, list_type),
        (operators::ADD, [Scalar(a), Scalar(b)]) => Ok(Scalar((a.clone() + b.clone())?)),
        // The library lets these two overflow.
        (operators::NEGATE, [Scalar(integer @ cel::Value::Int(_))]) => {
            Ok(Scalar((cel::Value::Int(0) - integer.clone())?))
        }
        ("sum", [List(items, _)]) => {
            let add = |a: Outcome<'a>, b: Outcome<'a>| call(operators::ADD, false, &[a?, b?]);
            items.iter().cloned().reduce(add).unwrap_or(Ok(size(0)))
        }

        ("size", [Scalar(Text(text))]) => Ok(size(text.chars().count())),
        ("size", [List(items, _)]) => Ok(size(items.len())),
        ("size", [Fields(fields, _)]) => Ok(size(fields.len())),
        ("size", [Map(entries)]) => Ok(size(entries.len())),
        ("contains", [text, part]) => flag(text.as_str()?.contains(part.as_str()?)),
        ("startsWith", [text, part]) => flag(text.as_str()?.starts_with(part.as_str()?)),
        ("endsWith", [text, part]) => flag(text.as_str()?.ends_with(part.as_str()?)),

        ("dyn", [value])
        | ("bool", [value @ Scalar(cel::Value::Bool(_))])
        | ("duration", [value @ Scalar(cel::Value::Duration(_))])
        | ("timestamp", [value @ Scalar(cel::Value::Timestamp(_))]) => Ok(value.clone()),
        ("type", [value]) => type_name(value).map(Value::Type),
        ("string", [Scalar(cel::Value::Bool(value))]) => Ok(Value::scalar(value.to_string())),
        ("int", [Scalar(cel::Value::Timestamp(time))]) => Ok(Value::scalar(time.timestamp())),
        ("bool", [Scalar(Text(text))]) => match text.as_str() {
            "1" | "t" | "T" | "true" | "True" | "TRUE" => flag(true),
            "0" | "f" | "F" | "false" | "False" | "FALSE" => flag(false),
            _ => Err(Fault::Failed(format!("{text:?} is not a boolean"))),
        },
        ("duration", [Scalar(Text(text))]) => match time::go_duration(text) {
            Some(nanoseconds) => Ok(Scalar(cel::Value::Duration(TimeDelta::nanoseconds(
                nanoseconds,
            )))),
            None => Err(Fault::Failed(format!("{text:?} is not a duration"))),
        },
        // The library would ignore the zone.
        (_, [Scalar(cel::Value::Timestamp(_)), _]) if name.starts_with("get") => Err(
            Fault::Unsupported("time zones are not supported".to_owned()),
        ),

        ("optional.of", [value]) => Ok(Value::optional(Some(value.clone()))),
        ("hasValue", [Optional(value)]) => flag(value.is_some()),
        ("value", [Optional(value)]) => value
            .as_deref()
            .cloned()
            .ok_or_else(|| Fault::Failed("an optional has no value".to_owned())),
        ("first", [List(items, _)]) => items.first().cloned().transpose().map(Value::optional),
        ("last", [List(items, _)]) => items.last().cloned().transpose().map(Value::optional),

        ("isURL", [text]) => flag(url::parse(text.as_str()?).is_ok()),
        ("url", [text]) => url::parse(text.as_str()?),
        (_, [Url(text)]) => url::part(name, text),
        _ => call_library(name, is_method, arguments),
    }
}

/// `matches`, `find` and `findAll`.
pub fn search<'a>(name: &str, text: &str, pattern: &Pattern, limit: Option<Value>) -> Outcome<'a> {
    let regex = pattern
        .regex()
        .map_err(|problem| Fault::Unsupported(problem.to_owned()))?;
    let limit = match limit {
        Some(Value::Scalar(cel::Value::Int(limit))) => usize::try_from(limit).unwrap_or(usize::MAX),
        _ => usize::MAX,
    };
    Ok(match name {
        "matches" => Value::scalar(regex.is_match(text)),
        "find" => Value::scalar(regex.find(text).map_or("", |found| found.as_str())),
        _ => Value::list(
            regex
                .find_iter(text)
                .take(limit)
                .map(|found| Value::scalar(found.as_str())),
        ),
    })
}

fn size<'a>(count: usize) -> Value<'a> {
    Value::scalar(i64::try_from(count).unwrap_or(i64::MAX))
}

fn compare(a: &Value, b: &Value) -> Result<Ordering, Fault> {
    match (a, b) {
        (Value::Scalar(cel::Value::Bytes(a)), Value::Scalar(cel::Value::Bytes(b))) => Ok(a.cmp(b)),
        (Value::Scalar(a), Value::Scalar(b)) => a.partial_cmp(b).ok_or_else(Fault::no_overload),
        _ => Err(Fault::no_overload()),
    }
}

/// Adding to a set is a union, and adding to a list-map replaces the items whose keys it has already.
fn concatenate<'a>(
    first: &[Outcome<'a>],
    second: &[Outcome<'a>],
    list_type: &'a ListType,
) -> Outcome<'a> {
    let is_same = |a: &Outcome<'a>, b: &Outcome<'a>| match (list_type, a, b) {
        (ListType::Set, Ok(a), Ok(b)) => matches!(a.equals(b), Ok(true)),
        (ListType::Map(keys), Ok(Value::Fields(a, _)), Ok(Value::Fields(b, _))) => {
            keys.iter().all(|key| a.get(key) == b.get(key))
        }
        _ => false,
    };
    let mut items = first.to_vec();
    for item in second {
        match items.iter().position(|present| is_same(present, item)) {
            Some(index) => items[index] = item.clone(),
            None => items.push(item.clone()),
        }
    }
    Ok(Value::List(items.into(), list_type))
}

fn type_name(value: &Value) -> Result<&'static str, Fault> {
    Ok(match value {
        Value::Scalar(cel::Value::Bool(_)) => "bool",
        Value::Scalar(cel::Value::Bytes(_)) => "bytes",
        Value::Scalar(cel::Value::Float(_)) => "double",
        Value::Scalar(cel::Value::Int(_)) => "int",
        Value::Scalar(cel::Value::UInt(_)) => "uint",
        Value::Scalar(cel::Value::String(_)) => "string",
        Value::Scalar(cel::Value::Null) => "null_type",
        Value::Scalar(cel::Value::Duration(_)) => "Duration",
        Value::Scalar(cel::Value::Timestamp(_)) => "Timestamp",
        Value::Fields(_, node) if !node.properties.is_empty() => "object",
        Value::Fields(..) | Value::Map(_) => "map",
        Value::List(..) => "list",
        Value::Optional(_) => "optional_type",
        Value::Type(_) => "type",
        Value::Scalar(_) | Value::Url(_) => {
            return Err(Fault::Unsupported("this type has no name here".to_owned()));
        }
    })
}

/// kube-cel's functions can be reached only through an expression, so this makes one with a variable for each argument.
fn call_library<'a>(name: &str, is_method: bool, arguments: &[Value<'a>]) -> Outcome<'a> {
    static LIBRARY: LazyLock<Context<'static>> = LazyLock::new(|| Context::default().with_all());
    let node = |expr| IdedExpr { id: 0, expr };
    let mut scope = LIBRARY.new_inner_scope();
    let mut args = Vec::new();
    for (index, argument) in arguments.iter().enumerate() {
        let variable = format!("_{index}");
        scope.add_variable_from_value(&variable, argument.to_library()?);
        args.push(node(Expr::Ident(variable)));
    }
    let target = is_method.then(|| Box::new(args.remove(0)));
    let result = scope.resolve(&node(Expr::Call(CallExpr {
        func_name: name.to_owned(),
        target,
        args,
    })))?;
    Ok(Value::from_library(&result))
}
