//! Reads and writes k8s-openapi's scalars, which this crate cannot name.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use jiff::Timestamp;

use super::input::Event;
use super::{FromInput, Input, Output, ReadError};
use crate::{DateTime, IntOrString};

/// What stands for "never", and lies a day beyond jiff's range.
const END_OF_TIME: &str = "9999-12-31T23:59:59Z";

impl Input<'_> {
    /// Reads the text of a quantity, which may come as a number.
    pub fn quantity(self) -> Result<String, ReadError> {
        let digits = match self.0 {
            Event::Text(text) => return Ok(text.to_owned()),
            Event::Integer(value) => value.to_string(),
            Event::Unsigned(value) => value.to_string(),
            Event::Float(value) if value.is_finite() => value.to_string(),
            Event::Exact(number) => number.to_string(),
            _ => return Err(self.mismatch("a quantity")),
        };
        self.remember();
        Ok(digits)
    }

    /// Reads an int-or-string of 32 bits. A wider integer is kept as its digits, so that it fails no list.
    pub fn int_or_string<T>(
        self,
        int: fn(i32) -> T,
        string: fn(String) -> T,
    ) -> Result<T, ReadError> {
        let place = self.1;
        let digits = |wide: i64| {
            place.remember(Some(wide.into()));
            string(wide.to_string())
        };
        Ok(match IntOrString::from_input(self)? {
            IntOrString::Int(wide) => wide.try_into().map_or_else(|_| digits(wide), int),
            IntOrString::String(text) => string(text),
        })
    }

    /// Reads jiff's or chrono's time, which is usually written with no fraction.
    pub fn instant<T: FromStr<Err: Display>>(self) -> Result<T, ReadError> {
        self.instant_with_digits(0)
    }

    /// The same for a time that is usually written to the microsecond.
    pub fn micro_instant<T: FromStr<Err: Display>>(self) -> Result<T, ReadError> {
        self.instant_with_digits(6)
    }

    fn instant_with_digits<T: FromStr<Err: Display>>(self, digits: usize) -> Result<T, ReadError> {
        let Event::Text(text) = self.0 else {
            return Err(self.mismatch("a timestamp"));
        };
        self.remember_odd_time(text, digits);
        // The API server stores some times that their parsers refuse.
        text.parse().or_else(|_| {
            self.remember();
            let time = DateTime::from(text).timestamp();
            let plain = time.map_err(|error| ReadError::here(&error))?.to_string();
            plain.parse().map_err(|error| ReadError::here(&error))
        })
    }
}

impl Output<'_> {
    /// Writes jiff's or chrono's time with its fraction. `Debug` is RFC 3339 for both.
    pub fn instant(self, time: &dyn Debug) {
        let text = format!("{time:?}");
        let is_the_end = text.starts_with("9999") && text.parse().ok() == Some(Timestamp::MAX);
        self.text(if is_the_end { END_OF_TIME } else { &text });
    }
}
