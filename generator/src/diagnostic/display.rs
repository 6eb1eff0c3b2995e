//! Prints a diagnostic as rustc does, with the offending line and a mark under it.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::Diagnostic;

/// The limit before, in and after the mark, since a whole file of JSON may be one line.
const MAX_EXCERPT_CHARS: usize = 120;

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.is_error() {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let mut group = Group::with_title(level.clone().primary_title(printable(self.message())));
        let mut heading = None;
        if let Some(file) = &self.0.file {
            let path = printable(file.name());
            group = match self.line().zip(file.line_around(self.0.span)) {
                Some((line, [before, ..])) if file.is_private() => {
                    let place = Origin::path(path).line(line as usize);
                    group.element(place.char_column(before.chars().count() + 1))
                }
                Some((line, parts @ [before, ..])) => {
                    let (line, column) = (line as usize, before.chars().count() + 1);
                    let (text, marked) = excerpt(parts);
                    let is_shifted = text[..marked.start].chars().count() + 1 != column;
                    let mark = AnnotationKind::Primary.span(marked);
                    let snippet = Snippet::source(text).line_start(line).annotation(mark);
                    if is_shifted {
                        // A snippet with a path would give the column within the excerpt.
                        let origin = Origin::path(path).line(line).char_column(column);
                        heading = Some(group.element(origin));
                        Group::with_level(level).element(snippet)
                    } else {
                        group.element(snippet.path(path))
                    }
                }
                None => group.element(Origin::path(path)),
            };
        }
        let notes = [
            (Level::NOTE.with_name("path"), &self.0.path),
            (Level::HELP, &self.0.hint),
        ];
        let notes = notes
            .into_iter()
            .filter_map(|(level, text)| Some(level.message(printable(text.as_ref()?))));
        let renderer = Renderer::plain().term_width(usize::from(u16::MAX));
        let groups = Vec::from_iter(heading.into_iter().chain([group.elements(notes)]));
        f.write_str(&renderer.render(&groups))
    }
}

/// The text to show, and the bytes of it to mark.
fn excerpt(parts: [&str; 3]) -> (String, std::ops::Range<usize>) {
    let line = without_secrets(&parts.concat());
    let (before, rest) = line.split_at(parts[0].len());
    let (marked, after) = rest.split_at(parts[1].len());
    let before = match before.char_indices().nth_back(MAX_EXCERPT_CHARS) {
        Some((cut, _)) => format!("...{}", &before[cut..]),
        None => before.to_owned(),
    };
    let shortened = |text: &str| match text.char_indices().nth(MAX_EXCERPT_CHARS) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    };
    let [before, marked, after] =
        [before, shortened(marked), shortened(after)].map(|part| printable(&part));
    let bytes = before.len()..before.len() + marked.len();
    ([before, marked, after].concat(), bytes)
}

/// Hides the credentials and the query of each URL, which may hold a token. Byte offsets stay valid.
pub(crate) fn without_secrets(line: &str) -> String {
    let stars = |secret: &str| "*".repeat(secret.len());
    let mut shown = String::with_capacity(line.len());
    let mut rest = line;
    while let Some(scheme) = rest.find("://") {
        let (before, url) = rest.split_at(scheme + "://".len());
        let (url, after) = url.split_at(url.find(['"', '\'', ' ']).unwrap_or(url.len()));
        let (credentials, url) = url.split_at(end_of_credentials(url).unwrap_or(0));
        let (address, query) = url.split_at(url.find('?').map_or(url.len(), |mark| mark + 1));
        shown.extend([before, &stars(credentials), address, &stars(query)]);
        rest = after;
    }
    shown + rest
}

/// The place of the `@` that ends the credentials, in what follows a URL's `://`.
pub(crate) fn end_of_credentials(url: &str) -> Option<usize> {
    let authority = url.split(['/', '?', '#']).next()?;
    authority.rfind('@').or_else(|| {
        // If no port follows the colon, a password does, with a delimiter that was not escaped.
        let (_, port) = authority.rsplit(']').next()?.split_once(':')?;
        url.rfind('@').filter(|_| port.parse::<u16>().is_err())
    })
}

/// Escapes control characters, so that text from a schema cannot send commands to the terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && c != '\n' {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// `1 file`, `2 files`.
#[cfg(feature = "commands")]
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::super::FileText;
    use super::*;

    fn shown(text: &str, marked: &str) -> String {
        let start = text.find(marked).unwrap();
        let origin = FileText::new("a.yaml", text).at(start..start + marked.len());
        Diagnostic::error("wrong")
            .at(&origin)
            .with_hint("fix it")
            .to_string()
    }

    #[test]
    fn the_line_is_shown_with_a_mark_whatever_ends_it() {
        let expected = "\
error: wrong
 --> a.yaml:2:4
  |
2 | ü: größe # c
  |    ^^^^^
  |
  = help: fix it";
        for end in ["\n", "\r\n", "\r"] {
            assert_eq!(
                shown(&["a: 1", "ü: größe # c", "z: 2"].join(end), "größe"),
                expected
            );
        }
    }

    #[test]
    fn a_long_line_is_cut_and_keeps_its_column() {
        let text = shown(&format!("{0}here{0}", "é".repeat(100_000)), "here");
        assert!(
            text.contains("a.yaml:1:100001") && text.contains("éhereé"),
            "{text:.900}"
        );
        assert!(text.len() < 1000 && !text.contains(":::"), "{text:.900}");
    }

    #[test]
    fn a_line_shows_no_token_and_no_control_character() {
        let text = shown(
            "url = \"https://me:sécret@host/a?token=secret\" \u{1b}[2J",
            "cret@host",
        );
        assert!(
            text.contains(r#""https://**********@host/a?************" \u{1b}[2J"#),
            "{text}"
        );
    }
}
