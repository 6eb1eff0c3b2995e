//! Checks a value against the OpenAPI keywords of its schema.

use std::fmt;

use serde_json::{Map, Value};

use super::errors::Reason;
use super::path::Path;
use super::ratcheting::{self, OldItems};
use super::report::Report;
use super::schema::{Additional, Count, Junctors, Node, Type};
use super::{formats, numbers};

pub(super) fn check(
    node: &Node,
    value: &Value,
    old: Option<&Value>,
    path: &Path,
    report: &mut Report,
) {
    let errors_before = report.len();
    check_type(node, value, path, report);
    if node.is_incomplete && !value.is_null() && report.len() == errors_before {
        report.add(
            path,
            Reason::NotEvaluated,
            "the schema's `$ref`s are not followed this far",
        );
    }
    if let Some(junctors) = node.junctors.as_ref().filter(|_| !value.is_null()) {
        check_junctors(junctors, value, path, report);
    }
    check_enum(node, value, path, report);
    match value {
        Value::String(text) => check_string(node, text, value, path, report),
        Value::Number(number) => {
            node.number
                .violations(number)
                .for_each(|detail| report.reject(path, Reason::Invalid, value, detail));
        }
        Value::Array(items) => check_array(node, items, old, path, report),
        Value::Object(fields) => check_object(node, fields, old, path, report),
        Value::Null | Value::Bool(_) => {}
    }
    if report.len() > errors_before && ratcheting::is_unchanged(node, value, old) {
        report.truncate(errors_before);
    }
}

fn check_type(node: &Node, value: &Value, path: &Path, report: &mut Report) {
    let is_numeric = matches!(
        node.r#type,
        Type::Integer | Type::Number | Type::IntOrString
    );
    let fits = match (node.r#type, value) {
        (declared, Value::Null) => node.nullable || declared == Type::Any,
        // With a format that it knows, the server accepts any string or list as the declared type.
        (_, Value::String(_) | Value::Array(_)) if node.format.is_some() && !is_numeric => true,
        (Type::Any, _) => node.format.is_none(),
        (Type::Integer | Type::IntOrString, Value::Number(number)) => numbers::is_integer(number),
        (Type::Object, Value::Object(_))
        | (Type::Array, Value::Array(_))
        | (Type::String | Type::IntOrString, Value::String(_))
        | (Type::Number, Value::Number(_))
        | (Type::Boolean, Value::Bool(_)) => true,
        _ => false,
    };
    if !fits {
        let wanted = match node.r#type {
            Type::Object => "object",
            Type::Array => "array",
            Type::String | Type::Any => "string",
            Type::Integer => "integer",
            Type::Number => "number",
            Type::Boolean => "boolean",
            Type::IntOrString => "integer or string",
        };
        report.reject(
            path,
            Reason::TypeInvalid,
            value,
            format_args!("must be of type {wanted}, not {}", type_name(value)),
        );
    }
}

pub(super) fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_i64() => "integer",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

fn check_enum(node: &Node, value: &Value, path: &Path, report: &mut Report) {
    let matches = |member: &Value| match (value, member) {
        // Even an enum that lists null refuses it.
        (Value::Null, _) => false,
        (Value::Number(number), Value::Number(member)) => numbers::matches_member(number, member),
        _ => value == member,
    };
    if !node.members.is_empty() && !node.members.iter().any(matches) {
        report.reject(
            path,
            Reason::NotSupported,
            value,
            format_args!("supported values: {}", Members(&node.members)),
        );
    }
}

/// An enum may be long, so its text is made only for an error that is listed.
struct Members<'a>(&'a [Value]);

impl fmt::Display for Members<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let members = self.0.iter().filter(|member| !member.is_null());
        f.write_str(&Vec::from_iter(members.map(Value::to_string)).join(", "))
    }
}

fn check_string(node: &Node, text: &str, value: &Value, path: &Path, report: &mut Report) {
    let length = || text.chars().count();
    // Of `maxLength`, `minLength` and `pattern`, the server reports only the first that fails.
    if let Some(max) = node.length.max.filter(|max| length() > *max) {
        report.add(
            path,
            Reason::TooLong,
            format_args!("length must be at most {max}, but is {}", length()),
        );
    } else if let Some(min) = node.length.min.filter(|min| length() < *min) {
        report.reject(
            path,
            Reason::Invalid,
            value,
            format_args!("length must be at least {min}"),
        );
    } else if let Some(pattern) = &node.pattern {
        match pattern.regex() {
            Ok(regex) if regex.is_match(text) => {}
            Ok(_) => report.reject(
                path,
                Reason::Invalid,
                value,
                format_args!("must match '{pattern}'"),
            ),
            Err(problem) => report.add(path, Reason::NotEvaluated, problem),
        }
    }
    if let Some(format) = node
        .format
        .filter(|format| !formats::accepts(*format, text))
    {
        report.reject(
            path,
            Reason::TypeInvalid,
            value,
            format_args!("must be in the format {}", format.name()),
        );
    }
}

