//! Keeps downloads under their SHA-256, for every project of one user.

use std::io::Write;
use std::path::PathBuf;
use std::{env, fs};

use super::digest::Digest;
use crate::diagnostic::Diagnostic;
use crate::project::disk::FolderLock;

const HINT: &str = "set CRDSMITH_CACHE_DIR to a folder that you can write to";

/// The name of an entry until it is whole.
const STAGED: &str = ".tmp";

fn folder() -> Option<PathBuf> {
    let variable = |name| {
        let value = env::var_os(name).filter(|value| !value.is_empty());
        value.map(PathBuf::from)
    };
    let caches = || {
        variable("XDG_CACHE_HOME")
            .or_else(|| variable("LOCALAPPDATA"))
            .or_else(|| Some(env::home_dir()?.join(".cache")))
    };
    let root = variable("CRDSMITH_CACHE_DIR").or_else(|| Some(caches()?.join("crdsmith")))?;
    Some(root.join("sha256"))
}

/// An entry that no longer has its hash counts as absent.
pub(super) fn get(digest: &Digest) -> Option<Vec<u8>> {
    let bytes = fs::read(folder()?.join(digest.as_str())).ok()?;
    (Digest::of(&bytes) == *digest).then_some(bytes)
}

pub(super) fn put(digest: &Digest, bytes: &[u8]) -> Result<(), Diagnostic> {
    let folder = folder()
        .ok_or_else(|| Diagnostic::error("there is no folder for the cache").with_hint(HINT))?;
    let _lock = FolderLock::take([&*folder]).map_err(|error| error.with_hint(HINT))?;
    // A killed run may have left it.
    let _ = fs::remove_file(folder.join(STAGED));
    let write = || {
        // Only its owner can read such a file, since the download may have needed a password.
        let mut staged = tempfile::Builder::new();
        let mut file = staged.prefix(STAGED).rand_bytes(0).tempfile_in(&folder)?;
        file.write_all(bytes)?;
        file.persist(folder.join(digest.as_str()))?;
        std::io::Result::Ok(())
    };
    write().map_err(|error| Diagnostic::io("write to", &folder, error).with_hint(HINT))
}
