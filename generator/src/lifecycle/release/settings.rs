//! What a change to a crate's settings means for its users.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::dependencies::Manifest;
use crate::lifecycle::diff::Bump;
use crate::options::{ConfigKeys, K8sOpenapi, KeyRole, Options};
use crate::project::config::{Config, Crate, RUNTIME, RuntimeLocation, Settings};

/// The settings in one spelling, so that writing out a default is no change.
pub(super) fn effective(config: &Config, package: &Crate) -> Table {
    let mut table = package.settings.non_default(|role| role != KeyRole::Input);
    table.extend(package.options.to_table());
    // With another name or registry, the runtime is another package.
    if let RuntimeLocation::External {
        registry: Some(registry),
        ..
    } = &config.runtime.location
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

/// The keys that differ, each with the bump that it needs. `release` is the crate's k8s-openapi.
pub(super) fn changes<'a>(
    old: &'a Table,
    new: &'a Table,
    release: K8sOpenapi,
) -> Vec<(&'a str, Bump)> {
    let [before, after] = [old, new].map(|settings| Manifest::of(settings, release));
    let only_adds = |key: &str| match key {
        "dependencies" => after.keeps_dependencies_of(&before),
        "features" if after.narrows_features_of(&before) => false,
        _ => is_within(old.get(key), new.get(key)),
    };
    let bump = |key: &str| match Options::role(key).or_else(|| Settings::role(key)) {
        Some(KeyRole::Metadata | KeyRole::Packaging) => Bump::Patch,
        Some(KeyRole::Additive) if only_adds(key) => Bump::Minor,
        Some(KeyRole::Restriction) if !new.contains_key(key) => Bump::Minor,
        _ => Bump::Major,
    };
    let keys: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
    let changed = keys
        .into_iter()
        .filter(|key| old.get(*key) != new.get(*key));
    changed.map(|key| (key.as_str(), bump(key))).collect()
}

/// The settings whose additions can hide an accessor or split a shared shape, which only a comparison of the types shows.
pub(super) const SEEN_BY_DIFF: [&str; 2] = ["derives", "unions"];

/// The crate's options with those settings as `old` has them, if they differ.
pub(super) fn with_old_additions(options: &Options, old: &Table, new: &Table) -> Option<Options> {
    fn read<T: DeserializeOwned + Default>(value: Option<&Value>) -> T {
        let read = value.and_then(|value| value.clone().try_into().ok());
        read.unwrap_or_default()
    }
    let differ = SEEN_BY_DIFF.iter().any(|&key| old.get(key) != new.get(key));
    differ.then(|| Options {
        derives: read(old.get("derives")),
        unions: read(old.get("unions")),
        ..options.clone()
    })
}

/// Whether `new` only adds to `old`.
fn is_within(old: Option<&Value>, new: Option<&Value>) -> bool {
    match (old, new) {
        (None, _) => true,
        (Some(Value::Array(old)), Some(Value::Array(new))) => {
            (old.iter()).all(|old| new.iter().any(|new| is_within(Some(old), Some(new))))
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
            assert_eq!(bumps(old, new), [expected], "{old} to {new}");
        }
    }

    fn bumps(old: &str, new: &str) -> Vec<Bump> {
        let [old, new]: [Table; 2] = [old, new].map(|text| text.parse().unwrap());
        let changes = changes(&old, &new, "0.29".parse().unwrap());
        changes.into_iter().map(|(_, bump)| bump).collect()
    }

    #[test]
    fn a_dependency_may_be_added_or_gain_features_but_not_become_another() {
        use Bump::{Major, Minor};
        for (old, new, expected) in [
            ("", "a = '1'", Minor),
            (
                "a = '1'",
                "a = { version = '1.2', features = ['b'] }",
                Minor,
            ),
            ("", "kube = '5.1'", Minor),
            ("", "kube.features = ['runtime']", Minor),
            ("", "k8s-openapi.features = ['schemars']", Minor),
            ("", "kube = '4'", Major),
            ("", "k8s-openapi = '0.28'", Major),
            ("", "k8s-openapi = '>=0.29'", Major),
            ("", "k8s-openapi.git = 'https://example.com/fork'", Major),
            ("", "k8s-openapi.features = ['v1_35']", Major),
            ("", "crdsmith-runtime.package = 'other'", Major),
            (
                "kube.features = ['a']",
                "kube = { features = ['a'], version = '6' }",
                Major,
            ),
            (
                "kube.features = ['a']",
                "kube = { features = ['a'], optional = true }",
                Major,
            ),
            (
                "a.version = '1'",
                "a = { version = '1', package = 'b' }",
                Major,
            ),
            (
                "a.version = '1'",
                "a = { version = '1', default-features = false }",
                Major,
            ),
            ("a = '0.1'", "a = '0.2'", Major),
            ("a = '1'", "", Major),
        ] {
            let [old, new] = [old, new].map(|entry| format!("[dependencies]\n{entry}"));
            assert_eq!(bumps(&old, &new), [expected], "{old} to {new}");
        }
    }

    #[test]
    fn a_feature_may_neither_choose_kubernetes_nor_take_a_dependencys_feature() {
        let old = "dependencies.a = { version = '1', optional = true }\n[features]\n";
        for (added, expected) in [
            ("b = ['a']", Bump::Minor),
            ("b = ['k8s-openapi/v1_35']", Bump::Minor),
            ("a = ['dep:a']", Bump::Minor),
            ("b = ['dep:a']", Bump::Major),
            ("default = ['k8s-openapi/latest']", Bump::Major),
        ] {
            assert_eq!(bumps(old, &format!("{old}{added}")), [expected], "{added}");
        }
    }
}
