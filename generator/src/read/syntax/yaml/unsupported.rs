//! Finds the two constructs that libyaml-safer 0.3 must not be given.
//!
//! It panics on a tag that a comma follows at once, as in `[!a, b]`. `%TAG` directives, which
//! kubectl refuses, take it quadratic time.

use libyaml_safer::EventData;

use super::events;
use crate::diagnostic::Diagnostic;
use crate::read::limits;

/// The offset at which the parser must stop, if there is one.
///
/// The same characters are harmless in a string or a comment, and only the parser can tell where
/// those are. So it checks a copy with `@` for each suspect, which is an error only outside them.
pub(super) fn find(text: &str) -> Option<usize> {
    let last = suspects(text).max()?;
    let mut copy = text.to_owned();
    for at in suspects(text) {
        copy.replace_range(at..=at, "@");
    }
    let checked = valid_length(&copy, last);
    suspects(text).filter(|&at| at >= checked).min()
}

/// `rest` is the text from the offset that [`find`] gave.
pub(super) fn error(rest: &str) -> Diagnostic {
    if rest.starts_with('%') {
        Diagnostic::error("Kubernetes reads no `%TAG` directive").with_hint("remove it")
    } else {
        Diagnostic::error("a tag has a comma in place of a value")
            .with_hint("if you mean text that begins with `!`, quote it")
    }
}

/// The offset of each character that would begin one of the two, outside a string or a comment.
fn suspects(text: &str) -> impl Iterator<Item = usize> {
    let is_in_tag = |c: char| c.is_ascii_graphic() && !"\"#^`{|}\\".contains(c);
    let (mut word_end, mut last_comma, mut last_verbatim_comma) = (0, None, None);
    let is_before_comma = move |&at: &usize| {
        if at >= word_end {
            let word = text[at..].split(|c| !is_in_tag(c)).next().unwrap_or("");
            word_end = at + word.len();
            last_comma = word.rfind(',').map(|comma| at + comma);
            last_verbatim_comma = word.rfind(">,").map(|comma| at + comma);
        }
        // A verbatim tag, such as `!<tag:yaml.org,2002:str>`, may hold commas.
        match text[at..].starts_with("!<") {
            true => last_verbatim_comma > Some(at),
            false => last_comma > Some(at),
        }
    };
    let tags = text.match_indices('!').map(|(at, _)| at);
    let directives = text.match_indices("%TAG").map(|(at, _)| at);
    tags.filter(is_before_comma).chain(directives)
}

/// How many bytes the parser reads without an error. It stops once it is past `enough`.
fn valid_length(text: &str, enough: usize) -> usize {
    let (mut length, mut depth) = (0, 0);
    for event in events::parse(text, None) {
        let event = match event {
            Ok(event) => event,
            Err(error) => return error.problem_mark().map_or(length, |at| at.index as usize),
        };
        length = event.end_mark.index as usize;
        match event.data {
            EventData::SequenceStart { .. } | EventData::MappingStart { .. } => depth += 1,
            EventData::SequenceEnd | EventData::MappingEnd => depth -= 1,
            _ => {}
        }
        // The parser's time grows with the square of the depth.
        if length > enough || depth > limits::MAX_NESTING {
            break;
        }
    }
    length
}
