//! Seeded CEL rules for a schema.

use fastrand::Rng;
use serde_json::{Value, json};

use super::schemas::{field_names, pick};

/// None for a schema whose values have no one type.
pub fn about(rng: &mut Rng, schema: &Value) -> Option<String> {
    formula(rng, "self", schema, 1)
}

/// Makes the node's rule weaker or stronger, or gives it its first.
pub fn extend(rng: &mut Rng, schema: &mut Value) {
    let Some(mut rule) = about(rng, schema) else {
        return;
    };
    if let Some(old) = schema["x-kubernetes-validations"][0]["rule"].as_str() {
        rule = format!("({old}) {} ({rule})", pick(rng, &["||", "||", "&&"]));
    }
    schema["x-kubernetes-validations"] = json!([{"rule": rule}]);
}

fn formula(rng: &mut Rng, subject: &str, schema: &Value, depth: usize) -> Option<String> {
    if depth == 0 {
        return test(rng, subject, schema);
    }
    let [a, b, c] = [(); 3].map(|()| formula(rng, subject, schema, depth - 1));
    let (a, b, c) = (a?, b?, c?);
    Some(match rng.u8(..6) {
        0 => format!("({a}) && ({b})"),
        1 | 2 => format!("({a}) || ({b})"),
        3 => format!("({a}) ? ({b}) : ({c})"),
        4 => format!("!({a})"),
        _ => a,
    })
}

fn test(rng: &mut Rng, subject: &str, schema: &Value) -> Option<String> {
    let (relation, number) = (pick(rng, &["<", "<=", "==", "!=", ">", ">="]), rng.u8(..4));
    let size = format!("{subject}.size() {relation} {number}");
    let text = pick(rng, &["", "a", "ab"]);
    let tests = match schema["type"].as_str()? {
        "boolean" => vec![subject.to_owned()],
        "number" => vec![format!("{subject} {relation} {number}.0")],
        "integer" => vec![
            format!("{subject} {relation} {number}"),
            format!("{number} {relation} {subject}"),
            format!("{subject} % 2 == 0"),
        ],
        "string" => vec![
            size,
            format!("{subject} != '{text}'"),
            format!("{subject} in ['b', '{text}']"),
            format!("{subject}.startsWith('{text}')"),
        ],
        "array" => {
            let body = test(rng, "item", &schema["items"])?;
            let quantifier = pick(rng, &["all", "all", "exists", "exists_one"]);
            vec![
                size,
                format!("{subject}.{quantifier}(item, {body})"),
                format!("{subject}.filter(item, {body}).size() {relation} {number}"),
            ]
        }
        _ => match rng.choice(field_names(schema)) {
            None => vec![size],
            Some(name) => {
                let field = format!("{subject}.{name}");
                let inner = test(rng, &field, &schema["properties"][&name])?;
                vec![
                    format!("has({field})"),
                    format!("!has({field})"),
                    format!("{subject}.?{name}.hasValue()"),
                    format!("!has({field}) || ({inner})"),
                    inner,
                ]
            }
        },
    };
    Some(pick(rng, &tests))
}
