//! Warns of the CRD files that a source would miss at its new ref.

use std::collections::BTreeSet;

use crate::codegen::markdown::code;
use crate::diagnostic::Diagnostic;
use crate::project::config::Config;
use crate::project::lock::Lock;
use crate::project::sources::Source;

/// `entries` has the tables with their new refs, `selected` their crates, and `lock` the old refs.
pub(super) fn warnings(
    entries: &Config,
    selected: &Config,
    names: &[String],
    lock: &Lock,
) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for entry in &entries.crates {
        let crates = selected.crates.iter();
        let crates =
            crates.filter(|package| package.entry() == entry.name && package.is_selected_by(names));
        let releases = crates.filter_map(|package| lock.release(&package.name));
        let recorded = Vec::from_iter(releases.flat_map(|release| &release.sources));
        for source in &entry.sources {
            let same = recorded.iter().filter(|old| old.url == source.entry.url);
            let moved = same.filter(|old| old.reference != source.entry.reference);
            for earlier in BTreeSet::from_iter(moved.flat_map(|old| &old.reference)) {
                warnings
                    .extend(warning(source, earlier, entries).map(|problem| source.blame(problem)));
            }
        }
    }
    warnings
}

/// Its message is also Markdown, for a pull request.
fn warning(source: &Source, earlier: &str, config: &Config) -> Option<Diagnostic> {
    Some(match source.new_files(earlier, config.folder()) {
        Ok(paths) if paths.is_empty() => return None,
        Ok(paths) => {
            let paths = Vec::from_iter(paths.iter().map(|path| code(path))).join(", ");
            Diagnostic::warning(format!(
                "upstream has new CRD files, which `files` lacks: {paths}"
            ))
            .with_hint("add those that you want, and run `update` again")
        }
        Err(failure) => Diagnostic::warning("cannot look for new CRD files in `repository`")
            .with_hint(failure.into_diagnostic().message()),
    })
}
