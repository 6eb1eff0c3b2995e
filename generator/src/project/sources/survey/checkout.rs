//! One commit of the repository, which is searched, and read as `generate` would read it.

use std::path::Path;

use crate::project::sources::digest::Commit;
use crate::project::sources::entry::SourceEntry;
use crate::project::sources::git::Repository;
use crate::project::sources::pack::{Packed, Unpacked};
use crate::project::sources::pin::Remote;
use crate::project::sources::render::Files;
use crate::project::sources::retry::{Failure, with_retries};
use crate::project::sources::source::Source;
use crate::project::sources::tags::Tag;
use crate::project::sources::tree::Tree;
use crate::read::input::Input;

pub(super) struct Checkout<'a> {
    pub repository: &'a Repository<'a>,
    pub reference: &'a str,
    pub tree: Tree<'a>,
    commit: Commit,
}

impl<'a> Checkout<'a> {
    pub fn fetch(repository: &'a Repository<'a>, reference: &'a str) -> Result<Self, Failure> {
        let commit = with_retries(|| repository.fetch(reference))?;
        Ok(Self {
            tree: Tree::read(repository, &commit)?,
            repository,
            reference,
            commit,
        })
    }

    /// Each match of an extended regular expression, after the path of its file.
    pub fn grep(&self, pattern: &str, globs: &[&str]) -> Result<Vec<(String, String)>, Failure> {
        self.repository.grep(&self.commit, pattern, globs)
    }

    pub fn file(&self, path: &str) -> Result<Input, Failure> {
        let bytes = self.tree.file(path)?.unwrap_or_default();
        Ok(Input::read(path.to_owned(), &bytes[..], false)?)
    }

    /// The files of a source with these keys.
    pub fn read(&self, keys: &SourceEntry) -> Result<Vec<Input>, Failure> {
        let entry = SourceEntry {
            git: Some(self.repository.shown()),
            reference: Some(self.reference.to_owned()),
            ..keys.clone()
        };
        let source = Source::new(entry, Path::new(""), None)?;
        let [remote @ Remote::Git { path, recipe, .. }] = source.remotes() else {
            return Ok(Vec::new());
        };
        let rendering = (recipe, source.access.values.as_deref());
        let packed = Packed::of_commit(self.repository, &self.commit, path, rendering, None)?;
        let files = Unpacked::new(&packed.pin(remote), &packed.bytes)?;
        Ok(files.choose(remote, source.entry.filled_path().as_ref())?)
    }

    /// The path with `{version}` in the place of this release's, so that it follows the tags.
    pub fn template(&self, path: &str) -> String {
        let named = Tag::parse(self.reference).filter(|tag| tag.is_named_in(path));
        match named.and_then(|tag| tag.version_text()) {
            Some(version) => path.replace(version, "{version}"),
            None => path.to_owned(),
        }
    }
}

/// The folders that hold a path, from the nearest to the top, which is empty.
pub(super) fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    let inner = path.rmatch_indices('/').map(|(end, _)| &path[..end]);
    inner.chain((!path.is_empty()).then_some(""))
}
