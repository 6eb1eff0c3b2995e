//! What a change to a crate's settings means for its users.

use std::collections::BTreeSet;

use toml::{Table, Value};

use crate::lifecycle::diff::Bump;
use crate::options::Product;
use crate::project::config::{Config, Crate, Home, RUNTIME, Role, Settings};

/// The settings in one spelling, so that writing out a default is no change.
pub(super) fn effective(config: &Config, package: &Crate) -> Table {
    // The defaults of these two depend on the generator's version.
    let settings = Settings {
        helpers: Some(package.options.helpers_for(Product::Crate)),
        k8s_openapi: Some(package.options.k8s_openapi),
        ..package.settings.clone()
    };
    let mut table = settings.table(|role| role != Role::Subject);
    // Its name and its registry make the runtime one package or another.
    if let Home::Elsewhere {
        registry: Some(registry),
        ..
    } = &config.runtime.home
    {
        table.insert("runtime.registry".to_owned(), registry.clone().into());
    }
    if config.runtime.name != RUNTIME {
        table.insert(
            "runtime.name".to_owned(),
            config.runtime.name.clone().into(),
        );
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
    match Role::of(key) {
        Some(Role::Metadata | Role::Packaging) => Bump::Patch,
        Some(Role::Additions) if is_within(old, new) => Bump::Minor,
        Some(Role::Restriction) if new.is_none() => Bump::Minor,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keys_role_decides_the_bump() {
        for (old, new, expected) in [
            ("", "license = 'MIT'", Bump::Patch),
            ("license-files = ['A']", "", Bump::Patch),
            (
                "derives.a = ['Eq']",
                "derives.a = ['Ord', 'Eq']",
                Bump::Minor,
            ),
            ("derives.a = ['Eq']", "derives.b = ['Eq']", Bump::Major),
            ("dependencies.a = '1'", "dependencies.a = '2'", Bump::Major),
            ("non-exhaustive = true", "", Bump::Minor),
            ("", "non-exhaustive = true", Bump::Major),
            ("require-spec = true", "", Bump::Major),
            ("of-a-later-release = 1", "", Bump::Major),
        ] {
            let tables: [Table; 2] = [old, new].map(|text| text.parse().unwrap());
            let bumps = changes(&tables[0], &tables[1]).into_iter().map(|one| one.1);
            assert_eq!(Vec::from_iter(bumps), [expected], "{old} to {new}");
        }
    }
}
