//! A crate's release notes, newest first.

use std::collections::BTreeMap;

use semver::Version;

use super::Assessment;
use super::assess::released_catalogs;
use crate::diagnostic::Error;
use crate::lifecycle::diff::{Diff, Section};
use crate::project::config::{Config, Crate};
use crate::project::lock::Lock;
use crate::project::package::changelog;
use crate::workers;

/// The changes as Markdown, with no heading of its own.
pub(crate) fn body(package: &Crate, assessment: &Assessment) -> String {
    let remarks = assessment.remarks.iter();
    let remarks = remarks.map(|(bump, text)| (Section::of(*bump), text.clone()));
    let mut sections: BTreeMap<Section, String> = BTreeMap::new();
    for (section, line) in remarks.chain(assessment.diff.iter().flat_map(Diff::to_notes)) {
        *sections.entry(section).or_default() += &format!("- {line}\n");
    }
    let origin = changelog::origin(package.source_entries()).map(|sentence| sentence + " ");
    let mut text = format!("{}Bump: {}.\n", origin.unwrap_or_default(), assessment.bump);
    for (section, lines) in sections {
        text += &format!("\n### {}\n\n{lines}", section.heading());
    }
    text
}

/// The notes as the recorded version had them. Until the first update they are not stored.
pub(crate) fn recorded(config: &Config, package: &Crate, lock: &Lock) -> Result<String, Error> {
    let name = &package.name;
    let Some(release) = lock.release(name).filter(|_| package.notes.is_none()) else {
        return Ok(package.notes.clone().unwrap_or_default());
    };
    let catalogs = workers::run(|| released_catalogs(config, release, lock.pins(name)))??;
    let catalogs = catalogs.iter().flat_map(BTreeMap::values);
    let kinds = catalogs
        .flat_map(|catalog| &catalog.kinds)
        .flat_map(|kind| {
            let versions = kind.versions.iter();
            versions.map(|version| (kind.api_version(version), &*kind.name))
        });
    Ok(changelog::start(
        name,
        &release.version,
        &release.sources,
        kinds,
    ))
}

/// The `old` notes, with the changes under `version`. What the crate's maintainers wrote stays.
pub(crate) fn with_section(old: &str, version: &Version, body: &str) -> String {
    let heading = format!("## {version}");
    let lines: Vec<&str> = old.lines().collect();
    let (before, after) = match lines.iter().position(|line| line.trim_end() == heading) {
        // An update was killed after it had written the notes.
        Some(own) if lines[own..].join("\n").contains(body.trim_end()) => return old.to_owned(),
        Some(own) => (&lines[..own], &lines[own + 1..]),
        None => {
            let first = lines.iter().position(|line| line.starts_with("## "));
            lines.split_at(first.unwrap_or(lines.len()))
        }
    };
    let parts = [&before.join("\n"), &heading, body, &after.join("\n")];
    let parts = parts.map(|part| part.trim_matches('\n'));
    let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.join("\n\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_section_goes_first_and_once_and_keeps_what_people_wrote() {
        for (old, expected) in [
            ("# Title\n", "# Title\n\n## 0.1.0\n\nNew.\n"),
            (
                "Ours.\n## 0.0.9\nOld.",
                "Ours.\n\n## 0.1.0\n\nNew.\n\n## 0.0.9\nOld.\n",
            ),
            ("## 0.1.0\nOurs.", "## 0.1.0\n\nNew.\n\nOurs.\n"),
            ("## 0.1.0\n\nNew.\n", "## 0.1.0\n\nNew.\n"),
        ] {
            assert_eq!(
                with_section(old, &Version::new(0, 1, 0), "New.\n"),
                expected
            );
        }
    }
}
