//! Loads YAML and JSON as Kubernetes does, within the limits.

mod hints;
mod json;
mod scalar;
mod tree;

use granit_parser::Parser;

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
    let (tree, errors) = as_json(file, text).unwrap_or_else(|| as_yaml(file, text));
    let errors = hints::explain(errors, text);
    let errors = errors.into_iter().map(|error| error.in_file(file));
    (tree.into_documents(), errors.collect())
}

/// `None` if the text may be YAML, which can begin as JSON does.
fn as_json<'a>(file: &'a str, text: &str) -> Option<(Tree<'a>, Vec<Diagnostic>)> {
    if !text.trim_start().starts_with(['{', '[']) {
        return None;
    }
    let mut tree = Tree::new(file);
    let Err(error) = json::parse(text, &mut tree) else {
        return Some((tree, Vec::new()));
    };
    // YAML allows no second value without a separator.
    let is_stream = tree.has_begun_a_second_document();
    (is_stream || tree.is_past_a_limit()).then(|| (tree, vec![error]))
}

fn as_yaml<'a>(file: &'a str, text: &str) -> (Tree<'a>, Vec<Diagnostic>) {
    const MOST_ERRORS: usize = 20;
    let (mut tree, mut errors) = (Tree::new(file), Vec::new());
    let line = |line: usize| u32::try_from(line).unwrap_or(u32::MAX);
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
            break;
        }
        tree.abandon_document();
        if !matches!(parser.proceed_next_document(), Ok(true)) {
            break;
        }
    }
    (tree, errors)
}