fn check_count(limits: Count, count: usize, what: &str, path: &Path, report: &mut Report) {
    if let Some(min) = limits.min.filter(|min| count < *min) {
        report.add(
            path,
            Reason::Invalid,
            format_args!("the number of {what} must be at least {min}, but is {count}"),
        );
    }
    if let Some(max) = limits.max.filter(|max| count > *max) {
        report.add(
            path,
            Reason::TooMany,
            format_args!("the number of {what} must be at most {max}, but is {count}"),
        );
    }
}

fn check_array(
    node: &Node,
    items: &[Value],
    old: Option<&Value>,
    path: &Path,
    report: &mut Report,
) {
    check_count(node.item_count, items.len(), "items", path, report);
    if let Some(item_node) = &node.items {
        let old_items = OldItems::new(node, old);
        for (index, item) in items.iter().enumerate() {
            check(
                item_node,
                item,
                old_items.get(item),
                &path.index(index),
                report,
            );
        }
    }
}

fn check_object(
    node: &Node,
    fields: &Map<String, Value>,
    old: Option<&Value>,
    path: &Path,
    report: &mut Report,
) {
    check_count(
        node.property_count,
        fields.len(),
        "properties",
        path,
        report,
    );
    for name in node
        .required
        .iter()
        .filter(|name| !fields.contains_key(*name))
    {
        report.add(&path.field(name), Reason::Required, "");
    }
    for (name, field) in fields {
        match (node.member(name), &node.additional) {
            // In these errors alone, the server writes a map's key as it does a field.
            (Some(member), _) => check(
                member,
                field,
                old.and_then(|old| old.get(name)),
                &path.field(name),
                report,
            ),
            (None, Additional::Forbidden) => {
                report.reject(
                    path,
                    Reason::Invalid,
                    &name.as_str().into(),
                    "this property is not allowed",
                );
            }
            (None, _) => {}
        }
    }
}

fn check_junctors(junctors: &Junctors, value: &Value, path: &Path, report: &mut Report) {
    let outcome = |branch: &Node| {
        let mut own = Report::default();
        check(branch, value, None, path, &mut own);
        own
    };
    // A branch that was not evaluated may have matched, so it must not count as one that failed.
    let note_undecided = |outcome: &Report, report: &mut Report| {
        let errors = outcome.listed().iter();
        let undecided = errors.filter(|error| error.reason == Reason::NotEvaluated);
        undecided.for_each(|error| report.push(error.clone()));
    };
    let is_undecided = |outcome: &Report| {
        (outcome.listed().iter()).all(|error| error.reason == Reason::NotEvaluated)
    };
    junctors
        .all_of
        .iter()
        .for_each(|branch| check(branch, value, None, path, report));
    for (keyword, branches, exactly_one) in [
        ("anyOf", &junctors.any_of, false),
        ("oneOf", &junctors.one_of, true),
    ] {
        let outcomes: Vec<_> = branches.iter().map(outcome).collect();
        let matching = outcomes.iter().filter(|outcome| outcome.is_empty()).count();
        let reject = |report: &mut Report, found: &str| {
            let wanted = if exactly_one { "exactly" } else { "at least" };
            report.reject(
                path,
                Reason::Invalid,
                value,
                format_args!("must match {wanted} one schema in {keyword}, but matches {found}"),
            );
        };
        match (matching, exactly_one) {
            (0, _) if outcomes.iter().any(is_undecided) => outcomes
                .iter()
                .for_each(|outcome| note_undecided(outcome, report)),
            (0, _) => {
                if let Some(closest) = outcomes.into_iter().min_by_key(Report::len) {
                    reject(report, "none");
                    report.absorb(closest);
                }
            }
            (1, true) => outcomes
                .iter()
                .for_each(|outcome| note_undecided(outcome, report)),
            (_, true) => reject(report, &matching.to_string()),
            (_, false) => {}
        }
    }
    match junctors.not.as_ref().map(outcome) {
        Some(outcome) if outcome.is_empty() => {
            report.reject(
                path,
                Reason::Invalid,
                value,
                "must not match the schema in `not`",
            );
        }
        Some(outcome) => note_undecided(&outcome, report),
        None => {}
    }
}
