//! A command's exit status.

use std::process::ExitCode;

use super::terminal;
use crate::diagnostic::Error;

pub(super) const EXIT_STATUSES: &str = "Exit status: 0 done; 1 a negative verdict (stale output, a \
                                        breaking change, an invalid manifest); 2 bad input or usage.";

/// The result of a command that did not fail on bad input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Positive,
    /// Stale output, a breaking change or an invalid manifest.
    Negative,
}

pub(crate) fn exit_code(outcome: Result<Verdict, Error>) -> ExitCode {
    match outcome {
        Ok(Verdict::Positive) => ExitCode::SUCCESS,
        Ok(Verdict::Negative) => ExitCode::from(1),
        Err(error) => {
            terminal::eprint(error);
            ExitCode::from(2)
        }
    }
}
