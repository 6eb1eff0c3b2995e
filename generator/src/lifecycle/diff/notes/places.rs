//! Names in a few words all the places where a change happens.

use std::collections::{BTreeMap, BTreeSet};

use super::statements::Statement;
use crate::codegen::markdown::{code, listed};
use crate::lifecycle::diff::grouping::grouped;
use crate::lifecycle::diff::item::Resource;

/// Past this many, the first item stands for the rest.
const MAX_ITEMS: usize = 3;

/// Past this many, the kinds that hold a field are only counted.
const MAX_KINDS: usize = 8;

/// What stands before and after the text of a line.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Place {
    /// Rust's names, such as `WidgetSpec::size`.
    items: String,
    /// The schema's, such as `spec.size` of `Widget`. Whole kinds have none.
    paths: Option<String>,
}

impl Place {
    pub fn line(&self, text: &str) -> String {
        match &self.paths {
            Some(paths) => format!("{}: {text} ({paths})", self.items),
            None => format!("{}: {text}", self.items),
        }
    }
}

/// One place for a field or a variant. Whole kinds get one for each set of versions.
pub(super) fn of(repeats: &[Statement<'_>]) -> Vec<Place> {
    let resources = repeats.iter().map(|repeat| &repeat.item.resource);
    let path = &repeats[0].change.location.path;
    if path.0.is_empty() {
        let place = |items| Place { items, paths: None };
        return Vec::from_iter(kinds(resources, |_| true).into_iter().map(place));
    }
    let names = grouped(repeats, |repeat| &repeat.item.name);
    let names = Vec::from_iter(names.iter().map(|same| code(&same[0].item.name)));
    let items = match names.len() {
        count if count > MAX_ITEMS => format!("{} and {} more like it", names[0], count - 1),
        _ => listed(names),
    };
    let all_paths = repeats.iter().map(|repeat| &repeat.change.location.path);
    let others = match BTreeSet::from_iter(all_paths).len() - 1 {
        0 => String::new(),
        1 => " and 1 other path".to_owned(),
        count => format!(" and {count} other paths"),
    };
    let holders = match BTreeSet::from_iter(resources.clone().map(|kind| &kind.name)).len() {
        count if count > MAX_KINDS => format!("{count} kinds"),
        _ => kinds(resources, |kind| kind.has_namesake).join(", and "),
    };
    let paths = Some(format!("{}{others} of {holders}", code(&path.to_string())));
    vec![Place { items, paths }]
}

/// A phrase for each set of modules, with the kinds that are in just those.
fn kinds<'a>(
    resources: impl Iterator<Item = &'a Resource>,
    needs_module: impl Fn(&Resource) -> bool,
) -> Vec<String> {
    let mut by_kind: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for resource in resources {
        let module = resource
            .module
            .as_deref()
            .filter(|_| needs_module(resource));
        by_kind.entry(&resource.name).or_default().extend(module);
    }
    let groups = grouped(&by_kind, |(_, modules)| *modules).into_iter();
    let phrases = groups.map(|group| {
        let (kinds, modules) = (listed(group.iter().map(|(kind, _)| code(kind))), group[0].1);
        match modules.is_empty() {
            true => kinds,
            false => format!(
                "{kinds} in {}",
                listed(modules.iter().map(|name| code(name)))
            ),
        }
    });
    phrases.collect()
}
