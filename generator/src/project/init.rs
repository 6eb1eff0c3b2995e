//! Writes a first config.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Error, without_secrets};
use crate::project::config::{self, Config, ConfigPaths};
use crate::project::disk::LoadedFile;
use crate::project::sources::SourceEntry;
use crate::project::sources::survey::{self, Survey};
use crate::project::{licenses, paths};
use crate::read::input::is_yaml_or_json;

pub(crate) const DEFAULT_SOURCE: &str = "crds";

/// What there is to tell the user.
pub(crate) enum Outcome {
    Ready,
    FillFolder(PathBuf),
    Surveyed(Box<Survey>),
    /// The address is taken for a file's, because git has failed on it in this way.
    NoRepository(Diagnostic),
}

enum SourceKind {
    Path,
    Url(Option<Diagnostic>),
    Repository,
}

/// `source` is a repository, a URL, or a path from the config's folder. `reference` is a repository's ref.
pub(crate) fn write(
    path: &Path,
    name: Option<&str>,
    source: &str,
    reference: Option<&str>,
) -> Result<Outcome, Error> {
    name.map(config::check_name).transpose()?;
    if path.exists() {
        let error = Diagnostic::error(format!("{} exists", path.display()));
        return Err(error
            .with_hint("add a table `[crates.NAME]` to it, or name another with `--config`")
            .into());
    }
    let paths = ConfigPaths {
        config: path.to_owned(),
    };
    let folder = paths::folder_of(path);
    let (key, outcome) = match (kind_of(source, &paths)?, reference) {
        (SourceKind::Repository, _) => {
            fs::create_dir_all(folder).map_err(|error| Diagnostic::io("write", folder, error))?;
            let survey = Survey::of(source, folder, reference)?;
            let name =
                name.map_or_else(|| crate_name(&survey::project_name(source)), str::to_owned);
            write_surveyed(&paths, &name, source, &survey)?;
            return Ok(Outcome::Surveyed(Box::new(survey)));
        }
        (SourceKind::Url(Some(error)), Some(_)) => return Err(error.into()),
        (_, Some(_)) => {
            return Err(Diagnostic::error("`--ref` needs a repository as the source").into());
        }
        (SourceKind::Url(error), None) => {
            ("url", error.map_or(Outcome::Ready, Outcome::NoRepository))
        }
        (SourceKind::Path, None) => ("path", Outcome::Ready),
    };
    let name = name.map_or_else(|| default_name(path), str::to_owned);
    let keys = format!("{key} = {}", quoted(source));
    create(path, &config_text(path, &name, NO_LICENSE, &[keys])?)?;
    let crds = paths.beside(source);
    match source == DEFAULT_SOURCE && fs::create_dir(&crds).is_ok() {
        true => Ok(Outcome::FillFolder(crds)),
        false => Ok(outcome),
    }
}

fn kind_of(source: &str, paths: &ConfigPaths) -> Result<SourceKind, Diagnostic> {
    if source.trim_end_matches('/').ends_with(".git") {
        return Ok(SourceKind::Repository);
    }
    match source.split_once("://") {
        Some(("http" | "https", _))
            if source.contains(['?', '#']) || is_yaml_or_json(source.as_ref()) =>
        {
            Ok(SourceKind::Url(None))
        }
        Some(("http" | "https", _)) => Ok(match survey::check_repository(source) {
            Ok(()) => SourceKind::Repository,
            Err(error) => SourceKind::Url(Some(error)),
        }),
        Some(("file" | "git" | "ssh", _)) => Ok(SourceKind::Repository),
        Some(_) => {
            let error = Diagnostic::error(format!(
                "cannot tell what {} is",
                without_secrets(&quoted(source))
            ));
            Err(error.with_hint("give a git repository, an http or https URL, or a path"))
        }
        None => {
            let local = paths::canonical(&paths.beside(source))?;
            let is_ssh = !local.exists()
                && source
                    .split_once(':')
                    .is_some_and(|(host, _)| host.contains('@'));
            let is_bare = local.join("HEAD").is_file() && local.join("objects").is_dir();
            // A checkout that holds the config is the user's own, whose files count before they are released.
            let is_checkout = local.join(".git").exists()
                && !paths::canonical(&paths.config)?.starts_with(&local);
            Ok(match is_ssh || is_bare || is_checkout {
                true => SourceKind::Repository,
                false => SourceKind::Path,
            })
        }
    }
}

