//! Chooses the types that are also found above their own modules.

use std::collections::{BTreeMap, BTreeSet};

use crate::codegen::model::{Body, Export, Ident, Model, ModulePath, Role, VersionModule};
use crate::codegen::naming;
use crate::options::Product;
use crate::read::catalog::priority;

pub(super) fn add(model: &mut Model) {
    let mut versions: BTreeMap<ModulePath, Vec<usize>> = BTreeMap::new();
    for (position, module) in model.modules.iter().enumerate() {
        if module.has_root() {
            versions
                .entry(module.path.parent())
                .or_default()
                .push(position);
        }
    }
    let version = |(path, members): (ModulePath, Vec<usize>)| VersionModule {
        group: model.modules[members[0]].group.clone(),
        version: model.modules[members[0]].version.clone(),
        path,
        exports: exports(model, &members),
    };
    model.versions = versions.into_iter().map(version).collect();
    if model.product == Product::Module {
        model.flattened = preferred_versions(model);
    }
    model.kind_aliases = kind_aliases(model);
}

/// An alias is left out if a type has its name, in its module or at a flattened root.
fn kind_aliases(model: &Model) -> BTreeMap<usize, Ident> {
    let has_type = |module: usize, name: &Ident| {
        let mut types = model.modules[module].types.iter();
        types.any(|ty| ty.name == *name && ty.body != Body::Omitted)
    };
    let exports = model.versions.iter().flat_map(|version| &version.exports);
    let free = exports.filter(|Export { module, name }| {
        let mut met = std::iter::once(module).chain(&model.flattened);
        !met.any(|&module| has_type(module, name))
    });
    let mut aliases = BTreeMap::from_iter(free.map(|export| (export.module, export.name.clone())));
    for (position, module) in model.modules.iter().enumerate() {
        if let Role::Apply { of } = module.role {
            aliases.extend(aliases.get(&of).cloned().map(|name| (position, name)));
        }
    }
    aliases
}

/// Each resource under its Rust name, and under its kind where that is spelt otherwise.
fn exports(model: &Model, members: &[usize]) -> Vec<Export> {
    let names = members
        .iter()
        .map(|&module| model.modules[module].root_name().as_str());
    let mut taken = BTreeSet::from_iter(names);
    let mut exports = Vec::new();
    for &module in members {
        let (name, kind) = (
            model.modules[module].root_name().clone(),
            &model.modules[module].subject,
        );
        exports.push(Export { module, name });
        if naming::is_type_name(kind) && taken.insert(kind) {
            let name = Ident::new(kind);
            exports.push(Export { module, name });
        }
    }
    exports
}

/// The module of each kind's preferred served version.
fn preferred_versions(model: &Model) -> Vec<usize> {
    let mut resources: Vec<_> = model.resources().collect();
    resources.sort_by_key(|(_, module, resource)| {
        (
            &module.group,
            &module.subject,
            !resource.is_served,
            priority(&module.version),
        )
    });
    resources.dedup_by_key(|(_, module, _)| (&module.group, &module.subject));
    resources
        .into_iter()
        .map(|(position, ..)| position)
        .collect()
}
