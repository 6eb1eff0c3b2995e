//! The errors of evaluation.

use crate::engine::text::prefix;
use crate::syntax::cel::ParseError;

#[derive(Clone)]
pub enum EvalError {
    /// It would fail on the server too, as on a missing key.
    Failed(String),
    /// It is beyond this evaluator, so the server's answer is unknown.
    Unsupported(String),
}

impl From<&ParseError> for EvalError {
    fn from(cause: &ParseError) -> Self {
        Self::Unsupported(format!("it does not parse ({cause})"))
    }
}

impl EvalError {
    pub fn failed(cause: &str) -> Self {
        Self::Failed(cause.to_owned())
    }

    pub fn unsupported(what: &str) -> Self {
        Self::Unsupported(format!("{what} is not supported"))
    }

    pub fn no_overload() -> Self {
        Self::failed("no such overload")
    }

    pub fn overflow() -> Self {
        Self::failed("the result is out of range")
    }

    pub fn not_a(text: &str, what: &str) -> Self {
        let shown = prefix(text, 80);
        Self::Failed(format!("{shown:?} is not {what}"))
    }

    /// In some places the server ignores a failed comparison, and continues as if it gave `answer`.
    pub fn recover_as(self, answer: bool) -> Result<bool, Self> {
        match self {
            Self::Failed(_) => Ok(answer),
            Self::Unsupported(_) => Err(self),
        }
    }
}
