//! Evaluates the keywords of a schema, as the API server does.

use serde_json::Number;

use super::cases::Case;
use super::value::{End, Kind, Value};
use crate::lifecycle::diff::wire::canonical::whole;
use crate::lifecycle::diff::wire::constraint::{Constraint, Counted, spelling_of_branch};
use crate::lifecycle::diff::wire::strings::checked_format;
use crate::read::json::Data;
use crate::read::schema::keywords::ListType;
use crate::read::schema::{Form, Schema};

pub(super) fn meets(case: &mut Case<'_>, value: &Value<'_>, constraint: Constraint<'_>) -> bool {
    use Constraint::*;
    let kind = value.kind(case);
    let is_number = matches!(kind, Kind::Integer | Kind::Float);
    let has = |counted| match counted {
        Counted::Characters => kind == Kind::Text,
        Counted::Items => kind == Kind::List,
        Counted::Properties => kind == Kind::Object,
    };
    match constraint {
        // Only an enum refuses null, and even one that lists it.
        _ if kind == Kind::Null => !matches!(constraint, Members(_)),
        Members(members) => members.iter().any(|member| value.equals(case, member)),
        Minimum(bound) => !is_number || value.is_within(case, bound, End::Lower),
        Maximum(bound) => !is_number || value.is_within(case, bound, End::Upper),
        MultipleOf(factor) => !is_number || is_multiple(case, value, factor),
        AtLeast(counted, least) => !has(counted) || !value.has_at_most(case, least as i128 - 1),
        AtMost(counted, most) => !has(counted) || value.has_at_most(case, most as i128),
        Pattern(pattern) => kind != Kind::Text || matches_pattern(case, value, pattern),
        Format(format) => has_format(case, value, format),
        UniqueItems => kind != Kind::List || has_unique_items(case, value),
        Required(keys) => {
            kind != Kind::Object || keys.iter().all(|key| value.field(case, key).is_some())
        }
        OnlyDeclaredKeys => {
            kind != Kind::Object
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
    let label = || spelling_of_branch(branch).to_string();
    let format = branch.keywords.format.as_deref().and_then(checked_format);
    let fits_form = match (&branch.form, kind) {
        // A format implies a type.
        (Form::Any, _) if format.is_none() || kind == Kind::Text => true,
        (Form::Boolean, Kind::Boolean)
        | (Form::Integer { .. }, Kind::Integer)
        | (Form::Number, Kind::Integer | Kind::Float)
        | (Form::String, Kind::Text)
        | (Form::Array(None), Kind::List) => true,
        // If an item does not fit, let it be this one.
        (Form::Array(Some(items)), Kind::List) => {
            value.has_at_most(case, 0) || {
                let item = value.item(case, &spelling_of_branch(items).to_string());
                fits(case, &item, items)
            }
        }
        (Form::Object(object), Kind::Object) if branch.element().is_none() => {
            object.properties.iter().all(|property| {
                let field = value.field(case, &property.name);
                field.is_none_or(|field| fits(case, &field, &property.schema))
            })
        }
        _ => case.guess(value.question(label())),
    };
    fits_form && Constraint::all(&branch.keywords).all(|one| meets(case, value, one))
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
        .filter(|it| sizes.contains(it));
    let mut samples = lengths.flat_map(|length| ["a", "\n"].map(|it| it.repeat(length as usize)));
    let refuses_some = samples.any(|text| patterns.is_match(pattern, &text) == Some(false));
    case.is_doubtful |= value.has_shape() || !refuses_some;
    case.either(question)
}

fn has_format(case: &mut Case<'_>, value: &Value<'_>, format: &str) -> bool {
    match (value.kind(case), format, checked_format(format)) {
        (Kind::Text, _, Some(format)) => {
            value.format() == Some(format) || {
                case.is_doubtful |= value.known.is_some() || value.has_shape();
                case.either(value.question(format.name()))
            }
        }
        // Whether these two are enforced depends on the server's release.
        (Kind::Integer, "int32", _) => {
            (value.is_at_most(case, i32::MAX.into())
                && !value.is_at_most(case, i128::from(i32::MIN) - 1))
                || case.guess(value.question(format))
        }
        (Kind::Float, "float", _) => case.guess(value.question(format)),
        _ => true,
    }
}

fn is_multiple(case: &mut Case<'_>, value: &Value<'_>, factor: &Number) -> bool {
    let is_integer = value.kind(case) == Kind::Integer;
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
