//! Reads YAML, and goes on to the next document after an error.

use granit_parser::{Marker, Parser};

use super::tree::Tree;
use crate::diagnostic::{Diagnostic, FileText, Span};
use crate::read::limits;

pub(super) fn parse(file: &FileText) -> (Tree<'_>, Vec<Diagnostic>) {
    const MOST_ERRORS: usize = 20;
    let (mut tree, mut errors) = (Tree::new(file), Vec::new());
    // The parser looks ahead, so its limits leave room for the tree to report ours first.
    let options = granit_parser::options! {
        emit_comments: false,
        block_scalar_eof_without_line_feed: true,
        flow_nesting_limit: limits::NESTING * 8,
        block_nesting_limit: limits::NESTING * 8,
    };
    let mut parser = Parser::new_from_str_with_options(file.text(), options);
    while let Some(event) = parser.next() {
        let error = match event {
            Ok((event, span)) => {
                let span = between(&span.start, &span.end);
                match tree.push(event, span) {
                    Ok(()) => continue,
                    Err(error) => error.marking(span),
                }
            }
            Err(error) => Diagnostic::error(format!("invalid YAML or JSON: {}", error.info()))
                .marking(between(error.marker(), error.marker()))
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

fn between(start: &Marker, end: &Marker) -> Span {
    let [start, end] = [start, end].map(|marker| marker.byte_offset().unwrap_or(marker.index()));
    (start..end).into()
}
