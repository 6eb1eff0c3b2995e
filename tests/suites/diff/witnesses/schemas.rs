//! Seeded small schemas and changes to them, and values that lie close to their bounds.
//!
//! A field's name gives its type, so that rules can be written for it.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::rules;

const PLAIN_FIELDS: [&str; 10] = [
    "text", "word", "count", "size", "flag", "ratio", "port", "texts", "labels", "free",
];
const DEEP_FIELDS: [&str; 2] = ["part", "parts"];
const TEXTS: [&str; 7] = ["", "a", "b", "ab", "abc", "7", "2020-01-01"];

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

pub fn field_names(schema: &Value) -> Vec<String> {
    let fields = schema["properties"].as_object().into_iter().flatten();
    fields.map(|(name, _)| name.clone()).collect()
}

pub fn object(rng: &mut Rng, depth: usize) -> Value {
    let mut schema = json!({"type": "object", "properties": {}});
    for _ in 0..rng.usize(1..=3) {
        add_field(rng, &mut schema, depth);
    }
    constrained(rng, schema)
}

fn add_field(rng: &mut Rng, parent: &mut Value, depth: usize) {
    let is_deep = depth > 0 && rng.u8(..3) == 0;
    let name = pick(rng, if is_deep { &DEEP_FIELDS } else { &PLAIN_FIELDS });
    let text = constrained(rng, json!({"type": "string"}));
    let schema = match name {
        "text" | "word" => json!({"type": "string"}),
        "count" | "size" => json!({"type": "integer"}),
        "flag" => json!({"type": "boolean"}),
        "ratio" => json!({"type": "number"}),
        "port" => json!({"x-kubernetes-int-or-string": true}),
        "texts" => json!({"type": "array", "maxItems": 3, "items": text}),
        "labels" => json!({"type": "object", "additionalProperties": text}),
        "free" => json!({"x-kubernetes-preserve-unknown-fields": true}),
        "part" => object(rng, depth - 1),
        _ => json!({"type": "array", "maxItems": 3, "items": object(rng, depth - 1)}),
    };
    parent["properties"][name] = constrained(rng, schema);
}

fn constrained(rng: &mut Rng, mut schema: Value) -> Value {
    for _ in 0..rng.usize(..3) {
        set_keyword(rng, &mut schema);
    }
    schema
}

fn set_keyword(rng: &mut Rng, schema: &mut Value) {
    let mut keywords = match schema["type"].as_str() {
        Some("string") => {
            let patterns = ["^a", "^[ab]*$", ".", "b$"].map(|pattern| json!({"pattern": pattern}));
            vec![
                json!({"minLength": rng.u8(..3)}),
                json!({"maxLength": rng.u8(1..4)}),
                pick(rng, &patterns),
                json!({"format": pick(rng, &["date", "url", "hostname", "password"])}),
                json!({"enum": rng.choose_multiple(TEXTS, 2)}),
                json!({"not": pick(rng, &patterns)}),
            ]
        }
        Some("integer" | "number") => vec![
            json!({"minimum": rng.i8(-1..2), "exclusiveMinimum": rng.bool()}),
            json!({"maximum": rng.i8(1..4), "exclusiveMaximum": rng.bool()}),
            json!({"multipleOf": rng.u8(1..4)}),
            json!({"enum": rng.choose_multiple(0..4, 2)}),
        ],
        Some("array") => vec![
            json!({"minItems": rng.u8(..3)}),
            json!({"maxItems": rng.u8(1..4)}),
        ],
        Some("object") => object_keywords(rng, schema),
        _ => Vec::new(),
    };
    keywords.push(json!({"nullable": rng.bool()}));
    if !schema.to_string().contains("properties") {
        keywords.push(json!({"default": value(rng, schema)}));
    }
    if let Some(rule) = rules::about(rng, schema) {
        let rules = json!({"x-kubernetes-validations": [{"rule": rule}]});
        keywords.extend([rules.clone(), rules]);
    }
    for (keyword, value) in pick(rng, &keywords).as_object().unwrap() {
        schema[keyword] = value.clone();
    }
}

