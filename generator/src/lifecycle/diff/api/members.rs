//! Compares the methods and impls of types.
//!
//! Most are added or removed with a field, and then only the field is reported. The others are reported here,
//! such as an accessor whose name a new field takes.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::{Api, Apis, TypePair};
use crate::codegen::model::{Access, Body, DefaultValue, Fallback, Impl, Method, Setting, TypeId};
use crate::lifecycle::diff::change::{Aspect, Change, Location, describe_change, quoted};
use crate::lifecycle::diff::{Bump, Paired, pair_up};
use crate::read::schema::PathSegment;

/// Identifies a member across a change of its name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MemberKey<'a> {
    /// The wire name of the field that it serves.
    field: Option<&'a str>,
    kind: MemberKind<'a>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum MemberKind<'a> {
    Access(Access),
    /// One of a keyed list's methods.
    Keyed(&'static str),
    OrDefault,
    /// A part of the union that has this method.
    Choice(&'a str, ChoicePart),
    Setting(Setting),
    ToBuilder,
    Impl(&'static str),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ChoicePart {
    Method,
    /// The enum under the name that it has beside the struct or its alias.
    Enum,
    SharedEnum,
    Variant,
}

/// `reported` are the changes to the types themselves.
pub(super) fn compare<'a>(apis: &'a Apis, pairs: &[TypePair], reported: &[Change]) -> Vec<Change> {
    let reported = bumps_by_field(reported);
    let mut changes = Vec::new();
    // A type that starts or stops being k8s-openapi's is already reported.
    let keeps_origin = |pair: &&TypePair| match (apis.old.body(pair.old), apis.new.body(pair.new)) {
        (Body::BuiltIn(old), Body::BuiltIn(new)) => old == new,
        (Body::BuiltIn(_), _) | (_, Body::BuiltIn(_)) => false,
        _ => true,
    };
    for pair in pairs.iter().filter(keeps_origin) {
        let twins = apis.old.twin(pair.old).zip(apis.new.twin(pair.new));
        let mut lines = BTreeSet::new();
        changes.extend(deprecations(apis, pair));
        for (old, new) in [(pair.old, pair.new)].into_iter().chain(twins) {
            let members = pair_up(apis.old.members(old), apis.new.members(new));
            // A union's enum and variants come and go with its method, and then only the method is reported.
            let is_implied = |key: &MemberKey<'a>| match key.kind {
                MemberKind::Choice(method, ref part) if *part != ChoicePart::Method => {
                    let kind = MemberKind::Choice(method, ChoicePart::Method);
                    !matches!(members[&MemberKey { field: None, kind }], Paired::Both(..))
                }
                _ => false,
            };
            for (key, sides) in members.iter().filter(|(key, _)| !is_implied(key)) {
                let Some(change) = member_change(&pair.location, key, sides) else {
                    continue;
                };
                let is_reported = reported.get(&key.location(&pair.location)) >= Some(&change.bump);
                if !is_reported && lines.insert(change.text.clone()) {
                    changes.push(change);
                }
            }
        }
    }
    changes
}

fn member_change(
    owner: &Location,
    key: &MemberKey<'_>,
    sides: &Paired<Cow<'_, str>>,
) -> Option<Change> {
    let existence = |name, verb, preposition| {
        let text = format!("{} {verb}", quoted(name));
        let change = key.location(owner).change(&text);
        match key.field {
            Some(_) => change.with_aspect(Aspect::Existence),
            None if owner.path.0.is_empty() => change,
            // The notes name the field that holds the type.
            None => change.with_summary(format!("{text} {preposition} its type")),
        }
    };
    match sides {
        Paired::Removed(name) => Some(existence(name, "removed", "from").major()),
        Paired::Added(name) => Some(existence(name, "added", "to").with_bump(Bump::Minor)),
        Paired::Both(old, new) if old == new => None,
        Paired::Both(old, new) => Some(
            owner
                .change(describe_change("method name", Some(old), Some(new)))
                .major(),
        ),
    }
}

/// The getters of the defaults that the new schema has dropped.
fn deprecations(apis: &Apis, pair: &TypePair) -> Vec<Change> {
    let [old, new] = [(&apis.old, pair.old), (&apis.new, pair.new)].map(|(api, id)| {
        let definition = &api.model[api.model.resolve(id)];
        let fields = definition.body.as_struct().map(|object| &object.fields);
        let getters = definition.members.defaults.iter();
        getters.filter_map(move |getter| Some((&fields?[getter.field].wire, getter)))
    });
    let change = |(wire, sides): (_, Paired<&Method<Fallback>>)| match sides {
        Paired::Both(old, new) if new.action.is_deprecated && !old.action.is_deprecated => {
            let text = format!("`{}()` deprecated", new.name);
            let change = pair.location.field(wire).change(text);
            Some(
                change
                    .with_aspect(Aspect::Deprecation)
                    .with_bump(Bump::Minor),
            )
        }
        _ => None,
    };
    pair_up(old, new).into_iter().filter_map(change).collect()
}

/// A change to a field's items or values counts as the field's.
fn bumps_by_field(changes: &[Change]) -> BTreeMap<Location, Bump> {
    let mut bumps = BTreeMap::new();
    for change in changes {
        let mut location = change.location.clone();
        loop {
            let bump = bumps.entry(location.clone()).or_insert(change.bump);
            *bump = change.bump.max(*bump);
            if !matches!(
                location.path.0.pop(),
                Some(PathSegment::Items | PathSegment::Values)
            ) {
                break;
            }
        }
    }
    bumps
}

impl MemberKey<'_> {
    fn location(&self, owner: &Location) -> Location {
        self.field
            .map_or_else(|| owner.clone(), |wire| owner.field(&wire.into()))
    }
}

