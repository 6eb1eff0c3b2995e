//! The files of one publishable crate.

mod manifest;
mod readme;
pub(crate) mod runtime;
pub(crate) mod workspace;

use std::path::Path;

use crate::config::{Config, Crate};
use crate::diagnostic::Diagnostic;
use crate::model::Model;
use crate::options::Product;
use crate::output::Files;
use crate::pipeline;

pub(crate) use readme::example_import;

pub(crate) fn files(config: &Config, package: &Crate, model: &Model) -> Result<Files, Diagnostic> {
    let description = description(package, model);
    let tree = pipeline::code(model, &package.options, Product::Crate)?;
    let overview = readme::overview(package, model, &description);

    let mut files = Files::default();
    let name = &package.name;
    files.add(
        format!("{name}/Cargo.toml"),
        &manifest::text(config, package, model, &description)?,
    );
    files.add(
        format!("{name}/README.md"),
        &readme::text(package, model, &overview),
    );
    for (path, text) in tree.into_files(&overview, recursion_limit(model)) {
        files.add(format!("{name}/src/{path}"), &text);
    }
    Ok(files)
}

fn description(package: &Crate, model: &Model) -> String {
    if let Some(given) = package
        .metadata
        .get("description")
        .and_then(toml::Value::as_str)
    {
        return given.to_owned();
    }
    let mut groups: Vec<&str> = model
        .resources()
        .map(|(_, module, _)| module.group.as_str())
        .collect();
    groups.dedup();
    groups.retain(|group| !group.is_empty());
    match groups[..] {
        [_] | [_, _] | [_, _, _] => format!(
            "Rust types for the Kubernetes resources of {}",
            groups.join(", ")
        ),
        _ => "Rust types for Kubernetes resources".to_owned(),
    }
}

/// rustc takes several steps of its default 128 for each level of a type.
fn recursion_limit(model: &Model) -> Option<usize> {
    let depth = model.ids().map(|id| model[id].path.0.len()).max()?;
    (depth > 12).then(|| (depth * 12).next_power_of_two())
}

/// The path to `target` from a crate's folder, with forward slashes on every system.
fn relative_path(config: &Config, package: &Crate, target: &Path) -> Result<String, Diagnostic> {
    let absolute = |path: &Path| {
        let absolute =
            std::path::absolute(path).map_err(|error| Diagnostic::io("resolve", path, error))?;
        Ok::<_, Diagnostic>(crate::config::join(Path::new(""), &absolute))
    };
    let (from, target) = (
        absolute(&config.out.join(&package.name))?,
        absolute(target)?,
    );
    let relative = pathdiff::diff_paths(&target, from).unwrap_or(target);
    Ok(relative
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/"))
}
