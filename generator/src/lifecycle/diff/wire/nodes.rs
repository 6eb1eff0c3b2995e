//! Walks two schemas side by side: their types, fields and defaults.

use std::collections::HashSet;
use std::ptr;
use std::sync::{Arc, LazyLock};

use super::keywords;
use crate::diagnostic::Span;
use crate::lifecycle::diff::finding::{Aspect, Finding, Place, transition};
use crate::lifecycle::diff::{Sides, pair_up};
use crate::read::catalog::{Catalog, Version};
use crate::read::json::Json;
use crate::read::limits;
use crate::read::schema::{Additional, Form, Object, Property, Schema, Step};

/// Stands in for the schema of items or values that have none.
static ANYTHING: LazyLock<Schema> = LazyLock::new(Schema::anything);

/// A schema, with what its `$ref` brings.
struct Node<'a> {
    target: &'a Schema,
    keywords: Json,
}

/// What the parent says of a node.
#[derive(Clone, Copy, Default)]
struct Position {
    is_resource: bool,
    /// On the old side and on the new.
    is_required: [bool; 2],
    /// A list that preserves unknown fields does so for its items.
    inherits_preservation: [bool; 2],
}

pub(super) struct Walk<'a> {
    catalogs: [&'a Catalog; 2],
    prunes_nothing: [bool; 2],
    /// Named schemas recur, so each pair of them is entered once.
    entered: HashSet<[*const Schema; 2]>,
    findings: Vec<Finding>,
}

impl<'a> Walk<'a> {
    pub fn new(old: &'a Catalog, new: &'a Catalog) -> Self {
        Self {
            catalogs: [old, new],
            prunes_nothing: [false; 2],
            entered: HashSet::new(),
            findings: Vec::new(),
        }
    }

    pub fn resource(mut self, place: &Place, old: &'a Version, new: &'a Version) -> Vec<Finding> {
        self.prunes_nothing = [old.prunes_nothing, new.prunes_nothing];
        let position = Position {
            is_resource: true,
            ..Position::default()
        };
        self.node(place, [&old.schema, &new.schema], position);
        self.findings
    }

    pub fn component(mut self, place: &Place, old: &'a Schema, new: &'a Schema) -> Vec<Finding> {
        self.node(place, [old, new], Position::default());
        self.findings
    }

