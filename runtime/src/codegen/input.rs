//! One incoming value, free of its format, and the reading of structs from it.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use super::shape::Seen;
use super::{Place, Read, Shape, Step, With};

/// The value that is being read.
pub struct Input<'a>(pub(super) Event<'a>);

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
    fn drain(&mut self, target: &mut dyn Read) -> Outcome;
}

pub(super) trait Entries<'a> {
    /// False at the end. Returning the key instead would stall the processor on copying it.
    fn next_key(&mut self, key: &mut Cow<'a, str>) -> Result<bool, Rejection>;
    fn next_value(&mut self, key: &str, target: &mut dyn Read) -> Outcome;
    fn place(&self) -> &'a Place<'a>;
}

/// The result of filling a value in place.
pub type Outcome = Result<(), Rejection>;

/// Why a value could not be read. Boxed, so that an [`Outcome`] fits in a register.
#[derive(Debug)]
pub struct Rejection(pub(super) Box<Cause>);

#[derive(Debug)]
pub(super) enum Cause {
    /// The format's own error is held by its adapter, as only that knows its type.
    Format,
    Here(String),
    /// The message already begins with a path.
    Located(String),
}

impl Rejection {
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
        Self::new(Cause::Located(place.child(Step::Key(key)).locate(&message)))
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
    /// Reads a struct that drops other fields.
    pub fn object(self, shape: &Shape, fields: &mut [&mut dyn Read]) -> Outcome {
        self.fill_object(shape, fields, None)
    }

    /// Reads a struct that keeps other fields in `rest`.
    pub fn open_object(
        self,
        shape: &Shape,
        fields: &mut [&mut dyn Read],
        rest: &mut dyn Insert,
    ) -> Outcome {
        self.fill_object(shape, fields, Some(rest))
    }

    /// Reads a string enum.
    pub fn text<T: for<'t> From<&'t str>>(self, target: &mut T) -> Outcome {
        match self.0 {
            Event::Text(text) => {
                *target = T::from(text);
                Ok(())
            }
            _ => Err(self.mismatch("a string")),
        }
    }

    /// Reads an optional timestamp.
    pub fn time<T: FromStr<Err: Display>>(self) -> Result<Option<T>, Rejection> {
        match self.0 {
            Event::Null => Ok(None),
            Event::Text(text) => match text.parse() {
                Ok(time) => Ok(Some(time)),
                Err(error) => Err(Rejection::here(&error)),
            },
            _ => Err(self.mismatch("a timestamp")),
        }
    }

    /// Reads an optional list whose items are no [`Read`].
    pub fn optional_list<T: Default>(
        self,
        target: &mut Option<Vec<T>>,
        read: fn(&mut T, Input<'_>) -> Outcome,
    ) -> Outcome {
        if self.is_null() {
            return Ok(());
        }
        let list = target.insert(Vec::with_capacity(1));
        self.items(&mut With(|input: Input<'_>| {
            let mut item = T::default();
            read(&mut item, input)?;
            list.push(item);
            Ok(())
        }))?;
        list.shrink_to_fit();
        Ok(())
    }

    /// Whether the value is null.
    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self.0, Event::Null)
    }

    pub(super) fn items(self, target: &mut dyn Read) -> Outcome {
        match self.0 {
            Event::List(items) => items.drain(target),
            _ => Err(self.mismatch("a list")),
        }
    }

    pub(super) fn entries(self, map: &mut dyn Insert) -> Outcome {
        let Event::Map(entries) = self.0 else {
            return Err(self.mismatch("an object"));
        };
        let mut key = Cow::default();
        while entries.next_key(&mut key)? {
            entries.next_value(&key, &mut Entry(map, &key))?;
        }
        Ok(())
    }

    fn fill_object(
        self,
        shape: &Shape,
        fields: &mut [&mut dyn Read],
        mut rest: Option<&mut dyn Insert>,
    ) -> Outcome {
        let Event::Map(entries) = self.0 else {
            return Err(self.mismatch("an object"));
        };
        let mut seen = Seen::default();
        let mut expected = 0;
        let mut key = Cow::default();
        while entries.next_key(&mut key)? {
            if let Some(position) = shape.position(&key, expected) {
                if !seen.insert(position) {
                    return Err(Rejection::at(entries.place(), &key, "duplicate"));
                }
                expected = position + 1;
                entries.next_value(&key, fields[position])?;
                continue;
            }
            if rest.is_none() || shape.rest_is_undeclared {
                entries.place().note_undeclared(&key);
            }
            match &mut rest {
                Some(map) => entries.next_value(&key, &mut Entry(*map, &key))?,
                None => entries.next_value(&key, &mut Skip)?,
            }
        }
        match shape.required.iter().find(|&&at| !seen.contains(at)) {
            Some(&at) if !entries.place().is_partial() => {
                Err(Rejection::at(entries.place(), shape.names[at], "missing"))
            }
            _ => Ok(()),
        }
    }

    #[cold]
    pub(crate) fn mismatch(&self, expected: &str) -> Rejection {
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
        Rejection::new(Cause::Here(format!("expected {expected}, found {found}")))
    }
}

/// A map that can take one more entry.
pub trait Insert {
    /// Reads the value of `key`.
    fn insert_from(&mut self, key: &str, input: Input<'_>) -> Outcome;
}

struct Entry<'a>(&'a mut dyn Insert, &'a str);

impl Read for Entry<'_> {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        self.0.insert_from(self.1, input)
    }
}

/// Consumes a value that nothing keeps.
struct Skip;

impl Read for Skip {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        match input.0 {
            Event::List(_) => input.items(self),
            Event::Map(_) => input.entries(self),
            _ => Ok(()),
        }
    }
}

impl Insert for Skip {
    fn insert_from(&mut self, _: &str, input: Input<'_>) -> Outcome {
        self.read(input)
    }
}

/// A type that can be read, whether or not it has a default to fill in place.
pub trait FromInput: Sized {
    /// Reads a new value.
    fn from_input(input: Input<'_>) -> Result<Self, Rejection>;
}

impl<T: Read + Default> FromInput for T {
    fn from_input(input: Input<'_>) -> Result<Self, Rejection> {
        let mut value = T::default();
        value.read(input)?;
        Ok(value)
    }
}

/// Receives a [`FromInput`].
pub(crate) struct Capture<T>(pub(crate) Option<T>);

impl<T: FromInput> Read for Capture<T> {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        self.0 = Some(T::from_input(input)?);
        Ok(())
    }
}

impl<T> Capture<T> {
    pub(crate) fn finish<E: serde::de::Error>(self) -> Result<T, E> {
        self.0.ok_or_else(|| E::custom("the input has no value"))
    }
}
