//! The line of docs that a field's accessors and setters share.

use crate::codegen::markdown::{code, paragraphs};
use crate::codegen::model::{Field, Model, TypeId};

/// The first sentence of a field's description, and its default.
pub(super) fn of_field(model: &Model, owner: TypeId, position: usize) -> String {
    // A twin's fields have no docs, so they take those of the full type.
    let [Some(own), Some(full)] = [owner, model.full_type(owner)]
        .map(|id| Some(&model[id].body.as_struct()?.fields[position]))
    else {
        return String::new();
    };
    let description = full.docs.description.as_deref().unwrap_or_default();
    let mut summary = first_sentence(description)
        .unwrap_or_else(|| format!("Its wire name is {}.", code(&full.wire)));
    let mut lines = description.lines().map(str::trim_start);
    if lines.any(|line| line.starts_with("Deprecated")) && !summary.contains("Deprecated") {
        summary += " It is deprecated.";
    }
    // A twin does not start from a default object or list.
    if let Some(default) = default_of(full).filter(|_| own.default == full.default) {
        summary += &format!(" The default is {}.", code(&default));
    }
    summary
}

fn default_of(field: &Field) -> Option<String> {
    let mut constraints = field.docs.constraints.iter();
    let own = constraints.find(|constraints| constraints.depth == 0)?;
    serde_json::to_string(own.keywords.default.as_ref()?).ok()
}

/// One line of Markdown that ends in a full stop. None if the description starts with no prose.
fn first_sentence(description: &str) -> Option<String> {
    let lines = description.lines().map(str::trim);
    let lines = lines.skip_while(|line| line.is_empty() || is_marker(line));
    let paragraph = lines.take_while(|line| is_prose(line));
    let (mut words, mut is_in_code) = (Vec::<&str>::new(), false);
    for word in paragraph.flat_map(str::split_whitespace) {
        // A sentence of one word, such as "Optional.", does not say what the field is.
        let follows_stop = matches!(words[..], [_, .., last] if ends_sentence(last));
        if word == "---" || (follows_stop && !is_in_code && !word.starts_with(char::is_lowercase)) {
            break;
        }
        is_in_code ^= word.matches('`').count() % 2 == 1;
        words.push(word);
    }
    let line = paragraphs(&words.join(" ")).pop()?;
    let line = line.trim_end_matches([':', ',', ';']);
    let stop = if line.ends_with(['.', '?', '!', '。', '？', '！']) {
        ""
    } else {
        "."
    };
    Some(format!("{line}{stop}"))
}

/// A line for Go's code generators, such as `+optional`.
fn is_marker(line: &str) -> bool {
    line.strip_prefix('+')
        .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

fn is_prose(line: &str) -> bool {
    let starts_block = ["```", "~~~", "- ", "* "]
        .iter()
        .any(|start| line.starts_with(start));
    !line.is_empty() && !is_marker(line) && !starts_block
}

fn ends_sentence(word: &str) -> bool {
    const ABBREVIATIONS: [&str; 9] = [
        "approx.", "cf.", "e.g.", "eg.", "i.e.", "ie.", "incl.", "resp.", "vs.",
    ];
    let is_abbreviation = |known: &&str| word.trim_start_matches('(').eq_ignore_ascii_case(known);
    word.ends_with('.') && !ABBREVIATIONS.iter().any(is_abbreviation)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_sentence_is_one_line_of_text() {
        for (description, expected) in [
            ("The name.\nIt is unique.", Some("The name.")),
            (
                "A name\n  on two lines\n\nMore",
                Some("A name on two lines."),
            ),
            ("Optional. The port. Any.", Some("Optional. The port.")),
            (
                "A host, e.g. Example.com. No port.",
                Some("A host, e.g. Example.com."),
            ),
            ("+optional\nThe mode\n+enum", Some("The mode.")),
            ("The state --- For developers", Some("The state.")),
            ("The modes:\n- a\n- b", Some("The modes.")),
            ("Holds `a. B` or <c>", Some(r"Holds `a. B` or \<c>.")),
            ("A\u{2028}<b>", Some(r"A \<b>.")),
            ("名前。", Some("名前。")),
            ("```\na\n```", None),
            (" \n", None),
        ] {
            assert_eq!(first_sentence(description).as_deref(), expected);
        }
    }
}
