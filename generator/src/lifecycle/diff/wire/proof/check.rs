//! Evaluates the keywords of a schema, as the API server does.

use serde_json::Number;

use super::cases::Case;
use super::value::{BoundSide, JsonType, Value};
use crate::lifecycle::diff::wire::canonical::whole;
use crate::lifecycle::diff::wire::constraint::{Constraint, Counted, canonical_branch};
use crate::lifecycle::diff::wire::strings::checked_format;
use crate::read::json::Data;
use crate::read::schema::keywords::ListType;
use crate::read::schema::{Form, Schema};

pub(super) fn meets(case: &mut Case<'_>, value: &Value<'_>, constraint: Constraint<'_>) -> bool {
    use Constraint::*;
    let kind = value.kind(case);
    let is_number = matches!(kind, JsonType::Integer | JsonType::Float);
    let has = |counted| match counted {
        Counted::Characters => kind == JsonType::Text,
        Counted::Items => kind == JsonType::List,
        Counted::Properties => kind == JsonType::Object,
    };
    match constraint {
        // Only an enum refuses null, and it does so even if it lists null.
        _ if kind == JsonType::Null => !matches!(constraint, Members(_)),
        Members(members) => members.iter().any(|member| value.equals(case, member)),
        Minimum(bound) => !is_number || value.is_within(case, bound, BoundSide::Lower),
        Maximum(bound) => !is_number || value.is_within(case, bound, BoundSide::Upper),
        MultipleOf(factor) => !is_number || is_multiple(case, value, factor),
        AtLeast(counted, min) => !has(counted) || !value.has_at_most(case, min as i128 - 1),
        AtMost(counted, max) => !has(counted) || value.has_at_most(case, max as i128),
        Pattern(pattern) => kind != JsonType::Text || matches_pattern(case, value, pattern),
        Format(format) => has_format(case, value, format),
        UniqueItems => kind != JsonType::List || has_unique_items(case, value),
        Required(keys) => {
            kind != JsonType::Object || keys.iter().all(|key| value.field(case, key).is_some())
        }
        OnlyDeclaredKeys => {
            kind != JsonType::Object
                || value.old.keywords.forbids_undeclared
                || case.either(value.question("has only declared keys"))
        }
        AllOf(branches) => branches.iter().all(|branch| fits(case, value, branch)),
        AnyOf(branches) => branches.iter().any(|branch| fits(case, value, branch)),
        OneOf(branches) => {
            let fitting = branches.iter().filter(|branch| fits(case, value, branch));
            fitting.take(2).count() == 1
        }
        Not(branch) => !fits(case, value, branch),
    }
}

fn fits(case: &mut Case<'_>, value: &Value<'_>, branch: &Schema) -> bool {
    let kind = value.kind(case);
    let label = || canonical_branch(branch).to_string();
    let format = branch.keywords.format.as_deref().and_then(checked_format);
    let fits_form = match (&branch.form, kind) {
        // A format implies a type.
        (Form::Any, _) if format.is_none() || kind == JsonType::Text => true,
        (Form::Boolean, JsonType::Boolean)
        | (Form::Integer { .. }, JsonType::Integer)
        | (Form::Number, JsonType::Integer | JsonType::Float)
        | (Form::String, JsonType::Text)
        | (Form::Array(None), JsonType::List) => true,
        // One item represents the list: it is taken to be one that does not fit, if there is any.
        (Form::Array(Some(items)), JsonType::List) => {
            value.has_at_most(case, 0) || {
                let item = value.item(case, &canonical_branch(items).to_string());
                fits(case, &item, items)
            }
        }
        (Form::Object(object), JsonType::Object) if branch.element().is_none() => {
            object.properties.iter().all(|property| {
                let field = value.field(case, &property.name);
                field.is_none_or(|field| fits(case, &field, &property.schema))
            })
        }
        _ => case.guess(value.question(label())),
    };
    fits_form && Constraint::all(&branch.keywords).all(|constraint| meets(case, value, constraint))
}

pub(super) fn matches_pattern(case: &mut Case<'_>, value: &Value<'_>, pattern: &str) -> bool {
    let (question, patterns) = (
        value.question(format_args!("matches {pattern}")),
        case.patterns(),
    );
    if let Some(text) = value.known.as_ref().and_then(|known| known.as_str()) {
        return patterns
            .is_match(pattern, text)
            .unwrap_or_else(|| case.guess(question));
    }
    if value.old.keywords.pattern.as_deref() == Some(pattern) {
        return true;
    }
    let sizes = value.sizes(case);
    let lengths = [0, 1, *sizes.start().min(&256)]
        .into_iter()
        .filter(|length| sizes.contains(length));
    let mut samples =
        lengths.flat_map(|length| ["a", "\n"].map(|unit| unit.repeat(length as usize)));
    let refuses_some = samples.any(|text| patterns.is_match(pattern, &text) == Some(false));
    case.is_speculative |= value.has_pattern_or_format() || !refuses_some;
    case.either(question)
}

fn has_format(case: &mut Case<'_>, value: &Value<'_>, format: &str) -> bool {
    match (value.kind(case), format, checked_format(format)) {
        (JsonType::Text, _, Some(format)) => {
            value.format() == Some(format) || {
                case.is_speculative |= value.known.is_some() || value.has_pattern_or_format();
                case.either(value.question(format.name()))
            }
        }
        // Whether these two are enforced depends on the server's release.
        (JsonType::Integer, "int32", _) => {
            (value.is_at_most(case, i32::MAX.into())
                && !value.is_at_most(case, i128::from(i32::MIN) - 1))
                || case.guess(value.question(format))
        }
        (JsonType::Float, "float", _) => case.guess(value.question(format)),
        _ => true,
    }
}

fn is_multiple(case: &mut Case<'_>, value: &Value<'_>, factor: &Number) -> bool {
    let is_integer = value.kind(case) == JsonType::Integer;
    let old = value.old.keywords.multiple_of.as_ref();
    let known = value.known.as_ref().map(|known| &known.data);
    // The server's arithmetic with fractions is inexact, and differs for integers.
    match (whole(factor).filter(|factor| *factor > 0), known) {
        _ if old == Some(factor) => true,
        (Some(factor), Some(Data::Number(known))) if is_integer => {
            whole(known).is_some_and(|known| known % factor == 0)
        }
        (Some(factor), None) => {
            let step = old.and_then(whole).or(is_integer.then_some(1));
            step.is_some_and(|step| step % factor == 0)
                || case.either(value.question(format_args!("is a multiple of {factor}")))
        }
        _ => case.guess(value.question(format_args!("is a multiple of {factor}"))),
    }
}

fn has_unique_items(case: &mut Case<'_>, value: &Value<'_>) -> bool {
    let old = &value.old.keywords;
    old.has_unique_items
        || matches!(old.list_type, Some(ListType::Set | ListType::Map))
        || value.has_at_most(case, 1)
        || case.guess(value.question("has unique items"))
}
