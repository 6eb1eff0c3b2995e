//! A crate's release notes, newest first.

use std::collections::BTreeSet;

use super::Assessment;
use crate::codegen::markdown::code;
use crate::project::config::Crate;

/// The changes as Markdown, with no heading of its own.
pub(crate) fn body(package: &Crate, assessment: &Assessment) -> String {
    let sources = package.sources.iter();
    let refs = sources.filter_map(|source| source.entry.reference.as_deref());
    let refs: Vec<String> = BTreeSet::from_iter(refs).into_iter().map(code).collect();
    let mut parts = Vec::new();
    if !refs.is_empty() {
        parts.push(format!("From upstream {}.", refs.join(", ")));
    }
    parts.extend(assessment.remarks.iter().cloned());
    parts.extend(
        assessment
            .diff
            .as_ref()
            .map(|diff| diff.to_notes(&assessment.bump_in_words())),
    );
    let parts: Vec<&str> = parts.iter().map(|part| part.trim()).collect();
    parts.join("\n\n") + "\n"
}

/// The crate's notes, with the changes under its version. What its maintainers wrote stays.
pub(crate) fn with_section(package: &Crate, body: &str) -> String {
    let title = format!("# Changes to {}\n", package.name);
    let old = package.notes.as_ref().unwrap_or(&title);
    let heading = format!("## {}", package.version);
    let lines: Vec<&str> = old.lines().collect();
    let (before, after) = match lines.iter().position(|line| line.trim_end() == heading) {
        // An update was killed after it had written the notes.
        Some(own) if lines[own..].join("\n").contains(body.trim_end()) => return old.clone(),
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
    use crate::options::Options;
    use crate::project::config::Config;

    #[test]
    fn a_section_goes_first_and_once_and_keeps_what_people_wrote() {
        let config = Config::for_crate("a", &["crds"], "out", Options::default());
        let mut package = config.unwrap().crates.remove(0);
        for (old, expected) in [
            (None, "# Changes to a\n\n## 0.1.0\n\nNew.\n"),
            (
                Some("Ours.\n## 0.0.9\nOld."),
                "Ours.\n\n## 0.1.0\n\nNew.\n\n## 0.0.9\nOld.\n",
            ),
            (Some("## 0.1.0\nOurs."), "## 0.1.0\n\nNew.\n\nOurs.\n"),
            (Some("## 0.1.0\n\nNew.\n"), "## 0.1.0\n\nNew.\n"),
        ] {
            package.notes = old.map(str::to_owned);
            assert_eq!(with_section(&package, "New.\n"), expected);
        }
    }
}
