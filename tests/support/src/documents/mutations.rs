//! Changes one place in a document, so as to probe one rule of its schema.

use fastrand::Rng;
use serde_json::{Value, json};

use super::scalars::{self, pick};
use super::shape::{Shape, list};
use super::values::Builder;

/// What a mutation probes. It may land on either side of the rule: the server is the judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Probe {
    /// A value of some other type.
    Type,
    /// A null in place of a value.
    Null,
    /// A fresh value that fits the schema, which only CEL rules and junctions can mind.
    Replacement,
    /// A value beside the members of an enum.
    Enum,
    /// A number at or just past a bound.
    Bound,
    /// A string at or just past a limit on its length.
    Length,
    /// A small edit to a string that has a pattern or a format.
    Spelling,
    /// A list at or just past a limit on its length.
    ItemCount,
    /// An item repeated.
    Duplicate,
    /// A list reversed.
    Order,
    /// A field removed.
    MissingField,
    /// One more declared field.
    ExtraField,
    /// A field that the schema does not declare.
    UnknownField,
    /// Odd metadata, at the root or in an embedded resource.
    Metadata,
}

/// A document with one change.
#[derive(Clone, Debug)]
pub struct Mutation {
    /// The kind of change.
    pub probe: Probe,
    /// Where it is, as a JSON pointer.
    pub pointer: String,
    /// The changed document.
    pub document: Value,
}

struct Site<'a> {
    probe: Probe,
    pointer: String,
    shape: Shape<'a>,
}

pub(super) fn mutate(schema: &Value, document: &Value, rng: &mut Rng) -> Mutation {
    let root = Shape::new(schema);
    let site = |probe| Site {
        probe,
        pointer: String::new(),
        shape: root.clone(),
    };
    let mut sites = vec![site(Probe::Metadata), site(Probe::UnknownField)];
    for (name, value) in document.as_object().into_iter().flatten() {
        if let Some(shape) = root
            .member(name)
            .filter(|_| !super::RESOURCE_FIELDS.contains(&name.as_str()))
        {
            collect(shape, value, child_pointer("", name), &mut sites);
        }
    }
    // The probe is drawn first, or the kinds that fit everywhere would crowd out the rest.
    let mut probes: Vec<_> = sites.iter().map(|site| site.probe).collect();
    probes.sort();
    probes.dedup();
    let probe = pick(&probes, rng);
    sites.retain(|site| site.probe == probe);
    let Site { pointer, shape, .. } = sites.swap_remove(rng.usize(..sites.len()));

    let mut document = document.clone();
    apply(
        probe,
        shape,
        document
            .pointer_mut(&pointer)
            .expect("the site was found in this document"),
        rng,
    );
    Mutation {
        probe,
        pointer,
        document,
    }
}

fn child_pointer(parent: &str, name: &str) -> String {
    format!("{parent}/{}", name.replace('~', "~0").replace('/', "~1"))
}

fn collect<'a>(shape: Shape<'a>, value: &Value, pointer: String, sites: &mut Vec<Site<'a>>) {
    let has = |keywords: [&str; 2]| keywords.iter().any(|keyword| !shape.get(keyword).is_null());
    let (items, fields) = (list(value), value.as_object());
    let fitting = [
        (Probe::Type, true),
        (Probe::Null, true),
        (Probe::Replacement, true),
        (Probe::Enum, !list(shape.get("enum")).is_empty()),
        (Probe::Bound, has(["minimum", "maximum"])),
        (Probe::Length, has(["minLength", "maxLength"])),
        (
            Probe::Spelling,
            value.is_string() && has(["pattern", "format"]),
        ),
        (
            Probe::ItemCount,
            !items.is_empty() && has(["minItems", "maxItems"]),
        ),
        (Probe::Duplicate, !items.is_empty()),
        (Probe::Order, items.len() > 1),
        (
            Probe::MissingField,
            fields.is_some_and(|fields| !fields.is_empty()),
        ),
        (
            Probe::ExtraField,
            fields.is_some_and(|fields| fields.len() < shape.property_names().len()),
        ),
        (Probe::UnknownField, fields.is_some()),
        (
            Probe::Metadata,
            fields.is_some() && shape.is("x-kubernetes-embedded-resource"),
        ),
    ];
    for (probe, _) in fitting.into_iter().filter(|(_, fits)| *fits) {
        sites.push(Site {
            probe,
            pointer: pointer.clone(),
            shape: shape.clone(),
        });
    }
    for (index, item) in items.iter().enumerate() {
        if let Some(shape) = shape.item() {
            collect(shape, item, format!("{pointer}/{index}"), sites);
        }
    }
    for (name, field) in fields.into_iter().flatten() {
        if let Some(shape) = shape.member(name) {
            collect(shape, field, child_pointer(&pointer, name), sites);
        }
    }
}

