//! A diff as text, Markdown, release notes and JSON.

use std::collections::HashMap;

use serde::Serialize;

use super::finding::{Finding, quoted};
use super::{Bump, Diff};
use crate::codegen::markdown;
use crate::diagnostic::printable;

/// Of a change that repeats, so many places are named. The notes and the JSON have them all.
const PLACES_SHOWN: usize = 3;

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
    place: fn(&Finding) -> String,
    /// The lines of a repeated change, from its places.
    places: fn(&[String]) -> String,
    bullet: &'static str,
    is_listed: fn(&Finding) -> bool,
}

const TEXT: Style = Style {
    heading: |heading| format!("{heading}:\n"),
    place: |change| printable(&change.place.to_string().replace('\n', "\\n")),
    places: |places| first_few(places, "      "),
    bullet: "  ",
    is_listed: |_| true,
};

/// Its headings are of the third level, to fit under a release's.
const MARKDOWN: Style = Style {
    heading: |heading| format!("### {heading}\n\n"),
    place: |change| markdown::code(&change.place.to_string()),
    places: |places| first_few(places, "  - "),
    bullet: "- ",
    ..TEXT
};

const NOTES: Style = Style {
    place: |change| match &change.item {
        Some(item) => format!("{} ({})", markdown::code(item), (MARKDOWN.place)(change)),
        None => (MARKDOWN.place)(change),
    },
    places: folded,
    is_listed: Finding::has_effect,
    ..MARKDOWN
};

/// `bump` is what the last line calls the bump.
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
            changes: Vec<Change<'a>>,
        }

        #[derive(Serialize)]
        struct Change<'a> {
            resource: &'a str,
            path: String,
            change: &'a str,
            breaks_rust: bool,
            breaks_wire: bool,
        }

        let changes = self.changes.iter().map(|change| Change {
            resource: &change.place.resource,
            path: change.place.path.to_string(),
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
        let (listed, idle): (Vec<_>, Vec<_>) =
            self.changes.iter().partition(|one| (style.is_listed)(one));
        let mut out = String::new();
        for (heading, verdicts) in SECTIONS {
            let changes = listed.iter().copied();
            let groups =
                grouped(changes.filter(|one| (one.breaks_rust(), one.breaks_wire()) == verdicts));
            if !groups.is_empty() {
                out += &(style.heading)(heading);
                out.extend(groups.iter().map(|group| entry(group, style)));
                out.push('\n');
            }
        }
        let summary = match (listed.len(), idle.len()) {
            (0, 0) => "No changes".to_owned(),
            (0, _) => "The schemas differ only in their wording".to_owned(),
            _ => summary(&listed),
        };
        format!("{out}{summary}. Bump: {bump}.\n")
    }
}

fn summary(changes: &[&Finding]) -> String {
    let count = |test: fn(&Finding) -> bool| changes.iter().filter(|one| test(one)).count();
    let (rust, wire) = (count(Finding::breaks_rust), count(Finding::breaks_wire));
    let changes = match changes.len() {
        1 => "1 change".to_owned(),
        many => format!("{many} changes"),
    };
    format!("{changes}: {rust} breaking Rust, {wire} breaking the wire")
}

/// Words for a change, wherever it is.
fn gist(change: &Finding) -> String {
    match (change.topic, change.place.path.properties().last()) {
        (Some(topic), _) => topic.to_owned(),
        (None, Some(field)) => format!("{}: {}", quoted(field), change.text),
        (None, None) => change.text.clone(),
    }
}

/// In the order of their first changes.
fn grouped<'a>(changes: impl Iterator<Item = &'a Finding>) -> Vec<Vec<&'a Finding>> {
    let mut groups: Vec<Vec<&Finding>> = Vec::new();
    let mut positions = HashMap::new();
    for change in changes {
        // Each resource that comes or goes is news of its own.
        let is_news = change.place.path.0.is_empty() && change.bump > Bump::Patch;
        let key = (gist(change), is_news.then_some(&change.place.resource));
        let position = *positions.entry(key).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Vec::new());
        }
        groups[position].push(change);
    }
    groups
}

fn entry(group: &[&Finding], style: &Style) -> String {
    let bullet = style.bullet;
    let in_full = |change: &Finding| format!("{}: {}", (style.place)(change), change.text);
    if let [only] = group {
        return format!("{bullet}{}\n", in_full(only));
    }
    let texts_differ = group.iter().any(|change| change.text != group[0].text);
    let places = Vec::from_iter(group.iter().map(|change| match texts_differ {
        true => in_full(change),
        false => (style.place)(change),
    }));
    let (gist, count) = (gist(group[0]), group.len());
    format!(
        "{bullet}{gist}, in {count} places\n{}",
        (style.places)(&places)
    )
}

/// A line that stood for one place would save nothing.
fn are_few(places: &[String]) -> bool {
    places.len() <= PLACES_SHOWN + 1
}

fn lines(places: &[String], bullet: &str) -> String {
    places
        .iter()
        .map(|one| format!("{bullet}{one}\n"))
        .collect()
}

fn first_few(places: &[String], bullet: &str) -> String {
    if are_few(places) {
        return lines(places, bullet);
    }
    let (shown, rest) = places.split_at(PLACES_SHOWN);
    format!("{}{bullet}and {} more\n", lines(shown, bullet), rest.len())
}

fn folded(places: &[String]) -> String {
    let list = lines(places, "  - ");
    if are_few(places) {
        return list;
    }
    format!("  <details><summary>Show all</summary>\n\n{list}\n  </details>\n\n")
}
