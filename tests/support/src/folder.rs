//! A user's folder, which lasts as long as a test.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

/// A scratch folder named `project`, with a download cache of its own beside it.
#[derive(Debug)]
pub struct Folder {
    scratch: TempDir,
    /// Environment variables for every program that runs in it.
    pub variables: Vec<(&'static str, String)>,
}

impl Default for Folder {
    fn default() -> Self {
        Self::new()
    }
}

impl Folder {
    /// An empty folder.
    pub fn new() -> Self {
        let scratch = TempDir::new().unwrap();
        fs::create_dir(scratch.path().join("project")).unwrap();
        let variables = Vec::new();
        Self { scratch, variables }
    }

    /// The folder, with one more file.
    #[must_use]
    pub fn with(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(path, content);
        self
    }

    /// The full path of something in it. The empty path is the folder itself.
    pub fn path(&self, path: &str) -> PathBuf {
        self.scratch.path().join("project").join(path)
    }

    /// Where crdsmith keeps downloads.
    pub fn cache(&self) -> PathBuf {
        self.scratch.path().join("cache")
    }

    /// Writes a file, and the folders that lead to it.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let file = self.path(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, content).unwrap();
    }

    /// Copies what another folder holds to `path`.
    pub fn copy(&self, from: &Path, path: &str) {
        for file in files_below(from) {
            let to = Path::new(path).join(&file);
            self.write(to.to_str().unwrap(), fs::read(from.join(file)).unwrap());
        }
    }

    /// A file's text.
    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).expect(path)
    }

    /// A TOML file's content.
    #[track_caller]
    pub fn toml(&self, path: &str) -> toml::Table {
        self.read(path).parse().unwrap()
    }

    /// Replaces the first `from` in a file, which must have one.
    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} has no `{from}`:\n{text}");
        self.write(path, text.replacen(from, to, 1));
    }

    /// What `look` finds in each file, by its path in the folder.
    pub fn files<T>(&self, look: impl Fn(&Path) -> T) -> BTreeMap<PathBuf, T> {
        let root = self.path("");
        let entry = |file: PathBuf| (file.clone(), look(&root.join(file)));
        files_below(&root).map(entry).collect()
    }

    /// Every file and folder, to show that nothing has changed.
    pub fn tree(&self) -> BTreeMap<PathBuf, Option<String>> {
        let hash = |path: &Path| fs::read(path).ok().map(sha256);
        paths_in(&self.path(""))
            .map(|path| (path.clone(), hash(&path)))
            .collect()
    }
}

fn paths_in(root: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = WalkBuilder::new(root).standard_filters(false).build();
    walk.map(|entry| entry.unwrap().into_path())
}

fn files_below(root: &Path) -> impl Iterator<Item = PathBuf> {
    let files = paths_in(root).filter(|path| path.is_file());
    files.map(move |file| file.strip_prefix(root).unwrap().to_owned())
}

/// The hash in hexadecimal, as a lock has it.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
