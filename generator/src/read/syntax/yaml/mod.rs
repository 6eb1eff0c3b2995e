//! Reads YAML 1.2, and what kubectl reads besides.
//!
//! Neither parser will do alone. granit refuses `[tar, -xf, -]`, which kubectl applies. libyaml, from which kubectl's
//! parser descends, refuses valid YAML such as `[::1]`, and cannot go on to the next document after an error.

mod granit;
mod libyaml;

use super::tree::Tree;
use crate::diagnostic::{Diagnostic, FileText, Span};

pub(super) fn parse(file: &FileText) -> (Tree<'_>, Vec<Diagnostic>) {
    let (tree, errors) = granit::parse(file);
    let Some(first) = errors.first().filter(|_| !tree.is_past_a_limit()) else {
        return (tree, errors);
    };
    if libyaml::would_panic(file.text()) {
        return (tree, errors);
    }
    let mut lenient = Tree::new(file);
    match libyaml::parse(file.text(), &mut lenient) {
        Ok(()) => (lenient, Vec::new()),
        // The first error was none to kubectl, so this is the one to correct.
        Err(Some((began, error))) if file.line_of(began) > first.clone().of(file).line() => {
            (lenient, vec![error])
        }
        Err(_) => (tree, errors),
    }
}

fn invalid(cause: impl std::fmt::Display, span: Span) -> Diagnostic {
    Diagnostic::error(format!("invalid YAML or JSON: {cause}"))
        .marking(span)
        .with_hint("check the indentation, quotes and brackets on and above this line")
}
