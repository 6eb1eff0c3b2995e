//! What a document says that its author is unlikely to have meant.

use super::map::Repeat;
use crate::diagnostic::{Diagnostic, FileText, Span};

/// In one document. A report shows fewer still.
const MOST_WARNINGS: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct Surprises {
    warnings: Vec<Diagnostic>,
    /// A list's item repeats `apiVersion` or `kind`, so an object that matters may be gone.
    may_hide_an_object: bool,
    /// The document is several, with nothing between them.
    pub(super) missing_separator: Option<Diagnostic>,
}

impl Surprises {
    /// Those of a document that is passed over are no concern of ours.
    pub fn warnings(self, is_used: bool) -> Vec<Diagnostic> {
        if is_used || self.may_hide_an_object {
            return self.warnings;
        }
        Vec::new()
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

    pub(super) fn repeated_key(&mut self, repeat: &Repeat, is_top_level: bool, file: &FileText) {
        let (key, here) = (&*repeat.key, file.at(repeat.later));
        let earlier = file.line_of(repeat.earlier).unwrap_or(1);
        let is_identity = matches!(key, "apiVersion" | "kind");
        if is_identity && is_top_level {
            self.missing_separator.get_or_insert_with(|| {
                let message = format!("`{key}` is repeated, so a `---` is missing between two documents");
                Diagnostic::error(message).at(&here).with_hint(format!(
                    "the earlier one is on line {earlier}; put a line of `---` before each document, \
                     or pass the files instead of joining them"
                ))
            });
            return;
        }
        self.may_hide_an_object |= is_identity;
        self.warn(|| {
            let message =
                format!("the key `{key:.60}` is repeated, and only its last value is read");
            let hint = format!("the earlier one is on line {earlier}; remove one of the two");
            Diagnostic::warning(message).at(&here).with_hint(hint)
        });
    }

    fn warn(&mut self, warning: impl FnOnce() -> Diagnostic) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning());
        }
    }
}
