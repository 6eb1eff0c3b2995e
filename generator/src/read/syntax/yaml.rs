//! Reads YAML, and goes on to the next document after an error.

use granit_parser::Parser;

use super::tree::Tree;
use crate::diagnostic::Diagnostic;
use crate::read::limits;

pub(super) fn parse<'a>(file: &'a str, text: &str) -> (Tree<'a>, Vec<Diagnostic>) {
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
