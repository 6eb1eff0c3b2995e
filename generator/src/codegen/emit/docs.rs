//! Doc comments: a description, then the default and the constraints.

use serde::Serialize;

use crate::codegen::markdown::{code, paragraphs};
use crate::codegen::model::{Constraints, Docs};
use crate::read::schema::keywords::{Bound, ListType, Rule};
use crate::read::schema::{Keywords, Schema};

pub(super) const REST: &str = "Every other field, by its wire name.";

pub(super) fn lines(docs: &Docs) -> Vec<String> {
    let mut lines = docs
        .description
        .as_deref()
        .map(paragraphs)
        .unwrap_or_default();
    let remarks = [
        (docs.is_required, "Required, though it is optional in Rust"),
        (
            docs.is_partial,
            "Some places of this type lack the field, and the server prunes it there",
        ),
    ];
    let remarks = remarks.into_iter().filter(|(applies, _)| *applies);
    let notes = docs.constraints.iter().flat_map(notes);
    let notes = Vec::from_iter(remarks.map(|(_, text)| text.to_owned()).chain(notes));
    // With `+`, Markdown does not merge the notes into a `-` or `*` list that ends the description.
    append(&mut lines, notes.iter().map(|note| format!("+ {note}")));
    lines
}

/// Adds a paragraph.
pub(super) fn append(lines: &mut Vec<String>, paragraph: impl IntoIterator<Item = String>) {
    let mut paragraph = paragraph.into_iter().peekable();
    if !lines.is_empty() && paragraph.peek().is_some() {
        lines.push(String::new());
    }
    lines.extend(paragraph);
}

fn notes(constraints: &Constraints) -> Vec<String> {
    let keywords = &*constraints.keywords;
    let labelled = labelled(keywords).into_iter();
    let mut notes: Vec<String> = labelled
        .filter_map(|(label, shown)| Some(format!("{label}: {}", shown?)))
        .collect();
    notes.extend(uniqueness(keywords));
    notes.extend(keywords.rules.iter().map(rule));
    if constraints.depth > 0 {
        let prefix = "Each element: ".repeat(constraints.depth.min(3));
        notes
            .iter_mut()
            .for_each(|note| note.insert_str(0, &prefix));
    }
    notes
}

/// The values that are shown after a label, in the order in which they are shown.
fn labelled(keywords: &Keywords) -> Vec<(&'static str, Option<String>)> {
    let bound = |bound: &Bound| {
        let suffix = if bound.is_exclusive {
            " (exclusive)"
        } else {
            ""
        };
        Some(json(&bound.value)? + suffix)
    };
    let count = |count: Option<usize>| json(&count?);
    let branches = |all: &[Schema]| list(&Vec::from_iter(all.iter().map(|branch| &branch.json)));
    let junctors = &keywords.junctors;
    vec![
        ("Default", keywords.default.as_ref().and_then(json)),
        ("Format", keywords.format.as_deref().map(code)),
        ("One of", list(&keywords.members)),
        ("Minimum", keywords.minimum.as_ref().and_then(bound)),
        ("Maximum", keywords.maximum.as_ref().and_then(bound)),
        ("Multiple of", keywords.multiple_of.as_ref().and_then(json)),
        ("Minimum length", count(keywords.length.min)),
        ("Maximum length", count(keywords.length.max)),
        ("Pattern", keywords.pattern.as_deref().map(code)),
        ("Minimum items", count(keywords.items.min)),
        ("Maximum items", count(keywords.items.max)),
        ("Minimum entries", count(keywords.properties.min)),
        ("Maximum entries", count(keywords.properties.max)),
        ("Required keys", list(&keywords.required)),
        ("Matches exactly one of", branches(&junctors.one_of)),
        ("Matches at least one of", branches(&junctors.any_of)),
        ("Matches all of", branches(&junctors.all_of)),
        (
            "Does not match",
            junctors.not.as_ref().and_then(|not| json(&not.json)),
        ),
    ]
}

fn json(value: &impl Serialize) -> Option<String> {
    serde_json::to_string(value).ok().map(|text| code(&text))
}

fn list(values: &[impl Serialize]) -> Option<String> {
    if values.is_empty() {
        return None;
    }
    json(&values)
}

fn uniqueness(keywords: &Keywords) -> Option<String> {
    match keywords.list_type? {
        ListType::Atomic => None,
        ListType::Set => Some("Items are unique".to_owned()),
        ListType::Map => {
            let keys = Vec::from_iter(keywords.list_map_keys.iter().map(|key| code(key)));
            Some(format!("Items are unique by {}", keys.join(", ")))
        }
    }
}

fn rule(rule: &Rule) -> String {
    let source = code(&rule.source);
    let words = rule
        .message
        .as_deref()
        .unwrap_or_default()
        .split_whitespace();
    match &paragraphs(&format!("({})", words.collect::<Vec<_>>().join(" ")))[..] {
        [message] if message != "()" => format!("Rule: {source} {message}"),
        _ => format!("Rule: {source}"),
    }
}
