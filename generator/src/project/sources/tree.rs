//! Finds a source's files in a commit, and follows links as a checkout would.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::Path;

use super::digest::Commit;
use super::git::Repository;
use super::render::{Files, child, is_within, leads_outside};
use super::retry::Failure;
use crate::diagnostic::Diagnostic;
use crate::read::input::is_yaml_or_json;

/// Links on the way to one file, as on Linux.
const MAX_HOPS: usize = 40;

/// Links to folders in one source. Each can double the number of its files.
const MAX_FOLDER_LINKS: usize = 1000;

enum Entry {
    File { id: String },
    Link { id: String },
    Submodule,
}

/// Where a path leads, by a path with no link in it.
enum Target<'a> {
    File {
        path: String,
        id: &'a str,
    },
    Folder(String),
    Nothing,
    /// Out of the repository, or into a submodule.
    Outside,
}

pub(super) struct Blob {
    pub id: String,
    pub is_behind_link: bool,
}

/// What a source has, by the paths that a checkout would give.
#[derive(Default)]
pub(super) struct Listing {
    pub files: BTreeMap<String, Blob>,
    /// Links and submodules that may stand for schemas which the commit does not hold.
    pub unreachable: Vec<String>,
    folder_links: usize,
}

pub(super) struct Tree<'a> {
    repository: &'a Repository<'a>,
    entries: BTreeMap<String, Entry>,
}

impl<'a> Tree<'a> {
    pub fn read(repository: &'a Repository<'a>, commit: &Commit) -> Result<Self, Failure> {
        let entry = |line: &str| {
            let (object, path) = line.split_once('\t')?;
            let entry = match Vec::from_iter(object.split(' '))[..] {
                ["120000", _, id] => Entry::Link { id: id.to_owned() },
                [_, "blob", id] => Entry::File { id: id.to_owned() },
                _ => Entry::Submodule,
            };
            Some((path.to_owned(), entry))
        };
        let lines = repository.tree(commit)?;
        Ok(Self {
            repository,
            entries: lines.split('\0').filter_map(entry).collect(),
        })
    }

    /// The file at `path`, or the YAML and JSON files below it that are not hidden.
    pub fn listing(&self, path: &str) -> Result<Listing, Failure> {
        let mut listing = Listing::default();
        match self.resolve(path)? {
            Target::File { path: real, id } => listing.add(path.to_owned(), &real, id),
            Target::Folder(real) => self.collect(path, &[&real], &mut listing)?,
            Target::Outside => listing.unreachable.push(path.to_owned()),
            Target::Nothing => {}
        }
        Ok(listing)
    }

    /// Adds the last of `folders` under the name `shown`. Links have led to it from the others.
    fn collect(&self, shown: &str, folders: &[&str], listing: &mut Listing) -> Result<(), Failure> {
        for (real, below) in self.below(folders.last().unwrap_or(&"")) {
            if below.split('/').any(|name| name.starts_with('.')) {
                continue;
            }
            let path = child(shown, below);
            let is_schema = is_yaml_or_json(path.as_ref());
            match self.resolve(real)? {
                Target::File { path: real, id } if is_schema => listing.add(path, &real, id),
                Target::Nothing if is_schema => listing.unreachable.push(path),
                Target::Outside if is_schema || self.may_be_folder(real) => {
                    listing.unreachable.push(path);
                }
                Target::Folder(target) if !is_loop(real, &target, folders) => {
                    listing.count_folder_link(&path, folders.len())?;
                    self.collect(&path, &[folders, &[&target]].concat(), listing)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The path of each entry in a folder, at any depth, and its part below the folder.
    fn below(&self, folder: &str) -> impl Iterator<Item = (&str, &str)> + use<'_> {
        let prefix = child(folder, "");
        let paths = self.entries.range(prefix.clone()..);
        paths.map_while(move |(path, _)| Some((&**path, path.strip_prefix(&prefix)?)))
    }

    /// A folder's name may have a dot too, as `v1.2` has.
    fn may_be_folder(&self, path: &str) -> bool {
        let extension = Path::new(path).extension().map(OsStr::as_encoded_bytes);
        matches!(self.entries.get(path), Some(Entry::Submodule))
            || extension.is_none_or(|bytes| !bytes.iter().all(u8::is_ascii_alphabetic))
    }

    fn resolve(&self, path: &str) -> Result<Target<'_>, Failure> {
        let names = |path: &str| Vec::from_iter(path.rsplit('/').map(str::to_owned));
        let (mut pending, mut reached, mut hops) = (names(path), Vec::new(), 0);
        while let Some(name) = pending.pop() {
            match &*name {
                "" | "." => continue,
                ".." if reached.pop().is_some() => continue,
                ".." => return Ok(Target::Outside),
                _ => reached.push(name),
            }
            let path = reached.join("/");
            match self.entries.get(&path) {
                Some(Entry::File { id }) if pending.is_empty() => {
                    return Ok(Target::File { path, id });
                }
                Some(Entry::Link { id }) if hops < MAX_HOPS => {
                    let target = self.repository.read(&path, id)?.file;
                    if target.text().starts_with('/') {
                        return Ok(Target::Outside);
                    }
                    reached.pop();
                    pending.extend(names(target.text()));
                    hops += 1;
                }
                Some(Entry::Submodule) => return Ok(Target::Outside),
                None if self.below(&path).next().is_some() => {}
                _ => return Ok(Target::Nothing),
            }
        }
        Ok(Target::Folder(reached.join("/")))
    }
}

impl Files for Tree<'_> {
    fn file(&self, path: &str) -> Result<Option<Vec<u8>>, Failure> {
        match self.resolve(path)? {
            Target::File { id, .. } => self.repository.blob(id).map(Some),
            _ => Ok(None),
        }
    }

    fn names(&self, folder: &str) -> Result<Vec<String>, Failure> {
        match self.resolve(folder)? {
            Target::Folder(real) => {
                let names = self
                    .below(&real)
                    .filter_map(|(_, below)| below.split('/').next());
                Ok(BTreeSet::from_iter(names)
                    .into_iter()
                    .map(str::to_owned)
                    .collect())
            }
            Target::Outside => Err(leads_outside(folder).into()),
            _ => Ok(Vec::new()),
        }
    }
}

impl Listing {
    fn add(&mut self, path: String, real: &str, id: &str) {
        let (id, is_behind_link) = (id.to_owned(), path != real);
        self.files.insert(path, Blob { id, is_behind_link });
    }

    fn count_folder_link(&mut self, path: &str, depth: usize) -> Result<(), Diagnostic> {
        self.folder_links += 1;
        if self.folder_links <= MAX_FOLDER_LINKS && depth <= MAX_HOPS {
            return Ok(());
        }
        let error = Diagnostic::error(format!(
            "`{path}` is past the limit of {MAX_FOLDER_LINKS} links to folders, or {MAX_HOPS} in a row"
        ));
        Err(error.with_hint("give the source a `path` that is nearer to the schemas"))
    }
}

/// Whether a link leads back to where the walk has come from, which has no more files to give.
fn is_loop(link: &str, target: &str, folders: &[&str]) -> bool {
    let is_above_link =
        is_within(link, target) && folders.iter().any(|folder| is_within(target, folder));
    is_above_link || folders.contains(&target)
}
