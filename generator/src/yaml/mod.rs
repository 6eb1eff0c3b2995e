//! Loads YAML and JSON as Kubernetes does, within the limits.

mod scalar;
#[cfg(test)]
mod tests;
mod tree;

use granit_parser::Parser;
use serde::de::IgnoredAny;

use crate::diagnostic::Diagnostic;
use crate::json::Json;
use crate::limits;
use tree::Tree;

/// One document of a file.
#[derive(Debug)]
pub(crate) struct Document {
    pub json: Json,
    /// Surprises in how it was read. They matter only if the document is used.
    pub warnings: Vec<Diagnostic>,
}

pub(crate) const HELM_HINT: &str =
    "this looks like an unrendered Helm template; run `helm template` and pass its output";

/// The documents that are not empty.
pub(crate) fn load(file: &str, text: &str) -> Result<Vec<Document>, Diagnostic> {
    let mut tree = Tree::new(file);
    let mut lines_before = 0;
    for part in parts(text) {
        parse(part, lines_before, &mut tree).map_err(|error| {
            let error = error.in_file(file);
            if text.lines().any(has_template_action) {
                return error.with_hint(HELM_HINT);
            }
            error
        })?;
        lines_before += part.bytes().filter(|&byte| byte == b'\n').count();
    }
    Ok(tree.into_documents())
}

/// JSON objects may follow one another with no `---`, as `jq` prints them.
fn parts(text: &str) -> Vec<&str> {
    if !text.trim_start().starts_with('{') {
        return vec![text];
    }
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let mut parts = Vec::new();
    let mut start = 0;
    while let Some(value) = stream.next() {
        if value.is_err() {
            return vec![text];
        }
        parts.push(&text[start..stream.byte_offset()]);
        start = stream.byte_offset();
    }
    parts
}

fn parse(text: &str, lines_before: usize, tree: &mut Tree<'_>) -> Result<(), Diagnostic> {
    let line = |line: usize| u32::try_from(lines_before + line).unwrap_or(u32::MAX);
    // The parser looks ahead, so its limits leave room for the tree to report ours first.
    let options = granit_parser::options! {
        emit_comments: false,
        block_scalar_eof_without_line_feed: true,
        flow_nesting_limit: limits::NESTING * 8,
        block_nesting_limit: limits::NESTING * 8,
    };
    for event in Parser::new_from_str_with_options(text, options) {
        let (event, span) = event.map_err(|error| {
            Diagnostic::error(format!("invalid YAML or JSON: {}", error.info()))
                .on_line(line(error.marker().line()))
                .with_hint("check the indentation, quotes and brackets on and above this line")
        })?;
        let line = line(span.start.line());
        tree.push(event, line)
            .map_err(|error| error.on_line(line))?;
    }
    Ok(())
}

/// Whether `{{` stands where YAML expects a key or a value.
fn has_template_action(line: &str) -> bool {
    line.split_once("{{").is_some_and(|(before, after)| {
        let before = before.trim();
        let is_key = before.ends_with(':') && !before.trim_start_matches("- ").contains(' ');
        (before.is_empty() || before == "-" || is_key) && after.contains("}}")
    })
}
