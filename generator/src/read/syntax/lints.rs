//! Warns of valid YAML that is probably a mistake: boolean keys and repeated keys.

use super::map::Repeat;
use crate::diagnostic::{Diagnostic, FileText, Span};

/// The limit for one document.
const MAX_WARNINGS: usize = 200;

/// Where a map stands in its document.
#[derive(Clone, Copy)]
pub(super) enum MapPosition {
    Root,
    /// An object of a `List`, or of a plain array.
    ListItem,
    Nested,
}

#[derive(Debug, Default)]
pub(crate) struct Lints {
    warnings: Vec<Diagnostic>,
    /// The error for two objects that were read as one, because nothing separates them.
    pub(super) missing_separator: Option<Diagnostic>,
}

impl Lints {
    /// A document that the command does not use gets no warnings.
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

    pub(super) fn repeated_key(&mut self, repeat: &Repeat, position: MapPosition, file: &FileText) {
        let (key, here) = (&*repeat.key, file.at(repeat.later));
        let hint = |remedy: &str| {
            let earlier = file.line_of(repeat.earlier).unwrap_or(1);
            format!("the earlier one is on line {earlier}; {remedy}")
        };
        let (cause, remedy) = match (key, position) {
            ("apiVersion" | "kind", MapPosition::Root) => (
                "a `---` is missing between two documents",
                "put a line of `---` before each document, or pass the files instead of joining them",
            ),
            ("apiVersion" | "kind", MapPosition::ListItem) => (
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
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning());
        }
    }
}
