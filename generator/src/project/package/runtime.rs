//! The copies of `crdsmith-runtime` and of its validator that are written beside the crates.

use crdsmith_runtime::{Dir, MANIFEST, SOURCE, VALIDATOR_SOURCE};
use toml::{Table, Value};

use crate::project::config::{RUNTIME, canonical_name, name_of_validator};
use crate::project::output::Files;

/// The validator lies inside the runtime's folder, so that it takes none of the user's.
pub(crate) const VALIDATOR_FOLDER: &str = "validate";

const LICENSES: [(&str, &str); 2] = [
    ("LICENSE-APACHE", include_str!("../../../LICENSE-APACHE")),
    ("LICENSE-MIT", include_str!("../../../LICENSE-MIT")),
];

/// The runtime's features that depend on the validator.
const VALIDATOR_FEATURES: [&str; 2] = ["source", "validate"];

/// `users` are the manifests of the crates that depend on this runtime. It has a validator only if
/// one of them can turn that on, since a registry demands even an optional dependency.
///
/// A lockfile cannot hold two packages with one name and version from different paths, so `tag`
/// follows the version. Requirements pass over it, and `publish` takes it off.
pub(crate) fn files(name: &str, tag: &str, users: &[&Table]) -> Files {
    let (usual, own) = (name_of_validator(RUNTIME), name_of_validator(name));
    let mut runtime = renamed(portable(MANIFEST), name, tag);
    if !users.iter().copied().any(needs_validator) {
        return crate_files(name, &without_validator(runtime), &SOURCE);
    }
    let validator = renamed(portable(VALIDATOR_SOURCE.0), &own, tag);
    if let Value::Table(dependency) = &mut runtime["dependencies"][&usual] {
        dependency.insert("path".into(), VALIDATOR_FOLDER.into());
        dependency.extend((own != usual).then(|| ("package".into(), own.into())));
    }
    let mut files = crate_files(name, &runtime, &SOURCE);
    let folder = format!("{name}/{VALIDATOR_FOLDER}");
    files.append(crate_files(&folder, &validator, &VALIDATOR_SOURCE.1));
    files
}

fn needs_validator(manifest: &Table) -> bool {
    let features = manifest.get("features").and_then(Value::as_table);
    let enabled = features.into_iter().flat_map(Table::values).flat_map(texts);
    let enabled = enabled.filter_map(|value| value.strip_prefix(RUNTIME)?.strip_prefix('/'));
    let always = ["dependencies", "dev-dependencies"].into_iter();
    let always = always.filter_map(|table| manifest.get(table)?.get(RUNTIME)?.get("features"));
    let mut all = enabled.chain(always.flat_map(texts));
    all.any(|feature| VALIDATOR_FEATURES.contains(&feature))
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    let items = list.as_array().into_iter().flatten();
    items.filter_map(Value::as_str)
}

/// The source stays whole, so that `publish` still recognises a runtime that went up with its validator.
fn without_validator(mut manifest: Table) -> Table {
    if let Value::Table(dependencies) = &mut manifest["dependencies"] {
        dependencies.remove(&name_of_validator(RUNTIME));
        dependencies.remove("include_dir");
    }
    if let Value::Table(features) = &mut manifest["features"] {
        features.retain(|name, _| !VALIDATOR_FEATURES.contains(&name));
    }
    manifest.extend(toml::toml! {
        lints.rust.unexpected_cfgs = "allow"
    });
    manifest
}

/// The library keeps its name, which its own examples and its users' code spell.
fn renamed(mut manifest: Table, name: &str, tag: &str) -> Table {
    let text = |key| manifest["package"][key].as_str().unwrap_or_default();
    let (before, version) = (
        text("name").to_owned(),
        format!("{}+{tag}", text("version")),
    );
    manifest["package"]["name"] = name.into();
    manifest["package"]["version"] = version.into();
    if before != name {
        let library = Table::from_iter([("name".into(), canonical_name(&before).into())]);
        manifest.insert("lib".into(), library.into());
    }
    manifest
}

/// What a manifest says of its crate alone, and says alike before and after Cargo packages it.
fn portable(manifest: &str) -> Table {
    const PACKAGE_KEYS: &str =
        "categories description edition keywords license metadata name rust-version version";
    const DEPENDENCY_KEYS: &str = "default-features features optional version";
    let mut manifest: Table = manifest.parse().expect("Cargo has built from it");
    manifest.remove("lints");
    keep(&mut manifest["package"], PACKAGE_KEYS);
    for (_, dependency) in manifest["dependencies"]
        .as_table_mut()
        .into_iter()
        .flatten()
    {
        if dependency.is_str() {
            *dependency = Table::from_iter([("version".into(), dependency.clone())]).into();
        }
        keep(dependency, DEPENDENCY_KEYS);
    }
    manifest
}

fn keep(table: &mut Value, keys: &str) {
    if let Value::Table(table) = table {
        table.retain(|key, _| keys.split(' ').any(|kept| kept == key));
    }
}

fn manifest_text(manifest: &Table) -> String {
    let section = |key: &str| {
        let table = manifest.get(key)?.clone();
        Some(Table::from_iter([(key.into(), table)]).to_string())
    };
    let sections = ["package", "lib", "features", "dependencies", "lints"].into_iter();
    Vec::from_iter(sections.filter_map(section)).join("\n")
}

fn crate_files(root: &str, manifest: &Table, source: &Dir<'_>) -> Files {
    let mut files = Files::default();
    files.add(format!("{root}/Cargo.toml"), &manifest_text(manifest));
    for (name, text) in LICENSES {
        files.add(format!("{root}/{name}"), text);
    }
    let mut folders = vec![source];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let path = file.path().to_string_lossy().replace('\\', "/");
            if let Some(text) = file.contents_utf8().filter(|_| path.ends_with(".rs")) {
                files.add(format!("{root}/src/{path}"), text);
            }
        }
    }
    files
}
