//! Spells equal things alike, so that a new order is no change.

use std::collections::BTreeSet;

use crate::read::json::{Data, Json};

/// The value of a key, unless it says the same as leaving the key out.
pub(super) fn setting<'a>(parent: &'a Json, key: &str) -> Option<&'a Json> {
    parent.get(key).filter(|value| match &value.data {
        Data::Bool(flag) => *flag,
        Data::Text(text) => !text.is_empty(),
        Data::List(items) => !items.is_empty(),
        Data::Null | Data::Number(_) | Data::Map(_) => true,
    })
}

/// The items of a list whose order means nothing, each as JSON text.
pub(super) fn set(items: &[Json]) -> BTreeSet<String> {
    items
        .iter()
        .map(|item| unordered(item).to_string())
        .collect()
}

/// Sorts the lists in a schema or a definition, but not those in the values that it holds.
pub(super) fn unordered(json: &Json) -> Json {
    match &json.data {
        Data::List(items) => sorted(items.iter().map(unordered).collect()),
        Data::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| {
                let value = match &**key {
                    "default" | "example" => value.clone(),
                    "enum" if value.is_list() => sorted(value.items().to_vec()),
                    "properties" if value.is_map() => {
                        let properties = value.entries().iter();
                        Json::object(properties.map(|(name, one)| (&**name, unordered(one))))
                    }
                    _ => unordered(value),
                };
                (&**key, value)
            });
            Json::object(entries)
        }
        _ => json.clone(),
    }
}

fn sorted(mut items: Vec<Json>) -> Json {
    items.sort_by_cached_key(Json::to_string);
    items.dedup();
    items.into()
}
