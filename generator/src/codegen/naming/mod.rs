//! Names everything in the model. A name depends on wire names alone, never on their order.

mod clash;
pub(crate) mod features;
mod identifiers;
mod methods;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::codegen::model::{Body, Model, Module, Role};

pub(crate) use clash::claim;
pub(crate) use identifiers::{is_keyword, is_type_name};
pub(crate) use methods::Methods;

/// The module, in each group, of its embedded CRDs.
const DEFINITIONS: &str = "definitions";

/// What else a crate's root holds, or refers to.
const IN_THE_ROOT: &[&str] = &[
    "any_resource",
    "crdsmith_runtime",
    "lib",
    "main",
    "object_meta",
    "runtime",
    "std",
];

pub(crate) fn name(model: &mut Model) {
    name_modules(&mut model.modules);
    model.modules.par_iter_mut().for_each(name_types);
    name_resource_variants(model);

    let mut taken: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for definition in &mut model.definitions {
        let owner = &model.modules[definition.owner].path;
        let name = claim(owner[2].clone(), taken.entry(&owner[0]).or_default());
        definition.path = vec![owner[0].clone(), DEFINITIONS.to_owned(), name];
    }
}

/// A free path for a module of shared types, beside a kind's module.
pub(crate) fn shared_module(model: &Model, beside: &[String]) -> Vec<String> {
    let siblings = model
        .modules
        .iter()
        .filter(|module| module.path[..2] == beside[..2]);
    let count = siblings
        .clone()
        .filter(|module| matches!(module.role, Role::Shared { .. }))
        .count();
    let mut taken = siblings.map(|module| module.path[2].clone()).collect();
    let name = claim(format!("shared_{}", count + 1), &mut taken);
    [&beside[..2], &[name]].concat()
}

fn name_modules(modules: &mut [Module]) {
    let mut groups: BTreeMap<String, Vec<&mut Module>> = BTreeMap::new();
    for module in modules {
        let group = if module.group.is_empty() {
            "core"
        } else {
            &module.group
        };
        groups.entry(group.to_owned()).or_default().push(module);
    }
    let names = table(groups.keys(), |wires| {
        identifiers::modules(wires, IN_THE_ROOT)
    });
    for (group, members) in groups {
        let versions = members.iter().map(|module| &module.version);
        let versions = table(versions, |wires| {
            identifiers::modules(wires, &[DEFINITIONS])
        });
        let subjects = members.iter().map(|module| &module.subject);
        let files = table(subjects.clone(), |wires| identifiers::modules(wires, &[]));
        let types = table(subjects, identifiers::root_types);
        // Two packages of an OpenAPI document can end in the same words.
        let mut taken: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for module in members {
            let taken = taken.entry(module.version.clone()).or_default();
            let file = claim(files[&module.subject].clone(), taken);
            module.path = vec![
                names[&group].clone(),
                versions[&module.version].clone(),
                file,
            ];
            module.types[0].name = claim(types[&module.subject].clone(), taken);
        }
    }
}

fn table<'a>(
    wires: impl Iterator<Item = &'a String>,
    name: impl Fn(&[&str]) -> Vec<String>,
) -> BTreeMap<String, String> {
    let distinct: BTreeSet<&str> = wires.map(String::as_str).collect();
    let distinct: Vec<&str> = distinct.into_iter().collect();
    distinct
        .iter()
        .map(|&wire| wire.to_owned())
        .zip(name(&distinct))
        .collect()
}

fn name_types(module: &mut Module) {
    let is_resource = matches!(module.role, Role::Resource(_));
    if let [root, nested @ ..] = &mut module.types[..] {
        let paths: Vec<_> = nested.iter().map(|one| &one.path).collect();
        let names = identifiers::nested_types(&root.name, is_resource, &paths);
        nested
            .iter_mut()
            .zip(names)
            .for_each(|(one, name)| one.name = name);
        if let Role::Resource(resource) = &mut module.role {
            let paths: Vec<_> = resource.shapeless.iter().map(|one| &one.path).collect();
            let names = identifiers::nested_types(&root.name, true, &paths);
            let named = resource.shapeless.iter_mut().zip(names);
            named.for_each(|(one, name)| one.name = name);
        }
    }
    for definition in &mut module.types {
        name_members(&mut definition.body);
    }
}

fn name_members(body: &mut Body) {
    match body {
        Body::Struct(object) => {
            let wires: Vec<&str> = object.fields.iter().map(|field| &*field.wire).collect();
            let names = identifiers::fields(&wires);
            if let Some(rest) = &mut object.rest {
                rest.name = claim(
                    "additional_properties".to_owned(),
                    &mut names.iter().cloned().collect(),
                );
            }
            object
                .fields
                .iter_mut()
                .zip(names)
                .for_each(|(field, name)| field.name = name);
        }
        Body::Enum(choice) => {
            let wires: Vec<&str> = choice
                .variants
                .iter()
                .map(|variant| &*variant.wire)
                .collect();
            let names = identifiers::variants(&wires);
            choice
                .variants
                .iter_mut()
                .zip(names)
                .for_each(|(variant, name)| variant.name = name);
        }
        Body::Alias(_) | Body::Replaced(_) | Body::Omitted => {}
    }
}

fn name_resource_variants(model: &mut Model) {
    let resources: Vec<[&str; 3]> = model
        .resources()
        .map(|(_, module, _)| [&*module.types[0].name, &*module.path[1], &*module.path[0]])
        .collect();
    let mut names = identifiers::resource_variants(&resources).into_iter();
    for module in &mut model.modules {
        if let Role::Resource(resource) = &mut module.role {
            resource.variant = names.next().unwrap_or_default();
        }
    }
}
