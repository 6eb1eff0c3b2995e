//! Whether a change to `dependencies` or `features` only adds to what the crate's users had.

use semver::{Op, VersionReq};
use toml::{Table, Value};

use crate::options::{K8sOpenapi, Kubernetes};
use crate::project::config::{RUNTIME, Runtime};

/// The dependencies and features of the old or the new version.
pub(super) struct Manifest {
    /// Includes those that every crate has, unless the config has an entry of the same name.
    dependencies: Table,
    features: Table,
}

impl Manifest {
    pub fn of(settings: &Table, release: K8sOpenapi) -> Self {
        let table = |key| {
            settings
                .get(key)
                .and_then(Value::as_table)
                .cloned()
                .unwrap_or_default()
        };
        let (k8s_openapi, kube) = (release.to_string(), release.kube.to_string());
        let runtime = Runtime::REQUIREMENT;
        let mut dependencies = toml::toml! {
            k8s-openapi = { version = k8s_openapi }
            kube = { version = kube, default-features = false, optional = true }
            serde_json = { version = "1" }
        };
        dependencies.insert(RUNTIME.to_owned(), toml::toml!(version = runtime).into());
        for (name, given) in table("dependencies") {
            let mut entry = match given {
                Value::Table(entry) => entry,
                version => toml::toml!(version = version),
            };
            let own = dependencies.get(&name).and_then(|own| own.get("version"));
            if let Some(version) = own.cloned() {
                entry.entry("version").or_insert(version);
            }
            dependencies.insert(name, entry.into());
        }
        Self {
            dependencies,
            features: table("features"),
        }
    }

    /// A dependency's types may be in the crate's API, so each must stay the same package.
    pub fn keeps_dependencies_of(&self, old: &Self) -> bool {
        old.dependencies.iter().all(|(name, old)| {
            self.dependencies.get(name).is_some_and(|new| {
                let [before, after] = [old, new].map(|entry| list(entry.get("features")));
                let chooses_kubernetes =
                    |feature: &&str| !before.contains(feature) && is_kubernetes(feature);
                let [was_optional, is_optional] =
                    [old, new].map(|entry| flag(entry, "optional") == Some(true));
                let [had_defaults, has_defaults] =
                    [old, new].map(|entry| flag(entry, "default-features") != Some(false));
                origin(old) == origin(new)
                    && before.iter().all(|feature| after.contains(feature))
                    && !(name == "k8s-openapi" && after.iter().any(chooses_kubernetes))
                    && (has_defaults || !had_defaults)
                    // An optional dependency is a feature too, but `kube` is one in any case.
                    && (is_optional == was_optional || (name == "kube" && !is_optional))
            })
        })
    }

    /// Whether a new entry in `features` takes something from the users of the old ones.
    pub fn narrows_features_of(&self, old: &Self) -> bool {
        let is_new = |name: &str, enabled: &str| !list(old.features.get(name)).contains(&enabled);
        let was_named = |enabled: &str| {
            old.features
                .values()
                .any(|all| list(Some(all)).contains(&enabled))
        };
        self.features.iter().any(|(name, all)| {
            let mut added = list(Some(all))
                .into_iter()
                .filter(|enabled| is_new(name, enabled));
            added.any(|enabled| match enabled.strip_prefix("dep:") {
                // Cargo then drops the feature that it had made for the dependency.
                Some(dependency) => {
                    dependency != "kube"
                        && old.dependencies.contains_key(dependency)
                        && !was_named(enabled)
                        && !self.features.contains_key(dependency)
                }
                None => {
                    (name == "default" || old.features.contains_key(name))
                        && enabled
                            .strip_prefix("k8s-openapi/")
                            .is_some_and(is_kubernetes)
                }
            })
        })
    }
}

/// k8s-openapi does not build with two of these, and a program has chosen one already.
fn is_kubernetes(feature: &str) -> bool {
    matches!(feature, "earliest" | "latest")
        || feature
            .strip_prefix("v1_")
            .and_then(Kubernetes::with_minor)
            .is_some()
}

/// What identifies a package: where it is from, and its series of compatible versions.
fn origin(entry: &Value) -> Table {
    let mut origin = entry.as_table().cloned().unwrap_or_default();
    origin.retain(|key, _| !matches!(key, "default-features" | "features" | "optional"));
    let series = entry
        .get("version")
        .and_then(Value::as_str)
        .and_then(series);
    origin.extend(series.map(|series| ("version".to_owned(), series.into())));
    origin
}

/// None for any requirement but a plain one, such as `1.2`.
fn series(requirement: &str) -> Option<String> {
    let requirement = VersionReq::parse(requirement).ok()?;
    match &requirement.comparators[..] {
        [only] if only.op == Op::Caret && only.pre.is_empty() => match (only.major, only.minor) {
            (0, None | Some(0)) => None,
            (0, Some(minor)) => Some(format!("0.{minor}")),
            (major, _) => Some(major.to_string()),
        },
        _ => None,
    }
}

fn list(value: Option<&Value>) -> Vec<&str> {
    let items = value.and_then(Value::as_array).into_iter().flatten();
    items.filter_map(Value::as_str).collect()
}

fn flag(entry: &Value, key: &str) -> Option<bool> {
    entry.get(key)?.as_bool()
}
