//! A diff as text, Markdown, release notes and JSON.

use std::collections::HashMap;

use serde::Serialize;

use super::change::{Change, quoted};
use super::{Bump, Diff};
use crate::codegen::markdown;
use crate::diagnostic::printable;

/// How many locations of a repeated change are shown. The notes and the JSON have them all.
const LOCATIONS_SHOWN: usize = 3;

/// Each heading, with whether its changes break Rust and the wire.
const SECTIONS: [(&str, (bool, bool)); 4] = [
    ("Breaks Rust and the wire", (true, true)),
    ("Breaks Rust", (true, false)),
    ("Breaks the wire", (false, true)),
    ("Compatible", (false, false)),
];

/// What tells the text, the Markdown and the release notes apart.
struct Style {
    heading: fn(&str) -> String,
    location: fn(&Change) -> String,
    /// Lists the locations of a repeated change.
    locations: fn(&[String]) -> String,
    bullet: &'static str,
    is_listed: fn(&Change) -> bool,
}

const TEXT: Style = Style {
    heading: |heading| format!("{heading}:\n"),
    location: |change| printable(&change.location.to_string().replace('\n', "\\n")),
    locations: |locations| first_few(locations, "      "),
    bullet: "  ",
    is_listed: |_| true,
};

/// Its headings are of the third level, to fit under a release's.
const MARKDOWN: Style = Style {
    heading: |heading| format!("### {heading}\n\n"),
    location: |change| markdown::code(&change.location.to_string()),
    locations: |locations| first_few(locations, "  - "),
    bullet: "- ",
    ..TEXT
};

const NOTES: Style = Style {
    location: |change| match &change.item {
        Some(item) => format!("{} ({})", markdown::code(item), (MARKDOWN.location)(change)),
        None => (MARKDOWN.location)(change),
    },
    locations: folded,
    is_listed: Change::has_effect,
    ..MARKDOWN
};

/// In each method, `bump` is the text that the last line gives for the bump.
impl Diff {
    pub fn to_text(&self, bump: &str) -> String {
        self.write(&TEXT, bump)
    }

    pub fn to_markdown(&self, bump: &str) -> String {
        self.write(&MARKDOWN, bump)
    }

    /// Markdown for the crate's users, who know its types.
    pub fn to_notes(&self, bump: &str) -> String {
        self.write(&NOTES, bump)
    }

    pub fn to_json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Document<'a> {
            bump: Bump,
            changes: Vec<Record<'a>>,
        }

        #[derive(Serialize)]
        struct Record<'a> {
            resource: &'a str,
            path: String,
            change: &'a str,
            breaks_rust: bool,
            breaks_wire: bool,
        }

        let changes = self.changes.iter().map(|change| Record {
            resource: &change.location.resource,
            path: change.location.path.to_string(),
            change: &change.text,
            breaks_rust: change.breaks_rust(),
            breaks_wire: change.breaks_wire(),
        });
        Document {
            bump: self.bump(),
            changes: changes.collect(),
        }
    }

    fn write(&self, style: &Style, bump: &str) -> String {
        let (listed, unlisted): (Vec<_>, Vec<_>) = self
            .changes
            .iter()
            .partition(|change| (style.is_listed)(change));
        let mut out = String::new();
        for (heading, verdicts) in SECTIONS {
            let changes = listed.iter().copied();
            let groups = grouped(
                changes.filter(|change| (change.breaks_rust(), change.breaks_wire()) == verdicts),
            );
            if !groups.is_empty() {
                out += &(style.heading)(heading);
                out.extend(groups.iter().map(|group| entry(group, style)));
                out.push('\n');
            }
        }
        let summary = match (listed.len(), unlisted.len()) {
            (0, 0) => "No changes".to_owned(),
            (0, _) => "The schemas differ only in their wording".to_owned(),
            _ => summary(&listed),
        };
        format!("{out}{summary}. Bump: {bump}.\n")
    }
}

fn summary(changes: &[&Change]) -> String {
    let count = |test: fn(&Change) -> bool| changes.iter().filter(|change| test(change)).count();
    let (rust, wire) = (count(Change::breaks_rust), count(Change::breaks_wire));
    let changes = match changes.len() {
        1 => "1 change".to_owned(),
        many => format!("{many} changes"),
    };
    format!("{changes}: {rust} breaking Rust, {wire} breaking the wire")
}

/// Describes a change without its full location, so that repeats can be grouped.
fn headline(change: &Change) -> String {
    match (change.topic, change.location.path.properties().last()) {
        (Some(topic), _) => topic.to_owned(),
        (None, Some(field)) => format!("{}: {}", quoted(field), change.text),
        (None, None) => change.text.clone(),
    }
}

/// Groups changes by headline, in order of first appearance.
fn grouped<'a>(changes: impl Iterator<Item = &'a Change>) -> Vec<Vec<&'a Change>> {
    let mut groups: Vec<Vec<&Change>> = Vec::new();
    let mut positions = HashMap::new();
    for change in changes {
        // An added or removed resource is never grouped with another.
        let stands_alone = change.location.path.0.is_empty() && change.bump > Bump::Patch;
        let key = (
            headline(change),
            stands_alone.then_some(&change.location.resource),
        );
        let position = *positions.entry(key).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Vec::new());
        }
        groups[position].push(change);
    }
    groups
}

fn entry(group: &[&Change], style: &Style) -> String {
    let bullet = style.bullet;
    let in_full = |change: &Change| format!("{}: {}", (style.location)(change), change.text);
    if let [only] = group {
        return format!("{bullet}{}\n", in_full(only));
    }
    let texts_differ = group.iter().any(|change| change.text != group[0].text);
    let locations = Vec::from_iter(group.iter().map(|change| match texts_differ {
        true => in_full(change),
        false => (style.location)(change),
    }));
    let (headline, count) = (headline(group[0]), group.len());
    format!(
        "{bullet}{headline}, in {count} places\n{}",
        (style.locations)(&locations)
    )
}

/// "And 1 more" would take as much room as the location that it hides.
fn are_few(locations: &[String]) -> bool {
    locations.len() <= LOCATIONS_SHOWN + 1
}

fn lines(locations: &[String], bullet: &str) -> String {
    locations
        .iter()
        .map(|location| format!("{bullet}{location}\n"))
        .collect()
}

fn first_few(locations: &[String], bullet: &str) -> String {
    if are_few(locations) {
        return lines(locations, bullet);
    }
    let (shown, rest) = locations.split_at(LOCATIONS_SHOWN);
    format!("{}{bullet}and {} more\n", lines(shown, bullet), rest.len())
}

fn folded(locations: &[String]) -> String {
    let list = lines(locations, "  - ");
    if are_few(locations) {
        return list;
    }
    format!("  <details><summary>Show all</summary>\n\n{list}\n  </details>\n\n")
}
