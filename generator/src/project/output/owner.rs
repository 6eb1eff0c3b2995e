//! Which config a generated crate belongs to, so that it goes with its entry and with no other.
//!
//! The second line of its manifest gives the way from the crate to the config.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::marker;
use crate::diagnostic::Diagnostic;
use crate::project::paths;

const LEAD: &str = "# Its settings are in ";

/// A config, as the crates in one output folder see it.
#[derive(Debug)]
pub(crate) struct Owner {
    way: String,
    /// The crates that its lock remembers.
    locked: BTreeSet<String>,
}

impl Owner {
    pub fn new(config: &Path, out: &Path, locked: BTreeSet<String>) -> Result<Self, Diagnostic> {
        let folder = paths::canonical(paths::folder_of(config))?;
        let config = folder.join(config.file_name().unwrap_or_default());
        // All crates lie at one depth, and none can have this name.
        let any_crate = paths::canonical(out)?.join("*");
        let way = paths::relative(&any_crate, &config);
        Ok(Self { way, locked })
    }

    pub fn line(&self) -> String {
        format!("{LEAD}{}.", serde_json::Value::from(&*self.way))
    }

    fn owns(&self, out: &Path, name: &str) -> bool {
        let folder = out.join(name);
        let Some(way) = way_in(&folder.join("Cargo.toml")) else {
            return false;
        };
        // The config may have moved apart from its output, and release 0.1.0 wrote only its name.
        let is_astray = Path::new(&way).file_name() == Path::new(&self.way).file_name()
            && !folder.join(&way).exists();
        way == self.way || (is_astray && self.locked.contains(name))
    }
}

fn way_in(manifest: &Path) -> Option<String> {
    let line = marker::head(manifest).nth(1)?;
    serde_json::from_str(line.strip_prefix(LEAD)?.strip_suffix('.')?).ok()
}

/// The generated crates in `out`, each with whether it belongs to `owner`.
pub(crate) fn crates_in(out: &Path, owner: Option<&Owner>) -> Vec<(String, bool)> {
    let folders = fs::read_dir(out).into_iter().flatten().flatten();
    let names = folders.filter_map(|folder| folder.file_name().into_string().ok());
    let judged = |name: String| {
        let is_owned = owner.is_some_and(|owner| owner.owns(out, &name));
        (name, is_owned)
    };
    names
        .filter(|name| marker::is_ours(out, &format!("{name}/Cargo.toml")))
        .map(judged)
        .collect()
}

/// A warning if `out` has a crate of this name that belongs to another config than `owner`.
pub(crate) fn rival(out: &Path, name: &str, owner: Option<&Owner>) -> Option<Diagnostic> {
    let folder = out.join(name);
    let way = way_in(&folder.join("Cargo.toml"))?;
    let other = paths::join(&folder, way.as_ref());
    let is_rival = other.is_file() && owner.is_none_or(|owner| owner.way != way);
    is_rival.then(|| {
        let (folder, other) = (folder.display(), other.display());
        Diagnostic::warning(format!("this replaces {folder}, which {other} generated"))
            .with_hint("to keep both crates, give them different names or output folders")
    })
}
