//! Doc comments: a description, then the default and the constraints.

use proc_macro2::TokenStream;
use quote::quote;

use crate::codegen::markdown::{code, paragraphs};
use crate::codegen::model::{Constraints, Docs};
use crate::read::json::Json;

/// The keywords whose value is shown after a label, in the order in which they are shown.
const LABELS: [(&str, &str); 18] = [
    ("default", "Default"),
    ("format", "Format"),
    ("enum", "One of"),
    ("minimum", "Minimum"),
    ("maximum", "Maximum"),
    ("multipleOf", "Multiple of"),
    ("minLength", "Minimum length"),
    ("maxLength", "Maximum length"),
    ("pattern", "Pattern"),
    ("minItems", "Minimum items"),
    ("maxItems", "Maximum items"),
    ("minProperties", "Minimum entries"),
    ("maxProperties", "Maximum entries"),
    ("required", "Required keys"),
    ("oneOf", "Matches exactly one of"),
    ("anyOf", "Matches at least one of"),
    ("allOf", "Matches all of"),
    ("not", "Does not match"),
];

pub(super) fn lines(docs: &Docs) -> Vec<String> {
    let mut lines = docs
        .description
        .as_deref()
        .map(paragraphs)
        .unwrap_or_default();
    let notes: Vec<String> = docs.constraints.iter().flat_map(notes).collect();
    // Another bullet, so that the notes join no list with which the description ends.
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

pub(super) fn push_comment(text: &mut String, margin: &str, lines: &[String]) {
    for line in lines {
        let marker = if line.is_empty() { "///" } else { "/// " };
        text.extend([margin, marker, line, "\n"]);
    }
}

pub(super) fn attributes(lines: &[String]) -> TokenStream {
    lines.iter().map(|text| line(text)).collect()
}

pub(super) fn line(text: &str) -> TokenStream {
    let text = if text.is_empty() {
        String::new()
    } else {
        format!(" {text}")
    };
    quote!(#[doc = #text])
}

fn notes(constraints: &Constraints) -> Vec<String> {
    let keywords = &constraints.keywords;
    let mut notes = Vec::new();
    for (keyword, label) in LABELS {
        let Some(value) = keywords.get(keyword) else {
            continue;
        };
        let shown = match (keyword, value.as_str()) {
            ("format" | "pattern", Some(text)) => code(text),
            _ => code(&value.to_string()),
        };
        let is_exclusive = match keyword {
            "minimum" => keywords.flag("exclusiveMinimum"),
            "maximum" => keywords.flag("exclusiveMaximum"),
            _ => None,
        };
        let suffix = if is_exclusive == Some(true) {
            " (exclusive)"
        } else {
            ""
        };
        notes.push(format!("{label}: {shown}{suffix}"));
    }
    notes.extend(uniqueness(keywords));
    notes.extend(
        keywords
            .list("x-kubernetes-validations")
            .iter()
            .filter_map(rule),
    );
    if constraints.depth > 0 {
        let prefix = "Each element: ".repeat(constraints.depth.min(3));
        notes
            .iter_mut()
            .for_each(|note| note.insert_str(0, &prefix));
    }
    notes
}

fn uniqueness(keywords: &Json) -> Option<String> {
    match keywords.text("x-kubernetes-list-type")? {
        "set" => Some("Items are unique".to_owned()),
        "map" => {
            let keys = keywords.list("x-kubernetes-list-map-keys").iter();
            let keys: Vec<String> = keys.filter_map(Json::as_str).map(code).collect();
            Some(format!("Items are unique by {}", keys.join(", ")))
        }
        _ => None,
    }
}

fn rule(validation: &Json) -> Option<String> {
    let rule = code(validation.text("rule")?);
    let words = validation
        .text("message")
        .unwrap_or_default()
        .split_whitespace();
    Some(
        match &paragraphs(&format!("({})", words.collect::<Vec<_>>().join(" ")))[..] {
            [message] if message != "()" => format!("Rule: {rule} {message}"),
            _ => format!("Rule: {rule}"),
        },
    )
}
