//! Compares the Rust APIs of two catalogs, by the models from which their code is generated.

mod derives;
mod identity;
mod items;
mod members;
mod modules;
mod types;

use std::collections::{BTreeMap, BTreeSet};

use super::finding::{Aspect, Finding, Place, quoted};
use super::{Bump, Sides, pair_up};
use crate::codegen;
use crate::codegen::model::{Body, Ident, Model, Module, Role, TypeId};
use crate::diagnostic::Report;
use crate::options::{Options, Product};
use crate::read::catalog::Catalog;
use crate::read::schema::SchemaPath;

pub(crate) use derives::methods_hidden_by;

/// The two models.
struct Apis {
    old: Api,
    new: Api,
}

struct Api {
    model: Model,
    /// For each module, that of its apply twins.
    twins: BTreeMap<usize, usize>,
    /// For each module, the names that its version's module has for its own type.
    exports: BTreeMap<usize, Vec<Ident>>,
}

/// The types that the two sides have at one place.
struct Counterparts {
    place: Place,
    old: TypeId,
    new: TypeId,
}

/// `in_schemas` tells which of two types that part ways is the one that changed. They too get
/// the names of their Rust items.
pub(super) fn compare(
    old: &Catalog,
    new: &Catalog,
    options: [&Options; 2],
    in_schemas: &mut [Finding],
) -> Vec<Finding> {
    let (old, new) = rayon::join(|| Api::of(old, options[0]), || Api::of(new, options[1]));
    let apis = Apis { old, new };
    let mut findings = Vec::new();
    let (mut pairs, mut unpaired) = (Vec::new(), Vec::new());
    for ((place, _), sides) in pair_up(apis.old.modules(), apis.new.modules()) {
        let existence = |text| place.found(text).about(Aspect::Existence);
        match sides {
            Sides::Removed(_) => findings.push(existence("module removed").major()),
            Sides::Added(_) => findings.push(existence("module added").needing(Bump::Minor)),
            Sides::Both(old, new) => {
                findings.extend(modules::compare(&apis, &place, old, new));
                for ((path, _), sides) in pair_up(apis.old.types(old), apis.new.types(new)) {
                    let place = Place {
                        resource: place.resource.clone(),
                        path: path.clone(),
                    };
                    let lone =
                        |api: &Api, id, verb| place.found(format!("{} {verb}", api.describe(id)));
                    match sides {
                        Sides::Removed(old) => {
                            unpaired.push(lone(&apis.old, old, "removed").major())
                        }
                        Sides::Added(new) => {
                            unpaired.push(lone(&apis.new, new, "added").needing(Bump::Minor))
                        }
                        Sides::Both(old, new) => pairs.push(Counterparts { place, old, new }),
                    }
                }
            }
        }
    }
    findings.extend(pairs.iter().flat_map(|pair| types::compare(&apis, pair)));
    findings.extend(pairs.iter().flat_map(|pair| derives::compare(&apis, pair)));
    findings.extend(untold(unpaired, &findings));
    findings.extend(members::compare(&apis, &pairs, &findings));
    findings.extend(identity::shapes(&apis, &pairs, &places(in_schemas.iter())));
    items::name(&apis, in_schemas.iter_mut().chain(&mut findings));
    findings
}

pub(super) fn hides_accessor(catalog: &Catalog, options: &Options, name: &str, path: &str) -> bool {
    let api = Api::of(catalog, options);
    let mut named = api
        .model
        .ids()
        .filter(|&id| api.model[id].name.as_str() == name);
    named.any(|id| api.hidden_accessor(id, path).is_some())
}

/// Most types come and go with a field that holds them, whose own change tells of them.
fn untold(mut unpaired: Vec<Finding>, told: &[Finding]) -> Vec<Finding> {
    let is_cause = |finding: &&Finding| {
        matches!(
            finding.key(),
            Some((_, Aspect::Existence | Aspect::OtherFields | Aspect::Type))
        )
    };
    let mut causes = BTreeMap::new();
    for cause in told.iter().filter(is_cause) {
        let bump = causes.entry(&cause.place).or_insert(cause.bump);
        *bump = cause.bump.max(*bump);
    }
    unpaired.retain(|finding| {
        let mut above = finding.place.clone();
        while causes.get(&above) < Some(&finding.bump) {
            if above.path.0.pop().is_none() {
                return true;
            }
        }
        false
    });
    unpaired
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
        let mut exports: BTreeMap<usize, Vec<Ident>> = BTreeMap::new();
        for export in model.versions.iter().flat_map(|version| &version.exports) {
            exports
                .entry(export.module)
                .or_default()
                .push(export.name.clone());
        }
        Self {
            exports,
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

    /// By path, and by whether it is a map's alias, which is no counterpart of a struct.
    fn types(&self, module: usize) -> impl Iterator<Item = ((&SchemaPath, bool), TypeId)> {
        let types = self.model.modules[module].types.iter().enumerate();
        let types = types.filter(|(_, one)| one.body != Body::Omitted);
        types.map(move |(index, one)| {
            (
                (&one.path, one.body == Body::MapAlias),
                TypeId { module, index },
            )
        })
    }

    fn describe(&self, id: TypeId) -> String {
        let noun = if self.body(id).is_defined() {
            "type"
        } else {
            "type alias"
        };
        format!("{noun} {}", quoted(&self.model[id].name))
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
    module
        .has_root()
        .then(|| Place::root(&module.group, &module.version, &module.subject))
}
