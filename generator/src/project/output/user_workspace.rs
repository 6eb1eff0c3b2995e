//! Leaves out the generated workspace where it would conflict with the user's own.

use std::fs;
use std::path::Path;

use super::{Files, marker};
use crate::project::paths;
use crate::read::glob::Glob;

const MANIFEST: &str = "Cargo.toml";

impl Files {
    /// Removes the workspace files that the user has written too. `crates` are its members.
    pub fn remove_user_owned(&mut self, out: &Path, crates: &[&str]) {
        // Their workspace has its own choice of Kubernetes version, which ours could contradict.
        if is_users(out, MANIFEST) || holds_their_crates(out) || has_members_in(out, crates) {
            self.0.clear();
        }
        self.0.retain(|path, _| !is_users(out, path));
    }
}

fn is_users(out: &Path, path: &str) -> bool {
    fs::symlink_metadata(out.join(path)).is_ok() && !marker::is_ours(out, path)
}

/// Cargo would refuse to build the user's crates inside a new workspace that does not list them.
fn holds_their_crates(out: &Path) -> bool {
    let names = fs::read_dir(out).into_iter().flatten().flatten();
    let mut names = names.flat_map(|entry| entry.file_name().into_string());
    !marker::is_ours(out, MANIFEST)
        && names.any(|name| is_users(out, &format!("{name}/{MANIFEST}")))
}

/// Whether a workspace above `out` lists one of the crates, by name or by a glob.
fn has_members_in(out: &Path, crates: &[&str]) -> bool {
    let out = paths::absolute(out).unwrap_or_default();
    out.ancestors().skip(1).any(|root| {
        let below = out.strip_prefix(root).unwrap_or(&out);
        let members = members(root).unwrap_or_default();
        let mut globs = members.iter().filter_map(toml::Value::as_str);
        globs.any(|glob| crates.iter().any(|name| matches(glob, &below.join(name))))
    })
}

fn members(root: &Path) -> Option<Vec<toml::Value>> {
    let manifest: toml::Table = fs::read_to_string(root.join(MANIFEST)).ok()?.parse().ok()?;
    manifest
        .get("workspace")?
        .get("members")?
        .as_array()
        .cloned()
}

fn matches(glob: &str, path: &Path) -> bool {
    let parts: Vec<&str> = glob
        .split('/')
        .filter(|part| !matches!(*part, "" | "."))
        .collect();
    let is_match =
        |(part, name): (&&str, &std::ffi::OsStr)| Glob::new(part).matches(&name.to_string_lossy());
    parts.len() == path.iter().count() && parts.iter().zip(path).all(is_match)
}
