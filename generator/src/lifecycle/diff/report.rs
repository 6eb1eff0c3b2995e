//! A diff as text, Markdown and JSON.

use std::collections::HashMap;

use serde::Serialize;

use super::finding::{Finding, quoted};
use super::{Bump, Diff};
use crate::codegen::markdown;
use crate::diagnostic::printable;

/// Of a change that repeats, so many places are named. The JSON has them all.
const PLACES_SHOWN: usize = 3;

/// Each heading, with whether its changes break Rust and the wire.
const SECTIONS: [(&str, (bool, bool)); 4] = [
    ("Breaks Rust and the wire", (true, true)),
    ("Breaks Rust", (true, false)),
    ("Breaks the wire", (false, true)),
    ("Compatible", (false, false)),
];

/// What tells the text from the Markdown.
struct Style {
    heading: fn(&str) -> String,
    place: fn(&str) -> String,
    bullet: &'static str,
    inner_bullet: &'static str,
}

impl Diff {
    pub fn to_text(&self) -> String {
        self.write(&Style {
            heading: |heading| format!("{heading}:\n"),
            place: |place| printable(&place.replace('\n', "\\n")),
            bullet: "  ",
            inner_bullet: "      ",
        })
    }

    /// Its headings are of the third level, to fit under a release's.
    pub fn to_markdown(&self) -> String {
        self.write(&Style {
            heading: |heading| format!("### {heading}\n\n"),
            place: markdown::code,
            bullet: "- ",
            inner_bullet: "  - ",
        })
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

    fn write(&self, style: &Style) -> String {
        let mut out = String::new();
        for (heading, verdicts) in SECTIONS {
            let changes = self.changes.iter();
            let groups =
                grouped(changes.filter(|one| (one.breaks_rust(), one.breaks_wire()) == verdicts));
            if !groups.is_empty() {
                out += &(style.heading)(heading);
                out.extend(groups.iter().map(|group| entry(group, style)));
                out.push('\n');
            }
        }
        out + &self.summary()
    }

    fn summary(&self) -> String {
        let count =
            |test: fn(&Finding) -> bool| self.changes.iter().filter(|one| test(one)).count();
        let (rust, wire) = (count(Finding::breaks_rust), count(Finding::breaks_wire));
        let changes = match self.changes.len() {
            0 => return "No changes. Bump: none.\n".to_owned(),
            1 => "1 change".to_owned(),
            many => format!("{many} changes"),
        };
        let bump = self.bump();
        format!("{changes}: {rust} breaking Rust, {wire} breaking the wire. Bump: {bump}.\n")
    }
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
    let Style {
        bullet,
        inner_bullet,
        ..
    } = style;
    let place = |change: &Finding| (style.place)(&change.place.to_string());
    if let [only] = group {
        return format!("{bullet}{}: {}\n", place(only), only.text);
    }
    let mut out = format!("{bullet}{}, in {} places\n", gist(group[0]), group.len());
    let texts_differ = group.iter().any(|change| change.text != group[0].text);
    // A line that stood for one place would save nothing.
    let shown = if group.len() == PLACES_SHOWN + 1 {
        group.len()
    } else {
        PLACES_SHOWN
    };
    for change in group.iter().take(shown) {
        out += &format!("{inner_bullet}{}", place(change));
        if texts_differ {
            out += &format!(": {}", change.text);
        }
        out.push('\n');
    }
    if group.len() > shown {
        out += &format!("{inner_bullet}and {} more\n", group.len() - shown);
    }
    out
}
