//! Compares an old type with the new one: its name, fields and variants.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Api, Apis, TypePair, root};
use crate::codegen::model::{Body, BuiltIn, Enum, Field, Ident, Struct, Type, TypeId, Variant};
use crate::lifecycle::diff::change::{Aspect, Change, Location, describe_change, quoted};
use crate::lifecycle::diff::{Bump, Paired, pair_up};
use crate::read::schema::PathSegment;

pub(super) fn compare(apis: &Apis, pair: &TypePair) -> Vec<Change> {
    let mut comparison = TypeComparison {
        apis,
        changes: Vec::new(),
    };
    comparison.definition(pair);
    comparison.changes
}

/// Names each field that one of k8s-openapi's structs has come to lack.
pub(super) fn lacked_fields(apis: &Apis) -> Vec<Change> {
    let [old, new] = [&apis.old.model, &apis.new.model].map(|model| {
        BTreeMap::from_iter(model.lacked_fields.iter().filter_map(|field| {
            let (resource, path) = (
                root(&model.modules[field.module])?.resource,
                field.path.clone(),
            );
            Some((Location { resource, path }, field.holder))
        }))
    });
    let added = new
        .into_iter()
        .filter(|(location, _)| !old.contains_key(location));
    let change = |(location, holder): (Location, BuiltIn)| {
        let text = format!(
            "k8s-openapi's newest {} lacks this field, so the resource only remembers it",
            quoted(holder.name())
        );
        location.change(text).with_bump(Bump::Minor)
    };
    added.map(change).collect()
}

struct TypeComparison<'a> {
    apis: &'a Apis,
    changes: Vec<Change>,
}

impl TypeComparison<'_> {
    fn definition(&mut self, pair: &TypePair) {
        let (apis, location) = (self.apis, &pair.location);
        let (old, new) = (&apis.old.model[pair.old], &apis.new.model[pair.new]);
        if old.name != new.name {
            let text = describe_change("type name", Some(&old.name), Some(&new.name));
            self.changes.push(
                location
                    .change(text)
                    .with_topic("type name changed")
                    .major(),
            );
        }
        match (apis.old.body(pair.old), apis.new.body(pair.new)) {
            (Body::Struct(before), Body::Struct(after)) => {
                self.struct_body(location, before, after, &new.undeclared)
            }
            (Body::Enum(old), Body::Enum(new)) => self.enum_body(location, old, new),
            (Body::MapAlias, Body::MapAlias) => {}
            (Body::Replaced(old), Body::Replaced(new)) if old == new => {}
            (Body::BuiltIn(old), Body::BuiltIn(new)) if old == new => {}
            // This is reported at the enclosing field, whose type has changed too.
            (Body::BuiltIn(_), _) | (_, Body::BuiltIn(_)) if pair.new.index > 0 => {}
            _ => self.type_changed(location, &Type::Named(pair.old), &Type::Named(pair.new)),
        }
    }

    /// `undeclared` are the new struct's fields that only other places of its shared type have.
    fn struct_body(
        &mut self,
        location: &Location,
        old: &Struct,
        new: &Struct,
        undeclared: &[Arc<str>],
    ) {
        // A new field breaks a literal that names every field, which the hidden field rules out.
        let new_field = if self.apis.new.model.hidden_field.is_some() {
            Bump::Minor
        } else {
            Bump::Major
        };
        for (wire, sides) in pair_up(fields(old), fields(new)) {
            let location = location.field(wire);
            let existence = |text| location.change(text).with_aspect(Aspect::Existence);
            match sides {
                Paired::Removed(_) => self.changes.push(existence("Rust field removed").major()),
                Paired::Added(_) if undeclared.contains(wire) => {
                    let text = "the shared type has this field for other places, and the server prunes it here";
                    self.changes
                        .push(location.change(text).with_bump(new_field));
                }
                Paired::Added(_) => self
                    .changes
                    .push(existence("Rust field added").with_bump(new_field)),
                Paired::Both(old, new) => {
                    self.name(&location, "field name", &old.name, &new.name);
                    if old.presence != new.presence {
                        let (old, new) =
                            (self.apis.old.field_type(old), self.apis.new.field_type(new));
                        self.wrapper_changed(&location, &old.text, &new.text);
                    }
                    self.field_type(&location, &old.ty, &new.ty);
                }
            }
        }
        if let Some((old, new)) = old.remembered.as_ref().zip(new.remembered.as_ref()) {
            self.name(location, "field name", old, new);
        }
        let rest = |name: &Ident, verb| {
            let text = format!("Rust field {} {verb}", quoted(name));
            location.change(text).with_aspect(Aspect::OtherFields)
        };
        match (&old.rest, &new.rest) {
            (Some(old), Some(new)) => {
                self.name(location, "field name", &old.name, &new.name);
                self.field_type(
                    &location.child(PathSegment::Values),
                    &old.values,
                    &new.values,
                );
            }
            (Some(old), None) => self.changes.push(rest(&old.name, "removed").major()),
            (None, Some(new)) => self
                .changes
                .push(rest(&new.name, "added").with_bump(new_field)),
            (None, None) => {}
        }
    }

    fn enum_body(&mut self, location: &Location, old: &Enum, new: &Enum) {
        let [old, new] =
            [old, new].map(|body| body.variants.iter().map(|variant| (&variant.wire, variant)));
        for (wire, sides) in pair_up(old, new) {
            let member = |variant: &Variant, verb, bump| {
                let text = format!("variant {} {verb}", quoted(&variant.name));
                let aspect = Aspect::Member(wire.clone());
                location.change(text).with_aspect(aspect).with_bump(bump)
            };
            match sides {
                Paired::Removed(old) => self.changes.push(member(old, "removed", Bump::Major)),
                Paired::Added(new) => self.changes.push(member(new, "added", Bump::Minor)),
                Paired::Both(old, new) => {
                    self.name(location, "variant name", &old.name, &new.name);
                    if new.is_deprecated && !old.is_deprecated {
                        self.changes.push(member(new, "deprecated", Bump::Minor));
                    }
                }
            }
        }
    }

    fn name(&mut self, location: &Location, subject: &str, old: &Ident, new: &Ident) {
        if old != new {
            let text = describe_change(subject, Some(old), Some(new));
            self.changes.push(location.change(text).major());
        }
    }

    /// Compares the type of a field, of a list's items or of a map's values.
    fn field_type(&mut self, location: &Location, old: &Type, new: &Type) {
        if matches!(old, Type::OrNull(_)) != matches!(new, Type::OrNull(_)) {
            let (old, new) = (self.apis.old.type_text(old), self.apis.new.type_text(new));
            self.wrapper_changed(location, &old, &new);
        }
        let (old, new) = (old.non_null(), new.non_null());
        let is_same = match (old, new) {
            (Type::List(old), Type::List(new)) => {
                return self.field_type(&location.child(PathSegment::Items), old, new);
            }
            (Type::Map(old), Type::Map(new)) => {
                return self.field_type(&location.child(PathSegment::Values), old, new);
            }
            (Type::Boxed(old), Type::Boxed(new)) => return self.field_type(location, old, new),
            // A type that is defined inline is compared at its own location.
            (Type::Named(old), Type::Named(new)) => {
                self.apis.old.referent(*old) == self.apis.new.referent(*new)
            }
            (Type::Replaced(_), _) | (_, Type::Replaced(_)) => {
                self.apis.old.type_text(old) == self.apis.new.type_text(new)
            }
            _ => old == new,
        };
        if !is_same {
            self.type_changed(location, old, new);
        }
    }

    /// A change between a plain value, `Option` and `Nullable`.
    fn wrapper_changed(&mut self, location: &Location, old: &str, new: &str) {
        let change = location.change(describe_change("Rust type", Some(old), Some(new)));
        self.changes
            .push(change.with_aspect(Aspect::Presence).major());
    }

    fn type_changed(&mut self, location: &Location, old: &Type, new: &Type) {
        let (old, new) = (self.apis.old.type_text(old), self.apis.new.type_text(new));
        let text = describe_change("Rust type", Some(old), Some(new));
        self.changes
            .push(location.change(text).with_aspect(Aspect::Type).major());
    }
}

