//! Errors and warnings that say what is wrong, where, and what to do.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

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
    file: Option<Arc<str>>,
    line: Option<u32>,
    path: Option<String>,
    hint: Option<String>,
}

impl Diagnostic {
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            message: message.into(),
            file: None,
            line: None,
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

    pub(crate) fn in_file(mut self, file: impl Into<Arc<str>>) -> Self {
        self.0.file = Some(file.into());
        self
    }

    pub(crate) fn on_line(mut self, line: u32) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(crate) fn at(self, origin: &Origin) -> Self {
        self.in_file(origin.file.clone()).on_line(origin.line)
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
        self.0.file.as_deref()
    }

    /// The line in that file, from 1.
    pub fn line(&self) -> Option<u32> {
        self.0.line
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = if self.is_error() { "error" } else { "warning" };
        write!(f, "{label}: {}", Printable(&self.0.message))?;
        if let Some(file) = &self.0.file {
            write!(f, "\n  --> {}", Printable(file))?;
            if let Some(line) = self.0.line {
                write!(f, ":{line}")?;
            }
        }
        if let Some(path) = &self.0.path {
            write!(f, "\n   = path: {}", Printable(path))?;
        }
        if let Some(hint) = &self.0.hint {
            write!(f, "\n   = help: {}", Printable(hint))?;
        }
        Ok(())
    }
}

/// Text from a schema must not drive the terminal.
pub(crate) struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            if c.is_control() && c != '\n' {
                write!(f, "{}", c.escape_default())
            } else {
                write!(f, "{c}")
            }
        })
    }
}

/// A line of an input file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Origin {
    pub file: Arc<str>,
    pub line: u32,
}

impl Origin {
    pub fn on_line(&self, line: u32) -> Self {
        let file = self.file.clone();
        Self { file, line }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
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

/// Collects diagnostics, so that one run reports them all.
#[derive(Debug, Default)]
pub(crate) struct Report {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
}

impl Report {
    /// An alias can repeat one mistake without end.
    const MOST_OF_A_SEVERITY: usize = 200;

    /// Real CRDs repeat one by the hundred, which would bury the others.
    const MOST_OF_A_WARNING: usize = 5;

    pub fn push(&mut self, mut diagnostic: Diagnostic) {
        if !self.has_room_for(&diagnostic) || self.diagnostics.contains(&diagnostic) {
            return;
        }
        let is_alike = |other: &&Diagnostic| other.message() == diagnostic.message();
        let alike = self.diagnostics.iter().filter(is_alike).count();
        if !diagnostic.is_error() && alike >= Self::MOST_OF_A_WARNING {
            diagnostic = Diagnostic::warning(format!("{}, in more places", diagnostic.message()));
        }
        if !self.diagnostics.contains(&diagnostic) {
            self.errors += usize::from(diagnostic.is_error());
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn has_room_for(&self, diagnostic: &Diagnostic) -> bool {
        let warnings = self.diagnostics.len() - self.errors;
        let peers = if diagnostic.is_error() {
            self.errors
        } else {
            warnings
        };
        peers < Self::MOST_OF_A_SEVERITY
    }

    pub fn absorb(&mut self, other: Self) {
        other.diagnostics.into_iter().for_each(|one| self.push(one));
    }

    /// The value, or `None` after noting the errors.
    pub fn note<T>(&mut self, result: Result<T, impl Into<Error>>) -> Option<T> {
        let error = |error: Error| error.diagnostics.into_iter().for_each(|one| self.push(one));
        result.map_err(Into::into).map_err(error).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// The warnings, unless there was an error.
    pub fn finish(self) -> Result<Vec<Diagnostic>, Error> {
        if self.has_errors() {
            // Errors go last, where a terminal still shows them.
            let mut diagnostics = self.diagnostics;
            diagnostics.sort_by_key(Diagnostic::is_error);
            return Err(Error { diagnostics });
        }
        Ok(self.diagnostics)
    }
}

/// The candidate that is closest to a name, however far that is.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let name = name.to_lowercase();
    let distance = |candidate: &str| strsim::osa_distance(&name, &candidate.to_lowercase());
    candidates
        .into_iter()
        .min_by_key(|candidate| (distance(candidate), *candidate))
}

/// The candidate of which a name is probably a misspelling.
pub(crate) fn misspelling_of<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let is_plausible = |candidate: &&str| candidate.len().abs_diff(name.len()) <= 3;
    nearest(name, candidates.into_iter().filter(is_plausible)).filter(|candidate| {
        strsim::osa_distance(&name.to_lowercase(), &candidate.to_lowercase()) <= name.len() / 3 + 1
    })
}
