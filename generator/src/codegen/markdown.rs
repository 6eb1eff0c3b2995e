//! Turns a description, which is plain text or loose Markdown, into Markdown that rustdoc shows as
//! written: no doctest, no HTML and no broken link.

use std::borrow::Cow;

/// Lines of Markdown, with no blank one at either end.
pub(crate) fn paragraphs(description: &str) -> Vec<String> {
    let text = printable(description);
    let mut lines = text.lines().map(str::trim_end).peekable();
    let mut output: Vec<String> = Vec::new();
    while let Some(line) = lines.next() {
        let follows_blank = output.last().is_some_and(String::is_empty);
        if let Some(fence) = opening_fence(line) {
            let is_inside = |line: &&str| !line.trim_start().starts_with(fence);
            push_block(&mut output, lines.by_ref().take_while(is_inside).collect());
        } else if follows_blank && indentation(line) >= 4 {
            let rest = std::iter::from_fn(|| {
                lines.next_if(|line| line.is_empty() || indentation(line) >= 4)
            });
            push_block(&mut output, std::iter::once(line).chain(rest).collect());
        } else if !line.is_empty() {
            output.push(prose(line));
        } else if !follows_blank && !output.is_empty() {
            output.push(String::new());
        }
    }
    output.pop_if(|line| line.is_empty());
    output
}

/// Any text as inline code on one line.
pub(crate) fn code(text: &str) -> String {
    let text = printable(text);
    let text = text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    if text.is_empty() {
        return "`\"\"`".to_owned();
    }
    let ticks = "`".repeat(longest_run_of_ticks(&text) + 1);
    let padding = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

/// Such as "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    match &Vec::from_iter(items)[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        few => few.concat(),
    }
}

/// rustc refuses a bare carriage return or a change of text direction in a comment.
fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return Cow::Borrowed(text);
    }
    let mut clean = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => clean.push('\n'),
            '\t' => clean.push_str("    "),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => clean.extend(c.escape_unicode()),
            _ if c.is_control() => clean.extend(c.escape_unicode()),
            _ if c.is_whitespace() => clean.push(' '),
            _ => clean.push(c),
        }
    }
    Cow::Owned(clean)
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn opening_fence(line: &str) -> Option<&'static str> {
    let line = line.trim_start();
    let fence = ["```", "~~~"]
        .into_iter()
        .find(|fence| line.starts_with(fence))?;
    let label = line.trim_start_matches(['`', '~']).trim_start();
    (!label.contains([' ', '`'])).then_some(fence)
}

fn longest_run_of_ticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

fn push_block(output: &mut Vec<String>, mut lines: Vec<&str>) {
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    let filled = lines.iter().filter(|line| !line.is_empty());
    let Some(margin) = filled.map(|line| indentation(line)).min() else {
        return;
    };
    let longest = lines.iter().map(|line| longest_run_of_ticks(line)).max();
    let fence = "`".repeat(longest.unwrap_or(0).max(2) + 1);
    if output.last().is_some_and(|line| !line.is_empty()) {
        output.push(String::new());
    }
    output.push(format!("{fence}text"));
    output.extend(
        lines
            .iter()
            .map(|line| line.get(margin..).unwrap_or_default().to_owned()),
    );
    output.extend([fence, String::new()]);
}

/// With no run of spaces left in a line, nothing in it can be taken for indented code.
fn prose(line: &str) -> String {
    let mut rest = line.trim_start();
    let mut output = String::with_capacity(rest.len() + 8);
    if indentation(line) >= 2 {
        output.push_str("  ");
    }
    if let Some(item) = rest.strip_prefix("* ") {
        output.push_str("* ");
        rest = item;
    } else if rest.bytes().all(|byte| b"|-=: ".contains(&byte)) {
        // It would make the line above a heading or a table, whose cells can split inline code.
        let escape = |c: char| if c == ' ' { vec![c] } else { vec!['\\', c] };
        return rest.chars().flat_map(escape).collect();
    }
    let is_special = |byte: u8| {
        matches!(
            byte,
            b'`' | b'<'
                | b'>'
                | b'['
                | b']'
                | b'\\'
                | b'*'
                | b'_'
                | b'~'
                | b'#'
                | b'&'
                | b':'
                | b' '
        )
    };
    let mut has_letter = false;
    while !rest.is_empty() {
        let bytes = rest.as_bytes();
        let is_plain_space = |at: usize| at > 0 && bytes[at] == b' ' && bytes[at - 1] != b' ';
        let plain = (0..bytes.len()).find(|&at| is_special(bytes[at]) && !is_plain_space(at));
        let (text, special) = rest.split_at(plain.unwrap_or(rest.len()));
        output.push_str(text);
        has_letter = has_letter || text.contains(char::is_alphabetic);
        let written;
        (written, rest) = special.split_at(push_special(&mut output, special, has_letter));
        has_letter = has_letter || written.contains(char::is_alphabetic);
    }
    output
}

