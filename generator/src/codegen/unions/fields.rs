//! The questions that constraints ask about an object's fields, each with the objects for which it holds.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::diagram::{Asked, Diagram, Set};
use crate::read::schema::{Form, Property, Schema};

/// An object's schema, with what decides whether each of its fields can be left out.
pub(crate) struct Object<'a> {
    /// It is no reference.
    pub schema: &'a Schema,
    pub is_resource: bool,
    /// Whether it may hold fields that it does not declare.
    pub is_open: bool,
    /// Follows references.
    pub resolve: &'a dyn Fn(&'a Schema) -> &'a Schema,
}

impl<'a> Object<'a> {
    /// None too for the fields that the API server handles itself, whatever the schema says of them.
    pub fn property(&self, name: &str) -> Option<&'a Property> {
        let is_embedded =
            matches!(&self.schema.form, Form::Object(object) if object.is_embedded_resource);
        let is_the_servers = match name {
            "apiVersion" | "kind" | "metadata" => self.is_resource || is_embedded,
            "status" => self.is_resource,
            _ => false,
        };
        self.schema.property(name).filter(|_| !is_the_servers)
    }

    /// The server fills in defaults before it checks anything.
    pub fn always_has(&self, property: &'a Property) -> bool {
        property.is_required || self.has_default(property)
    }

    pub fn has_default(&self, property: &'a Property) -> bool {
        let schemas = [&property.schema, (self.resolve)(&property.schema)];
        schemas.iter().any(|schema| schema.default().is_some())
    }

    pub fn is_nullable(&self, property: &'a Property) -> bool {
        property.schema.nullable || (self.resolve)(&property.schema).nullable
    }

    /// Whether it is a string to CEL too, which a format can change.
    pub fn is_text(&self, property: &'a Property) -> bool {
        let schema = (self.resolve)(&property.schema);
        matches!(schema.form, Form::String | Form::StringEnum(_))
            && schema.keywords.format.is_none()
            && property.schema.keywords.format.is_none()
    }

    /// None unless it is an enum of strings.
    pub fn values(&self, property: &'a Property) -> Option<&'a [Arc<str>]> {
        match &(self.resolve)(&property.schema).form {
            Form::StringEnum(values) => Some(values),
            _ => None,
        }
    }
}

/// A field gets its variables when it is first asked about.
pub(super) struct Fields<'a> {
    pub object: &'a Object<'a>,
    pub diagram: Diagram,
    asked: RefCell<BTreeMap<&'a str, Variables>>,
}

#[derive(Clone)]
struct Variables {
    has_value: Set,
    /// It counts only where the field has no value.
    is_null: Set,
    /// The field's value is the first of these texts whose variable is true, or else some other.
    texts: Vec<(Arc<str>, Set)>,
}

impl<'a> Fields<'a> {
    pub fn new(object: &'a Object<'a>) -> Self {
        Self {
            object,
            diagram: Diagram::new(),
            asked: RefCell::default(),
        }
    }

    /// The fields that some constraint has asked about, in order of name.
    pub fn asked(&self) -> Vec<&'a Property> {
        let asked = self.asked.borrow();
        Vec::from_iter(asked.keys().filter_map(|name| self.object.property(name)))
    }

    /// The texts that the field has been compared with.
    pub fn texts(&self, property: &Property) -> Vec<Arc<str>> {
        let asked = self.asked.borrow();
        let texts = asked.get(&*property.name).into_iter();
        Vec::from_iter(texts.flat_map(|field| field.texts.iter().map(|(text, _)| text.clone())))
    }

    /// The field is there and is not null, which is what CEL's `has` asks.
    pub fn has_value(&self, property: &'a Property) -> Set {
        self.with(property, |field| Some(field.has_value))
    }

    /// The field is there, if only as null, which is what `required` asks.
    pub fn has_key(&self, property: &'a Property) -> Set {
        self.with(property, |field| {
            Some(self.diagram.or(field.has_value, field.is_null))
        })
    }

    /// The field must be a string.
    pub fn equals(&self, property: &'a Property, text: &str) -> Set {
        let is_listed = |values: &[Arc<str>]| values.iter().any(|value| **value == *text);
        if !self.object.values(property).is_none_or(is_listed) {
            return Set::EMPTY;
        }
        self.with(property, |field| {
            let mut rest = field.has_value;
            for (known, variable) in &field.texts {
                if **known == *text {
                    return Some(self.diagram.and(rest, *variable));
                }
                rest = self.diagram.without(rest, *variable);
            }
            // A tag decides which members there are. The empty string only tells whether its own field counts.
            let asked = if text.is_empty() {
                Asked::Last
            } else {
                Asked::First
            };
            let variable = self.diagram.variable(asked)?;
            field.texts.push((text.into(), variable));
            Some(self.diagram.and(rest, variable))
        })
    }

    /// The objects in which a field that has been compared with texts has no value, or one of its enum.
    pub fn is_within_enum(&self, property: &'a Property) -> Set {
        let is_compared = !self.texts(property).is_empty();
        let Some(values) = self.object.values(property).filter(|_| is_compared) else {
            return Set::ALL;
        };
        let listed = (self.diagram).any(values.iter().map(|text| self.equals(property, text)));
        (self.diagram).or(self.diagram.not(self.has_value(property)), listed)
    }

    /// Where there are no more variables, the attempt has failed, and the result does not matter.
    fn with(&self, property: &'a Property, ask: impl FnOnce(&mut Variables) -> Option<Set>) -> Set {
        let mut asked = self.asked.borrow_mut();
        if !asked.contains_key(&*property.name) {
            asked.extend(
                self.variables(property)
                    .map(|field| (&*property.name, field)),
            );
        }
        (asked.get_mut(&*property.name).and_then(ask)).unwrap_or(Set::EMPTY)
    }

    fn variables(&self, property: &'a Property) -> Option<Variables> {
        let new = || self.diagram.variable(Asked::Last);
        let object = self.object;
        let (has_value, is_null) = match (object.always_has(property), object.is_nullable(property))
        {
            (true, false) => (Set::ALL, Set::EMPTY),
            (true, true) => (new()?, Set::ALL),
            (false, false) => (new()?, Set::EMPTY),
            (false, true) => (new()?, new()?),
        };
        Some(Variables {
            has_value,
            is_null,
            texts: Vec::new(),
        })
    }
}
