//! Conversions between the text types and jiff's values.

use std::error::Error;
use std::fmt;

use jiff::{SignedDuration, Timestamp};

use super::rfc3339::Instant;
use super::{DateTime, Duration, MicroTime, go_duration};

impl DateTime {
    /// The instant, to the nanosecond.
    ///
    /// jiff's range ends on 30 December 9999. A later time, such as the `9999-12-31T23:59:59Z` of a certificate
    /// that never expires, gives [`Timestamp::MAX`].
    ///
    /// # Errors
    ///
    /// If the text is not RFC 3339.
    pub fn timestamp(&self) -> Result<Timestamp, TimeError> {
        parse(&self.0)
    }
}

impl MicroTime {
    /// The instant, as for [`DateTime::timestamp`].
    ///
    /// # Errors
    ///
    /// If the text is not RFC 3339.
    pub fn timestamp(&self) -> Result<Timestamp, TimeError> {
        parse(&self.0)
    }
}

fn parse(text: &str) -> Result<Timestamp, TimeError> {
    let invalid = || TimeError::new(text, "an RFC 3339 time such as 2030-01-02T03:04:05Z");
    let Instant { seconds, fraction } = Instant::parse(text).ok_or_else(invalid)?;
    let nanoseconds = format!("{fraction:0<9.9}").parse().map_err(|_| invalid())?;
    // Four digits of a year cannot go below jiff's range.
    Ok(Timestamp::new(seconds, nanoseconds).unwrap_or(Timestamp::MAX))
}

/// RFC 3339 has no earlier year.
const YEAR_ZERO: Timestamp = Timestamp::constant(-62_167_219_200, 0);

/// Writes UTC, with a fraction if there is one. A time before the year 0000 becomes its start.
impl From<Timestamp> for DateTime {
    fn from(time: Timestamp) -> Self {
        Self(time.max(YEAR_ZERO).to_string())
    }
}

/// Writes UTC, to the microsecond. A time before the year 0000 becomes its start.
impl From<Timestamp> for MicroTime {
    fn from(time: Timestamp) -> Self {
        Self(format!("{:.6}", time.max(YEAR_ZERO)))
    }
}

impl TryFrom<&DateTime> for Timestamp {
    type Error = TimeError;

    fn try_from(time: &DateTime) -> Result<Self, TimeError> {
        time.timestamp()
    }
}

impl TryFrom<&MicroTime> for Timestamp {
    type Error = TimeError;

    fn try_from(time: &MicroTime) -> Result<Self, TimeError> {
        time.timestamp()
    }
}

impl Duration {
    /// The length, as Go's `time.ParseDuration` reads it.
    ///
    /// # Errors
    ///
    /// If Go would refuse the text, as it does `1d` and anything beyond 292 years.
    pub fn signed_duration(&self) -> Result<SignedDuration, TimeError> {
        go_duration::parse(&self.0)
            .map(SignedDuration::from_nanos)
            .ok_or_else(|| TimeError::new(&self.0, "a Go duration such as 1h30m"))
    }
}

/// Writes whole units, as in `1s500ms`. A length beyond Go's 292 years becomes that limit.
impl From<SignedDuration> for Duration {
    fn from(length: SignedDuration) -> Self {
        let nanoseconds = length.as_nanos().clamp(i64::MIN.into(), i64::MAX.into());
        Self(go_duration::format(nanoseconds as i64))
    }
}

/// Writes the same text as for a [`SignedDuration`].
impl From<std::time::Duration> for Duration {
    fn from(length: std::time::Duration) -> Self {
        SignedDuration::try_from(length)
            .unwrap_or(SignedDuration::MAX)
            .into()
    }
}

impl TryFrom<&Duration> for SignedDuration {
    type Error = TimeError;

    fn try_from(length: &Duration) -> Result<Self, TimeError> {
        length.signed_duration()
    }
}

/// The text of a [`DateTime`] or a [`Duration`] cannot be parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeError {
    text: String,
    expected: &'static str,
}

impl TimeError {
    fn new(text: &str, expected: &'static str) -> Self {
        let text = text.to_owned();
        Self { text, expected }
    }
}

impl fmt::Display for TimeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}, found {:?}", self.expected, self.text)
    }
}

impl Error for TimeError {}
