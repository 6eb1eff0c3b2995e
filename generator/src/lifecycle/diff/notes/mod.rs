//! A diff as lines of release notes, for the crate's users, who know its Rust types.

mod places;
mod statements;

use super::Diff;
use super::grouping::grouped;
use statements::Statement;

pub(crate) use statements::Section;

impl Diff {
    /// Lines of Markdown. A change that repeats has one line, and so do the changes to one place.
    pub fn to_notes(&self) -> Vec<(Section, String)> {
        let mut changes = Vec::from_iter(self.changes.iter().filter(|change| change.has_effect()));
        if changes.is_empty() {
            let text = "The schemas differ only in their wording.";
            return vec![(Section::Other, text.to_owned())];
        }
        // Whole kinds matter most, so they go before fields.
        changes.sort_by_key(|change| !change.location.path.0.is_empty());
        let statements = changes.iter().copied().flat_map(statements::of);
        let parts = grouped(statements, Statement::key).into_iter().map(part);
        let by_subject = grouped(parts, |(section, subject, _)| (*section, subject.clone()));
        let mut lines = Vec::from_iter(by_subject.iter().map(|parts| {
            let (section, subject, _) = &parts[0];
            let texts = Vec::from_iter(parts.iter().map(|(.., text)| &**text));
            (*section, format!("{subject}: {}", texts.join("; ")))
        }));
        if changes.into_iter().any(statements::breaks_literals) {
            let text = "Where a struct has a new field, end its literals with `..Default::default()` and its patterns with `..`.";
            lines.push((Section::ToChange, text.to_owned()));
        }
        lines
    }
}

/// The section, the subject and the text of a repeated statement. The item with the shortest name stands for the others.
fn part(mut repeats: Vec<Statement<'_>>) -> (Section, String, String) {
    repeats.sort_by_key(|statement| statement.item.name.len());
    let Statement { section, text, .. } = &repeats[0];
    (*section, places::subject(&repeats), text.clone())
}