fn apply(probe: Probe, shape: Shape, value: &mut Value, rng: &mut Rng) {
    match (probe, value) {
        (Probe::Type, value) => {
            let others = [
                json!("1"),
                json!(7),
                json!(1.5),
                json!(u64::MAX),
                json!(true),
                json!([]),
                json!({}),
            ];
            *value = others[rng.usize(..others.len())].clone();
        }
        (Probe::Null, value) => *value = Value::Null,
        (Probe::Replacement, value) => *value = Builder::new(rng, 6).value(shape),
        (Probe::Enum | Probe::Spelling, Value::String(text)) => *text = misspell(text, rng),
        (Probe::Enum, value) => *value = scalars::any(rng),
        (Probe::Bound, value) => *value = near_limit(&shape, "minimum", "maximum", rng).into(),
        (Probe::Length, value) => {
            let length = near_limit(&shape, "minLength", "maxLength", rng).clamp(0, 100_000);
            *value = pick(&["a", "é"], rng).repeat(length as usize).into();
        }
        (Probe::ItemCount, Value::Array(items)) => {
            let count = near_limit(&shape, "minItems", "maxItems", rng).clamp(0, 300);
            let first = items[0].clone();
            let mut fresh = || shape.item().map(|item| Builder::new(rng, 0).value(item));
            items.resize_with(count as usize, || fresh().unwrap_or_else(|| first.clone()));
        }
        (Probe::Duplicate, Value::Array(items)) => {
            items.push(items[rng.usize(..items.len())].clone())
        }
        (Probe::Order, Value::Array(items)) => items.reverse(),
        (Probe::MissingField, Value::Object(fields)) => {
            let name = fields.keys().nth(rng.usize(..fields.len())).cloned();
            fields.remove(&name.expect("the index is in range"));
        }
        (Probe::ExtraField, Value::Object(fields)) => {
            let mut absent = shape.property_names();
            absent.retain(|name| !fields.contains_key(*name));
            let name = pick(&absent, rng);
            let member = shape.member(name).expect("the property is declared");
            fields.insert(name.to_owned(), Builder::new(rng, 3).value(member));
        }
        (Probe::UnknownField, value) => {
            value["undeclared"] = if rng.bool() {
                json!({"a": 1})
            } else {
                json!("a")
            }
        }
        (Probe::Metadata, value) => {
            let (field, odd) = odd_metadata(rng);
            if !value["metadata"].is_object() {
                value["metadata"] = json!({});
            }
            value["metadata"][field] = odd;
        }
        (probe, value) => unreachable!("{probe:?} is not offered for {value}"),
    }
}

fn near_limit(shape: &Shape, lower: &str, upper: &str, rng: &mut Rng) -> i64 {
    let limit = |keyword, outward: i64| Some((shape.get(keyword).as_f64()? as i64, outward));
    let limits: Vec<_> = limit(lower, -1)
        .into_iter()
        .chain(limit(upper, 1))
        .collect();
    let (limit, outward) = pick(&limits, rng);
    if rng.u8(..3) == 0 {
        limit
    } else {
        limit.saturating_add(outward)
    }
}

fn misspell(text: &str, rng: &mut Rng) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let stray = pick(
        &[
            '0', '9', 'a', 'Z', '-', '.', ':', '/', '_', ' ', '%', '=', '@', '\n', 'é', '٣',
        ],
        rng,
    );
    let at = rng.usize(..=characters.len());
    match rng.u8(..7) {
        0 => return scalars::any_text(rng).to_owned(),
        1 | 2 if at < characters.len() => drop(characters.remove(at)),
        3 | 4 if at < characters.len() => characters[at] = stray,
        _ => characters.insert(at, stray),
    }
    characters.into_iter().collect()
}

fn odd_metadata(rng: &mut Rng) -> (&'static str, Value) {
    let long = |length| "a".repeat(length);
    let words = [
        "", "a.b", "A", "a_b", "-a", "a-", "a/b", "a/b/c", "A.b/c", "/a", "..", "a%", "é",
    ];
    let word = if rng.u8(..4) == 0 {
        long(pick(&[63, 64, 253, 254], rng))
    } else {
        pick(&words, rng).to_owned()
    };
    let owner = |uid| json!({"apiVersion": "v1", "kind": "Pod", "name": "a", "uid": uid, "controller": true});
    match rng.u8(..12) {
        0 | 1 => ("name", json!(word)),
        2 => ("generateName", json!(word)),
        3 => ("labels", json!({word: "a"})),
        4 => ("labels", json!({"a": word})),
        5 => ("annotations", json!({word: "a"})),
        6 => (
            pick(&["labels", "annotations"], rng),
            json!({"a": scalars::any(rng)}),
        ),
        7 => ("finalizers", json!([word])),
        8 => (
            "finalizers",
            json!([
                "orphan",
                pick(&["foregroundDeletion", "example.com/a"], rng)
            ]),
        ),
        9 => ("ownerReferences", json!([owner(pick(&["", "1"], rng))])),
        10 => (
            "ownerReferences",
            json!([owner("1"), owner(pick(&["1", "2"], rng))]),
        ),
        _ => (
            pick(&["label", "labels", "finalizers", "generation"], rng),
            scalars::any(rng),
        ),
    }
}