impl Api {
    /// The resource or named schema that a type is, if it is one.
    fn referent(&self, id: TypeId) -> Option<Location> {
        root(&self.model.modules[id.module]).filter(|_| id.index == 0)
    }

    pub(super) fn type_text(&self, ty: &Type) -> String {
        match ty {
            Type::Bool => "bool".to_owned(),
            Type::I32 => "i32".to_owned(),
            Type::I64 => "i64".to_owned(),
            Type::F64 => "f64".to_owned(),
            Type::String => "String".to_owned(),
            Type::IntOrString => "IntOrString".to_owned(),
            Type::Json => "Value".to_owned(),
            Type::ObjectMeta => "ObjectMeta".to_owned(),
            Type::DateTime => "DateTime".to_owned(),
            Type::MicroTime => "MicroTime".to_owned(),
            Type::Duration => "Duration".to_owned(),
            Type::BuiltIn(ty) => ty.to_string(),
            Type::Replaced(path) => path.to_string(),
            Type::List(item) => format!("Vec<{}>", self.type_text(item)),
            Type::Map(value) => format!("BTreeMap<String, {}>", self.type_text(value)),
            Type::OrNull(inner) => format!("Option<{}>", self.type_text(inner)),
            Type::Boxed(inner) => format!("Box<{}>", self.type_text(inner)),
            Type::Named(id) => match (self.body(*id), &self.model[*id].name) {
                (Body::Replaced(path), _) => path.to_string(),
                (Body::BuiltIn(ty), _) => ty.to_string(),
                _ if self.referent(*id).is_some() => self.model.modules[id.module].root_path(),
                (_, name) => name.to_string(),
            },
        }
    }
}

fn fields(object: &Struct) -> impl Iterator<Item = (&Arc<str>, &Field)> {
    object.fields.iter().map(|field| (&field.wire, field))
}
