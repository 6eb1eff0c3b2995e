//! Tells a crate's users which upstream its schemas came from.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{ArrayOfTables, Table, value};

use crate::codegen::markdown::{code, listed};
use crate::project::config::Crate;
use crate::project::sources::{Pin, Remote, SourceEntry};

/// Opens the line of the README and the docs that names the refs.
const UPSTREAM: &str = "Generated from upstream ";

/// The ref of each source that has one, with the address of its repository if a browser can open that.
pub(super) fn releases<'a>(
    sources: impl IntoIterator<Item = &'a SourceEntry>,
) -> impl Iterator<Item = (&'a str, Option<String>)> {
    let is_link = |address: &String| {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~/:%".contains(&byte);
        (address.starts_with("https://") || address.starts_with("http://"))
            && address.bytes().all(is_plain)
    };
    sources.into_iter().filter_map(move |source| {
        let repository = [&source.git, &source.repository, &source.helm];
        let repository = repository.into_iter().find_map(Option::as_deref);
        let address = repository.map(Remote::without_secrets).filter(is_link);
        Some((source.reference.as_deref()?, address))
    })
}

/// One line of Markdown, or `None` if no source has a ref.
pub(super) fn upstream(package: &Crate) -> Option<String> {
    let releases = BTreeSet::from_iter(releases(package.source_entries()));
    let phrases = releases.iter().map(|(name, address)| match address {
        Some(address) => format!("{} of <{address}>", code(name)),
        None => code(name),
    });
    (!releases.is_empty()).then(|| format!("{UPSTREAM}{}.", listed(phrases)))
}

/// A crate's file, less the paragraph of [`upstream`]. A ref may move with no new version, so that
/// paragraph is no part of a version's content.
pub(crate) fn without_upstream<'a>(path: &str, file: &'a [u8]) -> Cow<'a, [u8]> {
    let start = match path {
        "README.md" => format!("\n{UPSTREAM}"),
        "src/lib.rs" => format!("\n//! {UPSTREAM}"),
        _ => return file.into(),
    };
    let shortened = || {
        let (before, rest) = str::from_utf8(file).ok()?.split_once(&start)?;
        // A blank line ends the paragraph.
        let after = rest.splitn(3, '\n').nth(2)?;
        Some(format!("{before}\n{after}").into_bytes().into())
    };
    shortened().unwrap_or(file.into())
}

/// One table for each download. A `path` source means nothing outside its repository.
pub(super) fn sources(package: &Crate, pins: &[Pin]) -> ArrayOfTables {
    let mut tables = ArrayOfTables::new();
    let pins = BTreeMap::from_iter(pins.iter().map(|pin| (&pin.remote, pin)));
    for source in &package.sources {
        for remote in source.remotes() {
            let mut table = Table::new();
            match remote {
                Remote::Url { url } => table["url"] = value(Remote::without_secrets(url)),
                Remote::Git { git, path, .. } => {
                    table["git"] = value(Remote::without_secrets(git));
                    table["path"] = value(path);
                }
                Remote::Chart { helm, chart, .. } => {
                    table["helm"] = value(Remote::without_secrets(helm));
                    table["chart"] = value(chart);
                }
                Remote::Folder { .. } => continue,
            }
            table.extend(source.entry.reference.as_ref().map(|name| ("ref", name)));
            if let Some(pin) = pins.get(remote) {
                table.extend(pin.commit.as_ref().map(|id| ("commit", id.as_str())));
                table["sha256"] = value(pin.sha256.as_str());
            }
            tables.push(table);
        }
    }
    tables
}
