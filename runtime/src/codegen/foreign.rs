//! Stand-ins for fields that are not nodes, which a struct lends in their place.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::input::{Event, Insert};
use super::output::{Map, View};
use super::{FromInput, Input, Outcome, Output, Read, Rejection, Write};
use crate::Nullable;

/// A resource's `apiVersion` or `kind`: always written, and checked on reading.
pub struct Constant(pub &'static str);

impl Write for Constant {
    fn write(&self, out: Output<'_>) {
        out.text(self.0);
    }
}

impl Read for Constant {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        match input.0 {
            Event::Text(text) if text == self.0 => Ok(()),
            _ => Err(input.mismatch(&format!("{:?}", self.0))),
        }
    }
}

/// A required list, map or byte string that null leaves empty, as Go writes an empty one.
pub struct OrEmpty<'a>(pub &'a mut dyn Read);

impl Read for OrEmpty<'_> {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        if input.is_null() {
            input.remember();
            return Ok(());
        }
        self.0.read(input)
    }
}

/// A field that a closure reads or writes.
pub struct With<F>(pub F);

impl<F: Fn(Output<'_>)> Write for With<F> {
    fn write(&self, out: Output<'_>) {
        (self.0)(out);
    }
}

impl<F: FnMut(Input<'_>) -> Outcome> Read for With<F> {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        (self.0)(input)
    }
}

/// A field of any serde type. It passes through a JSON value, so that its own impls are
/// instantiated once and not for each format.
pub struct Foreign<R>(pub R);

impl<T: Serialize> Write for Foreign<&T> {
    fn write(&self, out: Output<'_>) {
        match serde_json::to_value(self.0) {
            Ok(Value::Null) => {}
            Ok(value) => value.write(out),
            Err(error) => out.0.put(&View::Failed(&error)),
        }
    }
}

impl<T: Serialize + DeserializeOwned> Read for Foreign<&mut T> {
    fn read(&mut self, input: Input<'_>) -> Outcome {
        *self.0 = read_foreign(input)?;
        Ok(())
    }
}

impl<T: Serialize> Map for Foreign<&BTreeMap<String, T>> {
    fn for_each(&self, visit: &mut dyn FnMut(&str, &dyn Write)) {
        for (key, value) in self.0 {
            visit(key, &Foreign(value));
        }
    }
}

impl<T: Serialize + DeserializeOwned> Insert for Foreign<&mut BTreeMap<String, T>> {
    fn insert_from(&mut self, key: &str, input: Input<'_>) -> Outcome {
        self.0.insert(key.to_owned(), read_foreign(input)?);
        Ok(())
    }
}

/// Only writing the value back shows what its type has dropped or changed.
fn read_foreign<T: Serialize + DeserializeOwned>(input: Input<'_>) -> Result<T, Rejection> {
    let place = input.1;
    let stored = Value::from_input(input)?;
    let value = T::deserialize(&stored).map_err(|error| Rejection::here(&error))?;
    let is_written_alike = || serde_json::to_value(&value).is_ok_and(|written| written == stored);
    if place.is_in_resource() && (stored.is_null() || !is_written_alike()) {
        place.remember(Some(stored));
    }
    Ok(value)
}

/// Writes a [`Foreign`] field whose null differs from its absence.
pub struct NullableForeign<'a, T>(pub &'a Nullable<T>);

impl<T: Serialize> Write for NullableForeign<'_, T> {
    fn write(&self, out: Output<'_>) {
        match self.0 {
            Nullable::Absent => {}
            Nullable::Null => out.0.put(&View::Null),
            Nullable::Value(value) => Foreign(value).write(out),
        }
    }
}
