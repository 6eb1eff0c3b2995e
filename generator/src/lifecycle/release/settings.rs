//! What a change to a crate's settings means for its users.

use std::collections::BTreeSet;

use toml::{Table, Value};

use crate::lifecycle::diff::Bump;
use crate::options::Product;
use crate::project::config::{Config, Crate, Runtime};

/// The settings in one spelling, so that writing out a default is no change.
pub(super) fn effective(config: &Config, package: &Crate) -> Table {
    let mut table = package.settings.clone();
    table.retain(|key, value| match (key, &*value) {
        ("version" | "sources", _) => false,
        ("layout", _) => value.as_str() != Some("nested"),
        ("unknown-fields", _) => value.as_str() != Some("drop"),
        (_, Value::Boolean(is_on)) => *is_on,
        (_, Value::Array(items)) => !items.is_empty(),
        (_, Value::Table(entries)) => !entries.is_empty(),
        _ => true,
    });
    if let Some(derives @ Value::Array(_)) = table.get_mut("derives") {
        *derives = Table::from_iter([("*".to_owned(), derives.clone())]).into();
    }
    // The defaults of these two depend on the generator's version.
    let helpers = package.options.helpers_for(Product::Crate).into_iter();
    let helpers: Vec<&str> = helpers.map(|helper| helper.feature()).collect();
    table.insert("helpers".to_owned(), helpers.into());
    table.insert("k8s-openapi".to_owned(), package.k8s_openapi.version.into());
    if let Runtime::Elsewhere {
        version: Some(version),
        ..
    } = &config.runtime
    {
        table.insert("runtime".to_owned(), version.to_string().into());
    }
    table
}

/// The keys that differ, each with the bump that it needs.
pub(super) fn changes<'a>(old: &'a Table, new: &'a Table) -> Vec<(&'a str, Bump)> {
    let keys: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
    let changed = keys
        .into_iter()
        .filter(|key| old.get(*key) != new.get(*key));
    changed
        .map(|key| (key.as_str(), bump(key, old.get(key), new.get(key))))
        .collect()
}

fn bump(key: &str, old: Option<&Value>, new: Option<&Value>) -> Bump {
    match key {
        "authors" | "categories" | "description" | "documentation" | "homepage" | "keywords"
        | "license" | "license-files" | "repository" => Bump::Patch,
        "dependencies" | "derives" | "helpers" if is_within(old, new) => Bump::Minor,
        "non-exhaustive" if new.is_none() => Bump::Minor,
        _ => Bump::Major,
    }
}

/// Whether `new` only adds to `old`.
fn is_within(old: Option<&Value>, new: Option<&Value>) -> bool {
    match (old, new) {
        (None, _) => true,
        (Some(Value::Array(old)), Some(Value::Array(new))) => {
            old.iter().all(|item| new.contains(item))
        }
        (Some(Value::Table(old)), Some(Value::Table(new))) => old
            .iter()
            .all(|(key, value)| is_within(Some(value), new.get(key))),
        _ => old == new,
    }
}