const NO_LICENSE: &str = "# license = \"Apache-2.0\"";

/// The config is written last, so that a run that has failed can be repeated.
fn write_surveyed(
    paths: &ConfigPaths,
    name: &str,
    git: &str,
    survey: &Survey,
) -> Result<(), Error> {
    let copies = survey
        .license
        .copies(&format!("{}/{name}", licenses::FOLDER));
    let mut license = match &survey.license.expression {
        Some(expression) => format!("license = {}", quoted(expression)),
        None => NO_LICENSE.to_owned(),
    };
    if !copies.is_empty() {
        license += &format!(
            "\nlicense-files = {}",
            toml_edit::Array::from_iter(copies.keys())
        );
    }
    let start = format!(
        "git = {}, ref = {}",
        quoted(git),
        quoted(survey.reference())
    );
    let sources = Vec::from_iter(
        survey
            .sources()
            .map(|keys| format!("{start}, {}", inline(keys))),
    );
    let text = config_text(&paths.config, name, &license, &sources)?;
    for (copy, text) in copies {
        create(&paths.beside(copy), &text)?;
    }
    Ok(create(&paths.config, &text)?)
}

/// `license` is whole lines, and each of `sources` is the keys of one.
fn config_text(
    path: &Path,
    name: &str,
    license: &str,
    sources: &[String],
) -> Result<String, Error> {
    let sources = Vec::from_iter(sources.iter().map(|keys| format!("    {{ {keys} }},")));
    let text = format!(
        include_str!("../../templates/crdsmith.toml"),
        runtime = config::runtime_name_for(name),
        name = name,
        license = license,
        sources = sources.join("\n"),
    );
    Config::parse(&LoadedFile::with_text(path, &text))?;
    Ok(text)
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// The keys that are set, on one line.
fn inline(keys: &SourceEntry) -> String {
    let entries = toml::Table::try_from(keys).into_iter().flatten();
    Vec::from_iter(entries.map(|(key, value)| format!("{key} = {value}"))).join(", ")
}

/// It never changes a file that exists.
fn create(path: &Path, text: &str) -> Result<(), Diagnostic> {
    let written = fs::create_dir_all(paths::folder_of(path))
        .and_then(|()| File::create_new(path)?.write_all(text.as_bytes()));
    match written {
        Err(error)
            if error.kind() == ErrorKind::AlreadyExists
                && fs::read(path).is_ok_and(|old| old == text.as_bytes()) =>
        {
            Ok(())
        }
        written => written.map_err(|error| Diagnostic::io("write", path, error)),
    }
}

fn default_name(config: &Path) -> String {
    let config = std::path::absolute(config).unwrap_or_default();
    let folder = config.parent().and_then(Path::file_name);
    crate_name(&folder.unwrap_or_default().to_string_lossy())
}

fn crate_name(project: &str) -> String {
    let project = project.to_lowercase();
    let words = project.split(|c: char| !c.is_ascii_alphanumeric());
    let words = words.filter(|word| !matches!(*word, "" | "crds"));
    let name = words.chain(["crds"]).collect::<Vec<_>>().join("-");
    match config::check_name(&name) {
        Ok(()) => name,
        Err(_) => "my-crds".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_crate_is_named_after_the_configs_folder() {
        for (folder, name) in [
            ("My Operator", "my-operator-crds"),
            ("widget_crds", "widget-crds"),
            ("2048", "my-crds"),
        ] {
            assert_eq!(default_name(&Path::new(folder).join("a.toml")), name);
        }
    }
}
