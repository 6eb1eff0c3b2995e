//! The copies of `crdsmith-runtime` and of its validator that are written beside the crates.

use std::collections::BTreeSet;

use crdsmith_runtime::{Dir, MANIFEST, SOURCE, VALIDATOR_SOURCE};
use toml::{Table, Value};

use crate::project::config::{RUNTIME, VALIDATOR_FOLDER, canonical_name};
use crate::project::output::Files;

const VALIDATOR: &str = "crdsmith-validate";

const LICENSES: [(&str, &str); 2] = [
    ("LICENSE-APACHE", include_str!("../../../LICENSE-APACHE")),
    ("LICENSE-MIT", include_str!("../../../LICENSE-MIT")),
];

/// `crates` are the names of the user's crates in the same folder.
pub(crate) fn files(crates: &BTreeSet<String>) -> Files {
    let name = validator_name(crates);
    let (mut runtime, mut validator) = (portable(MANIFEST), portable(VALIDATOR_SOURCE.0));
    validator["package"]["name"] = name.as_str().into();
    if let Value::Table(dependency) = &mut runtime["dependencies"][VALIDATOR] {
        dependency.insert("path".into(), "validate".into());
        dependency.extend((name != VALIDATOR).then(|| ("package".into(), name.into())));
    }
    let mut files = crate_files(RUNTIME, &runtime, &SOURCE);
    files.append(crate_files(
        VALIDATOR_FOLDER,
        &validator,
        &VALIDATOR_SOURCE.1,
    ));
    files
}

/// The usual name gives way to a user's crate, which may be older than the validator's.
fn validator_name(crates: &BTreeSet<String>) -> String {
    let taken: BTreeSet<String> = crates.iter().map(|name| canonical_name(name)).collect();
    let (mut name, mut number) = (VALIDATOR.to_owned(), 1);
    while taken.contains(&canonical_name(&name)) {
        number += 1;
        name = format!("{VALIDATOR}-{number}");
    }
    name
}

/// What a manifest says of its crate alone, and says alike before and after Cargo packages it.
fn portable(manifest: &str) -> Table {
    const PACKAGE_KEYS: &str =
        "categories description edition keywords license metadata name rust-version version";
    const DEPENDENCY_KEYS: &str = "default-features features optional version";
    let mut manifest: Table = manifest.parse().expect("Cargo has built from it");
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
    let section = |key: &str| Table::from_iter([(key.into(), manifest[key].clone())]).to_string();
    ["package", "features", "dependencies"]
        .map(section)
        .join("\n")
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
