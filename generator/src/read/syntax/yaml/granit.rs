//! Reads YAML 1.2, and goes on to the next document after an error.

use granit_parser::{Event, Marker, Parser, ScalarStyle};

use crate::diagnostic::{Diagnostic, FileText, Span};
use crate::read::limits;
use crate::read::syntax::tree::{Marking, Tree};

pub(super) fn parse(file: &FileText) -> (Tree<'_>, Vec<Diagnostic>) {
    const MOST_ERRORS: usize = 20;
    let (mut tree, mut errors) = (Tree::new(file), Vec::new());
    // The parser looks ahead, so its limits leave room for the tree to report ours first.
    let options = granit_parser::options! {
        emit_comments: false,
        flow_nesting_limit: limits::NESTING * 8,
        block_nesting_limit: limits::NESTING * 8,
    };
    let mut parser = Parser::new_from_str_with_options(file.text(), options);
    while let Some(event) = parser.next() {
        let error = match event {
            Ok((event, span)) => {
                let span = between(&span.start, &span.end);
                match push(event, span, &mut tree) {
                    Ok(()) => continue,
                    Err(error) => error.marking(span),
                }
            }
            Err(error) => super::invalid(error.info(), between(error.marker(), error.marker())),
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

fn push(event: Event<'_>, span: Span, tree: &mut Tree<'_>) -> Result<(), Diagnostic> {
    match event {
        Event::Scalar {
            value,
            style,
            anchor_id,
            tag,
            ..
        } => {
            let tag = tag.map(|tag| format!("{}{}", tag.handle(), tag.suffix()));
            let is_plain = matches!(style, ScalarStyle::Plain { .. });
            tree.scalar(
                &value,
                Marking::of(tag.as_deref(), is_plain),
                anchor_id,
                span,
            )
        }
        Event::SequenceStart { anchor_id, .. } => tree.begin_list(anchor_id, span),
        Event::MappingStart { anchor_id, .. } => tree.begin_map(anchor_id, span),
        Event::SequenceEnd { .. } | Event::MappingEnd { .. } => tree.end(),
        Event::Alias { anchor_id, .. } => tree.alias(anchor_id, span),
        _ => Ok(()),
    }
}

fn between(start: &Marker, end: &Marker) -> Span {
    let [start, end] = [start, end].map(|marker| marker.byte_offset().unwrap_or(marker.index()));
    (start..end).into()
}
