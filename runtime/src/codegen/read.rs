//! How scalars and containers are filled from an [`Input`].
//!
//! The generic impls are instantiated for every generated type, so they stay as small as they can.

use std::collections::BTreeMap;

use super::input::{Event, Insert};
use super::write::EXACT_INTEGERS;
use super::{Input, Node, ReadResult};
use crate::{IntOrString, Nullable};

/// Something that can be filled in place.
pub trait Read {
    /// Fills `self`, which holds its default.
    fn read(&mut self, input: Input<'_>) -> ReadResult;

    /// Whether null is one of the type's values.
    fn holds_null() -> bool
    where
        Self: Sized,
    {
        false
    }
}

impl<T: Node> Read for T {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        Node::read(self, input)
    }
}

impl Read for bool {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        let Event::Bool(value) = input.0 else {
            return Err(input.mismatch("a boolean"));
        };
        *self = value;
        Ok(())
    }
}

impl Input<'_> {
    /// The API server takes `3.0` for an integer.
    fn integer(&self) -> Option<i64> {
        const RANGE: std::ops::Range<f64> = i64::MIN as f64..i64::MAX as f64;
        if let Event::Integer(value) = self.0 {
            return Some(value);
        }
        let is_whole = |value: &f64| value.fract() == 0.0 && RANGE.contains(value);
        self.float().filter(is_whole).map(|value| value as i64)
    }

    fn float(&self) -> Option<f64> {
        match self.0 {
            Event::Integer(value) => Some(value as f64),
            Event::Unsigned(value) => Some(value as f64),
            Event::Float(value) if value.is_finite() => Some(value),
            Event::Exact(number) => number.as_f64(),
            _ => None,
        }
    }
}

impl Read for i64 {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        *self = input
            .integer()
            .ok_or_else(|| input.mismatch("a 64-bit integer"))?;
        Ok(())
    }
}

impl Read for i32 {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        *self = input
            .integer()
            .and_then(|value| i32::try_from(value).ok())
            .ok_or_else(|| input.mismatch("a 32-bit integer"))?;
        Ok(())
    }
}

impl Read for f64 {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        *self = input.float().ok_or_else(|| input.mismatch("a number"))?;
        let is_integer = matches!(input.0, Event::Integer(_) | Event::Unsigned(_));
        if is_integer && self.abs() >= EXACT_INTEGERS {
            input.remember();
        }
        Ok(())
    }
}

impl Read for String {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        input.text(self)
    }
}

impl Read for IntOrString {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        *self = match (&input.0, input.integer()) {
            (Event::Text(text), _) => Self::from(*text),
            (_, Some(value)) => Self::Int(value),
            _ => return Err(input.mismatch("a 64-bit integer or a string")),
        };
        Ok(())
    }
}

impl<T: Read + Default> Read for Option<T> {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        if let (None, false) = (&self, input.is_unset()) {
            *self = Some(T::default());
        }
        match self {
            Some(value) => value.read(input),
            None => Ok(()),
        }
    }

    fn holds_null() -> bool {
        true
    }
}

impl<T: Read + Default> Read for Nullable<T> {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        if input.is_null() {
            *self = Self::Null;
            return Ok(());
        }
        self.get_or_insert_default().read(input)
    }
}

impl<T: Read + Default> Read for Vec<T> {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        // An operator keeps what it reads, and most lists have one item.
        *self = Self::with_capacity(1);
        let outcome = input.items(&mut Push(self));
        self.shrink_to_fit();
        outcome
    }
}

struct Push<'a, T>(&'a mut Vec<T>);

impl<T: Read + Default> Read for Push<'_, T> {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        let mut item = T::default();
        let outcome = item.read(input);
        self.0.push(item);
        outcome
    }
}

impl<T: Read + Default> Read for BTreeMap<String, T> {
    fn read(&mut self, input: Input<'_>) -> ReadResult {
        input.entries(self)
    }
}

impl<T: Read + Default> Insert for BTreeMap<String, T> {
    fn insert_from(&mut self, key: &str, input: Input<'_>) -> ReadResult {
        if input.is_null() && !T::holds_null() {
            input.remember();
            return Ok(());
        }
        let mut value = T::default();
        value.read(input)?;
        self.insert(key.to_owned(), value);
        Ok(())
    }
}
