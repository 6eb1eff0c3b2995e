//! What validation found wrong.

use std::fmt::{self, Display};
use std::ops::{Deref, Range};

use serde_json::Value;

use super::path::Path;
use super::text;

/// What is wrong with an object. Never empty; it dereferences to a slice.
///
/// Past 1,000 errors, a last one says how many more there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Errors(pub(super) Vec<Error>);

/// One thing that is wrong with an object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The path as the API server writes it, such as `spec.ports[0].name`. Empty for the whole object.
    pub field: String,
    /// The same place as a JSON pointer, which is unambiguous where names hold dots.
    pub pointer: String,
    /// The kind of error.
    pub reason: Reason,
    /// What is wrong, without the path.
    pub message: String,
    /// The bytes of the message that show the offending value.
    shown: Range<usize>,
}

/// The kinds of [`Error`]. Most match a cause in the API server's reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A field is missing.
    Required,
    /// A value has the wrong type or format.
    TypeInvalid,
    /// A value is not among those allowed.
    NotSupported,
    /// A string is too long.
    TooLong,
    /// A list or map has too many entries, or an object more errors than are listed.
    TooMany,
    /// An item or its key is repeated.
    Duplicate,
    /// A value may not be set.
    Forbidden,
    /// A value breaks some other rule.
    Invalid,
    /// The schema does not declare a field. Only a [strict](super::Validator::strict) validator says so.
    UnknownField,
    /// A rule or pattern was not evaluated, or a limit was reached, so the server's answer is unknown.
    NotEvaluated,
    /// The CRD cannot be used, whatever the object.
    BadSchema,
}

impl Reason {
    /// The words with which the API server opens such an error.
    fn heading(self) -> &'static str {
        match self {
            Self::Required => "Required value",
            Self::TypeInvalid | Self::Invalid => "Invalid value",
            Self::NotSupported => "Unsupported value",
            Self::TooLong => "Too long",
            Self::TooMany => "Too many",
            Self::Duplicate => "Duplicate value",
            Self::Forbidden => "Forbidden",
            Self::UnknownField => "Unknown field",
            Self::NotEvaluated => "Not evaluated",
            Self::BadSchema => "Unusable CRD",
        }
    }
}

impl Error {
    /// An error that shows the offending value, if that is a scalar.
    pub(super) fn with_value(
        path: &Path,
        reason: Reason,
        value: &Value,
        detail: impl Display,
    ) -> Self {
        const MAX_SHOWN_BYTES: usize = 80;
        if value.is_object() || value.is_array() {
            return Self::new(path, reason, detail);
        }
        let mut shown = value.to_string();
        if shown.len() > MAX_SHOWN_BYTES {
            shown.replace_range(text::prefix(&shown, MAX_SHOWN_BYTES).len().., "...");
        }
        let start = reason.heading().len();
        Self {
            shown: start..start + ": ".len() + shown.len(),
            ..Self::new(path, reason, format_args!("{shown}: {detail}"))
        }
    }

    pub(super) fn new(path: &Path, reason: Reason, detail: impl Display) -> Self {
        let (heading, detail) = (reason.heading(), detail.to_string());
        let message = if detail.is_empty() {
            heading.to_owned()
        } else {
            format!("{heading}: {detail}")
        };
        Self {
            field: path.dotted(),
            pointer: path.pointer(),
            reason,
            message,
            shown: 0..0,
        }
    }
}

impl Errors {
    pub(super) fn single(path: &Path, reason: Reason, detail: impl Display) -> Self {
        Self(vec![Error::new(path, reason, detail)])
    }

    /// Drops the errors below a Secret's values. YAML reads the password `{a}` as a map, and an error's path
    /// would then reveal it. In Kubernetes' own Secret, that map has an error of its own.
    pub(super) fn without_keys_inside_values(mut self) -> Self {
        self.0.retain(|error| {
            let mut segments = error.pointer.split('/').skip(1);
            !(matches!(segments.next(), Some("data" | "stringData")) && segments.count() > 1)
        });
        self
    }

    pub(super) fn without_values(mut self) -> Self {
        for error in &mut self.0 {
            error.message.drain(std::mem::take(&mut error.shown));
        }
        self
    }
}

impl Deref for Errors {
    type Target = [Error];

    fn deref(&self) -> &[Error] {
        &self.0
    }
}

impl IntoIterator for Errors {
    type Item = Error;
    type IntoIter = std::vec::IntoIter<Error>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Errors {
    type Item = &'a Error;
    type IntoIter = std::slice::Iter<'a, Error>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.field.is_empty() {
            f.write_str(&self.message)
        } else {
            write!(f, "{}: {}", self.field, self.message)
        }
    }
}

/// One error a line.
impl Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .iter()
                .map(Error::to_string)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }
}

impl std::error::Error for Error {}

impl std::error::Error for Errors {}
