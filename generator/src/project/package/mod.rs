//! The files of one publishable crate.

mod manifest;
mod provenance;
mod readme;
pub(crate) mod runtime;
pub(crate) mod workspace;

use std::fs::File;
use std::path::Path;

use crate::codegen;
use crate::codegen::model::Model;
use crate::diagnostic::Diagnostic;
use crate::project::config::{Config, Crate};
use crate::project::output::Files;
use crate::project::sources::Pin;
use crate::read::input::Input;

pub(crate) use readme::example_import;

pub(crate) fn files(
    config: &Config,
    package: &Crate,
    model: &Model,
    pins: &[Pin],
) -> Result<Files, Diagnostic> {
    let description = description(package, model);
    let tree = codegen::code(model)?;
    let overview = readme::overview(model, &description);

    let mut files = Files::default();
    let name = &package.name;
    files.add(
        format!("{name}/Cargo.toml"),
        &manifest::text(config, package, model, &description, pins)?,
    );
    files.add(
        format!("{name}/README.md"),
        &readme::text(package, model, &overview),
    );
    if let Some(notes) = &package.notes {
        files.add(format!("{name}/CHANGELOG.md"), notes);
    }
    for path in &package.license_files {
        let added = add_license(&mut files, name, path);
        added.map_err(|error| package.origin.iter().fold(error, Diagnostic::at))?;
    }
    for (path, text) in tree.into_files(&overview, recursion_limit(model)) {
        files.add(format!("{name}/src/{path}"), &text);
    }
    Ok(files)
}

fn add_license(files: &mut Files, package: &str, path: &Path) -> Result<(), Diagnostic> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let copy = format!("{package}/{name}");
    if files
        .iter()
        .any(|(taken, _)| taken.eq_ignore_ascii_case(&copy))
    {
        let error = Diagnostic::error(format!(
            "`license-files` adds a second `{name}` to the crate"
        ));
        return Err(error.with_hint("rename the file"));
    }
    let file = File::open(path).map_err(|error| Diagnostic::io("read", path, error))?;
    let text = Input::read(path.display().to_string(), file, true)?.file;
    files.add(copy, &text.text().replace("\r\n", "\n"));
    Ok(())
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
    let defined = model
        .ids()
        .filter(|&id| model[model.resolve(id)].body.is_defined());
    let depth = defined.map(|id| model[id].path.0.len()).max()?;
    (depth > 12).then(|| (depth * 12).next_power_of_two())
}

/// The path to `target` from a crate's folder, with forward slashes on every system.
fn relative_path(config: &Config, package: &Crate, target: &Path) -> Result<String, Diagnostic> {
    let absolute = |path: &Path| {
        let absolute =
            std::path::absolute(path).map_err(|error| Diagnostic::io("resolve", path, error))?;
        Ok::<_, Diagnostic>(crate::project::config::join(Path::new(""), &absolute))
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
