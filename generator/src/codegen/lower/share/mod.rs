//! Defines each shape that several places of a group have once, in the group's module `shared`.

mod exclusions;
mod identical;
mod labels;
mod merge;
mod sets;
mod union;

use std::collections::{BTreeMap, BTreeSet};

use crate::codegen::model::{
    Body, Fact, Feature, Gate, Ident, Kept, Model, Module, Role, Type, TypeDef, TypeId,
};
use crate::codegen::naming::{self, SharedPlace, SharedShape};
use crate::options::Options;
use sets::Set;

/// How many definitions the shared layout would save.
pub(crate) fn repeats(model: &Model) -> usize {
    let classes = identical::classes(model).into_iter();
    classes
        .filter(|&(id, class)| id != class && model[id].body.is_defined())
        .count()
}

pub(super) fn share(model: &mut Model, options: &Options) {
    let mut groups: BTreeMap<&Ident, Vec<Set>> = BTreeMap::new();
    for set in sets::find(model) {
        let group = &model.modules[set.places[0].module].path.segments()[0];
        groups.entry(group).or_default().push(set);
    }
    let parts = groups
        .into_iter()
        .flat_map(|(group, sets)| parts(model, options, group, sets));
    let parts = Vec::from_iter(parts);
    let first_part = model.modules.len();
    model.modules.extend(parts);
    let shared = Vec::from_iter(model.ids().filter(|id| id.module >= first_part));
    for &id in &shared {
        for place in model.places(id).to_vec() {
            make_alias(model, place, id);
        }
    }
    for id in shared {
        let mut body = model[id].body.clone();
        body.redirect(|child| model.resolve(child));
        // The alias of a replaced type is in one kind's module, which may be turned off.
        for leaf in body.innermost_types_mut() {
            if let Type::Named(child) = *leaf
                && let Body::Replaced(path) = &model[child].body
                && child.index > 0
            {
                *leaf = Type::Replaced(path.clone());
            }
        }
        model[id].body = body;
    }
}

/// The resource states each field that the place lacks, so that a strict read names it.
fn make_alias(model: &mut Model, place: TypeId, shared: TypeId) {
    let lacked = union::added_fields(&model[place].body, &model[shared].body);
    let lacked = Vec::from_iter(lacked.map(|field| field.wire.clone()));
    let path = model[place].path.clone();
    if let Body::Struct(resource) = &mut model[TypeId::root_of(place.module)].body {
        let fact = |wire| Fact::Undeclared(path.properties().chain([wire]).cloned().collect());
        resource.facts.extend(lacked.iter().map(fact));
    }
    (model[place].body, model[place].undeclared) = (Body::Alias(shared), lacked);
}

/// A module for each set of kinds that have shapes in common, so that a kind's feature compiles only its own.
fn parts(model: &Model, options: &Options, group: &Ident, sets: Vec<Set>) -> Vec<Module> {
    let shapes = Vec::from_iter(sets.iter().map(|set| shape(model, options, set)));
    let mut by_kinds: BTreeMap<BTreeSet<&Ident>, BTreeMap<Ident, Set>> = BTreeMap::new();
    for (name, set) in naming::shared_types(&shapes).into_iter().zip(sets) {
        let users = set.users.iter().map(|&user| &model.modules[user]);
        let kinds = users.filter_map(|user| user.path.name()).collect();
        by_kinds.entry(kinds).or_default().insert(name, set);
    }
    let mut taken = BTreeSet::new();
    let part = |(kinds, sets): (BTreeSet<&Ident>, BTreeMap<Ident, Set>)| {
        let definition = |(name, set): (&Ident, &Set)| TypeDef {
            name: name.clone(),
            ..merge::definition(model, set)
        };
        let types = sets.iter().map(definition).collect();
        let users = sets.values().flat_map(|set| &set.users);
        let features: Option<BTreeSet<Feature>> = users
            .map(|&user| model.modules[user].feature().cloned())
            .collect();
        let places = Vec::from_iter(sets.into_values().map(|set| set.places));
        Module {
            group: model.modules[places[0][0].module].group.clone(),
            version: String::new(),
            subject: String::new(),
            path: naming::shared_part(group, &Vec::from_iter(kinds), &mut taken),
            gate: features.map_or(Gate::Always, Gate::Any),
            types,
            role: Role::Shared { places },
            kept: Kept::default(),
        }
    };
    by_kinds.into_iter().map(part).collect()
}

fn shape<'a>(model: &'a Model, options: &Options, set: &Set) -> SharedShape<'a> {
    let place = |&id: &TypeId| SharedPlace {
        kind: &model.modules[id.module].subject,
        version: &model.modules[id.module].version,
        path: &model[id].path,
        description: model[id].docs.description.as_deref(),
    };
    let is_the_users = |name: &&Ident| {
        let mut renames = options.renames.values();
        renames.any(|entry| entry.value == name.as_str())
    };
    let renamed = set
        .places
        .iter()
        .map(|&id| &model[id].name)
        .find(is_the_users);
    SharedShape {
        given: renamed.or(set.kept_name.as_ref()).cloned(),
        places: set.places.iter().map(place).collect(),
        body: &model[set.places[0]].body,
    }
}
