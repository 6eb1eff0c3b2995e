//! Why an expression does not parse.

use std::fmt;

/// The server's limit. It also keeps each walk of a tree, or of a value that one makes, within a thread's stack.
pub(super) const MAX_DEPTH: usize = 250;

/// The server's limit.
pub(super) const MAX_CHARACTERS: usize = 100_000;

#[derive(Debug)]
pub enum ParseError {
    TooLong,
    TooDeep,
    UnexpectedEnd,
    /// With the start of the text that does not fit the grammar.
    Unexpected(String),
    MacroVariable,
}

impl ParseError {
    pub(super) fn at(rest: &str) -> Self {
        match rest {
            "" => Self::UnexpectedEnd,
            _ => Self::Unexpected(format!("{rest:.20}")),
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => write!(f, "it is past the limit of {MAX_CHARACTERS} characters"),
            Self::TooDeep => write!(f, "it is past the limit of {MAX_DEPTH} levels"),
            Self::UnexpectedEnd => f.write_str("it ends too soon"),
            Self::Unexpected(text) => write!(f, "at `{text}`"),
            Self::MacroVariable => f.write_str("a macro's variable must be a plain name"),
        }
    }
}
