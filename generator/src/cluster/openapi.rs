//! Fetches the OpenAPI v3 documents of groups, one for each version.

use super::connection::{Cluster, RequestError};
use super::{Files, is_plain_name};
use crate::diagnostic::{Diagnostic, Error, Report, misspelling_of};

/// What a user calls the group that has no name.
const CORE: &str = "core";

/// A document that the cluster offers.
struct IndexEntry<'a> {
    /// Its path below `/openapi/v3`, less the version.
    parent: &'a str,
    group: &'a str,
    version: &'a str,
}

impl<'a> IndexEntry<'a> {
    fn read(path: &'a str) -> Option<Self> {
        let (parent, version) = path.rsplit_once('/')?;
        let group = match parent {
            "api" => CORE,
            _ => parent.strip_prefix("apis/")?,
        };
        (is_plain_name(group) && is_plain_name(version)).then_some(Self {
            parent,
            group,
            version,
        })
    }

    fn matches(&self, name: &str) -> bool {
        match name.split_once('/') {
            Some(parts) => parts == (self.group, self.version),
            // `v1` is the core group's `apiVersion`.
            None => name == self.group || (self.group, self.version) == (CORE, name),
        }
    }
}

const DOWN_HINT: &str = "`kubectl get apiservices` shows which APIs are unavailable; \
                         try again later, or name the groups that you need";

pub(super) fn fetch(cluster: &Cluster, names: &[String]) -> Result<Files, Error> {
    let index = cluster.get("/openapi", "v3")?;
    let paths = index
        .get("paths")
        .into_iter()
        .flat_map(|paths| paths.entries());
    let entries: Vec<IndexEntry<'_>> = paths
        .filter_map(|(path, _)| IndexEntry::read(path))
        .collect();
    if entries.is_empty() {
        return Err(cluster.unexpected("an index of OpenAPI documents").into());
    }
    let mut report = Report::default();
    for name in names {
        if !entries.iter().any(|entry| entry.matches(name)) {
            report.push(unknown(cluster, name, &entries));
        }
    }
    report.finish()?;

    let (mut files, mut report) = (Files::new(), Report::default());
    let is_wanted =
        |entry: &IndexEntry<'_>| names.is_empty() || names.iter().any(|name| entry.matches(name));
    for IndexEntry {
        parent,
        group,
        version,
    } in entries.iter().filter(|entry| is_wanted(entry))
    {
        let name = format!("{group}/{version}");
        let document = match cluster.get(&format!("/openapi/v3/{parent}"), version) {
            Ok(document) => document,
            // An aggregated API stays in the index while its own server is down.
            Err(failure) if matches!(failure.code, Some(404 | 500..)) => {
                report.push(failure.diagnostic.with_path(name).with_hint(DOWN_HINT));
                continue;
            }
            Err(failure) => return Err(failure.diagnostic.with_path(name).into()),
        };
        let text = serde_json::to_string_pretty(&document)
            .ok()
            .filter(|_| document.get("openapi").is_some());
        let text = text.ok_or_else(|| cluster.unexpected("an OpenAPI document"))?;
        files.insert(format!("{group}_{version}.json"), text + "\n");
    }
    report.finish()?;

    let mut report = Report::default();
    let indexed = |path: &&String| {
        index
            .get("paths")
            .is_some_and(|all| all.entry(path).is_some())
    };
    for path in served_paths(cluster)?.iter().filter(|path| !indexed(path)) {
        if let Some(IndexEntry { group, version, .. }) = IndexEntry::read(path).filter(is_wanted) {
            let error = cluster.error(format_args!(
                "serves {group}/{version}, but has no OpenAPI document for it"
            ));
            report.push(error.with_hint(DOWN_HINT));
        }
    }
    report.finish()?;
    Ok(files)
}

/// The paths in discovery, such as `apis/apps/v1`.
///
/// The index lacks an aggregated API whose server has never answered, but discovery has it.
fn served_paths(cluster: &Cluster) -> Result<Vec<String>, RequestError> {
    let discovery = match cluster.get("", "apis") {
        Err(failure) if failure.code == Some(404) => return Ok(Vec::new()),
        answer => answer?,
    };
    let versions = (discovery.list("groups").iter()).flat_map(|group| group.list("versions"));
    let names = versions.filter_map(|version| version.text("groupVersion"));
    Ok(names.map(|name| format!("apis/{name}")).collect())
}

fn unknown(cluster: &Cluster, name: &str, entries: &[IndexEntry<'_>]) -> Diagnostic {
    let spellings = |entry: &IndexEntry<'_>| {
        [
            entry.group.to_owned(),
            format!("{}/{}", entry.group, entry.version),
        ]
    };
    let candidates: Vec<String> = entries.iter().flat_map(spellings).collect();
    let error = cluster.error(format_args!("has no OpenAPI document for `{name}`"));
    error.with_hint(
        match misspelling_of(name, candidates.iter().map(String::as_str)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "name a group or GROUP/VERSION; `kubectl api-versions` lists them".to_owned(),
        },
    )
}
