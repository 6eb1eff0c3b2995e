//! Which config a generated crate belongs to, so that only that config removes it.
//!
//! The second line of its manifest gives the path from the crate to the config.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::marker;
use crate::diagnostic::Diagnostic;
use crate::project::paths;

const PREFIX: &str = "# Its settings are in ";

/// The config that generates into an output folder.
#[derive(Debug)]
pub(crate) struct Owner {
    /// Relative to a crate's folder.
    config_path: String,
    /// The crates that its lock remembers.
    locked: BTreeSet<String>,
}

impl Owner {
    pub fn new(config: &Path, out: &Path, locked: BTreeSet<String>) -> Result<Self, Diagnostic> {
        let folder = paths::canonical(paths::folder_of(config))?;
        let config = folder.join(config.file_name().unwrap_or_default());
        // All crates are at the same depth, so a placeholder name gives the path for any of them.
        let any_crate = paths::canonical(out)?.join("*");
        let config_path = paths::relative(&any_crate, &config);
        Ok(Self {
            config_path,
            locked,
        })
    }

    pub fn line(&self) -> String {
        format!("{PREFIX}{}.", serde_json::Value::from(&*self.config_path))
    }

    fn owns(&self, out: &Path, name: &str) -> bool {
        let folder = out.join(name);
        let Some(config_path) = config_path_in(&folder.join("Cargo.toml")) else {
            return false;
        };
        // The config may have moved apart from its output, and release 0.1.0 wrote only its name.
        let has_moved = Path::new(&config_path).file_name()
            == Path::new(&self.config_path).file_name()
            && !folder.join(&config_path).exists();
        config_path == self.config_path || (has_moved && self.locked.contains(name))
    }
}

fn config_path_in(manifest: &Path) -> Option<String> {
    let line = marker::head(manifest).nth(1)?;
    serde_json::from_str(line.strip_prefix(PREFIX)?.strip_suffix('.')?).ok()
}

/// The generated crates in `out`, each with whether it belongs to `owner`.
pub(crate) fn crates_in(out: &Path, owner: Option<&Owner>) -> Vec<(String, bool)> {
    let folders = fs::read_dir(out).into_iter().flatten().flatten();
    let names = folders.filter_map(|folder| folder.file_name().into_string().ok());
    let with_ownership = |name: String| {
        let is_owned = owner.is_some_and(|owner| owner.owns(out, &name));
        (name, is_owned)
    };
    names
        .filter(|name| marker::is_ours(out, &format!("{name}/Cargo.toml")))
        .map(with_ownership)
        .collect()
}

/// A warning if `out` has a crate of this name that belongs to another config than `owner`.
pub(crate) fn overwrite_warning(
    out: &Path,
    name: &str,
    owner: Option<&Owner>,
) -> Option<Diagnostic> {
    let folder = out.join(name);
    let config_path = config_path_in(&folder.join("Cargo.toml"))?;
    let other = paths::join(&folder, config_path.as_ref());
    let has_other_owner =
        other.is_file() && owner.is_none_or(|owner| owner.config_path != config_path);
    has_other_owner.then(|| {
        let (folder, other) = (folder.display(), other.display());
        Diagnostic::warning(format!("this replaces {folder}, which {other} generated"))
            .with_hint("to keep both crates, give them different names or output folders")
    })
}
