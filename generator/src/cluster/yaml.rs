//! Writes YAML that means the same to YAML 1.1, which Kubernetes reads, and to YAML 1.2.
//!
//! Text is bare only where no reader could take it for anything else.

use crate::read::json::{Data, Entry, Json};

const INDENT: &str = "  ";

/// YAML looks no further than 1,024 characters for the colon after a key.
const LONGEST_IMPLICIT_KEY: usize = 1000;

pub(super) fn write(document: &Json) -> String {
    let mut out = String::new();
    map(&mut out, document.entries(), "");
    out
}

/// The same JSON, less the characters that JSON allows bare in a string and YAML does not.
pub(super) fn from_json(json: &str) -> String {
    let mut out = String::with_capacity(json.len());
    for c in json.chars() {
        if c <= '~' || is_printable(c) {
            out.push(c);
        } else {
            out.push_str(&escape(c));
        }
    }
    out
}

/// The first key continues the current line.
fn map(out: &mut String, entries: &[Entry], indent: &str) {
    let inner = format!("{indent}{INDENT}");
    for (position, (key, json)) in entries.iter().enumerate() {
        if position > 0 {
            out.push_str(indent);
        }
        let key = text(key);
        if key.len() > LONGEST_IMPLICIT_KEY {
            out.push_str(&format!("? {key}\n{indent}:"));
        } else {
            out.push_str(&format!("{key}:"));
        }
        if json.entries().is_empty() && json.items().is_empty() {
            out.push(' ');
        } else {
            out.push_str(&format!("\n{inner}"));
        }
        value(out, json, &inner);
    }
}

/// Continues the current line, and ends its own last. `indent` is that of its further lines.
fn value(out: &mut String, json: &Json, indent: &str) {
    match &json.data {
        Data::Map(entries) if !entries.is_empty() => map(out, entries, indent),
        Data::List(items) if !items.is_empty() => {
            for (position, item) in items.iter().enumerate() {
                out.push_str(if position > 0 { indent } else { "" });
                out.push_str("- ");
                value(out, item, &format!("{indent}{INDENT}"));
            }
        }
        Data::Text(lines) if fits_a_block(lines) => {
            out.push_str(if lines.ends_with('\n') { "|\n" } else { "|-\n" });
            for line in lines.lines() {
                out.extend([if line.is_empty() { "" } else { indent }, line, "\n"]);
            }
        }
        Data::Text(line) => out.extend([&text(line), "\n"]),
        _ => out.extend([&json.to_string(), "\n"]),
    }
}

fn fits_a_block(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with([' ', '\n'])
        && !text.ends_with("\n\n")
        && text
            .split('\n')
            .all(|line| !line.ends_with(' ') && line.chars().all(is_printable))
}

fn text(text: &str) -> String {
    if can_be_bare(text) {
        return text.to_owned();
    }
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' | '\n' | '\t' => c.escape_default().to_string(),
        _ if is_printable(c) => c.to_string(),
        _ => escape(c),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// Four digits hold every character that is not printable.
fn escape(c: char) -> String {
    format!("\\u{:04x}", u32::from(c))
}

/// No number, date or indicator begins with a letter.
fn can_be_bare(text: &str) -> bool {
    const KEYWORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(is_printable)
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #")
        && !KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Neither forbidden in YAML, nor a line break in YAML 1.1, nor blank without being a space.
fn is_printable(c: char) -> bool {
    c == ' '
        || !(c.is_control()
            || c.is_whitespace()
            || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}'))
}
