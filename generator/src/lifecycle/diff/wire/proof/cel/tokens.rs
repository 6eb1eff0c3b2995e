//! Splits CEL into tokens.

use std::sync::LazyLock;

use regex_lite::Regex;

const MOST_BYTES: usize = 16 << 10;

#[derive(Clone, Copy)]
pub(super) enum Token<'t> {
    Sign(&'t str),
    Name(&'t str),
    Integer(i64),
    Text(&'t str),
    /// As written: any other number, bytes, or a string with escapes.
    OtherLiteral(&'t str),
}

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?xs)^(?:
        (?<blank> \s+ | //[^\n]* )
      | (?<raw> [rR] (?: """.*?""" | '''.*?''' | "[^"]*" | '[^']*' ) )
      | (?<quoted> [bB]? (?: """(?:\\.|[^\\])*?""" | '''(?:\\.|[^\\])*?'''
                           | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' ) )
      | (?<number> 0[xX]\w+ | \d*\.?\d+ (?:[eE][-+]?\d+)? [uU]? )
      | (?<sign> in\b | && | \|\| | [=!<>]= | [-+*/%!<>?:.,(){}\[\]] )
      | \w+
    )"#;
    Regex::new(pattern).expect("the pattern is ours")
});

pub(super) fn tokens(source: &str) -> Option<Vec<Token<'_>>> {
    let mut rest = Some(source).filter(|_| source.len() <= MOST_BYTES)?;
    let mut tokens = Vec::new();
    while !rest.is_empty() {
        let found = TOKEN.captures(rest)?;
        let is = |group| found.name(group).is_some();
        let text;
        (text, rest) = rest.split_at(found[0].len());
        tokens.push(if is("blank") {
            continue;
        } else if is("raw") {
            Token::Text(unquoted(&text[1..]))
        } else if is("quoted") && !text.starts_with(['b', 'B']) && !text.contains('\\') {
            Token::Text(unquoted(text))
        } else if is("quoted") || is("number") {
            text.parse()
                .map_or(Token::OtherLiteral(text), Token::Integer)
        } else if is("sign") {
            Token::Sign(text)
        } else {
            Token::Name(text)
        });
    }
    Some(tokens)
}

fn unquoted(text: &str) -> &str {
    let is_tripled = text.starts_with("'''") || text.starts_with(r#"""""#);
    let quotes = if is_tripled { 3 } else { 1 };
    &text[quotes..text.len() - quotes]
}
