//! A generated crate's `Cargo.toml`.

use std::path::Path;

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value, value};

use super::docs_rs::{self, DocsRs};
use super::features::Features;
use super::{Contents, Models, provenance};
use crate::diagnostic::Diagnostic;
use crate::options::{ConfigKeys, KeyRole};
use crate::project::config::{Config, Crate, RUNTIME, Runtime, RuntimeLocation};
use crate::project::paths;

pub(super) fn text(
    config: &Config,
    package: &Crate,
    contents: &Contents<'_>,
    description: &str,
) -> Result<String, Diagnostic> {
    let mut package_table = metadata(package, description, contents);
    if let Some(owner) = contents.owner {
        package_table.decor_mut().set_prefix(owner.line() + "\n");
    }
    let mut manifest = DocumentMut::new();
    manifest["package"] = Item::Table(package_table);
    manifest["features"] = Item::Table(features(package, contents.models)?);
    manifest["dependencies"] = Item::Table(dependencies(config, package)?);
    let mut dev_dependencies = Table::new();
    add_configured(
        &mut dev_dependencies,
        &package.settings.dev_dependencies,
        config,
        package,
    )?;
    if !dev_dependencies.is_empty() {
        manifest["dev-dependencies"] = Item::Table(dev_dependencies);
    }
    Ok(manifest.to_string())
}

fn metadata(package: &Crate, description: &str, contents: &Contents<'_>) -> Table {
    let mut table = Table::new();
    table["name"] = value(&package.name);
    table["version"] = value(package.version.to_string());
    table["edition"] = value("2024");
    table["rust-version"] = value(package.options.k8s_openapi.rust);
    table["description"] = value(description);
    table["readme"] = value("README.md");
    table["keywords"] = list(["kubernetes", "crd"]);
    table["categories"] = list(["api-bindings"]);
    for (key, given) in &package
        .settings
        .non_default(|role| role == KeyRole::Metadata)
    {
        table[key] = value(to_edit_value(given));
    }

    // A library must leave the choice of a Kubernetes version to programs, but docs.rs needs one.
    let kubernetes = format!("k8s-openapi/{}", contents.models.kubernetes().feature());
    let documented = DocsRs::new(contents.models);
    let mut docs_rs = Table::new();
    docs_rs["features"] = list(documented.features().chain([kubernetes.as_str()]));
    docs_rs["targets"] = list([docs_rs::TARGET]);
    table["metadata"] = implicit("docs", implicit("rs", Item::Table(docs_rs)));
    let sources = provenance::sources(package, contents.pins);
    if !sources.is_empty() {
        table["metadata"]["crdsmith"] = implicit("sources", Item::ArrayOfTables(sources));
    }
    table
}

fn features(package: &Crate, models: &Models) -> Result<Table, Diagnostic> {
    let all = Features::of(package, models)?.0.into_iter();
    let entry = |(name, enables): (String, Vec<String>)| {
        (name, list(enables.iter().map(|feature| &**feature)))
    };
    Ok(all.map(entry).collect())
}

fn dependencies(config: &Config, package: &Crate) -> Result<Table, Diagnostic> {
    let mut runtime = InlineTable::new();
    let name = &config.runtime.name;
    runtime.extend((name != RUNTIME).then_some(("package", name)));
    runtime.insert("version", Runtime::REQUIREMENT.into());
    match &config.runtime.location {
        RuntimeLocation::Generated => {
            runtime.insert("path", format!("../{name}").into());
        }
        RuntimeLocation::External { path, registry } => {
            if let Some(path) = path {
                runtime.insert("path", relative_path(config, package, path)?.into());
            }
            runtime.extend(registry.as_ref().map(|name| ("registry", name)));
        }
    }
    if package.options.needs_jiff() {
        runtime.insert("features", Array::from_iter(["jiff"]).into());
    }
    let kube: [(&str, Value); 3] = [
        (
            "version",
            package.options.k8s_openapi.kube.to_string().into(),
        ),
        ("default-features", false.into()),
        ("optional", true.into()),
    ];
    let mut table = Table::new();
    table[RUNTIME] = value(runtime);
    table["k8s-openapi"] = value(package.options.k8s_openapi.to_string());
    table["kube"] = value(InlineTable::from_iter(kube));
    if package.options.named_crates().contains_key("serde_json") {
        table["serde_json"] = value("1");
    }
    add_configured(&mut table, &package.settings.dependencies, config, package)?;
    Ok(table)
}

/// Adds the config's dependencies. An entry for kube or k8s-openapi may leave out its version.
fn add_configured(
    table: &mut Table,
    given: &toml::Table,
    config: &Config,
    package: &Crate,
) -> Result<(), Diagnostic> {
    let release = package.options.k8s_openapi;
    for (name, given) in given {
        table[name] = value(to_edit_value(given));
        let own = [
            ("k8s-openapi", release.to_string()),
            ("kube", release.kube.to_string()),
        ];
        let own = own.into_iter().find(|own| own.0 == name);
        let has_source = ["version", "path", "git"]
            .iter()
            .any(|key| given.get(key).is_some());
        if let Some((_, version)) = own.filter(|_| given.is_table() && !has_source) {
            table[name]["version"] = value(version);
        }
        if let Some(path) = given.get("path").and_then(toml::Value::as_str) {
            let path = config.beside(path.as_ref());
            table[name]["path"] = value(relative_path(config, package, &path)?);
        }
    }
    Ok(())
}

/// A long list has a line for each item.
pub(super) fn list<'a>(items: impl IntoIterator<Item = &'a str>) -> Item {
    let mut array = Array::from_iter(items);
    if array.len() > 7 {
        array
            .iter_mut()
            .for_each(|item| item.decor_mut().set_prefix("\n    "));
        array.set_trailing_comma(true);
        array.set_trailing("\n");
    }
    value(array)
}

fn implicit(key: &str, child: Item) -> Item {
    let mut table = Table::from_iter([(key, child)]);
    table.set_implicit(true);
    Item::Table(table)
}

fn to_edit_value(given: &toml::Value) -> Value {
    match given {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => (*number).into(),
        toml::Value::Float(number) => (*number).into(),
        toml::Value::Boolean(flag) => (*flag).into(),
        toml::Value::Datetime(time) => (*time).into(),
        toml::Value::Array(items) => items.iter().map(to_edit_value).collect(),
        toml::Value::Table(entries) => entries
            .iter()
            .map(|(key, entry)| (key, to_edit_value(entry)))
            .collect(),
    }
}

/// The path to `target` from a crate's folder, with forward slashes on every system.
fn relative_path(config: &Config, package: &Crate, target: &Path) -> Result<String, Diagnostic> {
    let from = paths::absolute(&config.out.join(&package.name))?;
    Ok(paths::relative(&from, &paths::absolute(target)?))
}