/// Writes what `rest` begins with, and returns its length.
fn push_special(output: &mut String, rest: &str, has_letter: bool) -> usize {
    let Some(first) = rest.chars().next() else {
        return 0;
    };
    let follows_word = output.ends_with(char::is_alphanumeric);
    let next = rest[1..].chars().next();
    let is_harmless = match first {
        ' ' if output.ends_with(' ') => return 1,
        ' ' => true,
        ':' => match push_url(output, rest) {
            Some(length) => return length,
            None => true,
        },
        '`' => match code_span(rest).filter(|_| !output.ends_with('`')) {
            Some(span) => {
                output.push_str(span);
                return span.len();
            }
            None => false,
        },
        // After `!`, a link would be an image.
        '[' => match link(rest).filter(|_| !output.ends_with('!')) {
            Some(link) => {
                output.push_str(link);
                return link.len();
            }
            None => false,
        },
        '_' => follows_word && next.is_some_and(char::is_alphanumeric),
        '&' => next == Some(' '),
        // Before the line's first letter, these may begin a quotation or a heading.
        '>' | '#' => has_letter,
        _ => false,
    };
    if !is_harmless {
        output.push('\\');
    }
    output.push(first);
    1
}

fn code_span(text: &str) -> Option<&str> {
    let end = text[1..].find('`').filter(|&length| length > 0)? + 2;
    (!text[end..].starts_with('`')).then(|| &text[..end])
}

fn is_url_character(c: char) -> bool {
    !c.is_whitespace() && !"<>\"`\\".contains(c)
}

/// A link whose label is plain words.
fn link(text: &str) -> Option<&str> {
    let label = text[1..].find(|c: char| !c.is_alphanumeric() && !" -.,'/".contains(c))?;
    let target = text[label + 1..].strip_prefix("](")?;
    let url = &target[..target.find(|c| !is_url_character(c) || "()".contains(c))?];
    let is_link = label > 0
        && target[url.len()..].starts_with(')')
        && (url.starts_with("https://") || url.starts_with("http://"));
    is_link.then(|| &text[..label + url.len() + 4])
}

/// `rest` begins at a colon, so the scheme is already in `output`.
fn push_url(output: &mut String, rest: &str) -> Option<usize> {
    let scheme = ["https", "http"]
        .into_iter()
        .find(|scheme| output.ends_with(scheme) && rest.starts_with("://"))?;
    let mut url = rest.split(|c| !is_url_character(c)).next()?;
    let mut unopened = url
        .matches(')')
        .count()
        .saturating_sub(url.matches('(').count());
    while url.ends_with(['.', ',', ';', ':', '!', '?', '\'', ']'])
        || (unopened > 0 && url.ends_with(')'))
    {
        unopened -= usize::from(unopened > 0 && url.ends_with(')'));
        url = &url[..url.len() - 1];
    }
    if url.len() <= "://".len() {
        return None;
    }
    output.truncate(output.len() - scheme.len());
    output.extend(["<", scheme, url, ">"]);
    Some(url.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        for (description, expected) in [
            ("Use <name> or items[0]", r"Use \<name> or items\[0\]"),
            ("`<kept>` and `open", r"`<kept>` and \`open"),
            (
                "*.example.com, snake_case, _x_",
                r"\*.example.com, snake_case, \_x\_",
            ),
            (
                "(see https://example.com/a_b).",
                "(see <https://example.com/a_b>).",
            ),
            (
                "[the spec](https://example.com) [x](y)",
                r"[the spec](https://example.com) \[x\](y)",
            ),
            ("# not a heading\n---", "\\# not a heading\n\\-\\-\\-"),
            ("-      not code", "- not code"),
            ("a\rb\u{202e}", "a\nb\\\\u{202e}"),
            (
                "Example:\n\n    a: 1\n      b: 2\n\nEnd",
                "Example:\n\n```text\na: 1\n  b: 2\n```\n\nEnd",
            ),
            (
                "Open\n```rust\nlet x = `a`;",
                "Open\n\n```text\nlet x = `a`;\n```",
            ),
            ("~~~\n```\n~~~", "````text\n```\n````"),
        ] {
            assert_eq!(paragraphs(description).join("\n"), expected);
        }
    }

    #[test]
    fn a_line_of_marks_is_escaped_up_to_its_first_letter() {
        let marks = 200_000;
        let line = "#>".repeat(marks) + "`a`#>";
        assert!(paragraphs(&line) == [r"\#\>".repeat(marks) + "`a`#>"]);
    }

    #[test]
    fn inline_code_holds_any_text() {
        assert_eq!(code("a `b`\n  c"), "`` a `b` c ``");
        assert_eq!(code(""), "`\"\"`");
    }
}
