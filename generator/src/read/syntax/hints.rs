//! Names the usual reasons why a file is not YAML, which a parser's own message hides.

use crate::diagnostic::Diagnostic;

pub(crate) const HELM_HINT: &str = "this looks like an unrendered Helm template; pass the output of `helm template`, or in a config make the chart's folder the whole `path`";

const COMMENT_HINT: &str = "JSON has no comments, and YAML's begin with `#`";

pub(super) fn explain(mut errors: Vec<Diagnostic>, text: &str) -> Vec<Diagnostic> {
    if errors.is_empty() {
        return errors;
    }
    if let Some(hint) = about_the_file(text) {
        // The other errors have the same cause.
        return vec![errors.swap_remove(0).with_hint(hint)];
    }
    let explained = |error: Diagnostic| {
        let position = (error.line().unwrap_or(1) as usize).saturating_sub(1);
        // A parser often blames a neighbour of the line at fault.
        let mut near = text
            .lines()
            .take(position + 2)
            .skip(position.saturating_sub(1));
        match near.find_map(about_a_line) {
            Some(hint) => error.with_hint(hint),
            None => error,
        }
    };
    errors.into_iter().map(explained).collect()
}

fn about_the_file(text: &str) -> Option<&'static str> {
    let start = text.trim_start();
    if start.starts_with('<') && !start.starts_with("<<") {
        Some("this looks like a web page; download the raw file")
    } else if start.starts_with("//") {
        Some(COMMENT_HINT)
    } else if start.starts_with("```") {
        Some("remove the Markdown fence around the document")
    } else {
        text.lines().any(has_template_action).then_some(HELM_HINT)
    }
}

fn about_a_line(line: &str) -> Option<&'static str> {
    let content = line.trim_start_matches(' ');
    if content.starts_with("<<<<<<<") || content.starts_with("=======") {
        Some("resolve the merge conflict")
    } else if content.starts_with("//") {
        Some(COMMENT_HINT)
    } else if content.starts_with('\t') && !content.trim_start().starts_with(['"', '}', ']']) {
        Some("indent with spaces; YAML allows no tabs there")
    } else if content.starts_with('\u{a0}') || content.contains(":\u{a0}") {
        Some("replace the no-break spaces (U+00A0) with ordinary ones")
    } else {
        None
    }
}

/// Whether `{{` stands where YAML expects a key or a value.
fn has_template_action(line: &str) -> bool {
    line.split_once("{{").is_some_and(|(before, after)| {
        let before = before.trim();
        let is_key = before.ends_with(':') && !before.trim_start_matches("- ").contains(' ');
        (before.is_empty() || before == "-" || is_key) && after.contains("}}")
    })
}
