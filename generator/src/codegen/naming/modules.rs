//! The names of modules, and of the types at their top.

use std::collections::{BTreeMap, BTreeSet};

use super::clash::{Round, claim, settle};
use super::identifiers;
use super::words::{fingerprint, upper_camel};
use crate::codegen::model::{Ident, Module, ModulePath, Role};

pub(crate) const ANY_RESOURCE: &str = "any_resource";
pub(crate) const BUILT_IN: &str = "built_in";
pub(crate) const BUILT_IN_TWINS: &str = "built_in_twins";
pub(crate) const IMPLS: &str = "impls";
pub(crate) const OBJECT_META: &str = "object_meta";
/// In a single text, the module that holds all the top ones. No name that is made from a schema looks like it.
pub(crate) const ROOT_ALIAS: &str = "_root";

/// The marker types in the modules `built_in` and `object_meta`.
pub(crate) const BUILT_IN_MARKER: &str = "K8s";
pub(crate) const OBJECT_META_MARKER: &str = "Meta";

/// The module, in each group, of its embedded CRDs.
const DEFINITIONS: &str = "definitions";

/// What a crate's root holds beside its groups, or refers to.
const IN_THE_ROOT: &[&str] = &[
    ANY_RESOURCE,
    "crdsmith_runtime",
    "lib",
    "main",
    OBJECT_META,
    "runtime",
    "std",
];

/// A kind's version, or a named schema of an OpenAPI document.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    /// Empty for the core group.
    pub group: &'a str,
    pub version: &'a str,
    pub name: &'a str,
}

/// Where a subject's types are.
pub(crate) struct Location {
    pub group: Ident,
    pub version: Ident,
    pub module: Ident,
    pub root_type: Ident,
}

impl Location {
    pub fn path(&self) -> ModulePath {
        let names = [&self.group, &self.version, &self.module];
        names
            .into_iter()
            .fold(ModulePath::ROOT, |path, name| path.child(name.clone()))
    }
}

/// One for each subject, in their order.
pub(crate) fn locations(subjects: &[Subject<'_>]) -> Vec<Location> {
    let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (position, subject) in subjects.iter().enumerate() {
        let group = if subject.group.is_empty() {
            "core"
        } else {
            subject.group
        };
        groups.entry(group).or_default().push(position);
    }
    let group_names = table(groups.keys().copied(), |wires| {
        identifiers::modules(wires, IN_THE_ROOT)
    });
    let mut locations = BTreeMap::new();
    for (group, members) in groups {
        let versions = members.iter().map(|&position| subjects[position].version);
        let versions = table(versions, |wires| {
            identifiers::modules(wires, &[DEFINITIONS])
        });
        let names = members.iter().map(|&position| subjects[position].name);
        let modules = table(names.clone(), |wires| identifiers::modules(wires, &[]));
        let types = table(names, identifiers::root_types);
        // Two packages of an OpenAPI document can end in the same words.
        let mut taken: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
        for position in members {
            let Subject { version, name, .. } = subjects[position];
            let taken = taken.entry(version).or_default();
            let location = Location {
                group: group_names[group].clone(),
                version: versions[version].clone(),
                module: claim(modules[name].as_str(), taken),
                root_type: claim(types[name].as_str(), taken),
            };
            locations.insert(position, location);
        }
    }
    locations.into_values().collect()
}

fn table<'a>(
    wires: impl Iterator<Item = &'a str>,
    name: impl Fn(&[&str]) -> Vec<Ident>,
) -> BTreeMap<&'a str, Ident> {
    let distinct = Vec::from_iter(BTreeSet::from_iter(wires));
    distinct.iter().copied().zip(name(&distinct)).collect()
}

/// The variants of `AnyResource`.
pub(crate) fn resource_variants(resources: &[Location]) -> Vec<Ident> {
    let words: Vec<_> = resources
        .iter()
        .map(|location| {
            [&location.root_type, &location.version, &location.group].map(Ident::as_str)
        })
        .collect();
    let candidate = |[name, version, group]: &[&str; 3], round| {
        let (name, version) = (name.trim_end_matches('_'), upper_camel(version));
        match round {
            Round::Plain => format!("{name}{version}"),
            Round::WithSymbols | Round::Qualified => {
                format!("{name}{version}{}", upper_camel(group))
            }
            Round::Fingerprinted => format!("{name}{version}X{}", fingerprint(group)),
        }
    };
    settle(&words, &[], |_| 0, candidate)
}

/// The modules of embedded schemas, each named after the first module that needs it.
pub(crate) fn definitions<'a>(owners: impl Iterator<Item = &'a Location>) -> Vec<ModulePath> {
    let mut taken: BTreeMap<&Ident, BTreeSet<String>> = BTreeMap::new();
    let path = |owner: &'a Location| {
        let name = claim(
            owner.module.as_str(),
            taken.entry(&owner.group).or_default(),
        );
        let group = ModulePath::ROOT.child(owner.group.clone());
        group.child(Ident::new(DEFINITIONS)).child(name)
    };
    owners.map(path).collect()
}

/// A free path for a module of shared types, beside a kind's module.
pub(crate) fn shared_module(modules: &[Module], beside: &ModulePath) -> ModulePath {
    let siblings = modules
        .iter()
        .filter(|module| module.path.is_beside(beside));
    let shared = siblings
        .clone()
        .filter(|module| matches!(module.role, Role::Shared { .. }));
    let names = siblings.filter_map(|module| module.path.name());
    let mut taken = names.map(|name| name.as_str().to_owned()).collect();
    beside
        .parent()
        .child(claim(format!("shared_{}", shared.count() + 1), &mut taken))
}

/// A path for a private module. Its name changes if a group has it.
pub(crate) fn at_the_root<'a>(name: &str, groups: impl Iterator<Item = &'a Ident>) -> ModulePath {
    let mut taken = groups.map(|name| name.as_str().to_owned()).collect();
    ModulePath::ROOT.child(claim(name, &mut taken))
}
