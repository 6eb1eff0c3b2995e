//! A schema together with the branches of `allOf`, `anyOf` and `oneOf` that a value is to satisfy.

use fastrand::Rng;
use serde_json::Value;

/// Schemas that all apply to one value. The first declares the structure.
#[derive(Clone)]
pub(super) struct Shape<'a> {
    layers: Vec<&'a Value>,
    /// Properties that would satisfy a branch which must fail.
    avoided: Vec<&'a str>,
}

impl<'a> Shape<'a> {
    pub fn new(schema: &'a Value) -> Self {
        Self {
            layers: vec![schema],
            avoided: Vec::new(),
        }
    }

    pub fn choose_branches(mut self, rng: &mut Rng) -> Self {
        let mut next = 0;
        while let Some(&layer) = self.layers.get(next) {
            self.layers.extend(list(&layer["allOf"]));
            self.layers.extend(rng.choice(list(&layer["anyOf"])));
            if let Some(chosen) = rng.choice(list(&layer["oneOf"])) {
                self.layers.push(chosen);
                for other in list(&layer["oneOf"])
                    .iter()
                    .filter(|other| *other != chosen)
                {
                    self.avoid(other);
                }
            }
            self.avoid(&layer["not"]);
            next += 1;
        }
        self
    }

    fn avoid(&mut self, schema: &'a Value) {
        self.avoided.extend(names(&schema["required"]));
        list(&schema["anyOf"])
            .iter()
            .for_each(|branch| self.avoid(branch));
    }

    /// The keyword from the most specific layer that has it, or null.
    pub fn get(&self, keyword: &str) -> &'a Value {
        self.layers
            .iter()
            .rev()
            .find_map(|layer| layer.get(keyword))
            .unwrap_or(&Value::Null)
    }

    pub fn is(&self, flag: &str) -> bool {
        self.get(flag) == true
    }

    pub fn count(&self, keyword: &str) -> Option<usize> {
        self.get(keyword).as_f64().map(|count| count as usize)
    }

    pub fn requires(&self, name: &str) -> bool {
        self.layers
            .iter()
            .any(|layer| names(&layer["required"]).any(|required| required == name))
    }

    pub fn avoids(&self, name: &str) -> bool {
        self.avoided.contains(&name)
    }

    pub fn property_names(&self) -> Vec<&'a str> {
        self.layers[0]["properties"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, _)| name.as_str())
            .collect()
    }

    /// The shape of a declared property, or else of the map's values.
    pub fn member(&self, name: &str) -> Option<Self> {
        self.child(|layer| layer["properties"].get(name))
            .or_else(|| self.map_value())
    }

    pub fn map_value(&self) -> Option<Self> {
        self.child(|layer| {
            layer
                .get("additionalProperties")
                .filter(|schema| schema.is_object())
        })
    }

    pub fn item(&self) -> Option<Self> {
        self.child(|layer| layer.get("items"))
    }

    fn child(&self, select: impl Fn(&'a Value) -> Option<&'a Value>) -> Option<Self> {
        let layers: Vec<_> = self.layers.iter().copied().filter_map(select).collect();
        (!layers.is_empty()).then_some(Self {
            layers,
            avoided: Vec::new(),
        })
    }
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn names(value: &Value) -> impl Iterator<Item = &str> {
    list(value).iter().filter_map(Value::as_str)
}
