//! The bytes that a pin's hash stands for, and the files in them.

use std::collections::BTreeMap;

use super::digest::{Commit, Digest};
use super::git::Repository;
use super::globs::Globs;
use super::pin::{Pin, Remote};
use super::recipe::{Recipe, Tool};
use super::render::Job;
use super::retry::Failure;
use super::snapshot::Snapshot;
use super::tree::Tree;
use crate::diagnostic::Diagnostic;
use crate::read::input::Input;

/// The files of a download.
#[derive(Default)]
pub(super) struct Unpacked {
    /// Each with its path in the repository.
    files: Vec<(String, Input)>,
    /// The links and submodules whose content the repository lacks.
    unreachable: Vec<String>,
    /// A tool has made the files, so `path` does not choose among them.
    is_rendered: bool,
}

pub(super) struct Packed {
    pub bytes: Vec<u8>,
    pub commit: Option<Commit>,
    pub rendered_by: Option<Tool>,
}

impl Packed {
    pub fn rendered(tool: Tool, snapshot: Snapshot) -> Self {
        Self {
            bytes: snapshot.into_text().into_bytes(),
            commit: None,
            rendered_by: Some(tool),
        }
    }

    /// `values` are those of the recipe, as JSON.
    pub fn of_commit(
        repository: &Repository<'_>,
        commit: &Commit,
        path: &str,
        (recipe, values): (&Recipe, Option<&str>),
        locked: Option<&Pin>,
    ) -> Result<Self, Failure> {
        let tree = Tree::read(repository, commit)?;
        // A pin of plain files stands for those, also where the folder would now be rendered.
        let job = match locked.is_some_and(|pin| pin.rendered_by.is_none()) {
            true => None,
            false => Job::plan(&tree, path, recipe)?,
        };
        let packed = match job {
            Some(job) => Self::rendered(job.tool, job.run(values)?),
            None => Self::plain(plain_files(repository, &tree, commit, path, locked)?),
        };
        let commit = Some(commit.clone());
        Ok(Self { commit, ..packed })
    }

    pub fn plain(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            commit: None,
            rendered_by: None,
        }
    }

    pub fn pin(&self, remote: &Remote) -> Pin {
        Pin {
            remote: remote.clone(),
            commit: self.commit.clone(),
            rendered_by: self.rendered_by,
            sha256: Digest::of(&self.bytes),
        }
    }
}

/// A JSON object from each path to its text, or to null if that is out of reach. The lock holds
/// the hash of these bytes, so their form is part of its format.
fn plain_files(
    repository: &Repository<'_>,
    tree: &Tree<'_>,
    commit: &Commit,
    path: &str,
    locked: Option<&Pin>,
) -> Result<Vec<u8>, Failure> {
    let listing = tree.listing(path)?;
    let unreachable = listing.unreachable.into_iter();
    let mut texts = BTreeMap::from_iter(unreachable.map(|name| (name, None)));
    for (name, blob) in &listing.files {
        let text = repository.read(name, &blob.id)?.file.text().to_owned();
        texts.insert(name.clone(), Some(text));
    }
    if texts.is_empty() {
        let (address, commit) = (repository.shown(), commit.as_str());
        let path = if path.is_empty() { "." } else { path };
        let message = format!("{address} has no YAML or JSON file at `{path}` in {commit}");
        let error = Diagnostic::error(message).with_hint("check the source's `path`");
        return Err(error.into());
    }
    let pack = |texts: &BTreeMap<_, _>| serde_json::json!(texts).to_string().into_bytes();
    let bytes = pack(&texts);
    if locked.is_none_or(|pin| pin.sha256 == Digest::of(&bytes)) {
        return Ok(bytes);
    }
    // Release 0.1 followed no link, and its pins stand for what its crates were made from.
    texts.retain(|name, _| {
        listing
            .files
            .get(name)
            .is_some_and(|blob| !blob.is_behind_link)
    });
    Ok(pack(&texts))
}

impl Unpacked {
    pub fn new(pin: &Pin, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (remote, mut unpacked) = (&pin.remote, Self::default());
        if pin.rendered_by.is_some() {
            let inputs = Snapshot::of_bytes(bytes).inputs(&format!("{remote}, as rendered"));
            unpacked
                .files
                .extend(inputs.into_iter().map(|input| (String::new(), input)));
            unpacked.is_rendered = true;
            return Ok(unpacked);
        }
        let Remote::Git { path: wanted, .. } = remote else {
            let input = Input::read(remote.to_string(), bytes, true)?;
            unpacked.files.push((String::new(), input));
            return Ok(unpacked);
        };
        let texts: BTreeMap<String, Option<String>> =
            serde_json::from_slice(bytes).map_err(|_| {
                Diagnostic::error(format!(
                    "the lock's hash for {remote} is not a git source's"
                ))
                .with_hint("run `update`")
            })?;
        for (path, text) in texts {
            let Some(text) = text else {
                unpacked.unreachable.push(path);
                continue;
            };
            let input = Input::read(
                format!("{remote}: {path}"),
                text.as_bytes(),
                path == *wanted,
            )?;
            unpacked.files.push((path, input));
        }
        Ok(unpacked)
    }

    /// The files that a source's `path` names.
    pub fn choose(&self, remote: &Remote, globs: Option<&Globs>) -> Result<Vec<Input>, Diagnostic> {
        let is_wanted = |path: &&String| globs.is_none_or(|globs| globs.reaches(path));
        if let Some(path) = self.unreachable.iter().find(is_wanted) {
            let error = Diagnostic::error(format!(
                "{remote}: `{path}` is a submodule, or a link to something that the repository lacks"
            ));
            return Err(error.with_hint(format!(
                "add \"!{path}\" to the list in `path`, and give any schemas there a source of their own"
            )));
        }
        match globs.filter(|_| !self.is_rendered) {
            Some(globs) => globs.choose(&self.files),
            None => Ok(self.files.iter().map(|(_, input)| input.clone()).collect()),
        }
    }
}
