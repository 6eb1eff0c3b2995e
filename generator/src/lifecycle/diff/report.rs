//! A diff as text, Markdown and JSON.

use serde::Serialize;

use super::change::{Change, quoted};
use super::grouping::grouped;
use super::{Bump, Diff};
use crate::codegen::markdown;
use crate::diagnostic::printable;

/// How many locations of a repeated change are shown. The JSON has them all.
const LOCATIONS_SHOWN: usize = 3;

/// Each heading, with whether its changes break Rust and the wire.
const SECTIONS: [(&str, (bool, bool)); 4] = [
    ("Breaks Rust and the wire", (true, true)),
    ("Breaks Rust", (true, false)),
    ("Breaks the wire", (false, true)),
    ("Compatible", (false, false)),
];

/// What tells the text and the Markdown apart.
struct Style {
    heading: fn(&str) -> String,
    location: fn(&Change) -> String,
    bullet: &'static str,
    /// For the locations of a repeated change.
    inner_bullet: &'static str,
}

const TEXT: Style = Style {
    heading: |heading| format!("{heading}:\n"),
    location: |change| printable(&change.location.to_string().replace('\n', "\\n")),
    bullet: "  ",
    inner_bullet: "      ",
};

/// Its headings are of the third level, to fit under a release's.
const MARKDOWN: Style = Style {
    heading: |heading| format!("### {heading}\n\n"),
    location: |change| markdown::code(&change.location.to_string()),
    bullet: "- ",
    inner_bullet: "  - ",
};

impl Diff {
    /// `bump` goes in the last line. It is higher than the diff's own if more than the schemas has changed.
    pub fn to_text(&self, bump: Bump) -> String {
        self.write(&TEXT, bump)
    }

    pub fn to_markdown(&self) -> String {
        self.write(&MARKDOWN, self.bump())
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
            change: String,
            breaks_rust: bool,
            breaks_wire: bool,
        }

        let changes = self.changes.iter().map(|change| Record {
            resource: &change.location.resource,
            path: change.location.path.to_string(),
            change: change.description(),
            breaks_rust: change.breaks_rust(),
            breaks_wire: change.breaks_wire(),
        });
        Document {
            bump: self.bump(),
            changes: changes.collect(),
        }
    }

    fn write(&self, style: &Style, bump: Bump) -> String {
        let mut out = String::new();
        for (heading, verdicts) in SECTIONS {
            let changes = self.changes.iter();
            let groups = repeats(
                changes.filter(|change| (change.breaks_rust(), change.breaks_wire()) == verdicts),
            );
            if !groups.is_empty() {
                out += &(style.heading)(heading);
                out.extend(groups.iter().map(|group| entry(group, style)));
                out.push('\n');
            }
        }
        format!("{out}{}. Bump: {bump}.\n", summary(&self.changes))
    }
}

fn summary(changes: &[Change]) -> String {
    let count = |test: fn(&Change) -> bool| changes.iter().filter(|change| test(change)).count();
    let (rust, wire) = (count(Change::breaks_rust), count(Change::breaks_wire));
    let changes = match changes.len() {
        0 => return "No changes".to_owned(),
        1 => "1 change".to_owned(),
        many => format!("{many} changes"),
    };
    format!("{changes}: {rust} breaking Rust, {wire} breaking the wire")
}

/// Describes a change without its full location, so that repeats can be grouped.
fn headline(change: &Change) -> String {
    match (change.topic, change.location.path.properties().last()) {
        (Some(topic), _) => topic.to_owned(),
        (None, Some(field)) => format!("{}: {}", quoted(field), change.description()),
        (None, None) => change.description(),
    }
}

fn repeats<'a>(changes: impl Iterator<Item = &'a Change>) -> Vec<Vec<&'a Change>> {
    grouped(changes, |&change| {
        // An added or removed resource is never grouped with another.
        let stands_alone = change.location.path.0.is_empty() && change.bump > Bump::Patch;
        let resource = stands_alone.then_some(&change.location.resource);
        (headline(change), resource)
    })
}

fn entry(group: &[&Change], style: &Style) -> String {
    let bullet = style.bullet;
    let in_full =
        |change: &Change| format!("{}: {}", (style.location)(change), change.description());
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
        first_few(&locations, style.inner_bullet)
    )
}

fn lines(locations: &[String], bullet: &str) -> String {
    locations
        .iter()
        .map(|location| format!("{bullet}{location}\n"))
        .collect()
}

fn first_few(locations: &[String], bullet: &str) -> String {
    // "And 1 more" would take as much room as the location that it hides.
    if locations.len() <= LOCATIONS_SHOWN + 1 {
        return lines(locations, bullet);
    }
    let (shown, rest) = locations.split_at(LOCATIONS_SHOWN);
    format!("{}{bullet}and {} more\n", lines(shown, bullet), rest.len())
}
