//! Gives each kind a cargo feature, and each module the features that it needs.

use std::collections::BTreeSet;

use crate::codegen::model::{Gate, Model, Module, Role, TypeId};
use crate::options::Helper;

/// The public registry's limit.
const MOST_FEATURES: usize = 300;

/// The features that are named after no helper and no kind.
const OTHER_FEATURES: [&str; 3] = ["cel", "default", "patch"];

/// Where there are too many kinds, each group gets a feature; where there are too many groups, none.
pub(crate) fn assign(model: &mut Model) {
    let room = MOST_FEATURES - OTHER_FEATURES.len() - Helper::ALL.len();
    let fits = |&level: &usize| {
        let names = model
            .resources()
            .map(|(_, module, _)| feature(module, level));
        names.collect::<BTreeSet<String>>().len() <= room
    };
    let (kind_level, group_level) = (2, 0);
    let Some(level) = [kind_level, group_level].into_iter().find(fits) else {
        return;
    };
    for module in &mut model.modules {
        let name = feature(module, level);
        if let Role::Resource(resource) = &mut module.role {
            resource.feature = Some(name);
        }
    }
    for position in 0..model.modules.len() {
        model.modules[position].gate = gate(model, position);
    }
    for position in 0..model.definitions.len() {
        let owner = &model.modules[model.definitions[position].owner];
        model.definitions[position].gate = match &owner.role {
            Role::Resource(resource) => Gate::Any(resource.feature.iter().cloned().collect()),
            _ => Gate::Any(BTreeSet::new()),
        };
    }
}

fn feature(module: &Module, level: usize) -> String {
    let name = &module.path[level];
    let is_taken = OTHER_FEATURES.contains(&name.as_str())
        || Helper::ALL.iter().any(|one| one.feature() == name);
    if is_taken {
        format!("{name}_kind")
    } else {
        name.clone()
    }
}

/// A schema of an OpenAPI document may hold resources, and so need their features.
fn gate(model: &Model, position: usize) -> Gate {
    let reachable = model.reachable([TypeId::root_of(position)]).into_iter();
    let features = reachable.filter(|id| id.index == 0).filter_map(|id| {
        match &model.modules[id.module].role {
            Role::Resource(resource) => resource.feature.clone(),
            _ => None,
        }
    });
    let features: BTreeSet<String> = features.collect();
    if features.is_empty() {
        Gate::Always
    } else {
        Gate::All(features)
    }
}
