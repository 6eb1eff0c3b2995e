//! What a document says that its author is unlikely to have meant.

use super::map::Repeat;
use crate::diagnostic::{Diagnostic, FileText, Span};

/// In one document. A report shows fewer still.
const MOST_WARNINGS: usize = 200;

/// Where a map stands in its document.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Top,
    /// An object of a `List`, or of a plain array.
    Item,
    Inside,
}

#[derive(Debug, Default)]
pub(crate) struct Surprises {
    warnings: Vec<Diagnostic>,
    /// Two objects have nothing between them, so they were read as one.
    pub(super) missing_separator: Option<Diagnostic>,
}

impl Surprises {
    /// Those of a document that is passed over are no concern of ours.
    pub fn warnings(self, is_used: bool) -> Vec<Diagnostic> {
        if is_used { self.warnings } else { Vec::new() }
    }

    pub(super) fn boolean_key(&mut self, text: &str, value: bool, span: Span, file: &FileText) {
        self.warn(|| {
            Diagnostic::warning(format!(
                "Kubernetes reads the bare key `{text}` as \"{value}\""
            ))
            .at(&file.at(span))
            .with_hint(format!(
                "the types follow Kubernetes; write \"{text}\" if you mean that"
            ))
        });
    }

    pub(super) fn repeated_key(&mut self, repeat: &Repeat, place: Place, file: &FileText) {
        let (key, here) = (&*repeat.key, file.at(repeat.later));
        let hint = |remedy: &str| {
            let earlier = file.line_of(repeat.earlier).unwrap_or(1);
            format!("the earlier one is on line {earlier}; {remedy}")
        };
        let (cause, remedy) = match (key, place) {
            ("apiVersion" | "kind", Place::Top) => (
                "a `---` is missing between two documents",
                "put a line of `---` before each document, or pass the files instead of joining them",
            ),
            ("apiVersion" | "kind", Place::Item) => (
                "two items of the list have run together",
                "begin each item with `- `, or give it braces of its own",
            ),
            _ => {
                return self.warn(|| {
                    let message =
                        format!("the key `{key:.60}` is repeated, and only its last value is read");
                    let warning = Diagnostic::warning(message).at(&here);
                    warning.with_hint(hint("remove one of the two"))
                });
            }
        };
        self.missing_separator.get_or_insert_with(|| {
            let error = Diagnostic::error(format!("`{key}` is repeated, so {cause}"));
            error.at(&here).with_hint(hint(remedy))
        });
    }

    fn warn(&mut self, warning: impl FnOnce() -> Diagnostic) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning());
        }
    }
}
