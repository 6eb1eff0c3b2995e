//! Names in one phrase all the places where a change happens.

use std::collections::{BTreeMap, BTreeSet};

use super::statements::Statement;
use crate::codegen::markdown::{code, listed};
use crate::lifecycle::diff::grouping::grouped;

/// Past this many, the first item stands for the rest.
const MAX_ITEMS: usize = 3;

/// Past this many, the kinds that hold a field are only counted.
const MAX_KINDS: usize = 8;

/// Such as "`WidgetSpec::size` (`spec.size` of `Widget` in `v1` and `v2`)".
pub(super) fn subject(repeats: &[Statement<'_>]) -> String {
    let resources = repeats.iter().map(|statement| &statement.item.resource);
    let path = &repeats[0].change.location.path;
    if path.0.is_empty() {
        return kinds(resources.map(|resource| (&*resource.name, &*resource.module)));
    }
    let names = grouped(repeats, |statement| &statement.item.name);
    let names = Vec::from_iter(names.iter().map(|same| code(&same[0].item.name)));
    let items = match names.len() {
        count if count > MAX_ITEMS => format!("{} and {} more like it", names[0], count - 1),
        _ => listed(names),
    };
    let paths = repeats.iter().map(|repeat| &repeat.change.location.path);
    let paths = match BTreeSet::from_iter(paths).len() - 1 {
        0 => code(&path.to_string()),
        1 => format!("{} and 1 other path", code(&path.to_string())),
        others => format!("{} and {others} other paths", code(&path.to_string())),
    };
    let holders = match BTreeSet::from_iter(resources.clone().map(|resource| &resource.name)).len()
    {
        count if count > MAX_KINDS => format!("{count} kinds"),
        _ => kinds(resources.map(|resource| (&*resource.name, &*resource.version))),
    };
    format!("{items} ({paths} of {holders})")
}

/// From pairs of a kind and its version or module. Kinds with the same versions are named together.
fn kinds<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut versions: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (kind, version) in pairs {
        versions.entry(kind).or_default().insert(version);
    }
    let groups = grouped(&versions, |(_, versions)| *versions).into_iter();
    let phrases = groups.map(|group| {
        let kinds = listed(group.iter().map(|(kind, _)| code(kind)));
        let versions = listed(group[0].1.iter().map(|version| code(version)));
        format!("{kinds} in {versions}")
    });
    Vec::from_iter(phrases).join(", and ")
}
