//! A diff as lines of release notes, for the crate's users, who know its Rust types.

mod places;
mod statements;

use super::Diff;
use super::grouping::grouped;
use places::Place;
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
        let parts = grouped(statements, Statement::key)
            .into_iter()
            .flat_map(parts);
        let by_place = grouped(parts, |(section, place, _)| (*section, place.clone()));
        let mut lines = Vec::from_iter(by_place.iter().map(|parts| {
            let (section, place, _) = &parts[0];
            let texts = Vec::from_iter(parts.iter().map(|(.., text)| &**text));
            (*section, place.line(&texts.join("; ")))
        }));
        if changes.into_iter().any(statements::breaks_literals) {
            let text = "Where a struct has a new field, end its literals with `..Default::default()` and its patterns with `..`.";
            lines.push((Section::ToChange, text.to_owned()));
        }
        lines
    }
}

/// What a repeated statement says, and where. The item with the shortest name and path stands for the others.
fn parts(mut repeats: Vec<Statement<'_>>) -> Vec<(Section, Place, String)> {
    repeats.sort_by_key(|repeat| (repeat.item.name.len(), repeat.change.location.path.0.len()));
    let first = &repeats[0];
    let text = match repeats.iter().all(|repeat| repeat.text == first.text) {
        true => &first.text,
        false => &first.outline,
    };
    let places = places::of(&repeats).into_iter();
    Vec::from_iter(places.map(|place| (first.section, place, text.clone())))
}
