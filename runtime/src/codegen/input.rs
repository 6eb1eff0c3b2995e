//! One incoming value, free of its format.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use serde_json::Value;

use super::{FieldTable, PathSegment, Place, Read};

/// The value that is being read, and its place.
pub struct Input<'a>(pub(super) Event<'a>, pub(super) &'a Place<'a>);

pub(super) enum Event<'a> {
    Null,
    Bool(bool),
    Integer(i64),
    /// Always above `i64::MAX`.
    Unsigned(u64),
    Float(f64),
    /// With all its digits, where serde_json keeps them.
    Exact(&'a serde_json::Number),
    Text(&'a str),
    List(&'a mut dyn Items),
    Map(&'a mut dyn Entries<'a>),
}

pub(super) trait Items {
    /// Reads each item, in turn, into the same target.
    fn drain(&mut self, target: &mut dyn Read) -> ReadResult;
}

pub(super) trait Entries<'a> {
    /// False at the end. Returning the key instead would stall the processor on copying it.
    fn next_key(&mut self, key: &mut Cow<'a, str>) -> Result<bool, ReadError>;
    fn next_value(&mut self, step: PathSegment<'_>, target: &mut dyn Read) -> ReadResult;

    // These two loops are compiled with each format, so that they call the methods above directly.

    fn fill_struct(
        &mut self,
        place: &Place<'_>,
        table: &FieldTable,
        fields: &mut [&mut dyn Read],
        rest: Option<&mut dyn Insert>,
    ) -> ReadResult {
        super::object::fill_struct(self, place, table, fields, rest)
    }

    fn fill_map(&mut self, map: &mut dyn Insert) -> ReadResult {
        let mut key = Cow::default();
        while self.next_key(&mut key)? {
            self.next_value(PathSegment::Key(&key), &mut Entry(map, &key))?;
        }
        Ok(())
    }
}

/// The result of filling a value in place.
pub type ReadResult = Result<(), ReadError>;

/// Why a value could not be read. Boxed, so that a [`ReadResult`] fits in a register.
#[derive(Debug)]
pub struct ReadError(pub(super) Box<Cause>);

#[derive(Debug)]
pub(super) enum Cause {
    /// The format's own error is held by its adapter, as only that knows its type.
    Format,
    Here(String),
    /// The message already begins with a path.
    Located(String),
}

impl ReadError {
    #[cold]
    pub(super) fn new(cause: Cause) -> Self {
        Self(Box::new(cause))
    }

    #[cold]
    pub(super) fn here(problem: &dyn Display) -> Self {
        Self::new(Cause::Here(problem.to_string()))
    }

    #[cold]
    pub(super) fn at(place: &Place<'_>, key: &str, problem: &str) -> Self {
        let message = format!("{problem} field `{key}`");
        Self::new(Cause::Located(
            place.child(PathSegment::Key(key)).locate(&message),
        ))
    }

    pub(super) fn message(self, place: &Place<'_>) -> String {
        match *self.0 {
            Cause::Format => place.locate("unreadable input"),
            Cause::Here(message) => place.locate(&message),
            Cause::Located(message) => message,
        }
    }
}

impl Input<'_> {
    /// Reads a string enum.
    pub fn text<T: for<'t> From<&'t str>>(self, target: &mut T) -> ReadResult {
        match self.0 {
            Event::Text(text) => {
                *target = T::from(text);
                Ok(())
            }
            _ => Err(self.mismatch("a string")),
        }
    }

    /// Reads a timestamp of an object's metadata, from jiff or from chrono.
    pub fn time<T: FromStr<Err: Display>>(self) -> Result<T, ReadError> {
        let Event::Text(text) = self.0 else {
            return Err(self.mismatch("a timestamp"));
        };
        self.remember_odd_time(text, 0);
        text.parse().map_err(|error| ReadError::here(&error))
    }

    /// Whether the value is null.
    #[inline]
    pub(crate) fn is_null(&self) -> bool {
        matches!(self.0, Event::Null)
    }

    pub(super) fn items(self, target: &mut dyn Read) -> ReadResult {
        match self.0 {
            Event::List(items) => items.drain(target),
            _ => Err(self.mismatch("a list")),
        }
    }

    pub(super) fn entries(self, map: &mut dyn Insert) -> ReadResult {
        match self.0 {
            Event::Map(entries) => entries.fill_map(map),
            _ => Err(self.mismatch("an object")),
        }
    }

    /// Has the resource remember this scalar, which the typed value may write in another way.
    #[cold]
    pub(crate) fn remember(&self) {
        let stored = match self.0 {
            Event::Null => Value::Null,
            Event::Bool(value) => value.into(),
            Event::Integer(value) => value.into(),
            Event::Unsigned(value) => value.into(),
            Event::Float(value) => value.into(),
            Event::Exact(number) => number.clone().into(),
            Event::Text(text) => text.into(),
            Event::List(_) | Event::Map(_) => return,
        };
        self.1.remember(Some(stored));
    }

    /// Takes a null for an unset value, and says whether it was one.
    #[inline]
    pub(crate) fn is_unset(&self) -> bool {
        let is_null = self.is_null();
        if is_null {
            self.remember_unset();
        }
        is_null
    }

    #[cold]
    fn remember_unset(&self) {
        if self.1.is_optional_field() {
            self.remember();
        }
    }

    /// Has the resource remember a time, unless it is in UTC with a fraction of this many digits.
    pub(super) fn remember_odd_time(&self, text: &str, digits: usize) {
        let length = "2030-01-02T03:04:05Z".len() + digits + usize::from(digits > 0);
        // Parsers also take other separators, and a leap second.
        let bytes = text.as_bytes();
        let is_usual = bytes.len() == length
            && [4, 7, 10, 13, 16].map(|index| bytes[index]) == *b"--T::"
            && matches!(
                bytes[17..],
                [b'0'..=b'5', _, b'.', .., b'Z'] | [b'0'..=b'5', _, b'Z']
            );
        if !is_usual {
            self.remember();
        }
    }

    #[cold]
    pub(crate) fn mismatch(&self, expected: &str) -> ReadError {
        let found = match self.0 {
            Event::Null => "null".to_owned(),
            Event::Bool(value) => format!("the boolean {value}"),
            Event::Integer(value) => format!("the integer {value}"),
            Event::Unsigned(value) => format!("the integer {value}"),
            Event::Float(value) => format!("the number {value:?}"),
            Event::Exact(number) => format!("the number {number}"),
            Event::Text(text) => format!("the string {text:?}"),
            Event::List(_) => "a list".to_owned(),
            Event::Map(_) => "an object".to_owned(),
        };
        ReadError::new(Cause::Here(format!("expected {expected}, found {found}")))
    }
}

/// A map that can take one more entry.
pub trait Insert {
    /// Reads the value of `key`.
    fn insert_from(&mut self, key: &str, input: Input<'_>) -> ReadResult;
}

pub(super) struct Entry<'a>(pub &'a mut dyn Insert, pub &'a str);

impl Read for Entry<'_> {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        self.0.insert_from(self.1, input)
    }
}

/// A type that can be read, whether or not it has a default to fill in place.
pub trait FromInput: Sized {
    /// Reads a new value.
    fn from_input(input: Input<'_>) -> Result<Self, ReadError>;
}

impl<T: Read + Default> FromInput for T {
    fn from_input(input: Input<'_>) -> Result<Self, ReadError> {
        let mut value = T::default();
        value.read(input)?;
        Ok(value)
    }
}

/// Receives a [`FromInput`].
pub(crate) struct Capture<T>(pub(crate) Option<T>);

impl<T: FromInput> Read for Capture<T> {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        self.0 = Some(T::from_input(input)?);
        Ok(())
    }
}

impl<T> Capture<T> {
    pub(crate) fn finish<E: serde::de::Error>(self) -> Result<T, E> {
        self.0.ok_or_else(|| E::custom("the input has no value"))
    }
}
