//! Finds a crate's sources in a folder that holds another state of them, such as a checkout.

use std::path::{Path, PathBuf};

use super::globs::Globs;
use super::source::Source;
use crate::diagnostic::{Diagnostic, Report};
use crate::project::paths;
use crate::read::input::{self, Input};

/// Each source's files. `folder` is a copy of the folder that their paths start from, or of one below it.
pub(crate) fn in_copy<'a>(
    sources: &'a [Source],
    folder: &Path,
    report: &mut Report,
) -> Vec<(&'a Source, Vec<Input>)> {
    let files = input::files_in(folder, report);
    let wanted = Vec::from_iter(sources.iter().map(|source| match &source.entry.path {
        // The copy may be of any release.
        Some(globs) => globs.map(|glob| glob.replace("{ref}", "*").replace("{version}", "*")),
        None => tails_of_addresses(source),
    }));
    let chosen_below = |start: &str| {
        let placed = |file: &PathBuf| {
            (
                format!("{start}/{}", paths::relative(folder, file)),
                file.clone(),
            )
        };
        let files = Vec::from_iter(files.iter().map(placed));
        Vec::from_iter(
            wanted
                .iter()
                .map(|globs| globs.choose(&files).unwrap_or_default()),
        )
    };
    let roots = Vec::from_iter(wanted.iter().map(Globs::root));
    let starts = roots
        .iter()
        .flat_map(|root| root.match_indices('/').map(|(end, _)| &root[..end]));
    // The copy may lack a new channel, so the start that finds the most sources wins.
    let found =
        |chosen: &Vec<Vec<PathBuf>>| chosen.iter().filter(|files| !files.is_empty()).count();
    let best = starts.chain([""]).map(chosen_below).max_by_key(found);
    let Some(best) = best.filter(|chosen| found(chosen) > 0) else {
        let paths = Vec::from_iter(wanted.iter().map(Globs::key)).join(", ");
        let error = Diagnostic::error(format!(
            "{} has none of the crate's sources",
            folder.display()
        ));
        report.push(error.with_hint(format!("a crate with channels is looked for at {paths}")));
        return Vec::new();
    };
    let mut read = |files: Vec<PathBuf>| {
        let inputs = input::read(&files, report).into_iter();
        Vec::from_iter(inputs.map(|input| Input {
            is_named: false,
            ..input
        }))
    };
    let present = sources
        .iter()
        .zip(best)
        .filter(|(_, files)| !files.is_empty());
    present
        .map(|(source, files)| (source, read(files)))
        .collect()
}

/// What follows the host in each address of a `url`.
fn tails_of_addresses(source: &Source) -> Globs {
    let tail = |address: String| address.splitn(4, '/').nth(3).map(str::to_owned);
    Globs::Several(
        source
            .remotes()
            .iter()
            .filter_map(|remote| tail(remote.to_string()))
            .collect(),
    )
}
