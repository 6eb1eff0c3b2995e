//! Writes a first config.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Error, without_secrets};
use crate::project::config::{self, Config, ConfigPaths};
use crate::project::disk::LoadedFile;
use crate::project::paths;

pub(crate) const DEFAULT_SOURCE: &str = "crds";

/// What the user must do before the config generates.
pub(crate) enum Remaining {
    Nothing,
    FillFolder(PathBuf),
    ChooseRef,
}

/// `source` is a URL, a repository that ends in `.git`, or a path from the config's folder.
pub(crate) fn write(path: &Path, name: Option<&str>, source: &str) -> Result<Remaining, Error> {
    let name = name.map_or_else(|| default_name(path), str::to_owned);
    config::check_name(&name)?;
    let text = format!(
        include_str!("../../templates/crdsmith.toml"),
        runtime = config::runtime_name_for(&name),
        name = name,
        source = source_keys(source)?
    );
    Config::parse(&LoadedFile::with_text(path, &text))?;

    let written = fs::create_dir_all(paths::folder_of(path))
        .and_then(|()| File::create_new(path)?.write_all(text.as_bytes()));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Diagnostic::error(format!("{} exists", path.display()))
            .with_hint("add a table `[crates.NAME]` to it, or name another with `--config`"),
        _ => Diagnostic::io("write", path, error),
    })?;
    let config = path.to_owned();
    let crds = ConfigPaths { config }.beside(source);
    if source == DEFAULT_SOURCE && fs::create_dir(&crds).is_ok() {
        Ok(Remaining::FillFolder(crds))
    } else if is_repository(source) {
        Ok(Remaining::ChooseRef)
    } else {
        Ok(Remaining::Nothing)
    }
}

fn is_repository(source: &str) -> bool {
    source.trim_end_matches('/').ends_with(".git")
}

fn source_keys(source: &str) -> Result<String, Diagnostic> {
    let quoted = toml::Value::from(source);
    match source.split_once("://") {
        _ if is_repository(source) => Ok(format!("git = {quoted}, ref = \"HEAD\", path = \".\"")),
        Some(("http" | "https", _)) => Ok(format!("url = {quoted}")),
        Some(_) => Err(Diagnostic::error(format!(
            "cannot tell what {} is",
            without_secrets(&quoted.to_string())
        ))
        .with_hint("give a path, an http or https URL, or a repository that ends in `.git`")),
        None => Ok(format!("path = {quoted}")),
    }
}

fn default_name(config: &Path) -> String {
    let config = std::path::absolute(config).unwrap_or_default();
    let folder = config.parent().and_then(Path::file_name);
    let folder = folder.unwrap_or_default().to_string_lossy().to_lowercase();
    let words = folder.split(|c: char| !c.is_ascii_alphanumeric());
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