fn object_keywords(rng: &mut Rng, schema: &Value) -> Vec<Value> {
    let mut keywords = vec![
        json!({"minProperties": rng.u8(..3)}),
        json!({"maxProperties": rng.u8(1..4)}),
    ];
    let names = rng.choose_multiple(field_names(schema), 2);
    let branches = Vec::from_iter(names.iter().map(|name| json!({"required": [name]})));
    if let Some(first) = branches.first() {
        let junctor = pick(rng, &["anyOf", "oneOf", "allOf"]);
        keywords.extend([
            first.clone(),
            json!({"not": {"required": names}}),
            json!({junctor: branches}),
            json!({"x-kubernetes-preserve-unknown-fields": true}),
        ]);
    }
    keywords
}

/// Changes one node, at any depth.
pub fn change(rng: &mut Rng, schema: &mut Value) {
    let mut children = Vec::from_iter(
        field_names(schema)
            .iter()
            .map(|name| format!("/properties/{name}")),
    );
    children.extend(["/items", "/additionalProperties"].map(String::from));
    children.retain(|child| schema.pointer(child).is_some());
    if let Some(child) = rng.choice(children).filter(|_| rng.u8(..5) < 3) {
        return change(rng, schema.pointer_mut(&child).unwrap());
    }
    let field = rng.choice(field_names(schema));
    match (rng.u8(..8), field) {
        (0 | 1, Some(_)) => {
            add_field(rng, schema, 1);
            if rng.bool() {
                set_keyword(rng, schema);
            }
        }
        (2, Some(field)) => drop(schema["properties"].as_object_mut().unwrap().remove(&field)),
        (3, _) => {
            let shape = ["type", "properties", "items", "additionalProperties"];
            let schema = schema.as_object_mut().unwrap();
            let keywords = schema.keys().filter(|key| !shape.contains(&key.as_str()));
            if let Some(keyword) = rng.choice(Vec::from_iter(keywords.cloned())) {
                schema.remove(&keyword);
            }
        }
        (4, _) => rules::extend(rng, schema),
        _ => set_keyword(rng, schema),
    }
}

/// A value of the schema's type, which may or may not meet its constraints.
pub fn value(rng: &mut Rng, schema: &Value) -> Value {
    if schema["nullable"] == true && rng.u8(..5) == 0 {
        return Value::Null;
    }
    if let Some(members) = schema["enum"].as_array() {
        return pick(rng, members);
    }
    let either = schema.get("x-kubernetes-int-or-string");
    let types = ["string", "integer", "boolean", "object"];
    let any = pick(rng, &types[..if either.is_some() { 2 } else { 4 }]);
    match schema["type"].as_str().unwrap_or(any) {
        "string" => pick(rng, &TEXTS).into(),
        "integer" => rng.i8(-2..5).into(),
        "number" => (f64::from(rng.i8(-3..9)) / 2.0).into(),
        "boolean" => rng.bool().into(),
        "array" => (0..rng.u8(..5))
            .map(|_| value(rng, &schema["items"]))
            .collect(),
        _ => fields(rng, schema).into(),
    }
}

fn fields(rng: &mut Rng, schema: &Value) -> Map<String, Value> {
    let mut fields = Map::new();
    let is_open = schema["x-kubernetes-preserve-unknown-fields"] == true;
    if is_open || schema["additionalProperties"].is_object() {
        let count = rng.usize(..5);
        for name in rng.choose_multiple(PLAIN_FIELDS, count) {
            fields.insert(name.into(), value(rng, &schema["additionalProperties"]));
        }
    }
    for name in field_names(schema) {
        fields.remove(&name);
        if rng.u8(..3) > 0 {
            let field = value(rng, &schema["properties"][&name]);
            fields.insert(name, field);
        }
    }
    fields
}
