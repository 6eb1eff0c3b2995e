//! Shares one table's overrides among several catalogs, where a glob need match in only one.

use std::collections::BTreeSet;

use wildmatch::WildMatch;

use crate::codegen;
use crate::diagnostic::Diagnostic;
use crate::options::{Options, Overrides};
use crate::read::catalog::Catalog;

/// The options, less the overrides that match nothing here. The others' globs join `matched`.
pub(super) fn narrowed(
    options: &Options,
    catalog: &Catalog,
    matched: &mut BTreeSet<String>,
) -> Options {
    let mut options = options.clone();
    let all = unmatched(&options, &BTreeSet::new());
    if all.is_empty() {
        return options;
    }
    let names = codegen::lower::type_names(catalog, &options);
    let mut matches = |glob: &String| {
        let pattern = WildMatch::new(glob);
        let is_matched = names.iter().any(|name| pattern.matches(name.as_str()));
        matched.extend(is_matched.then(|| glob.clone()));
        is_matched
    };
    options.renames.retain(|glob, _| matches(glob));
    options.replacements.retain(|glob, _| matches(glob));
    options.derives.retain(|glob, _| matches(glob));
    options
}

/// An error for each override whose glob is not among `matched`.
pub(super) fn unmatched(options: &Options, matched: &BTreeSet<String>) -> Vec<Diagnostic> {
    fn of<T>(key: &str, all: &Overrides<T>, matched: &BTreeSet<String>) -> Vec<Diagnostic> {
        let unmatched = all.iter().filter(|(glob, _)| !matched.contains(*glob));
        let error =
            |glob| Diagnostic::error(format!("`{key}` names `{glob}`, which matches no type"));
        unmatched
            .map(|(glob, entry)| entry.blame(error(glob)))
            .collect()
    }
    [
        of("rename", &options.renames, matched),
        of("replace", &options.replacements, matched),
        of("derives", &options.derives, matched),
    ]
    .concat()
}
