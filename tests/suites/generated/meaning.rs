//! What a document means to the API server and to a controller, whatever its spelling.

use k8s_openapi::jiff::Timestamp;
use serde_json::{Map, Number, Value};

/// The document with its defaults, its quantities as text and its times in UTC.
pub fn of(value: &Value, schema: &Value) -> Value {
    let is_quantity = schema["pattern"]
        .as_str()
        .is_some_and(|it| it.contains("[KMGTPE]i"));
    // Go's type has 32 bits, so no controller could read the number either.
    let is_narrow = schema["x-kubernetes-int-or-string"] == true && schema["format"] != "int64";
    let is_wide = |number: &Number| number.as_i64().is_some_and(|it| i32::try_from(it).is_err());
    match value {
        Value::Object(entries) => of_object(entries, schema).into(),
        Value::Array(items) => items
            .iter()
            .map(|item| of(item, &schema["items"]))
            .collect(),
        Value::Number(number) if is_quantity || (is_narrow && is_wide(number)) => {
            number.to_string().into()
        }
        Value::String(text) if schema["format"] == "date-time" => text
            .parse::<Timestamp>()
            .map_or(text.clone(), |time| time.to_string())
            .into(),
        _ => value.clone(),
    }
}

fn of_object(entries: &Map<String, Value>, schema: &Value) -> Map<String, Value> {
    let properties = schema["properties"].as_object().into_iter().flatten();
    let defaults = properties.filter_map(|(name, one)| Some((name, one.get("default")?)));
    let mut all = Map::new();
    for (name, value) in defaults.chain(entries) {
        let own = schema["properties"].get(name);
        let is_required = schema["required"]
            .as_array()
            .is_some_and(|all| all.contains(&name.as_str().into()));
        let is_like_absence = own.is_some_and(|own| own.get("default").is_none() && !is_required);
        if !(value.is_null() && is_like_absence) {
            all.insert(
                name.clone(),
                of(value, own.unwrap_or(&schema["additionalProperties"])),
            );
        }
    }
    all
}
