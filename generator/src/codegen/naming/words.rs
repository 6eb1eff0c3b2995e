//! Turns any text into ASCII words, and words into Rust's cases.

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Which symbols get a word. The others only separate words.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbols {
    None,
    /// The symbols that are not commonly written between words.
    Meaningful,
    All,
}

/// Text with no letter or digit has all its symbols spelt, so the result is never empty.
pub(super) fn words(text: &str, symbols: Symbols) -> String {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return text.to_owned();
    }
    if let Some(operator) = operator(text) {
        return operator.to_owned();
    }
    let symbols = if text.chars().any(char::is_alphanumeric) {
        symbols
    } else {
        Symbols::All
    };
    let mut words = String::new();
    for (position, c) in text.char_indices() {
        let is_sign =
            c == '-' && position == 0 && text[1..].starts_with(|c: char| c.is_ascii_digit());
        let is_separator =
            matches!(c, ' ' | '-' | '_' | '.' | '/' | ':' | ',' | '(' | ')') && !is_sign;
        if c.is_alphanumeric() {
            push_letter(&mut words, c);
        } else if symbols == Symbols::None || (symbols == Symbols::Meaningful && is_separator) {
            words.push(' ');
        } else if is_sign {
            words.push_str("minus ");
        } else {
            push_symbol(&mut words, c);
        }
    }
    words
}

fn push_letter(words: &mut String, letter: char) {
    let base: String = letter.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    match base.as_str() {
        "ß" => words.push_str("ss"),
        _ if !base.is_empty() && base.bytes().all(|byte| byte.is_ascii_alphanumeric()) => {
            words.push_str(&base)
        }
        _ => push_symbol(words, letter),
    }
}

fn push_symbol(words: &mut String, symbol: char) {
    let name =
        symbol_name(symbol).map_or_else(|| format!("u{:04x}", u32::from(symbol)), str::to_owned);
    words.extend([" ", &name, " "]);
}

fn operator(text: &str) -> Option<&'static str> {
    Some(match text {
        "" => "empty",
        "==" => "double equal",
        "!=" => "not equal",
        "<=" => "less or equal",
        ">=" => "greater or equal",
        "=~" => "matches",
        "!~" => "not matches",
        _ => return None,
    })
}

fn symbol_name(symbol: char) -> Option<&'static str> {
    Some(match symbol {
        ' ' => "space",
        '!' => "not",
        '"' => "quote",
        '#' => "hash",
        '$' => "dollar",
        '%' => "percent",
        '&' => "and",
        '\'' => "apostrophe",
        '(' => "left paren",
        ')' => "right paren",
        '*' => "star",
        '+' => "plus",
        ',' => "comma",
        '-' => "dash",
        '.' => "dot",
        '/' => "slash",
        ':' => "colon",
        ';' => "semicolon",
        '<' => "less",
        '=' => "equal",
        '>' => "greater",
        '?' => "question",
        '@' => "at",
        '[' => "left bracket",
        '\\' => "backslash",
        ']' => "right bracket",
        '^' => "caret",
        '_' => "underscore",
        '`' => "backtick",
        '{' => "left brace",
        '|' => "or",
        '}' => "right brace",
        '~' => "tilde",
        '\t' => "tab",
        '\n' => "newline",
        '≠' => "not equal sign",
        '≤' => "at most",
        '≥' => "at least",
        _ => return None,
    })
}

pub(super) fn upper_camel(words: &str) -> String {
    words.to_upper_camel_case()
}

pub(super) fn lower_camel(words: &str) -> String {
    words.to_lower_camel_case()
}

/// Keeps numbers apart, so that `1.10` and `11.0` differ.
pub(super) fn upper_camel_with_numbers(words: &str) -> String {
    let mut name = String::new();
    for word in words.split_whitespace() {
        if name.ends_with(|c: char| c.is_ascii_digit())
            && word.starts_with(|c: char| c.is_ascii_digit())
        {
            name.push('_');
        }
        name.push_str(&upper_camel(word));
    }
    name
}

/// Keeps the plural of an acronym whole: `podIPs` gives `pod_ips`.
pub(super) fn snake(words: &str) -> String {
    let mut bytes = words.as_bytes().to_vec();
    for end in 2..bytes.len() {
        let ends_word = !bytes.get(end + 1).is_some_and(u8::is_ascii_lowercase);
        if bytes[end] == b's' && ends_word {
            let capitals = bytes[..end]
                .iter()
                .rev()
                .take_while(|byte| byte.is_ascii_uppercase())
                .count();
            if capitals >= 2 {
                bytes[end + 1 - capitals..end].make_ascii_lowercase();
            }
        }
    }
    String::from_utf8_lossy(&bytes).to_snake_case()
}

/// A word for how text is capitalised, to tell apart names that differ only in that.
pub(super) fn case_style(text: &str) -> &'static str {
    let has = |test: fn(char) -> bool| text.chars().any(test);
    match (has(char::is_lowercase), has(char::is_uppercase)) {
        (_, false) => "lower",
        (false, true) => "upper",
        (true, true) if text.starts_with(char::is_uppercase) => "title",
        (true, true) => "camel",
    }
}

/// Six hex digits of FNV-1a. Names depend on it, so it must never change.
pub(super) fn fingerprint(text: &str) -> String {
    format!("{:06x}", short_hash(text))
}

/// The 24 bits of a [`fingerprint`].
pub(crate) fn short_hash(text: &str) -> u32 {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = text.bytes().fold(0x811c_9dc5, step);
    (hash ^ (hash >> 24)) & 0x00ff_ffff
}
