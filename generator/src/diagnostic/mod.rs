//! Errors and warnings that say what is wrong, where, and what to do.

mod display;
mod origin;
mod report;
mod spelling;

use std::fmt;
use std::path::Path;

#[cfg(feature = "commands")]
pub(crate) use display::count;
pub(crate) use display::{end_of_credentials, printable, without_secrets};
pub(crate) use origin::{FileText, Origin, Span};
pub(crate) use report::Report;
#[cfg(feature = "cli")]
pub(crate) use spelling::Dictionary;
pub(crate) use spelling::{is_within_edits, misspelling_of, nearest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Severity {
    Error,
    Warning,
}

/// One error or warning. `Display` prints it in the manner of rustc.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    severity: Severity,
    message: String,
    file: Option<FileText>,
    span: Span,
    path: Option<String>,
    hint: Option<String>,
}

impl Diagnostic {
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            message: message.into(),
            file: None,
            span: Span::NOWHERE,
            path: None,
            hint: None,
        }))
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        let mut warning = Self::error(message);
        warning.0.severity = Severity::Warning;
        warning
    }

    /// An error from the file system. `action` is a verb, such as `read`.
    pub(crate) fn io(action: &str, path: &Path, error: impl fmt::Display) -> Self {
        Self::error(format!("cannot {action} {}: {error}", path.display()))
    }

    /// Names a file that is at fault as a whole.
    pub(crate) fn in_file(self, name: impl Into<String>) -> Self {
        self.at(&FileText::new(name, "").at(Span::NOWHERE))
    }

    pub(crate) fn at(self, origin: &Origin) -> Self {
        self.with_span(origin.span).with_file(&origin.file)
    }

    /// Sets the span, in code that does not know the file. Its caller adds the file with [`Self::of`].
    pub(crate) fn with_span(mut self, span: Span) -> Self {
        self.0.span = span;
        self
    }

    pub(crate) fn with_file(mut self, file: &FileText) -> Self {
        self.0.file = Some(file.clone());
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn keep_file_private(&self) {
        self.0.file.iter().for_each(FileText::keep_private);
    }

    pub(crate) fn with_path(mut self, path: impl fmt::Display) -> Self {
        self.0.path = Some(path.to_string());
        self
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Whether this stops generation, as a warning does not.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file at fault, as it was named.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_ref().map(FileText::name)
    }

    /// The line in that file, from 1.
    pub fn line(&self) -> Option<u32> {
        self.0.file.as_ref()?.line_of(self.0.span)
    }
}

/// Everything that was found wrong in one run.
#[derive(Clone)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// The errors, and the warnings that came with them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub(crate) fn and(mut self, last: Diagnostic) -> Self {
        self.diagnostics.push(last);
        self
    }

    pub(crate) fn map(self, change: impl Fn(Diagnostic) -> Diagnostic) -> Self {
        let diagnostics = self.diagnostics.into_iter().map(change).collect();
        Self { diagnostics }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            diagnostics: vec![diagnostic],
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts: Vec<String> = self.diagnostics.iter().map(ToString::to_string).collect();
        f.write_str(&texts.join("\n\n"))
    }
}

/// The same as `Display`, because that is what a `main` or `build.rs` that fails shows.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
