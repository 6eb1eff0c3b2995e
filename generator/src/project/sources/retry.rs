//! Why a download has failed, when to try again, and how long to wait.

use std::time::Duration;

use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug)]
pub(crate) enum Failure {
    /// Upstream answered, and does not have what was asked for.
    Gone(Diagnostic),
    /// Another attempt may succeed.
    Transient(Diagnostic),
    /// The server has said how long to wait for another attempt.
    Busy(Diagnostic, Duration),
    /// The server wants other credentials.
    Denied(Diagnostic),
    /// helm or kustomize is needed, and is not installed.
    NoTool(Diagnostic),
    Other(Diagnostic),
}

impl Failure {
    pub fn into_diagnostic(self) -> Diagnostic {
        let (Self::Gone(error)
        | Self::Transient(error)
        | Self::Busy(error, _)
        | Self::Denied(error)
        | Self::NoTool(error)
        | Self::Other(error)) = self;
        error
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Other(error)
    }
}

pub(super) fn with_retries<T>(attempt: impl Fn() -> Result<T, Failure>) -> Result<T, Failure> {
    const PAUSES_IN_MILLISECONDS: [u64; 3] = [250, 1000, 3000];
    for pause in PAUSES_IN_MILLISECONDS {
        match attempt() {
            Err(Failure::Transient(_)) => std::thread::sleep(Duration::from_millis(pause)),
            Err(Failure::Busy(_, wait)) if wait <= transfer_timeout() => {
                std::thread::sleep(wait.max(Duration::from_millis(pause)));
            }
            Err(Failure::Busy(error, wait)) => {
                let hint = format!("the server asks to try again in {} s", wait.as_secs());
                return Err(Failure::Busy(error.with_hint(hint), wait));
            }
            outcome => return outcome,
        }
    }
    attempt()
}

/// How long a server may take to answer.
pub(super) fn response_timeout() -> Duration {
    let seconds = std::env::var("CRDSMITH_TIMEOUT").ok();
    let seconds = seconds.and_then(|seconds| seconds.parse::<u16>().ok());
    Duration::from_secs(seconds.unwrap_or(30).max(1).into())
}

/// How long a whole transfer may take.
pub(super) fn transfer_timeout() -> Duration {
    response_timeout() * 20
}
