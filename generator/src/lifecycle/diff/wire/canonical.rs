//! Canonical forms of JSON values, so that reordering a list or writing `1.0` for `1` is no change.

use serde_json::Number;

use crate::read::json::{Data, Json};

/// Whether a key with this value differs from leaving the key out.
pub(super) fn is_set(value: &Json) -> bool {
    match &value.data {
        Data::Null => false,
        Data::Bool(flag) => *flag,
        Data::Text(text) => !text.is_empty(),
        Data::List(items) => !items.is_empty(),
        Data::Number(_) | Data::Map(_) => true,
    }
}

/// A value as the API server gives it back.
pub(super) fn stored(value: &Json) -> Json {
    match &value.data {
        Data::Number(number) => match whole(number).and_then(Number::from_i128) {
            Some(whole) => Data::Number(whole).into(),
            None => value.clone(),
        },
        _ => map_children(value, stored),
    }
}

pub(super) fn whole(number: &Number) -> Option<i128> {
    let float = || number.as_f64().filter(|float| float.fract() == 0.0);
    number.as_i128().or_else(|| Some(float()? as i128))
}

/// Sorts the lists at every level.
pub(super) fn unordered(json: &Json) -> Json {
    match map_children(json, unordered) {
        list if list.is_list() => sorted(list.items().iter().cloned()),
        other => other,
    }
}

pub(super) fn sorted(items: impl IntoIterator<Item = Json>) -> Json {
    let mut items = Vec::from_iter(items);
    items.sort_by_cached_key(Json::to_string);
    items.into()
}

fn map_children(json: &Json, change: fn(&Json) -> Json) -> Json {
    match &json.data {
        Data::List(items) => Vec::from_iter(items.iter().map(change)).into(),
        Data::Map(entries) => {
            Json::object(entries.iter().map(|(key, value)| (&**key, change(value))))
        }
        _ => json.clone(),
    }
}
