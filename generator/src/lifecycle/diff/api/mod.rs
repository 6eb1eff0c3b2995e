//! Compares the Rust APIs of two catalogs, by the models from which their code is generated.

mod derives;
mod identity;
mod items;
mod members;
mod modules;
mod types;

use std::collections::{BTreeMap, BTreeSet};

use super::change::{Aspect, Change, Location, quoted};
use super::{Bump, Paired, pair_up};
use crate::codegen;
use crate::codegen::model::{Body, Choices, Ident, Model, Module, TypeId};
use crate::diagnostic::Report;
use crate::options::{Options, Product};
use crate::read::catalog::Catalog;
use crate::read::schema::SchemaPath;

pub(crate) use derives::methods_hidden_by;

/// The old and the new model.
struct Apis {
    old: Api,
    new: Api,
}

pub(super) struct Api {
    model: Model,
    /// Maps a module to the module of its apply twins.
    twins: BTreeMap<usize, usize>,
    /// Maps a module to the names under which its version's module exports its root type.
    exports: BTreeMap<usize, Vec<Ident>>,
}

/// The old and the new type at one location.
struct TypePair {
    location: Location,
    old: TypeId,
    new: TypeId,
}

/// `in_schemas` are the changes to the schemas. They show which half of a split type was edited, and this
/// also fills in their Rust items.
pub(super) fn compare(old: Api, new: Api, in_schemas: &mut [Change]) -> Vec<Change> {
    let apis = Apis { old, new };
    let mut changes = Vec::new();
    let (mut pairs, mut unpaired) = (Vec::new(), Vec::new());
    for ((location, _), sides) in pair_up(apis.old.modules(), apis.new.modules()) {
        let existence = |text| location.change(text).with_aspect(Aspect::Existence);
        match sides {
            Paired::Removed(_) => changes.push(existence("module removed").major()),
            Paired::Added(_) => changes.push(existence("module added").with_bump(Bump::Minor)),
            Paired::Both(old, new) => {
                changes.extend(modules::compare(&apis, &location, old, new));
                for ((path, _), sides) in pair_up(apis.old.types(old), apis.new.types(new)) {
                    let location = Location {
                        resource: location.resource.clone(),
                        path: path.clone(),
                    };
                    let unpaired_change = |api: &Api, id, verb| {
                        location.change(format!("{} {verb}", api.describe(id)))
                    };
                    match sides {
                        Paired::Removed(old) => {
                            unpaired.push(unpaired_change(&apis.old, old, "removed").major())
                        }
                        Paired::Added(new) => unpaired
                            .push(unpaired_change(&apis.new, new, "added").with_bump(Bump::Minor)),
                        Paired::Both(old, new) => pairs.push(TypePair { location, old, new }),
                    }
                }
            }
        }
    }
    changes.extend(pairs.iter().flat_map(|pair| types::compare(&apis, pair)));
    changes.extend(pairs.iter().flat_map(|pair| derives::compare(&apis, pair)));
    changes.extend(at_new_fields(unreported(unpaired, &changes), in_schemas));
    changes.extend(members::compare(&apis, &pairs, &changes));
    changes.extend(identity::shared_types(
        &apis,
        &pairs,
        &locations(in_schemas.iter()),
    ));
    changes.extend(identity::shared_names(&apis, &pairs));
    changes.extend(types::lacked_fields(&apis));
    items::name(&apis, in_schemas.iter_mut().chain(&mut changes));
    changes
}

/// Drops the types that are added or removed with a field, because that field is already reported.
fn unreported(mut unpaired: Vec<Change>, reported: &[Change]) -> Vec<Change> {
    let is_cause = |change: &&Change| {
        matches!(
            change.key(),
            Some((_, Aspect::Existence | Aspect::OtherFields | Aspect::Type))
        )
    };
    let mut causes = BTreeMap::new();
    for cause in reported.iter().filter(is_cause) {
        let bump = causes.entry(&cause.location).or_insert(cause.bump);
        *bump = cause.bump.max(*bump);
    }
    unpaired.retain(|change| {
        let mut above = change.location.clone();
        while causes.get(&above) < Some(&change.bump) {
            if above.path.0.pop().is_none() {
                return true;
            }
        }
        false
    });
    unpaired
}

/// A new field inside one of k8s-openapi's structs adds no Rust field, but may add aliases. Those count as
/// that field.
fn at_new_fields(mut unpaired: Vec<Change>, in_schemas: &[Change]) -> Vec<Change> {
    let is_existence = |change: &&Change| change.aspect() == Some(&Aspect::Existence);
    let fields = locations(in_schemas.iter().filter(is_existence));
    for change in unpaired.iter_mut().filter(|change| !change.breaks_rust()) {
        let mut above = change.location.clone();
        while !fields.contains(&above) && above.path.0.pop().is_some() {}
        if fields.contains(&above) {
            let field = above.change("").with_aspect(Aspect::Existence);
            *change = field.with_bump(change.bump);
        }
    }
    unpaired
}

fn locations<'a>(changes: impl Iterator<Item = &'a Change>) -> BTreeSet<Location> {
    changes.map(|change| change.location.clone()).collect()
}

impl Api {
    pub(super) fn of(catalog: &Catalog, options: &Options, choices: &Choices) -> Self {
        // Errors are dropped, because an override that no longer matches already shows as a change.
        let model = codegen::model(
            catalog,
            options,
            choices,
            Product::Crate,
            &mut Report::default(),
        );
        let mut exports: BTreeMap<usize, Vec<Ident>> = BTreeMap::new();
        for export in model.versions.iter().flat_map(|version| &version.exports) {
            exports
                .entry(export.module)
                .or_default()
                .push(export.name.clone());
        }
        Self {
            exports,
            twins: model.twin_modules(),
            model,
        }
    }

    pub(super) fn hides_accessor(&self, name: &str, path: &str) -> bool {
        let mut named = (self.model.ids()).filter(|&id| self.model[id].name.as_str() == name);
        named.any(|id| self.hidden_accessor(id, path).is_some())
    }

    /// The modules of resources and named schemas. Modules with the same name are numbered.
    fn modules(&self) -> Vec<((Location, usize), usize)> {
        let mut counts: BTreeMap<Location, usize> = BTreeMap::new();
        let modules = self.model.modules.iter().enumerate();
        let keyed = modules.filter_map(|(position, module)| {
            let location = root(module)?;
            let count = counts.entry(location.clone()).or_default();
            *count += 1;
            Some(((location, *count), position))
        });
        keyed.collect()
    }

    /// A module's types by path. The flag marks the alias of a map, which must not be paired with a struct.
    fn types(&self, module: usize) -> impl Iterator<Item = ((&SchemaPath, bool), TypeId)> {
        let types = self.model.modules[module].types.iter().enumerate();
        let types = types.filter(|(_, definition)| definition.body != Body::Omitted);
        types.map(move |(index, definition)| {
            (
                (&definition.path, definition.body == Body::MapAlias),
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

/// The location of a module's root type. A module of shared items has none.
fn root(module: &Module) -> Option<Location> {
    module
        .has_root()
        .then(|| Location::root(&module.group, &module.version, &module.subject))
}
