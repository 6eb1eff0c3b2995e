//! The keys of a list-map. In a CRD each must be declared, must be required or have a default, and cannot be null.

use schemars::Schema;
use serde_json::{Value, json};

const KEYS: &str = "x-kubernetes-list-map-keys";

pub(super) fn of(list: &Schema) -> Vec<String> {
    let keys = list.get(KEYS).and_then(Value::as_array).into_iter();
    let names = keys.flatten().filter_map(Value::as_str);
    names.map(str::to_owned).collect()
}

/// The schema of a property of the list's items.
pub(super) fn property<'a>(list: &'a Schema, name: &str) -> Option<&'a Value> {
    list.get("items")?.get("properties")?.get(name)
}

pub(super) fn make_atomic(list: &mut Schema) {
    list.remove(KEYS);
    list.remove("x-kubernetes-list-type");
}

/// Makes a list meet those rules, which do not bind an OpenAPI document.
pub(super) fn complete(list: &mut Schema) {
    let keys = of(list);
    // A recursive schema is cut off with items that declare nothing.
    let is_declared = |key: &String| property(list, key).is_some_and(Value::is_object);
    if !keys.iter().all(is_declared) {
        return make_atomic(list);
    }
    if let Some(items) = list.get_mut("items") {
        keys.iter().for_each(|key| complete_key(items, key));
    }
}

fn complete_key(items: &mut Value, name: &str) {
    let mut required = items["required"].as_array().cloned().unwrap_or_default();
    let key = &mut items["properties"][name];
    // kube makes an optional int-or-string nullable, unless it says otherwise.
    if key["nullable"] == true || key["x-kubernetes-int-or-string"] == true {
        key["nullable"] = false.into();
    }
    if !key["default"].is_null() || required.iter().any(|required| required == name) {
        return;
    }
    if let Some(zero) = valid_zero(key) {
        key["default"] = zero;
    } else {
        required.push(name.into());
        items["required"] = required.into();
    }
}

/// What Go reads for an absent key, unless a constraint might refuse it.
fn valid_zero(key: &Value) -> Option<Value> {
    let zero = match key["type"].as_str()? {
        "string" if key.get("format").is_none() => json!(""),
        "integer" | "number" => json!(0),
        "boolean" => json!(false),
        _ => return None,
    };
    let mut keywords = key.as_object()?.keys().map(String::as_str);
    keywords
        .all(|keyword| {
            matches!(
                keyword,
                "description" | "format" | "nullable" | "title" | "type"
            )
        })
        .then_some(zero)
}
