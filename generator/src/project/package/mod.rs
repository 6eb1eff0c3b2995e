//! The files of one publishable crate.

pub(crate) mod changelog;
mod code;
mod docs_rs;
mod example;
mod features;
mod handwritten;
mod manifest;
mod models;
mod nesting;
mod provenance;
mod readme;
pub(crate) mod runtime;
pub(crate) mod workspace;

use crate::diagnostic::Diagnostic;
use crate::project::config::{Config, Crate};
use crate::project::output::{Files, Owner};
use crate::project::sources::Pin;

use code::Code;
pub(crate) use docs_rs::DocsRs;
pub(crate) use example::Example;
pub(crate) use models::Models;
pub(crate) use provenance::without_upstream;

/// What goes into a crate, apart from its settings.
pub(crate) struct Contents<'a> {
    pub models: &'a Models,
    pub pins: &'a [Pin],
    /// The name and the text of each of `license-files`.
    pub licenses: Vec<(String, String)>,
    pub owner: Option<&'a Owner>,
}

pub(crate) fn files(
    config: &Config,
    package: &Crate,
    contents: Contents<'_>,
) -> Result<Files, Diagnostic> {
    let models = contents.models;
    let description = description(package, models);
    let pages = readme::Pages::new(package, models, &description);
    let mut code = Code::of(package, models, &pages.docs())?;

    let mut files = Files::default();
    let name = &package.name;
    files.add(
        format!("{name}/Cargo.toml"),
        &manifest::text(config, package, &contents, &description)?,
    );
    files.add(format!("{name}/README.md"), &pages.readme());
    // The first entry is stored only by the first `update`, so until then it follows the config.
    let first_notes = || {
        let kinds = models.resources();
        let kinds = kinds.map(|kind| (kind.resource.api_version.clone(), &*kind.module.subject));
        let has_releases = config.paths.is_some();
        has_releases
            .then(|| changelog::start(name, &package.version, package.source_entries(), kinds))
    };
    if let Some(notes) = package.notes.clone().or_else(first_notes) {
        files.add(format!("{name}/CHANGELOG.md"), &notes);
    }
    for ((file, text), key) in contents
        .licenses
        .iter()
        .zip(&package.settings.license_files)
    {
        let added = add_license(&mut files, name, file, text);
        added.map_err(|error| package.blame_at(key.span(), error))?;
    }
    if let Some(extras) = &package.extras {
        for (path, text) in handwritten::declare(extras, models, &mut code)? {
            files.add(format!("{name}/{path}"), &text);
        }
    }
    for (path, text) in code.0 {
        files.add(format!("{name}/src/{path}"), &text);
    }
    if let Some(extras) = &package.extras {
        handwritten::copy(extras, name, &mut files)?;
    }
    Ok(files)
}

fn add_license(files: &mut Files, package: &str, name: &str, text: &str) -> Result<(), Diagnostic> {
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
    files.add(copy, text);
    Ok(())
}

fn description(package: &Crate, models: &Models) -> String {
    if let Some(given) = &package.settings.description {
        return given.clone();
    }
    let mut groups = Vec::from_iter(models.resources().map(|kind| kind.module.group.as_str()));
    groups.sort_unstable();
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
