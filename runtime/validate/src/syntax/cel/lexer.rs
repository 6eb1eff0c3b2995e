//! Splits an expression into tokens.

use super::ast::Literal;
use super::error::ParseError;
use super::quoted;

#[derive(Clone, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    Symbol(&'static str),
    /// Whether it is in range depends on a sign before it, so the parser checks that.
    Integer(u64),
    Literal(Literal),
    End,
}

#[rustfmt::skip]
const SYMBOLS: [&str; 24] = [
    "==", "!=", "<=", ">=", "&&", "||",
    "<", ">", "[", "]", "{", "}", "(", ")", ".", ",", "-", "!", "?", ":", "+", "*", "/", "%",
];

/// Each token with the text from its start on. The last is [`Token::End`].
pub fn tokens(mut rest: &str) -> Result<Vec<(Token<'_>, &str)>, ParseError> {
    let mut tokens = Vec::new();
    loop {
        rest = rest.trim_ascii_start();
        if rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, after)| after);
        } else if rest.is_empty() {
            tokens.push((Token::End, rest));
            return Ok(tokens);
        } else {
            let (token, after) = token(rest).ok_or_else(|| ParseError::at(rest))?;
            tokens.push((token, rest));
            rest = after;
        }
    }
}

fn token(text: &str) -> Option<(Token<'_>, &str)> {
    if quoted::starts(text) {
        return quoted::read(text).map(|(literal, rest)| (Token::Literal(literal), rest));
    }
    if starts_with_digit(text.strip_prefix('.').unwrap_or(text)) {
        return number(text);
    }
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let token = match before(text, rest) {
        "" => {
            let symbol = SYMBOLS
                .into_iter()
                .find(|symbol| text.starts_with(symbol))?;
            return Some((Token::Symbol(symbol), &text[symbol.len()..]));
        }
        "in" => Token::Symbol("in"),
        "null" => Token::Literal(Literal::Null),
        "true" => Token::Literal(Literal::Bool(true)),
        "false" => Token::Literal(Literal::Bool(false)),
        word => Token::Word(word),
    };
    Some((token, rest))
}

fn number(text: &str) -> Option<(Token<'_>, &str)> {
    if let Some(digits) = text.strip_prefix("0x") {
        return integer(digits, 16);
    }
    let mut rest = after_digits(text, 10);
    let whole_end = rest.len();
    if let Some(fraction) = rest
        .strip_prefix('.')
        .filter(|text| starts_with_digit(text))
    {
        rest = after_digits(fraction, 10);
    }
    let exponent = rest
        .strip_prefix(['e', 'E'])
        .map(|signed| signed.strip_prefix(['+', '-']).unwrap_or(signed));
    if let Some(exponent) = exponent.filter(|text| starts_with_digit(text)) {
        rest = after_digits(exponent, 10);
    }
    if rest.len() == whole_end {
        return integer(text, 10);
    }
    let value: f64 = before(text, rest).parse().ok()?;
    value
        .is_finite()
        .then_some((Token::Literal(Literal::Double(value)), rest))
}

fn integer(text: &str, radix: u32) -> Option<(Token<'_>, &str)> {
    let rest = after_digits(text, radix);
    let value = u64::from_str_radix(before(text, rest), radix).ok()?;
    Some(match rest.strip_prefix(['u', 'U']) {
        Some(rest) => (Token::Literal(Literal::Uint(value)), rest),
        None => (Token::Integer(value), rest),
    })
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn after_digits(text: &str, radix: u32) -> &str {
    text.trim_start_matches(|c: char| c.is_digit(radix))
}

fn before<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}
