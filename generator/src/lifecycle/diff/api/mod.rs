//! Compares the Rust APIs of two catalogs, by the models from which their code is generated.

mod identity;
mod methods;
mod types;

use std::collections::{BTreeMap, BTreeSet};

use super::finding::{Aspect, Finding, Place, quoted, transition};
use super::{Bump, Sides, pair_up};
use crate::codegen;
use crate::codegen::model::{Body, Gate, Model, Module, Role, TypeId};
use crate::diagnostic::Report;
use crate::options::{Options, Product};
use crate::read::catalog::Catalog;
use crate::read::schema::SchemaPath;

/// The two models.
struct Apis<'a> {
    old: Api,
    new: Api,
    options: &'a Options,
}

struct Api {
    model: Model,
    /// For each module, that of its apply twins.
    twins: BTreeMap<usize, usize>,
}

/// The types that the two sides have at one place.
struct Counterparts {
    place: Place,
    old: TypeId,
    new: TypeId,
}

/// `in_schemas` tells which of two types that part ways is the one that changed.
pub(super) fn compare(
    old: &Catalog,
    new: &Catalog,
    options: &Options,
    in_schemas: &[Finding],
) -> Vec<Finding> {
    let (old, new) = rayon::join(|| Api::of(old, options), || Api::of(new, options));
    let apis = Apis { old, new, options };
    let mut findings = Vec::new();
    let mut pairs = Vec::new();
    for ((place, _), sides) in pair_up(apis.old.modules(), apis.new.modules()) {
        let existence = |text| place.found(text).about(Aspect::Existence);
        match sides {
            Sides::Removed(_) => findings.push(existence("module removed").major()),
            Sides::Added(_) => findings.push(existence("module added").needing(Bump::Minor)),
            Sides::Both(old, new) => {
                findings.extend(modules(
                    &place,
                    &apis.old.model.modules[old],
                    &apis.new.model.modules[new],
                ));
                // A type that one side lacks shows in the field that holds it.
                for (path, sides) in pair_up(apis.old.types(old), apis.new.types(new)) {
                    if let Sides::Both(old, new) = sides {
                        let place = Place {
                            resource: place.resource.clone(),
                            path: path.clone(),
                        };
                        pairs.push(Counterparts { place, old, new });
                    }
                }
            }
        }
    }
    findings.extend(pairs.iter().flat_map(|pair| types::compare(&apis, pair)));
    findings.extend(methods::renamed(&apis, &pairs));
    let broken = findings.iter().filter(|finding| finding.breaks_rust());
    findings.extend(identity::twins(&apis, &pairs, places(broken)));
    findings.extend(identity::shapes(&apis, &pairs, &places(in_schemas.iter())));
    findings
}

fn places<'a>(findings: impl Iterator<Item = &'a Finding>) -> BTreeSet<Place> {
    findings.map(|finding| finding.place.clone()).collect()
}

impl Api {
    fn of(catalog: &Catalog, options: &Options) -> Self {
        // An override that matches nothing here has no effect here, and that shows as a change.
        let model = codegen::model(catalog, options, Product::Crate, &mut Report::default());
        let modules = model.modules.iter().enumerate();
        let twins = modules.filter_map(|(position, module)| match module.role {
            Role::Apply { of } => Some((of, position)),
            _ => None,
        });
        Self {
            twins: twins.collect(),
            model,
        }
    }

    /// The modules of resources and named schemas. A count tells apart those of the same name.
    fn modules(&self) -> Vec<((Place, usize), usize)> {
        let mut counts: BTreeMap<Place, usize> = BTreeMap::new();
        let modules = self.model.modules.iter().enumerate();
        let keyed = modules.filter_map(|(position, module)| {
            let place = root(module)?;
            let count = counts.entry(place.clone()).or_default();
            *count += 1;
            Some(((place, *count), position))
        });
        keyed.collect()
    }

    fn types(&self, module: usize) -> impl Iterator<Item = (&SchemaPath, TypeId)> {
        let types = self.model.modules[module].types.iter().enumerate();
        let types = types.filter(|(_, one)| one.body != Body::Omitted);
        types.map(move |(index, one)| (&one.path, TypeId { module, index }))
    }

    /// The body behind any aliases.
    fn body(&self, id: TypeId) -> &Body {
        &self.model[self.model.resolve(id)].body
    }

    fn twin(&self, id: TypeId) -> Option<TypeId> {
        let module = *self.twins.get(&id.module)?;
        Some(TypeId { module, ..id })
    }
}

/// The place of a module's own type, unless it only serves other modules.
fn root(module: &Module) -> Option<Place> {
    matches!(module.role, Role::Resource(_) | Role::Component)
        .then(|| Place::root(&module.group, &module.version, &module.subject))
}

fn modules(place: &Place, old: &Module, new: &Module) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut compare_names = |subject, old: Option<&String>, new: Option<&String>| {
        if old != new {
            findings.push(place.found(transition(subject, old, new)).major());
        }
    };
    compare_names(
        "module",
        Some(&old.path.join("::")),
        Some(&new.path.join("::")),
    );
    match (&old.role, &new.role) {
        (Role::Resource(old), Role::Resource(new)) => {
            compare_names("cargo feature", old.feature.as_ref(), new.feature.as_ref());
            compare_names(
                "`AnyResource` variant",
                Some(&old.variant),
                Some(&new.variant),
            );
            if old.scope != new.scope {
                findings.push(place.found("scope changed").about(Aspect::Scope).major());
            }
            match (old.has_crd, new.has_crd) {
                (true, false) => findings.push(place.found("`crd()` removed").major()),
                (false, true) => findings.push(place.found("`crd()` added").needing(Bump::Minor)),
                _ => {}
            }
        }
        // A resource's feature turns on all that it needs, but a named schema has none of its own.
        (Role::Component, Role::Component) => {
            for feature in needed(&new.gate).difference(&needed(&old.gate)) {
                let text = format!("now needs the cargo feature {}", quoted(feature));
                findings.push(place.found(text).major());
            }
        }
        _ => {
            let finding = place.found("changed between a resource and a plain schema");
            findings.push(finding.about(Aspect::Existence).major());
        }
    }
    findings
}

fn needed(gate: &Gate) -> BTreeSet<&String> {
    match gate {
        Gate::Always => BTreeSet::new(),
        Gate::All(features) | Gate::Any(features) => features.iter().collect(),
    }
}
