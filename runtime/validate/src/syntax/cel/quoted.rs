//! String and bytes literals, with their escapes.

use super::ast::Literal;

pub fn starts(text: &str) -> bool {
    prefixes(text).2.starts_with(['"', '\''])
}

/// The literal at the start of `text`, and what follows it.
pub fn read(text: &str) -> Option<(Literal, &str)> {
    let (is_bytes, is_raw, text) = prefixes(text);
    let quotes = [r#"""""#, "'''", "\"", "'"];
    let quote = quotes.into_iter().find(|quote| text.starts_with(quote))?;
    let (mut rest, mut bytes) = (&text[quote.len()..], Vec::new());
    while !rest.starts_with(quote) {
        let mut c = rest.chars().next()?;
        rest = &rest[c.len_utf8()..];
        match c {
            '\n' | '\r' if quote.len() == 1 => return None,
            '\r' => (c, rest) = ('\n', rest.strip_prefix('\n').unwrap_or(rest)),
            '\\' if !is_raw && is_bytes => {
                let (code, after) = escape(rest).filter(|_| !rest.starts_with(['u', 'U']))?;
                bytes.push(u8::try_from(code).ok()?);
                rest = after;
                continue;
            }
            '\\' if !is_raw => (c, rest) = escape(rest)?,
            _ => {}
        }
        bytes.extend(c.encode_utf8(&mut [0; 4]).bytes());
    }
    let literal = if is_bytes {
        Literal::Bytes(bytes)
    } else {
        Literal::String(String::from_utf8(bytes).ok()?)
    };
    Some((literal, &rest[quote.len()..]))
}

/// Whether there is a `b`, whether there is an `r`, and the rest.
fn prefixes(text: &str) -> (bool, bool, &str) {
    let after_b = text.strip_prefix(['b', 'B']);
    let after_r = after_b.unwrap_or(text).strip_prefix(['r', 'R']);
    let rest = after_r.or(after_b).unwrap_or(text);
    (after_b.is_some(), after_r.is_some(), rest)
}

/// `text` follows a backslash.
fn escape(text: &str) -> Option<(char, &str)> {
    let code = |digits: std::ops::Range<usize>, radix| {
        let (rest, digits) = (text.get(digits.end..)?, text.get(digits)?);
        let code = (digits.chars()).try_fold(0, |sum, c| Some(sum * radix + c.to_digit(radix)?))?;
        Some((char::from_u32(code)?, rest))
    };
    let character = match text.chars().next()? {
        'x' | 'X' => return code(1..3, 16),
        'u' => return code(1..5, 16),
        'U' => return code(1..9, 16),
        '0'..='3' => return code(0..3, 8),
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        plain @ ('\\' | '\'' | '"' | '`' | '?') => plain,
        _ => return None,
    };
    Some((character, &text[1..]))
}
