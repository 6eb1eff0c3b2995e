//! Gives each kind a cargo feature, and each module the features that it needs.

use std::collections::{BTreeMap, BTreeSet};

use crate::codegen::model::{
    Enabled, Feature, FeatureDef, Gate, Ident, Model, ModulePath, Purpose, Role, TypeId,
};
use crate::options::{Helper, Options};

/// The public registry's limit.
const MAX_FEATURES: usize = 300;

const PATCH: &str = "patch";

/// The features that are named after no helper and no kind.
const OTHER_FEATURES: [&str; 2] = ["default", PATCH];

pub(super) fn assign(model: &mut Model, options: &Options) {
    if assign_kind_features(model) {
        gate_modules(model);
    }
    let kinds = of_kinds(model);
    let helpers = model.helpers.iter();
    model.features = helpers.map(|&helper| of_helper(helper, options)).collect();
    model.features.push(FeatureDef {
        name: Feature::new(PATCH),
        purpose: Purpose::Patch,
        enables: vec![Enabled::OfTheRuntime(PATCH)],
    });
    model.features.extend(kinds);
}

/// Gives each kind a feature, or each group if there are too many kinds. Returns false if there are too many groups too.
fn assign_kind_features(model: &mut Model) -> bool {
    let room = MAX_FEATURES - OTHER_FEATURES.len() - Helper::ALL.len();
    let name_sources: [fn(&ModulePath) -> Option<&Ident>; 2] =
        [ModulePath::name, |path| path.segments().first()];
    let Some(name_source) = name_sources.into_iter().find(|name_source| {
        let names = model
            .resources()
            .map(|(_, module, _)| name_source(&module.path).map(named_after));
        BTreeSet::from_iter(names).len() <= room
    }) else {
        return false;
    };
    for module in &mut model.modules {
        if let Role::Resource(resource) = &mut module.role {
            resource.feature = name_source(&module.path).map(named_after);
        }
    }
    true
}

fn named_after(module: &Ident) -> Feature {
    let name = module.as_str();
    if OTHER_FEATURES.contains(&name) || Helper::ALL.iter().any(|helper| helper.feature() == name) {
        return Feature::new(format!("{name}_kind"));
    }
    Feature::new(name)
}

fn gate_modules(model: &mut Model) {
    let mut roots: BTreeMap<Feature, Vec<TypeId>> = BTreeMap::new();
    for (position, module) in model.modules.iter().enumerate() {
        if let Some(feature) = module.feature() {
            let root = TypeId::root_of(position);
            roots.entry(feature.clone()).or_default().push(root);
        }
    }
    // A schema of an OpenAPI document may hold resources, and so need their features.
    let holding = model.containment_graph();
    for (feature, roots) in roots {
        for holder in holding.leading_to(roots).iter().filter(|id| id.index == 0) {
            match &mut model.modules[holder.module].gate {
                Gate::All(features) => drop(features.insert(feature.clone())),
                gate => *gate = Gate::All([feature.clone()].into()),
            }
        }
    }
    // A shared type takes its schema from one kind, whichever kinds are enabled.
    let schemars = model
        .has(Helper::Schemars)
        .then(|| Feature::from(Helper::Schemars));
    for definition in &mut model.definitions {
        let own = model.modules[definition.owner].feature();
        definition.gate = Gate::Any(own.into_iter().chain(&schemars).cloned().collect());
    }
}

fn of_helper(helper: Helper, options: &Options) -> FeatureDef {
    let enables = match helper {
        Helper::Accessors | Helper::Builders => None,
        Helper::Apply => Some(Enabled::Feature(Feature::new(PATCH))),
        Helper::Kube => Some(Enabled::Dependency("kube")),
        Helper::Conditions | Helper::Schemars | Helper::Validate => {
            Some(Enabled::OfTheRuntime(helper.feature()))
        }
    };
    // Some type names are then aliases of k8s-openapi's types, which need the trait too.
    let of_aliases = (helper == Helper::Schemars && options.built_in_types)
        .then(|| Enabled::OfK8sOpenapi(helper.feature()));
    FeatureDef {
        name: helper.into(),
        purpose: Purpose::Helper(helper),
        enables: enables.into_iter().chain(of_aliases).collect(),
    }
}

/// Each kind's feature turns on the features of the kinds whose types it holds.
fn of_kinds(model: &Model) -> Vec<FeatureDef> {
    let mut kinds: BTreeMap<&Feature, BTreeSet<&Feature>> = BTreeMap::new();
    for module in &model.modules {
        if let (Some(own), Gate::All(needed)) = (module.feature(), &module.gate) {
            kinds
                .entry(own)
                .or_default()
                .extend(needed.iter().filter(|other| *other != own));
        }
    }
    let feature = |(name, needed): (&Feature, BTreeSet<&Feature>)| FeatureDef {
        name: name.clone(),
        purpose: Purpose::Kinds,
        enables: needed.into_iter().cloned().map(Enabled::Feature).collect(),
    };
    kinds.into_iter().map(feature).collect()
}
