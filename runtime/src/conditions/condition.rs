//! One condition, in the same form for every schema.

use std::fmt;

use jiff::Timestamp;
use serde_json::Value;

/// What one item of a list of conditions says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Condition {
    /// What it is about, such as `Ready`.
    pub r#type: String,
    /// Whether it holds.
    pub status: Status,
    /// One word for programs, or empty.
    pub reason: String,
    /// A sentence for people, or empty.
    pub message: String,
    /// The `metadata.generation` that it is about.
    pub observed_generation: Option<i64>,
    /// When the status last changed. On setting, `None` stands for now.
    pub last_transition_time: Option<Timestamp>,
}

impl Condition {
    /// The status is `true`, `false` or [`Status::Unknown`].
    pub fn new(
        r#type: impl Into<String>,
        status: impl Into<Status>,
        reason: impl Into<String>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            r#type: r#type.into(),
            status: status.into(),
            reason: reason.into(),
            message: message.into(),
            observed_generation: None,
            last_transition_time: None,
        }
    }

    /// Names the generation, for a status or an apply twin that does not know it.
    #[must_use]
    pub fn observed_generation(mut self, generation: impl Into<Option<i64>>) -> Self {
        self.observed_generation = generation.into();
        self
    }

    pub(super) fn read(r#type: &str, item: &Value) -> Self {
        let text = |field| item[field].as_str().unwrap_or_default();
        let status = Status::read(&item["status"]);
        Self {
            observed_generation: generation(&item["observedGeneration"]),
            last_transition_time: text("lastTransitionTime").parse().ok(),
            ..Self::new(r#type, status, text("reason"), text("message"))
        }
    }
}

/// Some schemas declare a generation as a string.
pub(super) fn generation(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.parse().ok())
}

/// Whether a condition holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It holds.
    True,
    /// It does not hold.
    False,
    /// The controller cannot tell. An absent status, or any other word, also reads as this.
    Unknown,
}

impl Status {
    fn read(value: &Value) -> Self {
        match value {
            Value::Bool(holds) => Self::from(*holds),
            Value::String(word) if word.eq_ignore_ascii_case("true") => Self::True,
            Value::String(word) if word.eq_ignore_ascii_case("false") => Self::False,
            _ => Self::Unknown,
        }
    }
}

impl From<bool> for Status {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::True => "True",
            Self::False => "False",
            Self::Unknown => "Unknown",
        })
    }
}
