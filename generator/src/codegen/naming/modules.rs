//! The names of modules, and of the types at their top.

use std::collections::{BTreeMap, BTreeSet};

use super::clash::{Round, claim, settle};
use super::identifiers;
use super::words::{fingerprint, upper_camel};
use crate::codegen::model::{Ident, Kept, ModulePath, Named};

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

/// The module, in each group, of the shapes that several places have.
const SHARED: &str = "shared";
/// The start of the name of each of that module's private parts.
const PART: &str = "of_";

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

/// One for each subject, in their order. `kept` has that order too.
pub(crate) fn locations(subjects: &[Subject<'_>], kept: &[Kept]) -> Vec<Location> {
    let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (position, subject) in subjects.iter().enumerate() {
        let group = if subject.group.is_empty() {
            "core"
        } else {
            subject.group
        };
        groups.entry(group).or_default().push(position);
    }
    let kept_name = |position: usize, named| kept[position].at_root().name(named);
    let of_groups = groups.iter().flat_map(|(&group, members)| {
        let members = members.iter();
        members.map(move |&position| (group, kept_name(position, Named::GroupModule)))
    });
    let group_names = table(of_groups, |wires, kept| {
        identifiers::modules(wires, kept, IN_THE_ROOT)
    });
    let mut locations = BTreeMap::new();
    for (group, members) in groups {
        let each = |wire: for<'s> fn(Subject<'s>) -> &'s str, named| {
            let members = members.iter();
            members.map(move |&position| (wire(subjects[position]), kept_name(position, named)))
        };
        let versions = table(
            each(|of| of.version, Named::VersionModule),
            |wires, kept| identifiers::modules(wires, kept, &[DEFINITIONS, SHARED]),
        );
        let modules = table(each(|of| of.name, Named::Module), |wires, kept| {
            identifiers::modules(wires, kept, &[])
        });
        let types = table(each(|of| of.name, Named::Type), |wires, kept| {
            identifiers::root_types(wires, kept)
        });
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

/// Names each distinct wire name. `wires` come with the names that are kept for them.
fn table<'a, 'k>(
    wires: impl Iterator<Item = (&'a str, Option<&'k Ident>)>,
    name: impl Fn(&[&str], &dyn Fn(&str) -> Option<&'k Ident>) -> Vec<Ident>,
) -> BTreeMap<&'a str, Ident> {
    let mut kept: BTreeMap<&str, Option<&Ident>> = BTreeMap::new();
    for (wire, name) in wires {
        let known = kept.entry(wire).or_default();
        *known = known.or(name);
    }
    let distinct = Vec::from_iter(kept.keys().copied());
    let names = name(&distinct, &|wire| kept[wire]);
    distinct.into_iter().zip(names).collect()
}

/// The variants of `AnyResource`.
pub(crate) fn resource_variants(resources: &[Location], kept: &[Kept]) -> Vec<Ident> {
    let with_words = resources.iter().zip(kept).map(|(location, kept)| {
        let words = [&location.root_type, &location.version, &location.group].map(Ident::as_str);
        (words, kept.at_root().name(Named::ResourceVariant))
    });
    let candidate = |([name, version, group], _): &([&str; 3], _), round| {
        let (name, version) = (name.trim_end_matches('_'), upper_camel(version));
        match round {
            Round::Plain => format!("{name}{version}"),
            Round::WithSymbols | Round::Qualified => {
                format!("{name}{version}{}", upper_camel(group))
            }
            Round::Fingerprinted => format!("{name}{version}X{}", fingerprint(group)),
        }
    };
    settle(
        &Vec::from_iter(with_words),
        |item| item.1,
        &[],
        |_| 0,
        candidate,
    )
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

/// A free path for the part of a group's module `shared` that these kinds' modules use.
pub(crate) fn shared_part(
    group: &Ident,
    kinds: &[&Ident],
    taken: &mut BTreeSet<String>,
) -> ModulePath {
    let stems = Vec::from_iter(kinds.iter().map(|kind| kind.as_str().trim_matches('_')));
    let plain = match &stems[..] {
        [first, _, _, ..] => format!("{PART}{first}_and_others"),
        _ => format!("{PART}{}", stems.join("_and_")),
    };
    let numbered = (2..).map(|number| format!("{plain}_{number}"));
    let mut candidates = std::iter::once(plain.clone()).chain(numbered);
    let name = candidates.find(|name| taken.insert(name.clone()));
    ModulePath::ROOT.join(&[
        group.clone(),
        Ident::new(SHARED),
        Ident::new(name.unwrap_or_default()),
    ])
}

/// Where users find the items of a module, if that is in a private part of `shared`.
pub(crate) fn public_path(module: &ModulePath) -> Option<ModulePath> {
    let (shared, [part, rest @ ..]) = module.segments().split_at_checked(2)? else {
        return None;
    };
    let is_in_part = shared[1].as_str() == SHARED && part.as_str().starts_with(PART);
    is_in_part.then(|| ModulePath::ROOT.join(shared).join(rest))
}

/// A path for a private module. Its name changes if a group has it.
pub(crate) fn at_the_root<'a>(name: &str, groups: impl Iterator<Item = &'a Ident>) -> ModulePath {
    let mut taken = groups.map(|name| name.as_str().to_owned()).collect();
    ModulePath::ROOT.child(claim(name, &mut taken))
}
