//! Finds the values of a schema whose fields or items can have different managers.

use std::collections::BTreeMap;

use serde_json::Value;

/// `managedFields` alone cannot tell an atomic object from one that was applied empty and then got defaults.
#[derive(Debug, Default)]
pub(crate) struct Parts {
    /// Also false where the schema does not say.
    pub are_owned_apart: bool,
    pub default: Option<Value>,
    fields: BTreeMap<String, Self>,
    /// The parts of a list's items, or of a map's values.
    element: Option<Box<Self>>,
}

impl Parts {
    pub const UNKNOWN: &Self = &Self {
        are_owned_apart: false,
        default: None,
        fields: BTreeMap::new(),
        element: None,
    };

    pub fn of(schema: &Value) -> Self {
        Self {
            default: schema.get("default").cloned(),
            ..Self::below(schema)
        }
    }

    fn below(schema: &Value) -> Self {
        let is_atomic = schema["x-kubernetes-map-type"] == "atomic";
        let is_keyed = ["map", "set"].map(|keyed| schema["x-kubernetes-list-type"] == keyed);
        let element = match &schema["items"] {
            _ if is_atomic => return Self::default(),
            Value::Null => &schema["additionalProperties"],
            items if is_keyed.contains(&true) => items,
            _ => return Self::default(),
        };
        let properties = schema["properties"].as_object().into_iter().flatten();
        let fields: BTreeMap<_, _> = properties
            .map(|(name, field)| (name.clone(), Self::of(field)))
            .collect();
        let element = element.is_object().then(|| Box::new(Self::of(element)));
        Self {
            are_owned_apart: !fields.is_empty() || element.is_some(),
            fields,
            element,
            default: None,
        }
    }

    pub fn field(&self, name: &str) -> &Self {
        self.fields.get(name).unwrap_or_else(|| self.element())
    }

    pub fn element(&self) -> &Self {
        self.element.as_deref().unwrap_or(Self::UNKNOWN)
    }
}
