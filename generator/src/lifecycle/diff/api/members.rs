//! Compares the methods and impls of types.
//!
//! Most come and go with a field, whose own change tells of them. The rest get a line, such as an
//! accessor whose name a new field takes.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::{Api, Apis, Counterparts};
use crate::codegen::model::{Access, Body, Impl, Setting, TypeId};
use crate::lifecycle::diff::finding::{Aspect, Finding, Place, quoted, transition};
use crate::lifecycle::diff::{Bump, Sides, pair_up};
use crate::read::schema::Step;

/// What a member is for, whatever its name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key<'a> {
    /// The wire name of the field that it serves.
    field: Option<&'a str>,
    purpose: Purpose,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Purpose {
    Access(Access),
    /// One of a keyed list's methods.
    Keyed(&'static str),
    Setting(Setting),
    ToBuilder,
    Impl(&'static str),
}

/// `told` are the changes to the types themselves.
pub(super) fn compare(apis: &Apis, pairs: &[Counterparts], told: &[Finding]) -> Vec<Finding> {
    let told = bumps_by_field(told);
    let mut findings = Vec::new();
    // A type that starts or stops being k8s-openapi's has a line of its own.
    let stays = |it: &&Counterparts| match (apis.old.body(it.old), apis.new.body(it.new)) {
        (Body::BuiltIn(old), Body::BuiltIn(new)) => old == new,
        (Body::BuiltIn(_), _) | (_, Body::BuiltIn(_)) => false,
        _ => true,
    };
    for pair in pairs.iter().filter(stays) {
        let twins = apis.old.twin(pair.old).zip(apis.new.twin(pair.new));
        let mut lines = BTreeSet::new();
        for (old, new) in [(pair.old, pair.new)].into_iter().chain(twins) {
            for (key, sides) in pair_up(apis.old.members(old), apis.new.members(new)) {
                let Some(finding) = change(&pair.place, &key, &sides) else {
                    continue;
                };
                let is_told = told.get(&key.place(&pair.place)) >= Some(&finding.bump);
                if !is_told && lines.insert(finding.text.clone()) {
                    findings.push(finding);
                }
            }
        }
    }
    findings
}

fn change(owner: &Place, key: &Key<'_>, sides: &Sides<Cow<'_, str>>) -> Option<Finding> {
    let existence = |name, verb| {
        let finding = key.place(owner).found(format!("{} {verb}", quoted(name)));
        finding.about(key.field.map(|_| Aspect::Existence))
    };
    match sides {
        Sides::Removed(name) => Some(existence(name, "removed").major()),
        Sides::Added(name) => Some(existence(name, "added").needing(Bump::Minor)),
        Sides::Both(old, new) if old == new => None,
        Sides::Both(old, new) => Some(
            owner
                .found(transition("method name", Some(old), Some(new)))
                .major(),
        ),
    }
}

/// A change to a field's items or values counts as the field's.
fn bumps_by_field(findings: &[Finding]) -> BTreeMap<Place, Bump> {
    let mut bumps = BTreeMap::new();
    for finding in findings {
        let mut place = finding.place.clone();
        loop {
            let bump = bumps.entry(place.clone()).or_insert(finding.bump);
            *bump = finding.bump.max(*bump);
            if !matches!(place.path.0.pop(), Some(Step::Items | Step::Values)) {
                break;
            }
        }
    }
    bumps
}

impl Key<'_> {
    fn place(&self, owner: &Place) -> Place {
        self.field
            .map_or_else(|| owner.clone(), |wire| owner.field(&wire.into()))
    }
}

impl Api {
    /// The name of each member.
    fn members(&self, id: TypeId) -> Vec<(Key<'_>, Cow<'_, str>)> {
        let definition = &self.model[self.model.resolve(id)];
        let members = &definition.members;
        let wire = |position: usize| Some(&*definition.body.as_struct()?.fields[position].wire);
        let key = |field, purpose| Key { field, purpose };
        let mut all = Vec::new();
        for &one in &members.impls {
            let (field, name) = match one {
                Impl::New { spec: None } => (Some("spec"), "new(name)"),
                Impl::New { spec: Some(field) } => (wire(field), "new(name, spec)"),
                Impl::Crd => (None, "crd()"),
                Impl::Resource => (None, "Resource"),
                Impl::CustomResourceExt => (None, "CustomResourceExt"),
                Impl::HasSpec(field) => (wire(field), "HasSpec"),
                Impl::HasStatus(field) => (wire(field), "HasStatus"),
                Impl::Validation => (None, "validate()"),
                Impl::FromFull(_) | Impl::FromBuiltIn(_) => (None, "From"),
                Impl::Extract(_) => (None, "extract()"),
                Impl::JsonSchema(_) => (None, "JsonSchema"),
                Impl::Conditions { .. } | Impl::ConditionsOfStatus(_) => (None, "Conditions"),
            };
            all.push((key(field, Purpose::Impl(name)), name.into()));
        }
        for method in &members.accessors {
            all.push((
                key(wire(method.field), Purpose::Access(method.action)),
                method.name.as_str().into(),
            ));
        }
        for list in &members.keyed_lists {
            // Keys that change places may well compile, and then find the wrong item.
            let keys = Vec::from_iter(list.keys.iter().map(|key| &*key.wire)).join(", ");
            let methods = [
                ("get", &list.get),
                ("entry", &list.entry),
                ("remove", &list.remove),
            ];
            all.extend(methods.map(|(verb, name)| {
                let key = key(wire(list.field), Purpose::Keyed(verb));
                (key, format!("{}({keys})", name.as_str()).into())
            }));
        }
        if let Some(builder) = &members.builder {
            for method in &builder.setters {
                all.push((
                    key(wire(method.field), Purpose::Setting(method.action)),
                    method.name.as_str().into(),
                ));
            }
            let to_builder = builder.to_builder.iter();
            all.extend(
                to_builder.map(|name| (key(None, Purpose::ToBuilder), name.as_str().into())),
            );
            let other = builder.insert_other.iter();
            all.extend(other.map(|name| {
                (
                    key(None, Purpose::Setting(Setting::Insert)),
                    name.as_str().into(),
                )
            }));
        }
        all
    }
}
