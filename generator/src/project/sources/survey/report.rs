//! Tells the user what a survey has chosen, and what else it has seen.

use std::collections::BTreeSet;
use std::fmt;

use super::candidate::{Candidate, Form, shown};
use super::{DEFAULT_BRANCH, Survey};
use crate::diagnostic::{count, printable};
use crate::project::sources::render::is_within;

/// The lines of one sort that are shown.
const MAX_LISTED: usize = 6;

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![match &*self.reference {
            DEFAULT_BRANCH => "Release: none, so the source follows the default branch".to_owned(),
            reference => format!("Release: {reference}"),
        }];
        lines.extend(
            self.choice
                .chosen
                .iter()
                .map(|chosen| format!("CRDs:    {}", describe(chosen))),
        );
        let files = Vec::from_iter(self.license.files.keys().map(String::as_str)).join(", ");
        lines.push(match &self.license.expression {
            Some(expression) => format!("Licence: {expression}, with {files}"),
            None if files.is_empty() => {
                "Licence: none found; set `license` before you publish".to_owned()
            }
            None => format!(
                "Licence: not recognised; read {files}, and set `license` before you publish"
            ),
        });
        let seen = self.also_seen();
        lines.extend((!seen.is_empty()).then(|| "Also seen:".to_owned()));
        lines.extend(seen.iter().map(|line| format!("  {line}")));
        writeln!(f, "{}", printable(&lines.join("\n")))
    }
}

impl Survey {
    fn also_seen(&self) -> Vec<String> {
        let choice = &self.choice;
        let taken = BTreeSet::from_iter(
            choice
                .chosen
                .iter()
                .flat_map(|chosen| chosen.contents.kinds()),
        );
        let (mut listed, mut others) = (Vec::from_iter(&choice.chosen), Vec::new());
        let lacking = |other: &Candidate| other.contents.kinds().difference(&taken).count();
        let mut sorted = Vec::from_iter(&choice.others);
        sorted.sort_by_cached_key(|other| (lacking(other) == 0, other.form == Form::File));
        for other in sorted {
            let is_part = |whole: &&Candidate| {
                is_within(&other.place, &whole.place)
                    && other.contents.kinds().is_subset(&whole.contents.kinds())
            };
            if !listed.iter().any(is_part) {
                listed.push(other);
                others.push(match lacking(other) {
                    0 => describe(other),
                    count => format!("{}; the crate lacks {count}", describe(other)),
                });
            }
        }
        let problems = choice.problems.iter().map(|problem| {
            format!(
                "{}, which cannot be read: {}",
                shown(&problem.place),
                problem.error.message()
            )
        });
        let tags = self
            .other_releases
            .iter()
            .map(|tag| format!("the tag {tag}, which has another prefix"));
        let passed_over = (choice.passed_over > 0).then(|| {
            format!(
                "{} for tests, other projects or other releases",
                count(choice.passed_over, "file")
            )
        });
        let sorts = [
            others,
            problems.collect(),
            Vec::from_iter(passed_over),
            tags.collect(),
        ];
        sorts.into_iter().flat_map(shortened).collect()
    }
}

fn shortened(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MAX_LISTED + 1 {
        let rest = lines.split_off(MAX_LISTED).len();
        lines.push(format!("and {rest} more of that sort"));
    }
    lines
}

fn describe(candidate: &Candidate) -> String {
    let form = match candidate.form {
        Form::Chart => "a Helm chart",
        Form::File => "a file",
        Form::Folder => "a folder",
        Form::Kustomization => "a kustomization",
    };
    let kinds = candidate.contents.kinds();
    let groups = match &Vec::from_iter(BTreeSet::from_iter(kinds.iter().map(|(group, _)| *group)))[..]
    {
        few @ ([_] | [_, _] | [_, _, _]) => few.join(", "),
        many => count(many.len(), "group"),
    };
    format!(
        "{}, {form} with {} of {groups}",
        shown(&candidate.place),
        count(kinds.len(), "kind")
    )
}
