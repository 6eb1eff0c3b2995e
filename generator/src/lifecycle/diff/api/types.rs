//! Compares one type with its counterpart: its name, derives, fields and variants.

use std::sync::Arc;

use super::{Api, Apis, Counterparts, root};
use crate::codegen::model::{Body, Enum, Field, Ident, Struct, Type, TypeId};
use crate::lifecycle::diff::finding::{Aspect, Finding, Place, quoted, transition};
use crate::lifecycle::diff::{Bump, Sides, pair_up};
use crate::read::schema::Step;

pub(super) fn compare(apis: &Apis, pair: &Counterparts) -> Vec<Finding> {
    let mut comparison = Comparison {
        apis,
        findings: Vec::new(),
    };
    comparison.definition(pair);
    comparison.findings
}

struct Comparison<'a> {
    apis: &'a Apis,
    findings: Vec<Finding>,
}

impl Comparison<'_> {
    fn definition(&mut self, pair: &Counterparts) {
        let (apis, place) = (self.apis, &pair.place);
        let (old, new) = (&apis.old.model[pair.old], &apis.new.model[pair.new]);
        if old.name != new.name {
            let text = transition("type name", Some(&old.name), Some(&new.name));
            self.findings
                .push(place.found(text).under("type name changed").major());
        }
        match (apis.old.body(pair.old), apis.new.body(pair.new)) {
            (Body::Struct(old), Body::Struct(new)) => self.object(place, old, new),
            (Body::Enum(old), Body::Enum(new)) => self.choice(place, old, new),
            (Body::MapAlias, Body::MapAlias) => {}
            (Body::Replaced(old), Body::Replaced(new)) if old == new => {}
            (Body::BuiltIn(old), Body::BuiltIn(new)) if old == new => {}
            // The field that holds it, or holds what does, has changed its type too.
            (Body::BuiltIn(_), _) | (_, Body::BuiltIn(_)) if pair.new.index > 0 => {}
            _ => self.retyped(place, &Type::Named(pair.old), &Type::Named(pair.new)),
        }
    }

    fn object(&mut self, place: &Place, old: &Struct, new: &Struct) {
        // A struct literal names every field.
        let new_field = if self.apis.new.model.non_exhaustive {
            Bump::Minor
        } else {
            Bump::Major
        };
        for (wire, sides) in pair_up(fields(old), fields(new)) {
            let place = place.field(wire);
            let existence = |text| place.found(text).about(Aspect::Existence);
            match sides {
                Sides::Removed(_) => self.findings.push(existence("Rust field removed").major()),
                Sides::Added(_) => self
                    .findings
                    .push(existence("Rust field added").needing(new_field)),
                Sides::Both(old, new) => {
                    self.name(&place, "field name", &old.name, &new.name);
                    if old.presence != new.presence {
                        self.rewrapped(&place);
                    }
                    self.held(&place, &old.ty, &new.ty);
                }
            }
        }
        if let Some((old, new)) = old.remembered.as_ref().zip(new.remembered.as_ref()) {
            self.name(place, "field name", old, new);
        }
        let rest = |name: &Ident, verb| {
            let text = format!("Rust field {} {verb}", quoted(name));
            place.found(text).about(Aspect::OtherFields)
        };
        match (&old.rest, &new.rest) {
            (Some(old), Some(new)) => {
                self.name(place, "field name", &old.name, &new.name);
                self.held(&place.child(Step::Values), &old.values, &new.values);
            }
            (Some(old), None) => self.findings.push(rest(&old.name, "removed").major()),
            (None, Some(new)) => self
                .findings
                .push(rest(&new.name, "added").needing(new_field)),
            (None, None) => {}
        }
    }

    fn choice(&mut self, place: &Place, old: &Enum, new: &Enum) {
        let [old, new] =
            [old, new].map(|choice| choice.variants.iter().map(|one| (&one.wire, &one.name)));
        for (wire, sides) in pair_up(old, new) {
            let member = |name, verb| {
                let text = format!("variant {} {verb}", quoted(name));
                place.found(text).about(Aspect::Member(wire.clone()))
            };
            match sides {
                Sides::Removed(name) => self.findings.push(member(name, "removed").major()),
                Sides::Added(name) => self
                    .findings
                    .push(member(name, "added").needing(Bump::Minor)),
                Sides::Both(old, new) => self.name(place, "variant name", old, new),
            }
        }
    }

    fn name(&mut self, place: &Place, subject: &str, old: &Ident, new: &Ident) {
        if old != new {
            let text = transition(subject, Some(old), Some(new));
            self.findings.push(place.found(text).major());
        }
    }

    /// Compares what a field, a list or a map holds.
    fn held(&mut self, place: &Place, old: &Type, new: &Type) {
        if matches!(old, Type::OrNull(_)) != matches!(new, Type::OrNull(_)) {
            self.rewrapped(place);
        }
        let (old, new) = (old.non_null(), new.non_null());
        let is_same = match (old, new) {
            (Type::List(old), Type::List(new)) => {
                return self.held(&place.child(Step::Items), old, new);
            }
            (Type::Map(old), Type::Map(new)) => {
                return self.held(&place.child(Step::Values), old, new);
            }
            (Type::Boxed(old), Type::Boxed(new)) => return self.held(place, old, new),
            // A type that is defined in place is compared at that place.
            (Type::Named(old), Type::Named(new)) => {
                self.apis.old.referent(*old) == self.apis.new.referent(*new)
            }
            (Type::Replaced(_), _) | (_, Type::Replaced(_)) => {
                self.apis.old.spelling(old) == self.apis.new.spelling(new)
            }
            _ => old == new,
        };
        if !is_same {
            self.retyped(place, old, new);
        }
    }

    fn rewrapped(&mut self, place: &Place) {
        let finding = place.found("changed between a plain value, `Option` and `Nullable`");
        self.findings.push(finding.about(Aspect::Presence).major());
    }

    fn retyped(&mut self, place: &Place, old: &Type, new: &Type) {
        let (old, new) = (self.apis.old.spelling(old), self.apis.new.spelling(new));
        let text = transition("Rust type", Some(old), Some(new));
        self.findings
            .push(place.found(text).about(Aspect::Type).major());
    }
}

impl Api {
    /// The resource or named schema that a type is, if it is one.
    fn referent(&self, id: TypeId) -> Option<Place> {
        root(&self.model.modules[id.module]).filter(|_| id.index == 0)
    }

    fn spelling(&self, ty: &Type) -> String {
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
            Type::List(item) => format!("Vec<{}>", self.spelling(item)),
            Type::Map(value) => format!("BTreeMap<String, {}>", self.spelling(value)),
            Type::OrNull(inner) => format!("Option<{}>", self.spelling(inner)),
            Type::Boxed(inner) => format!("Box<{}>", self.spelling(inner)),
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