    fn node(&mut self, place: &Place, schemas: [&'a Schema; 2], position: Position) {
        let [old, new] = match schemas.map(|schema| &schema.form) {
            // That schema is compared once, under its own name.
            [Form::Reference(old), Form::Reference(new)] if old == new => {
                schemas.map(Node::unresolved)
            }
            _ => [0, 1].map(|side| Node::resolved(schemas[side], self.catalogs[side])),
        };
        let (before, after) = (type_name(old.target), type_name(new.target));
        if before != after {
            // Even a wider type brings values that the clients of the old one cannot read.
            let finding = place.found(transition("type", Some(before), Some(after)));
            self.findings
                .push(finding.about(Aspect::Type).breaking_wire(true));
            return;
        }
        self.presence(place, &old.keywords, &new.keywords, position.is_required);
        self.findings
            .extend(keywords::compare(place, &old.keywords, &new.keywords));

        let targets = [old.target, new.target];
        let has_followed = !ptr::eq(targets[0], schemas[0]) || !ptr::eq(targets[1], schemas[1]);
        if has_followed && !self.entered.insert(targets.map(ptr::from_ref)) {
            return;
        }
        if place.path.0.len() > limits::SCHEMA_DEPTH {
            let finding = place.found("refers to other schemas, too deeply to compare");
            self.findings.push(finding.breaking_wire(true));
            return;
        }
        let preserves = [0, 1]
            .map(|side| targets[side].preserves_unknown || position.inherits_preservation[side]);
        match targets.map(|schema| &schema.form) {
            [Form::Array(old), Form::Array(new)] => {
                let items = [old, new].map(|items| items.as_deref().unwrap_or(&ANYTHING));
                let position = Position {
                    inherits_preservation: preserves,
                    ..Position::default()
                };
                self.node(&place.child(Step::Items), items, position);
            }
            [Form::Object(old), Form::Object(new)] => {
                self.object(place, [old, new], preserves, position.is_resource);
            }
            _ => {}
        }
    }

    fn presence(&mut self, place: &Place, old: &Json, new: &Json, is_required: [bool; 2]) {
        let defaults = [old, new].map(|keywords| keywords.get("default"));
        // The API server fills in defaults before it looks for required fields.
        let is_needed = [0, 1].map(|side| is_required[side] && defaults[side].is_none());
        let aspect = (is_needed[0] != is_needed[1]).then_some(Aspect::Presence);
        if is_required[0] != is_required[1] {
            let text = if is_required[1] {
                "now required"
            } else {
                "now optional"
            };
            let finding = place.found(text).about(aspect.clone());
            self.findings.push(finding.breaking_wire(is_needed[1]));
        }
        if defaults[0] != defaults[1] {
            let finding = place.found(transition("default", defaults[0], defaults[1]));
            // No object left out a field that it needed.
            self.findings
                .push(finding.about(aspect).breaking_wire(!is_needed[0]));
        }
        let [was_nullable, is_nullable] = [old, new].map(|one| one.flag("nullable") == Some(true));
        if was_nullable != is_nullable {
            let text = if is_nullable {
                "now nullable"
            } else {
                "no longer nullable"
            };
            let finding = place.found(text).about(Aspect::Presence);
            self.findings.push(finding.breaking_wire(was_nullable));
        }
    }

    fn object(
        &mut self,
        place: &Place,
        objects: [&'a Object; 2],
        preserves: [bool; 2],
        is_resource: bool,
    ) {
        let keeps_others = [0, 1].map(|side| {
            preserves[side]
                || self.prunes_nothing[side]
                || !matches!(objects[side].additional, Additional::None)
        });
        match keeps_others {
            [true, true] => {
                let values = objects.map(other_values);
                self.node(&place.child(Step::Values), values, Position::default());
            }
            [false, false] => {}
            [kept, _] => {
                let text = if kept {
                    "undeclared fields are now pruned"
                } else {
                    "undeclared fields are now kept"
                };
                let finding = place.found(text).about(Aspect::OtherFields);
                self.findings.push(finding.breaking_wire(kept));
            }
        }

        let has_header = is_resource || objects.iter().all(|object| object.is_embedded_resource);
        for (name, sides) in pair_up(properties(objects[0]), properties(objects[1])) {
            let place = place.field(name);
            match sides {
                _ if has_header && matches!(&**name, "apiVersion" | "kind" | "metadata") => {
                    // A resource has all three, and an embedded one the first two.
                    let is_always_there = is_resource || &**name != "metadata";
                    self.header(&place, sides, is_always_there);
                }
                Sides::Removed(_) => {
                    let finding = place.found("field removed").about(Aspect::Existence);
                    let is_still_taken =
                        keeps_others[1] && takes_anything(other_values(objects[1]));
                    self.findings.push(finding.breaking_wire(!is_still_taken));
                }
                Sides::Added(field) => {
                    let is_needed = field.is_required && field.schema.default().is_none();
                    let text = if is_needed {
                        "required field added"
                    } else {
                        "field added"
                    };
                    // Stored objects may hold something else under that name.
                    let is_narrowed = keeps_others[0] && !takes_anything(&field.schema);
                    let finding = place.found(text).about(Aspect::Existence);
                    self.findings
                        .push(finding.breaking_wire(is_needed || is_narrowed));
                }
                Sides::Both(old, new) => {
                    let position = Position {
                        is_required: [old.is_required, new.is_required],
                        ..Position::default()
                    };
                    self.node(&place, [&old.schema, &new.schema], position);
                }
            }
        }
    }

    /// The API server knows these fields whether or not a schema declares them, so only what a
    /// schema adds to them can change.
    fn header(&mut self, place: &Place, sides: Sides<&'a Property>, is_always_there: bool) {
        let fields = match sides {
            Sides::Removed(old) => [Some(old), None],
            Sides::Added(new) => [None, Some(new)],
            Sides::Both(old, new) => [Some(old), Some(new)],
        };
        let schemas = fields.map(|field| field.map_or(&*ANYTHING, |field| &field.schema));
        let [old, new] = schemas.map(|schema| Node::unresolved(schema).keywords);
        let is_required =
            fields.map(|one| !is_always_there && one.is_some_and(|one| one.is_required));
        let count = self.findings.len();
        self.presence(place, &old, &new, is_required);
        self.findings.extend(keywords::compare(place, &old, &new));
        let [old, new] = schemas.map(|schema| match &schema.form {
            Form::Object(object) => properties(object).collect(),
            _ => Vec::new(),
        });
        for (name, sides) in pair_up(old, new) {
            self.header(&place.field(name), sides, false);
        }
        if self.findings.len() == count && fields[0].is_some() != fields[1].is_some() {
            let text = if fields[1].is_some() {
                "now declared"
            } else {
                "no longer declared"
            };
            self.findings.push(place.found(text));
        }
    }
}

impl<'a> Node<'a> {
    fn unresolved(target: &'a Schema) -> Self {
        let keywords = match target.form {
            Form::Reference(_) => target.json.without(&["$ref", "allOf"]),
            // These branches only spell out the type.
            Form::IntOrString => {
                let spells_type = |keyword: &&str| {
                    let mut branches = target.json.list(keyword).iter();
                    branches.all(|one| one.without(&["type"]).entries().is_empty())
                };
                let spelt: Vec<&str> = ["anyOf", "oneOf"].into_iter().filter(spells_type).collect();
                target.json.without(&spelt)
            }
            _ => target.json.clone(),
        };
        Self { target, keywords }
    }

    fn resolved(schema: &'a Schema, catalog: &'a Catalog) -> Self {
        let mut node = Self::unresolved(schema);
        for _ in 0..limits::SCHEMA_DEPTH {
            let Form::Reference(key) = &node.target.form else {
                break;
            };
            let inner = Self::unresolved(catalog.named_schema(key).unwrap_or(&ANYTHING));
            let entries = [inner.keywords.entries(), node.keywords.entries()].concat();
            node = Self {
                target: inner.target,
                keywords: Json::map(Span::NOWHERE, entries),
            };
        }
        node
    }
}

fn properties(object: &Object) -> impl Iterator<Item = (&Arc<str>, &Property)> {
    object.properties.iter().map(|one| (&one.name, one))
}

fn other_values(object: &Object) -> &Schema {
    match &object.additional {
        Additional::Typed(values) => values,
        Additional::None | Additional::Any => &ANYTHING,
    }
}

fn takes_anything(schema: &Schema) -> bool {
    let said = [
        "description",
        "nullable",
        "x-kubernetes-preserve-unknown-fields",
    ];
    schema.json.without(&said).entries().is_empty()
}

fn type_name(schema: &Schema) -> &'static str {
    match schema.form {
        Form::Any | Form::Reference(_) => "any",
        Form::Boolean => "boolean",
        Form::Integer { .. } => "integer",
        Form::Number => "number",
        Form::String | Form::StringEnum(_) => "string",
        Form::IntOrString => "int-or-string",
        Form::Array(_) => "array",
        Form::Object(_) => "object",
    }
}
