//! Finds the line of the value at a JSON pointer.

use crate::diagnostic::{FileText, Span};
use crate::read::json::Json;

pub(super) fn segments(pointer: &str) -> impl Iterator<Item = String> {
    let segments = pointer.split('/').skip(1);
    segments.map(|segment| segment.replace("~1", "/").replace("~0", "~"))
}

pub(super) fn line_of(file: &FileText, object: &Json, pointer: &str) -> u32 {
    file.line_of(span_of(object, pointer)).unwrap_or(1)
}

/// The span of the value at `pointer`. If it is not in the file, this is the span of its nearest ancestor.
pub(super) fn span_of(object: &Json, pointer: &str) -> Span {
    let mut value = object;
    for segment in segments(pointer) {
        let item = || value.items().get(segment.parse::<usize>().ok()?);
        match value.entry(&segment).or_else(item) {
            Some(inner) if inner.span != Span::NOWHERE => value = inner,
            _ => break,
        }
    }
    value.span
}