impl Api {
    /// The name of each member.
    fn members(&self, id: TypeId) -> Vec<(MemberKey<'_>, Cow<'_, str>)> {
        let definition = &self.model[self.model.resolve(id)];
        let members = &definition.members;
        let wire = |position: usize| Some(&*definition.body.as_struct()?.fields[position].wire);
        let key = |field, kind| MemberKey { field, kind };
        let mut all = Vec::new();
        for &implementation in &members.impls {
            let (field, name) = match implementation {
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
            all.push((key(field, MemberKind::Impl(name)), name.into()));
        }
        for method in &members.accessors {
            all.push((
                key(wire(method.field), MemberKind::Access(method.action)),
                method.name.as_str().into(),
            ));
        }
        for list in &members.keyed_lists {
            // If keys are reordered, a call may still compile and then find the wrong item.
            let keys = Vec::from_iter(list.keys.iter().map(|key| &*key.wire)).join(", ");
            let methods = [
                ("get", &list.get),
                ("entry", &list.entry),
                ("remove", &list.remove),
            ];
            all.extend(methods.map(|(verb, name)| {
                let key = key(wire(list.field), MemberKind::Keyed(verb));
                (key, format!("{}({keys})", name.as_str()).into())
            }));
        }
        for method in &members.defaults {
            let name = method.name.as_str();
            let name = match method.action.value {
                DefaultValue::UncheckedJson => format!("{name}() -> Result"),
                _ => format!("{name}()"),
            };
            all.push((key(wire(method.field), MemberKind::OrDefault), name.into()));
        }
        // An alias has its own name for the enum.
        for (choice, original) in self.model[id].members.choices.iter().zip(&members.choices) {
            let (method, name) = (choice.method.as_str(), &original.name);
            let part = |field, part| key(field, MemberKind::Choice(method, part));
            all.push((part(None, ChoicePart::Method), format!("{method}()").into()));
            all.push((part(None, ChoicePart::Enum), choice.name.as_str().into()));
            if self.model.resolve(id) != id {
                let path = format!("shared::{name}");
                all.push((part(None, ChoicePart::SharedEnum), path.into()));
            }
            all.extend(choice.variants.iter().map(|(field, variant)| {
                let key = part(wire(*field), ChoicePart::Variant);
                (key, format!("{name}::{variant}").into())
            }));
        }
        if let Some(builder) = &members.builder {
            for method in &builder.setters {
                all.push((
                    key(wire(method.field), MemberKind::Setting(method.action)),
                    method.name.as_str().into(),
                ));
            }
            let to_builder = builder.to_builder.iter();
            all.extend(
                to_builder.map(|name| (key(None, MemberKind::ToBuilder), name.as_str().into())),
            );
            let other = builder.insert_other.iter();
            all.extend(other.map(|name| {
                (
                    key(None, MemberKind::Setting(Setting::Insert)),
                    name.as_str().into(),
                )
            }));
        }
        all
    }
}
