//! Copies of `path` sources, which have no upstream to fetch an old version from.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use rayon::prelude::*;

use crate::diagnostic::{Error, Report};
use crate::project::config::ConfigPaths;
use crate::project::sources::{Digest, Fetcher, LockedDownloads, Snapshot, Source};
use crate::read::catalog::{Definition, definitions};
use crate::read::input::Input;
use crate::read::json::Json;
use crate::read::syntax;
use crate::workers;

type LinesOf = fn(&Json) -> Vec<String>;

impl Snapshot {
    pub(super) fn take(
        source: &Source,
        earlier: &LockedDownloads,
        fetcher: &Fetcher,
    ) -> Result<Self, Error> {
        Self::of_source(source, earlier, fetcher, Self::lines_of)
    }

    /// The snapshot with this hash, from its file, or else from a source that has not changed since.
    pub(super) fn find(
        paths: &ConfigPaths,
        digest: &Digest,
        source: &Source,
        fetcher: &Fetcher,
    ) -> Option<Self> {
        let takes: [LinesOf; 3] = [Self::lines_of, unfiltered_lines, whole_document];
        let earlier = LockedDownloads::default();
        let retaken = (takes.into_iter())
            .filter_map(|take| Self::of_source(source, &earlier, fetcher, take).ok());
        let mut found = Self::open(&path(paths, digest)).into_iter().chain(retaken);
        found.find(|snapshot| snapshot.digest() == *digest)
    }

    fn of_source(
        source: &Source,
        earlier: &LockedDownloads,
        fetcher: &Fetcher,
        lines_of: LinesOf,
    ) -> Result<Self, Error> {
        let mut report = Report::default();
        let inputs = workers::run(|| source.files(earlier, fetcher))??.0.concat();
        let of_file = |input: &Input| {
            let documents = syntax::load(&input.file);
            documents
                .map(|all| Vec::from_iter(all.iter().flat_map(|document| lines_of(&document.json))))
        };
        let files: Vec<_> = workers::run(|| inputs.par_iter().map(of_file).collect())?;
        let lines = files.into_iter().filter_map(|lines| report.note(lines));
        let snapshot = Self::of_lines(lines.flatten().collect());
        report.finish()?;
        Ok(snapshot)
    }

    /// The snapshot as this release would take it, and the kinds of the objects that this drops.
    /// `None` if nothing would change.
    pub(super) fn purged(&self) -> Option<(Self, BTreeSet<String>)> {
        let work = || {
            let (mut lines, mut others) = (BTreeSet::new(), BTreeSet::new());
            for input in self.inputs("") {
                for document in syntax::load(&input.file).ok()? {
                    lines.extend(Self::lines_of(&document.json));
                    add_other_kinds(&document.json, &mut others);
                }
            }
            let purged = Self::of_lines(lines);
            (purged != *self).then_some((purged, others))
        };
        workers::run(work).ok()?
    }
}

/// The lines that release 0.1 took, whose hash an old lock may have.
fn unfiltered_lines(document: &Json) -> Vec<String> {
    let line = |(Definition::Crd(json) | Definition::OpenApi(json))| json.to_string();
    definitions(document).into_iter().map(line).collect()
}

/// The lines that release 0.1.0 took.
fn whole_document(document: &Json) -> Vec<String> {
    match definitions(document)[..] {
        [] => Vec::new(),
        _ => vec![document.to_string()],
    }
}

fn add_other_kinds(document: &Json, kinds: &mut BTreeSet<String>) {
    let items = [document.items(), document.list("items")].concat();
    for item in &items {
        let has_its_lists_kind = document.text("kind") == Some("CustomResourceDefinitionList");
        match item.text("kind") {
            _ if !definitions(item).is_empty() => add_other_kinds(item, kinds),
            None if has_its_lists_kind => {}
            kind => drop(kinds.insert(kind.unwrap_or("data").to_owned())),
        }
    }
}

pub(super) fn path(paths: &ConfigPaths, digest: &Digest) -> PathBuf {
    Snapshot::path(&paths.snapshots(), digest)
}

/// The files of a config's snapshots, with the hashes that name them.
pub(super) fn stored(paths: &ConfigPaths) -> impl Iterator<Item = (Digest, PathBuf)> + use<> {
    let files = fs::read_dir(paths.snapshots()).into_iter().flatten();
    let named = files.flatten().filter_map(|file| {
        let name = file.file_name().to_str()?.strip_suffix(".json")?.to_owned();
        Some((name.try_into().ok()?, file.path()))
    });
    BTreeSet::from_iter(named).into_iter()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CRD: &str = r#"{"kind":"CustomResourceDefinition"}"#;

    fn snapshot(line: &str) -> Snapshot {
        Snapshot::of_lines([line.replace("CRD", CRD)].into())
    }

    #[test]
    fn purging_keeps_the_definitions_and_names_the_rest() {
        assert_eq!(snapshot("CRD").purged(), None);
        assert_eq!(Snapshot::of_lines(BTreeSet::new()).purged(), None);
        for (line, others) in [
            (r#"{"items":[CRD],"kind":"List"}"#, &[][..]),
            (
                r#"{"items":[{}],"kind":"CustomResourceDefinitionList"}"#,
                &[],
            ),
            (r#"{"kind":"CustomResourceDefinition","status":{}}"#, &[]),
            (
                r#"{"items":[CRD,{"kind":"Secret"}],"kind":"List"}"#,
                &["Secret"],
            ),
            (
                r#"[{"items":[{"kind":"Secret"},CRD],"kind":"List"},1]"#,
                &["Secret", "data"],
            ),
        ] {
            let (purged, found) = snapshot(line).purged().unwrap();
            assert_eq!(purged, snapshot("CRD"), "{line}");
            assert_eq!(Vec::from_iter(found), others, "{line}");
        }
    }
}
