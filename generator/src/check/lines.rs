//! Traces a JSON pointer to the place where its value was written.

use crate::diagnostic::{FileText, Span};
use crate::read::json::Json;

pub(super) fn steps(pointer: &str) -> impl Iterator<Item = String> {
    let steps = pointer.split('/').skip(1);
    steps.map(|step| step.replace("~1", "/").replace("~0", "~"))
}

pub(super) fn line_of(file: &FileText, object: &Json, pointer: &str) -> u32 {
    file.line_of(span_of(object, pointer)).unwrap_or(1)
}

/// That of the value at `pointer`, or of the nearest one above it that was written.
pub(super) fn span_of(object: &Json, pointer: &str) -> Span {
    let mut value = object;
    for step in steps(pointer) {
        let item = || value.items().get(step.parse::<usize>().ok()?);
        match value.entry(&step).or_else(item) {
            Some(inner) if inner.span != Span::NOWHERE => value = inner,
            _ => break,
        }
    }
    value.span
}
