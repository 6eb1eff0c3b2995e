//! Builds a value of any shape.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::scalars::{self, pick};
use super::shape::{Shape, list, names};

const KEYS: &[&str] = &[
    "a",
    "app",
    "example.com/key",
    "Upper_case",
    "x-y",
    "0",
    "ключ",
    "a b",
    "",
];

pub(super) struct Builder<'r> {
    rng: &'r mut Rng,
    /// How many more optional values may be added. Real schemas are far too large to fill.
    budget: usize,
}

impl<'r> Builder<'r> {
    pub fn new(rng: &'r mut Rng, budget: usize) -> Self {
        Self { rng, budget }
    }

    pub fn value(&mut self, shape: Shape) -> Value {
        let shape = shape.choose_branches(self.rng);
        let members: Vec<_> = list(shape.get("enum"))
            .iter()
            .filter(|member| !member.is_null())
            .collect();
        if let Some(member) = self.rng.choice(members) {
            return member.clone();
        }
        if shape.is("nullable") && self.rng.u8(..4) == 0 {
            return Value::Null;
        }
        let either = shape
            .is("x-kubernetes-int-or-string")
            .then(|| pick(&["integer", "string"], self.rng));
        match shape.get("type").as_str().or(either) {
            Some("object") => self.object(&shape).into(),
            Some("array") => self.array(&shape).into(),
            Some("string") => scalars::string(&shape, self.rng).into(),
            Some("integer") => scalars::integer(&shape, self.rng),
            Some("number") => scalars::number(&shape, self.rng),
            Some("boolean") => self.rng.bool().into(),
            _ if !shape.property_names().is_empty() => self.object(&shape).into(),
            _ => self.free_value(2),
        }
    }

    pub fn object(&mut self, shape: &Shape) -> Map<String, Value> {
        let mut declared = shape.property_names();
        self.rng.shuffle(&mut declared);
        let (mut chosen, mut optional): (Vec<_>, Vec<_>) =
            declared.into_iter().partition(|name| shape.requires(name));
        optional.retain(|name| !shape.avoids(name));
        let is_open =
            shape.is("x-kubernetes-preserve-unknown-fields") || shape.is("additionalProperties");
        if is_open || shape.map_value().is_some() {
            optional.extend(self.rng.choose_multiple(KEYS.iter().copied(), 3));
            self.rng.shuffle(&mut optional);
        }
        let least = shape
            .count("minProperties")
            .unwrap_or(0)
            .saturating_sub(chosen.len());
        let most = shape
            .count("maxProperties")
            .unwrap_or(usize::MAX)
            .saturating_sub(chosen.len());
        let wanted = self.spend(optional.len().min(5)).max(least).min(most);
        chosen.extend(optional.into_iter().take(wanted));

        let mut object = Map::new();
        for name in chosen {
            let value = match shape.member(name) {
                Some(member) => self.value(member),
                // Under `additionalProperties: true` the server prunes the fields of nested objects.
                None if shape.is("additionalProperties") => scalars::any(self.rng),
                None => self.free_value(2),
            };
            object.insert(name.to_owned(), value);
        }
        if shape.is("x-kubernetes-embedded-resource") {
            self.make_resource(&mut object, shape);
        }
        object
    }

    fn make_resource(&mut self, object: &mut Map<String, Value>, shape: &Shape) {
        for (name, fallback) in [("apiVersion", "example.com/v1"), ("kind", "Widget")] {
            let listed = shape
                .member(name)
                .and_then(|member| self.rng.choice(list(member.get("enum"))));
            object.insert(
                name.to_owned(),
                listed.cloned().unwrap_or_else(|| fallback.into()),
            );
        }
        if object.contains_key("metadata") || self.rng.bool() {
            object.insert("metadata".to_owned(), self.metadata("Inner name"));
        }
    }

    pub fn metadata(&mut self, name: &str) -> Value {
        let mut metadata = json!({"name": name});
        if self.rng.u8(..3) == 0 {
            metadata["labels"] = json!({"app": "", "example.com/tier": "Web_1"});
            metadata["annotations"] = json!({"example.com/note": scalars::any_text(self.rng)});
        }
        metadata
    }

    fn array(&mut self, shape: &Shape) -> Vec<Value> {
        let least = shape.count("minItems").unwrap_or(0);
        let wanted = self
            .spend(3)
            .max(least)
            .min(shape.count("maxItems").unwrap_or(usize::MAX));
        let mut items: Vec<Value> = Vec::new();
        for _ in 0..wanted * 3 {
            if items.len() == wanted {
                break;
            }
            let item = match shape.item() {
                Some(item) => self.value(item),
                None => self.free_value(1),
            };
            if !items.iter().any(|other| clash(shape, other, &item)) {
                items.push(item);
            }
        }
        items
    }

    fn free_value(&mut self, depth: usize) -> Value {
        match self.rng.u8(..6) {
            0 if depth > 0 => (0..self.rng.u8(..3))
                .map(|_| self.free_value(depth - 1))
                .collect(),
            1 | 2 if depth > 0 => (0..self.rng.u8(..3))
                .map(|_| (pick(KEYS, self.rng), self.free_value(depth - 1)))
                .collect(),
            3 => Value::Null,
            _ => scalars::any(self.rng),
        }
    }

    /// Takes up to `most` from the budget, and now and then nothing.
    fn spend(&mut self, most: usize) -> usize {
        let most = most.min(self.budget);
        let spent = if most == 0 || self.rng.u8(..8) == 0 {
            0
        } else {
            self.rng.usize(1..=most)
        };
        self.budget -= spent;
        spent
    }
}

fn clash(array: &Shape, a: &Value, b: &Value) -> bool {
    match array.get("x-kubernetes-list-type").as_str() {
        Some("set") => super::same_json(a, b),
        Some("map") => names(array.get("x-kubernetes-list-map-keys"))
            .all(|key| super::same_json(&a[key], &b[key])),
        _ => false,
    }
}
