//! Loads YAML and JSON as Kubernetes does, within the limits.

mod hints;
mod scalar;
#[cfg(test)]
mod tests;
mod tree;

use std::ops::ControlFlow;

use granit_parser::Parser;
use serde::de::IgnoredAny;

use crate::diagnostic::Diagnostic;
use crate::json::Json;
use crate::limits;
pub(crate) use hints::HELM_HINT;
use tree::Tree;

/// One document of a file.
#[derive(Debug)]
pub(crate) struct Document {
    pub json: Json,
    /// Surprises in how it was read. They matter only if the document is used.
    pub warnings: Vec<Diagnostic>,
}

/// The documents that are not empty, or the first error.
pub(crate) fn load(file: &str, text: &str) -> Result<Vec<Document>, Diagnostic> {
    let (documents, errors) = load_all(file, text);
    errors.into_iter().next().map_or(Ok(documents), Err)
}

/// The documents that can be read, and the first error in each of the others.
pub(crate) fn load_all(file: &str, text: &str) -> (Vec<Document>, Vec<Diagnostic>) {
    let mut tree = Tree::new(file);
    let mut errors = Vec::new();
    let mut lines_before = 0;
    let mut parts = parts(text).into_iter().peekable();
    while let Some(part) = parts.next() {
        if parse(part, lines_before, &mut tree, &mut errors).is_break() || parts.peek().is_none() {
            break;
        }
        lines_before += part.bytes().filter(|&byte| byte == b'\n').count();
    }
    let errors = hints::explain(errors, text);
    let errors = errors.into_iter().map(|error| error.in_file(file));
    (tree.into_documents(), errors.collect())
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
        if value.is_err() || parts.len() > limits::VALUES {
            return vec![text];
        }
        parts.push(&text[start..stream.byte_offset()]);
        start = stream.byte_offset();
    }
    parts
}

/// Breaks when the rest of the file is not worth reading.
fn parse(
    text: &str,
    lines_before: usize,
    tree: &mut Tree<'_>,
    errors: &mut Vec<Diagnostic>,
) -> ControlFlow<()> {
    const MOST_ERRORS: usize = 20;
    let line = |line: usize| u32::try_from(lines_before + line).unwrap_or(u32::MAX);
    // The parser looks ahead, so its limits leave room for the tree to report ours first.
    let options = granit_parser::options! {
        emit_comments: false,
        block_scalar_eof_without_line_feed: true,
        flow_nesting_limit: limits::NESTING * 8,
        block_nesting_limit: limits::NESTING * 8,
    };
    let mut parser = Parser::new_from_str_with_options(text, options);
    while let Some(event) = parser.next() {
        let error = match event {
            Ok((event, span)) => {
                let line = line(span.start.line());
                match tree.push(event, line) {
                    Ok(()) => continue,
                    Err(error) => error.on_line(line),
                }
            }
            Err(error) => Diagnostic::error(format!("invalid YAML or JSON: {}", error.info()))
                .on_line(line(error.marker().line()))
                .with_hint("check the indentation, quotes and brackets on and above this line"),
        };
        errors.push(error);
        if tree.is_past_a_limit() || errors.len() == MOST_ERRORS {
            return ControlFlow::Break(());
        }
        tree.abandon_document();
        if !matches!(parser.proceed_next_document(), Ok(true)) {
            break;
        }
    }
    ControlFlow::Continue(())
}
